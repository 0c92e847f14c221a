"""What `compare` says of safety, in its own words."""

import re

import pytest

from tests.roundtrip.analysis.stored import Relay, on_seeds, repeated, write_run


def said(cli, made, *flags):
    return " ".join(cli("compare", write_run("run", made), *flags).out.split())


@pytest.mark.parametrize(
    ("made", "sentence"),
    [
        (
            on_seeds("m", *[[1] * 10] * 8),
            "m: 0 of 80 round trips did damage. On these documents and edits, at most 4 in 100 would, with 95% "
            "confidence.",
        ),
        (on_seeds("m", *[[1] * 50] * 8), "at most 8 in 1,000 would"),
        (on_seeds("m", [1], not_done=(1,)), "nothing shows that it is safe"),
        (on_seeds("m", [0.5, 0.5]), "1 of 1 round trip did damage. Not counted: 1 that began damaged."),
        (
            [Relay("m", "a", [1]), Relay("m", "b", [1], not_done=(1,))],
            "1 that left the edit unfinished. This covers only 1 of the 2 documents. Nothing measured",
        ),
        ([Relay(f"m{number}", "a", [1] * 10) for number in range(5)], "m4 0 of 10 26 in 100"),
    ],
)
def test_damage_is_said_plainly(cli, made, sentence):
    assert sentence in said(cli, made)


@pytest.mark.parametrize(
    ("over", "question"), [("seeds", "other documents like these"), ("repeats", "these documents")]
)
def test_every_table_of_intervals_says_which_question_they_answer(cli, over, question):
    made = [each for name in "ab" for each in repeated(2, name, [1], [1], metrics={"chrf": [9]}, verdicts=[(2, "", 1)])]
    flags = ("--show", "all", "--by", "domain", "--over", over, "--format", "markdown")
    tables = [each for each in cli("compare", write_run("run", made), *flags).out.split("###") if "interval" in each]
    assert len(tables) == 7
    assert all(f"are over {over}, and so answer for {question}" in each for each in tables)


def test_readiness_and_chain_length_say_what_the_evidence_shows(cli):
    out = said(cli, on_seeds("m", *[[1, 1]] * 8), "--show", "readiness,safe-length", "--share", 95, "--over", "repeats")
    assert re.search(r"ready no .* more seeds more repeats ─+ m text ready 154 20 ", out)
    assert re.search(r"95% survive shown half fell by .* m all 4 0 over 4 ", out)
    assert "With one repeat of each seed" in out


def test_one_failed_check_among_unmeasured_steps_does_not_make_an_edit_look_never_done(cli):
    run = write_run("run", on_seeds("m", [1] * 4, not_done=(1,)))
    rows = cli("compare", run, "--by", "edit", "--format", "json").json["by_edit"]
    assert {row["edit"]: row["done"] for row in rows} == {"sort": 0.5, "split": None}
