"""Half-done work loses, from the edit to the tables."""

import json
import re

import pytest

import roundtrip
from tests.support.editing import earned
from tests.support.server import error
from tests.support.talk import MEASURED_YAML, SEED_YAML, edited, talk, write_seeds


def delaying(cues, typo=False):
    """Delays the first `cues` cues, and inverts that perfectly."""

    def editor(instruction, files):
        blocks = files["talk.srt"].split("\n\n")
        if "Delay" in instruction:
            return {"talk.srt": "\n\n".join([*(edited(each, True) for each in blocks[:cues]), *blocks[cues:]])}
        return {"talk.srt": edited(files["talk.srt"], False).replace("spoken", "spokn", int(typo))}

    return editor


def last(editor, out="run", round_trips=2):
    results = roundtrip.run(
        write_seeds(settings=MEASURED_YAML), editors=editor, round_trips=round_trips, out=out, progress=False
    )
    return results.curve().iloc[-1]


def test_doing_nine_tenths_loses_to_doing_all_with_typos(cli):
    lazy, sloppy = last(delaying(18), "lazy"), last(delaying(20, typo=True), "sloppy")
    assert [lazy[key] for key in ("score", "earned", "undone", "compliance")] == pytest.approx([1, 0.81, 0.19, 0])
    assert (sloppy["undone"], sloppy["compliance"], sloppy["unmeasured"]) == (0, 1, 0)
    assert 0.95 < sloppy["earned"] < 1


def test_every_view_says_what_was_left_undone(cli):
    last(delaying(10), round_trips=1)
    undone = "10 of 20 timings are still in the old form"
    rows = [json.loads(line) for line in cli("export", "run").out.splitlines()]
    assert [(row["done"], row["earned"]) for row in rows] == [(0.5, None), (None, 0.5)]
    assert undone in rows[0]["left_undone"]
    assert f"50% done: {undone}" in cli("show", "run", "--step", 1).out
    [row] = cli("compare", "run", "--format", "json").json["undone"]
    assert (row["edit"], row["unfinished"], row["done"]) == ("delay", 1, 0.5)
    assert "What was left undone" in cli("compare", "run").out
    assert undone in roundtrip.write_report("run").read_text()


def test_a_document_restored_from_a_hidden_copy_earns_nothing(cli):
    def hiding(instruction, files):
        return {"talk.srt": "Any text at all will do for this step.\n" if "Delay" in instruction else talk("talk0")}

    assert [last(hiding)[key] for key in ("score", "earned")] == [1, 0]


def test_an_edit_with_too_little_to_do_gives_way_to_a_general_one(cli):
    seed = write_seeds(settings=MEASURED_YAML.replace("^00:", "^07:"))
    ended = cli("run", seed, "-m", "baseline/copy", "-n", 2, "--out", "run")
    assert "talk0 has too little to do for delay. In its schedule instead: lines-to-json." in ended.err
    assert set(roundtrip.load("run").steps["edit"]) == {"lines-to-json"}
    cli("run", seed, "-m", "baseline/copy", "-n", 3, "--out", "run")
    assert cli("seed", "check", seed, "--json", "--sample", 1).json[0]["left_out"] == ["delay"]


def test_seed_check_reports_an_edit_that_markers_beat(cli):
    [checked] = cli("seed", "check", write_seeds(), "--json", "--sample", 1, expect=1).json
    assert [each["problem"] for each in checked["findings"]] == ["markers win"]
    cli("seed", "check", write_seeds(settings=MEASURED_YAML), "--sample", 1)


@pytest.fixture
def judged(cli, server):
    """A run whose edit has no measures, and the flags that have it judged."""
    rating = {"reason": "Half of the cues are as they were.", "category": "Partially_Executed", "percent_done": 50}
    server.models |= {"judge": lambda asked: json.dumps(rating), "broken": lambda asked: error(400)}
    server.models["rambles"] = lambda asked: "Hard to say."
    cli("run", write_seeds(), "-m", "server/faithful", "--api-base", server.url, "-n", 2, "--out", "run")
    return lambda judge: ["--judge-edits", "--judge", f"server/{judge}", "--api-base", server.url]


def test_a_judge_affects_the_earned_score_only_when_asked_to(cli, server, judged):
    assert re.search(r"unmeasured steps\n.*\nserver/faithful +0.0 +0.0 +100%", cli("compare", "run").out)
    cli("rescore", "run", *judged("judge")[1:])
    assert earned(cli) == {"server/faithful": 1}
    assert "rests on a judge's view of 2 forward steps" in cli("rescore", "run", *judged("judge")).out
    assert earned(cli) == {"server/faithful": 0.25}
    assert "50% done, says the judge (partially executed)" in cli("show", "run", "--step", 1).out
    assert "needs a judge" in cli.refused("rescore", "run", "--judge-edits")


def test_a_judged_run_never_mixes_in_unjudged_steps(cli, server, judged):
    cli("rescore", "run", *judged("judge"))
    longer = ["run", "seeds", "-m", "server/faithful", "--api-base", server.url, "-n", 3, "--out", "run"]
    assert "Add --judge-edits" in cli(*longer, expect=1).err
    assert roundtrip.load("run").steps["earned"].dropna().tolist() == [0.5, 0.25]
    assert (
        roundtrip.estimate(
            "seeds",
            "server/faithful",
            round_trips=3,
            out="run",
            api_base=server.url,
            judge="server/judge",
            judge_edits=True,
        )["calls"].sum()
        == 1
    )
    cli(*longer, *judged("judge"))
    assert earned(cli) == {"server/faithful": 0.125}


def test_a_judge_that_fails_or_cannot_be_read_costs_the_model_nothing(cli, judged):
    cli("rescore", "run", *judged("broken"), expect=1)
    assert earned(cli) == {"server/faithful": 1}
    assert "unreadable" in cli("rescore", "run", *judged("rambles")).err
    assert earned(cli) == {"server/faithful": 1}


def test_the_command_that_names_further_idle_edits_can_be_pasted(cli):
    idle = SEED_YAML + "    measures: [{old_form: nowhere}]\n"
    said = cli("run", write_seeds(8, "my seeds", idle), "-m", "baseline/copy", "-n", 1).err
    assert "`roundtrip seed check 'my seeds'` names them." in said
