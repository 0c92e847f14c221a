"""A failed check is told in words, never as a regular expression."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from roundtrip.files.patterns import in_words
from roundtrip.files.validation import load_yaml
from roundtrip.judge.deterministic import TextRule
from roundtrip.library import bundled
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import SeedFile
from tests.support.talk import SEED_YAML, faithful, write_seeds

PARTS = r"a ( ) [ ] | ^ $ . * + ? - \d \W \b \A \Z \1 (?: (?= (?<! (?> (?(1) [^ {2} \n"
CHECKED = (
    SEED_YAML
    + r"""    checks: [{pattern: '^cue \d+:'}]
rules: [{pattern: 'Scene (one|two)', lacks_pattern: 'Line \d\d'}]
"""
)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"total \(net\)", "'total (net)'"),
        ("red|green|blue", "'red', 'green' or 'blue'"),
        ("a|b", "'a' or 'b'"),
        ("^# (strings|numbers)", "a line that begins with '# strings' or '# numbers'"),
        ("^END$", "the line 'END'"),
        (r";$", "a line that ends with ';'"),
        (r"\A\s*\[", "text like '[' at its start"),
        (r'^"?new"?, ?"?old', "a line that begins like 'new,old'"),
        (r"\b[A-Z]{3}-\d{4}\b", "text like 'ABC-1234'"),
        (r"^== .+ ==\s*$", "a line like '== … =='"),
        (r"""ref=["']t1["']""", "text like 'ref=\"t1\"'"),
        (r"(ab)-\1\tx\n", r"text like 'ab-ab\tx\n'"),
        ("^$", "an empty line"),
        ("price(?! list)", "text like 'price' in the surroundings that the check describes"),
        ("^(?=.*a)(?=.*b)", "text of the form that the check describes"),
        ("((x{999}){999}){999}", f"text like '{'x' * 80}…'"),
    ],
)
def test_a_pattern_in_words(pattern, words):
    assert in_words(pattern) == words


@pytest.mark.filterwarnings("ignore::FutureWarning")
@given(st.lists(st.sampled_from(PARTS.split())))
def test_every_pattern_has_words_on_one_line(parts):
    try:
        re.compile(pattern := "".join(parts))
    except re.error:
        assume(False)
    assert len(in_words(pattern).splitlines()) == 1


def test_every_bundled_check_is_told_by_text_that_would_pass_it():
    stock = [*bundled.SEEDS.glob("*.yaml"), *bundled.SEEDS.glob("*/edits.yaml")]
    edits = [edit for file in stock for edit in load_yaml(file, list[Edit])]
    edits += [edit for file in bundled.SEEDS.glob("*/*/seed.yaml") for edit in load_yaml(file, SeedFile).edits]
    patterns = {check.pattern for edit in edits for check in edit.checks if check.pattern}
    assert len(patterns) > 150
    for pattern in patterns:
        example = re.search(r"'(.*?)'(?:, '| or '| at its start$|$)", in_words(pattern))[1]
        assert any(re.search(pattern, example.replace("…", each), re.MULTILINE) for each in "x "), (pattern, example)


def test_what_must_not_be_there_is_quoted_as_it_was_found():
    assert list(TextRule(lacks_pattern=r"\d+ ?kg").text_failures(["none", "of 12 kg"])) == ["still contains '12 kg'"]
    assert list(TextRule(lacks_pattern="^$").text_failures(["a\n\nb"])) == ["still contains an empty line"]


def as_the_first_release_stored_them(run):
    with closing(sqlite3.connect(f"{run}/run.sqlite")) as sql, sql:
        sql.execute("UPDATE checks SET failures = ?", [json.dumps([r"the output has nothing like /^cue \d+:/"])])
        rule = r"pattern 'Scene (one|two)'; lacks pattern 'Line \d\d'"
        reason = r"The text has nothing like /Scene (one|two)/ and still has text like /Line \d\d/."
        sql.execute("UPDATE verdicts SET rule = ?, reason = ?", [rule, reason])


@pytest.mark.parametrize("is_old", [False, True])
def test_every_view_of_a_run_has_the_words(cli, server, is_old):
    model = ("-m", "server/faithful", "--api-base", server.url)
    cli("run", write_seeds(settings=CHECKED), *model, "-n", 1, "--out", "run")
    if is_old:
        as_the_first_release_stored_them("run")
    failure = "the output does not contain a line that begins like 'cue 1:'"
    assert failure in cli("show", "run", "--step", 1).out
    assert failure in cli("export", "run").out
    assert failure in cli("compare", "run", "--show", "undone", "--json").out
    cli("report", "run")
    assert "a line that begins like" in Path("run/report.html").read_text()
    assert (
        "contains 'Scene one' or 'Scene two'; lacks text like 'Line 11' (The text does not contain 'Scene one' or "
        f"""'Scene two' and still contains {"text like 'Line 11'" if is_old else "'Line 10'"}.)"""
    ) in cli("show", "run", "--step", 2).out


def test_a_review_and_a_seed_check_have_the_words(cli, server):
    def edits_and_approves(asked):
        return faithful(asked) if "talk.srt" in asked.files and "Review your" not in asked.prompt else "NO CHANGES"

    server.models["faithful"] = edits_and_approves
    model = ("-m", "server/faithful", "--api-base", server.url)
    checked = cli("seed", "check", write_seeds(settings=CHECKED), *model, "--json", expect=1)
    assert "does not contain a line that begins like 'cue 1:'" in checked.out

    cli("run", "seeds", *model, "-n", 1, "--review", 1, "--out", "run")
    assert any("- the output does not contain a line that begins like 'cue 1:'" in each.prompt for each in server.asked)
