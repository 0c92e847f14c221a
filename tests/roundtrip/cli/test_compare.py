import csv
import io
import re
from pathlib import Path

import pytest

from roundtrip.analysis.frames import load_frames
from roundtrip.literary import files as literary
from roundtrip.report.summary import print_summary
from roundtrip.store.database import writing
from tests.roundtrip.analysis.stored import GONE, Relay, on_seeds, write_run

LONG = "openrouter/some-laboratory/a-very-long-model-name-70b-instruct-2026-01-01"
HOSTILE = "=cmd|'/c'!A1 \x1b[31m<b>[red]x</b> \\input{x} $a_b$ 5% & [y](z)\nnext"
FORMATS = ["table", "json", "csv", "markdown", "latex"]
RUNS = {
    "empty": [],
    "not begun": on_seeds("m", [], trips=2),
    "one relay": on_seeds("m", [1]),
    "all gone": on_seeds("m", [0, GONE], [0, GONE]),
    "one waiting": [*on_seeds("m", [1, 0.5], [1, 1], verdicts=[(2, "", 1)]), *on_seeds("n", [], [], trips=2)],
    "unscored": on_seeds("m", [None], metrics={"chrf": [3]}, verdicts=[(2, "j", None)]),
}


@pytest.fixture
def run(cli):
    good = on_seeds("good", *[[1, 0.9]] * 8, metrics={"chrf": [99, 95]}, verdicts=[(4, "", 1)])
    return write_run("run", [*on_seeds("poor", *[[0.7, 0.25]] * 8, outcomes={3: "truncated"}), *good])


def test_the_table_has_every_k_the_counts_and_a_verdict(cli, run):
    out = cli("compare", run).out
    assert re.search(r"good +100.0 +90.0 +90.0 .*100%\npoor +70.0 +25.0 +25.0", out)
    assert re.search(r"poor +2 +8 +70.0 +\d+.\d–\d+.\d", out)
    assert re.search(r"system +truncated\n─+\npoor +8\n", out)
    assert re.search(r"good +poor +\+65.0 .* 0.008 +a is better", out)
    assert "chrf" in out
    assert "Rule pass rate" in out


def test_json_has_the_documented_keys_whatever_else_is_asked_for(cli, run):
    data = cli("compare", run, "--format", "json", "--show", "Safe-Length,losses", "--by", "edit").json
    usual = ["curve", "undone", "counts", "rules", "pairs", "damage"]
    assert list(data) == [*usual, "safe_length", "losses", "by_edit", "warnings"]
    keys = "system model metric k n score low high compliance earned earned_low earned_high"
    assert all(row.keys() >= set(keys.split()) for row in data["curve"])
    assert data["pairs"][0].keys() >= {"a", "b", "k", "difference", "low", "high", "p"}
    assert [row["median"] for row in data["safe_length"]] == [None, 2]


def test_too_little_data_gives_null(cli):
    data = cli("compare", write_run("run", [*on_seeds("a", [1]), *on_seeds("b", [0.5])]), "--format", "json").json
    assert [data["curve"][0]["low"], data["pairs"][0]["low"], data["pairs"][0]["p"]] == [None] * 3
    assert data["pairs"][0]["verdict"] == "too little data"


def test_csv_holds_one_table_of_data(cli, run):
    rows = list(csv.DictReader(io.StringIO(cli("compare", run, "--format", "CSV", "--show", "pairs").out)))
    assert [(row["a"], float(row["difference"])) for row in rows] == [("good", pytest.approx(0.65))]
    assert "one table" in cli.refused("compare", run, "--format", "csv", "--show", "all")


@pytest.mark.parametrize("name", RUNS)
def test_every_analysis_copes_with_a_run_that_has_little_in_it(cli, capsys, name):
    run = write_run("run", RUNS[name])
    data = cli("compare", run, "--show", "all", "--by", "all", "--format", "json").json
    assert len(data["counts"]) == len({relay.system for relay in RUNS[name]})
    assert "nan" not in cli("compare", run, "--show", "all", "--by", "all").out.lower()
    print_summary(load_frames([run]))
    assert data["warnings"][0][:30] in capsys.readouterr().out


