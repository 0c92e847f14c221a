"""`compare --baseline`, and the same gate in Python and in the report."""

import csv
import io
import re
from pathlib import Path

import pytest

import roundtrip
from roundtrip.store.database import writing
from roundtrip.store.relays import CHECKED_WITH
from tests.roundtrip.analysis.stored import Relay, on_seeds, repeated, write_run
from tests.support.talk import edited, write_seeds

WIPED = on_seeds("m", *[[0]] * 5, *[[1]] * 3)


@pytest.fixture
def gate(cli):
    """Holds a new run to a baseline, by default of eight perfect seeds."""

    def compare(made, *flags, old=None, expect=0, **more):
        write_run("old", on_seeds("m", *[[1]] * 8) if old is None else old)
        return cli("compare", write_run("new", made, **more), "--baseline", "old", *flags, expect=expect)

    return compare


def words(text):
    return " ".join(text.split())


def test_wiping_five_of_eight_fails_although_it_is_not_significant(gate):
    ended = gate(WIPED, "--json", expect=1)
    found = ended.json["baseline"]
    assert not found["passed"]
    assert [(row["p"], row["difference"], row["verdict"]) for row in found["systems"]] == [
        (0.0625, -0.625, "large drop")
    ]
    assert [row["seed"] for row in found["fell"]] == ["s0", "s1", "s2", "s3", "s4"]
    assert ended.err == "Failed: m fell by 62.5 points after 2 steps, more than the 5 allowed.\n"
    assert ended.json["curve"]


def test_a_small_steady_drop_fails_and_a_steady_rise_passes(cli, gate):
    assert "significant drop" in gate(on_seeds("m", *[[0.99]] * 8), expect=1).out
    assert "No seed fell" in cli("compare", "old", "--baseline", "new").out


@pytest.mark.parametrize(("most", "status"), [((), 0), (("--max-drop", 4.9), 1), (("--max-drop", 1), 1)])
def test_the_largest_drop_is_in_points_and_may_be_reached(gate, most, status):
    assert re.search(r"s0 +100.0 +60.0 +-40.0", gate(on_seeds("m", [0.6], *[[1]] * 7), *most, expect=status).out)


def test_repeats_can_show_a_drop_on_too_few_seeds(cli, gate):
    assert "Too few seeds (2)" in gate(repeated(4, "m", [0.99], [0.99]), old=repeated(4, "m", [1], [1])).out
    cli("compare", "new", "--baseline", "old", "--over", "repeats", expect=1)


def test_a_copy_falls_although_it_does_no_damage(gate):
    gate(on_seeds("m", *[[1]] * 8, not_done=(1,)), expect=1)


def test_markdown_leads_with_the_verdict_and_holds_the_warnings(gate):
    out = gate(WIPED[:-1], "--format", "markdown", expect=1, systems={"m": {"temperature": 1}}, random_seed=1).out
    assert out.startswith("Failed against the baseline: m fell by 71.4 points")
    assert "| m | s0 | 100.0 | 0.0 | -100.0 |" in out
    assert re.search(r"would fail about \d+% of the time.* About \d+ repeats in both runs", out)
    for part in ("only in the baseline, and so not paired: s7.", "other settings", "temperature", "random seeds"):
        assert part in out


def test_csv_holds_the_systems(gate):
    ended = gate(on_seeds("m", *[[1]] * 9), "--format", "csv")
    assert [(row["system"], row["verdict"]) for row in csv.DictReader(io.StringIO(ended.out))] == [("m", "passed")]
    assert "not paired: s8" in ended.err


def test_every_unpaired_seed_is_named_with_its_reason(gate):
    old = [*on_seeds("m", *[[1]] * 4), Relay("m", "cut", [], trips=1, error="400")]
    made = [*on_seeds("m", [1], [0], [0]), Relay("m", "cut", [0]), Relay("m", "added", [0])]
    seeds = {"s1": {"files": {"a.txt": "other"}}, "s2": {"domain": "json"}}
    found = gate(made, "--json", old=old, seeds=seeds).json["baseline"]
    assert {row["seed"]: row["reason"] for row in found["unpaired"]} == {
        "added": "only in the new run",
        "cut": "incomplete in the baseline",
        "s1": "changed in content or edits",
        "s2": "scored or checked differently",
        "s3": "only in the baseline",
    }
    assert found["systems"][0]["seeds"] == 1