@pytest.mark.parametrize("form", FORMATS)
def test_a_hostile_name_stays_text(cli, form):
    out = cli("compare", write_run("run", on_seeds(HOSTILE, [1])), "--format", form)
    assert "\x1b" not in out.out + out.err
    if form == "csv":
        assert next(csv.DictReader(io.StringIO(out.out)))["system"].startswith("'=cmd")
    elif form == "json":
        assert out.json["curve"][0]["system"] == HOSTILE
    else:
        expected = {
            "table": "<b>[red]x</b>",
            "markdown": r"\<b\>\[red\]x\</b\> \\input{x} \$a\_b\$ 5% \& \[y\](z)↵next | 2 |",
            "latex": r"\textbackslash{}input\{x\} \$a\_b\$ 5\% \& {[}y{]}(z) next & 2 &",
        }
        assert expected[form] in out.out


@pytest.mark.parametrize("trips", [1, 4, 10, 50])
@pytest.mark.parametrize("name", ["hf/google/flan-t5-small", LONG])
def test_tables_fit_80_columns_and_keep_names_whole(cli, capsys, trips, name):
    run = write_run("run", [*on_seeds(name, *[[1] * trips] * 2), *on_seeds(name[:-1], *[[0.5] * trips] * 2)])
    print_summary(load_frames([run]))
    summary = capsys.readouterr().out
    assert all(part in summary for part in (name, "RS@2 ", f"RS@{2 * trips} ", "earned", "compliance"))
    assert re.search(r"^system\b", summary, re.MULTILINE)
    assert max(map(len, (summary + cli("compare", run).out).splitlines())) <= 80


def test_the_gate_passes_at_the_threshold_and_names_what_falls_under_it(cli, run):
    cli("compare", run, "--fail-under", 25)
    for least in (50, 0.5):
        failed = cli("compare", run, "--fail-under", least, "--format", "json", expect=1)
        assert failed.err == "Failed: poor earned 25.00 after 4 steps, under 50.\n"
        assert failed.json["curve"]


@pytest.mark.parametrize(
    "made",
    [[], on_seeds("copier", [1], not_done=(1,)), [Relay("m", "a", [1]), Relay("m", "b", [], trips=1, error="400")]],
)
def test_the_gate_fails_a_run_that_is_empty_unearned_or_unfinished(cli, made):
    assert "Failed" in cli("compare", write_run("run", made), "--fail-under", 50, expect=1).err


def test_bad_input_names_the_fix(cli, run):
    assert "Did you mean 'losses'" in cli.refused("compare", run, "--show", "loses")
    assert "Use --by edit" in cli.refused("compare", run, "--show", "edit")
    assert "domain, size" in cli.refused("compare", run, "--by", "colour")
    assert "0 to 100" in cli.refused("compare", run, "--fail-under", "nan")
    assert "is not a run" in cli.refused("compare", "nowhere")


@pytest.mark.parametrize(
    ("kind", "command"), [("benchmark", "ltb stats"), ("drafting", "ltb stats"), (literary.KIND, "literary show")]
)
def test_a_run_of_another_kind_is_pointed_to_the_command_that_reads_it(cli, run, kind, command):
    with writing(Path("my run"), kind):
        pass
    assert f"`roundtrip {command} 'my run'`" in cli.refused("compare", "my run")
    beside = cli("compare", run, "my run", "--format", "json").json
    assert beside["pairs"]
    assert command in beside["warnings"][0]


@pytest.mark.parametrize("form", ["table", "markdown", "latex"])
def test_only_the_troubles_that_happened_are_listed(cli, form):
    made = [Relay("m", "a", [1], outcomes={1: "refused"}), Relay("m", "b", [], trips=1), Relay("fine", "a", [1])]
    out = cli("compare", write_run("run", made), "--show", "counts", "--format", form).out
    assert re.search(r"system\W+incomplete relays\W+refused\W*\n", out)
    assert re.search(r"m\W+1 of 2\W+1\W*\n", out)
    assert "fine" not in out
    clean = cli("compare", write_run("clean", made[2:]), "--show", "counts", "--format", form).out
    assert clean.startswith("Every relay is complete and scored.")


def test_the_summary_has_the_counts_metrics_and_rules_beside_the_scores(run, capsys):
    print_summary(load_frames([run]))
    out = capsys.readouterr().out
    assert re.search(r"chrf\n.*\ngood +95.0\n", out)
    assert re.search(r"system +truncated\n─+\npoor +8\n", out)
    assert re.search(r"good +reconstruction +4 +8 +0 +0 +100%", out)