@pytest.mark.parametrize(
    ("made", "more", "message"),
    [
        ([], {}, "new has no relays"),
        (on_seeds("other", [1]), {}, "No relay of other is paired"),
        ([*on_seeds("m", [1]), *on_seeds("extra", [1])], {}, "No relay of extra is paired"),
        ([Relay("m", "elsewhere", [1])], {}, "only in the new run, and so not paired: elsewhere"),
        (on_seeds("m", [1]), {"version": "2"}, "roundtrip rescore"),
    ],
)
def test_it_never_passes_on_nothing(gate, made, more, message):
    assert message in gate(made, expect=2, **more).err


def test_runs_whose_edits_were_checked_differently_are_not_paired(cli, gate):
    gate(on_seeds("m", [1]))
    with writing(Path("new"), "relay") as store, store.transaction():
        store.entries.put(CHECKED_WITH, "s0", {"version": "99"})
    assert "`roundtrip rescore new` and `roundtrip rescore old`" in cli.refused("compare", "new", "--baseline", "old")


def test_a_system_may_go_missing_only_if_the_others_are_named(cli, gate):
    old = [*on_seeds("m", [1]), *on_seeds("dropped", [1])]
    assert "--system" in gate(on_seeds("m", [1]), old=old, expect=2).err
    cli("compare", "new", "--baseline", "old", "--system", "m")
    assert "typo" in cli.refused("compare", "new", "--baseline", "old", "--system", "typo")


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown", "latex"])
@pytest.mark.parametrize("finished", [0, 7])
def test_an_incomplete_run_fails(gate, finished, form):
    made = [*on_seeds("m", *[[1]] * finished), Relay("m", "s7", [], trips=1, error="500")]
    ended = gate(made, "--format", form, expect=1)
    assert "new has incomplete or unscored relays" in ended.err
    assert "Passed" not in ended.out


def test_runs_of_other_lengths_and_repeats_are_compared_where_they_meet(gate):
    out = words(gate(repeated(2, "m", *[[1, 0]] * 8)).out)
    assert all(part in out for part in ("after 2 steps", "different depths", "different numbers of repeats"))


def test_bad_input_names_the_fix(cli, gate):
    gate(on_seeds("m", [1]))
    assert "its own baseline" in cli.refused("compare", "old", "--baseline", "./old/")
    assert "only one of each" in cli.refused("compare", "old", "new", "--baseline", "old")
    assert "is not a run" in cli.refused("compare", "new", "--baseline", "nowhere")
    assert "Add --baseline" in cli.refused("compare", "new", "--max-drop", 3)
    assert "0 to 100" in cli.refused("compare", "new", "--baseline", "old", "--max-drop", "nan")


def test_python_and_the_report_give_the_same_verdict(cli, gate):
    gate(WIPED, expect=1)
    new = roundtrip.load("new")
    assert not new.against("old")
    assert new.against(roundtrip.load("old"), max_drop=0.7).passed
    with pytest.raises(roundtrip.InputError, match=r"0\.05 for 5 points"):
        new.against("old", max_drop=5)
    assert "m fell by 62.5 points" in cli("report", "new", "--baseline", "old", "--over", "repeats").out
    page = Path("new/report.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("Seeds that fell", "5 of 8", "for these documents alone", "90% survive"))
    assert "Seeds that fell" in roundtrip.write_report(new, "page.html", baseline="old").read_text(encoding="utf-8")


def test_a_run_that_made_no_call_says_so_and_exits_0(cli, server):
    command = ("run", write_seeds(), "-m", "server/faithful", "--api-base", server.url, "--out", "run", "-n")
    first = cli(*command, 2)
    assert "0 of 2 round trips did damage" in first.out
    assert "No call" not in first.err
    assert "No call was made: run already held every step" in cli(*command, 2).err
    assert "No call" not in cli(*command, 3).err


def test_so_does_a_run_of_a_function_in_python(cli):
    def agent(instruction, files):
        return {name: edited(text, "Delay" in instruction) for name, text in files.items()}

    first, again = (roundtrip.run(write_seeds(), editors=agent, round_trips=1, progress=False) for _ in range(2))
    assert again.warnings[0].startswith("No call was made")
    assert again.warnings[1:] == first.warnings
