"""Targeted edits through the real command."""

import json
import re
from pathlib import Path

import pytest

import roundtrip
from roundtrip.relay.targeted.edits import KINDS
from roundtrip.store.database import reading
from tests.support.editing import earned, steps
from tests.support.reader import faithful, follow
from tests.support.server import error, fence
from tests.support.talk import SEED_YAML, edited, write_seeds

PLUGIN = """\
from similarity import Prose, Record, domain

@domain("todo", extensions=[".todo"], ordered=True)
def parse(text):
    for line in filter(None, text.splitlines()):
        owner, _, task = line.partition(":")
        yield Record("task", {"owner": owner, "task": Prose(task)})
"""
TODO = (
    "ana: water 12 ferns for Wilhelm\nben: mend the garden gate\ncy: post 3 letters to Wilhelm\ndee: sweep the yard\n"
)


def task_of(asked):
    return re.search(r"^Task: (.*)\n\nReturn these files", asked.prompt, re.S | re.M)[1]


def careful(asked):
    task, text = task_of(asked), asked.files["talk.srt"]
    if "every cue" in task:
        return fence("talk.srt", edited(text, "Delay" in task))
    return fence("talk.srt", follow("subtitles", task, {"talk.srt": text})["talk.srt"])


@pytest.fixture
def run(cli, server):
    write_seeds()
    server.models["careful"] = careful
    server.models["sloppy"] = lambda asked: careful(asked).replace("00:19:02,500", "00:19:09,999")

    def with_flags(*flags, edits="targeted", **more):
        usual = ("--edits", edits, "--api-base", server.url, "--out", "run", "--retries", 0)
        return cli("run", "seeds", *flags, *usual, **more)

    return with_flags


def exported(cli):
    return [json.loads(line) for line in cli("export", "run", "--text").out.splitlines()]


def test_systems_meet_the_same_edits_and_every_view_has_them(cli, run, server):
    run("-m", "server/careful", "-m", "server/sloppy", "-m", "baseline/copy", "-n", 6, "--metric", "chrf")
    scores = roundtrip.load("run").curve().dropna(subset="earned").groupby("system")["earned"].last()
    assert scores["server/careful"] == 1 > scores["server/sloppy"] > 0.9 > scores["baseline/copy"] == 0
    rows = exported(cli)
    careful_rows, sloppy_rows = ([row for row in rows if row["system"] == f"server/{m}"] for m in ("careful", "sloppy"))
    sent = [task_of(asked) for asked in server.asked if asked.model == "careful"]
    assert [row["instruction"] for row in careful_rows] == sent
    assert sum(row["instruction"] in sent for row in sloppy_rows) >= 10
    assert sloppy_rows[0]["collateral"] > 0 == careful_rows[0]["collateral"]

    shown = cli("show", "run", "--system", "server/sloppy", "--step", 1).out
    assert sent[0].split()[-4] in shown
    assert "collateral damage" in shown
    assert "00:19:09,999" in shown.partition("Files after this step")[2]
    found = cli("compare", "run", "--by", "edit,operation", "--format", "json").json
    assert {row["edit"] for row in found["by_edit"]} <= set(KINDS)
    assert "string manipulation" in {row["operation"] for row in found["by_operation"]}
    assert len(found["pairs"]) == 3
    assert "collateral" in cli("compare", "run", "--by", "edit").out
    cli("report", "run")

    cli("rescore", "run")
    assert exported(cli) == rows


def test_a_run_that_stops_between_any_two_steps_continues_with_the_same_edits(cli, run, server):
    server.models["flaky"] = lambda asked: error(400) if asked.number % 2 else careful(asked)
    for _ in range(4):
        run("-m", "server/flaky", "-n", 2, expect=1)
    run("-m", "server/flaky", "-m", "server/careful", "-n", 2)
    tasks = {model: [task_of(each) for each in server.asked if each.model == model] for model in ("flaky", "careful")}
    assert tasks["flaky"][::2] == tasks["flaky"][1::2] == tasks["careful"]
    assert earned(cli) == {"server/flaky": 1, "server/careful": 1}


def test_an_edit_drawn_for_a_seed_that_never_began_is_forgotten(cli, run, server):
    server.models["m"] = lambda asked: error(400)
    run("-m", "server/m", "-n", 1, expect=1)
    talk = Path("seeds/talk0/talk.srt")
    talk.write_text(talk.read_text().replace("Line", "Another sentence"))
    server.models["m"] = careful
    run("-m", "server/m", "-n", 1)
    assert earned(cli) == {"server/m": 1}


def test_a_dry_run_counts_what_is_left_and_writes_nothing(run, server):
    def calls():
        flags = {"edits": "targeted", "api_base": server.url, "out": "run", "round_trips": 3}
        return roundtrip.estimate("seeds", "server/careful", **flags)["calls"].tolist()

    assert calls() == [6]
    assert not Path("run").exists()
    run("-m", "server/careful", "-n", 1)
    assert calls() == [4]


def test_all_mixes_both_and_one_kind_can_be_repeated(cli, run):
    run("-m", "server/careful", "-n", 7, edits="all")
    assert {step.edit for step in steps()} > {"delay", "targeted-value", "targeted-remove"}
    assert earned(cli) == {"server/careful": 1}
    run("-m", "server/sloppy", "-n", 2, "--edit", "targeted-remove")
    assert {row["edit"] for row in exported(cli) if row["system"] == "server/sloppy"} == {"targeted-remove"}
    assert "met different edits" in " ".join(roundtrip.load("run").warnings)


def test_stock_is_stored_as_it_always_was_and_is_never_mixed_with_targeted(cli, run):
    run("-m", "baseline/copy", "-n", 1, edits="stock")
    with reading("run") as store:
        assert "edits" not in store.entries.get("system", "baseline/copy")
    assert 'edits was unset and is now "targeted"' in run("-m", "baseline/copy", expect=2).err.replace("\n", " ")


def test_a_seed_s_rules_apply_after_targeted_edits(cli, run):
    write_seeds(settings=SEED_YAML + "rules: [{contains: '00:19:02,500'}]\n")
    run("-m", "server/sloppy", "-n", 1)
    assert roundtrip.load("run").rules()["failed"].tolist() == [1]


def test_a_stock_edit_stands_in_once_nothing_is_intact(cli, run, server):
    server.models["wrecker"] = lambda asked: fence("talk.srt", "Sorry, here it is.\n")
    run("-m", "server/wrecker", "-n", 2)
    assert [step.edit for step in steps()][2:] == ["delay", "delay"]
    assert "No intact target" in steps()[2].notes[0]
    assert "Delay every cue" in cli("show", "run", "--step", 3).out


def test_a_user_s_parser_needs_no_line_numbers_for_every_kind(cli):
    Path("todo.py").write_text(PLUGIN)
    Path("week.todo").write_text(TODO)
    flags = {"plugins": "todo.py", "edits": "targeted", "round_trips": 6, "out": "run", "progress": False}
    results = roundtrip.run("week.todo", editors=faithful("todo"), **flags)
    assert set(results.steps["edit"]) == set(KINDS)
    assert results.curve()["earned"].tolist() == [1] * 6


def test_a_seed_of_several_files_is_asked_only_for_those_that_change(cli):
    results = roundtrip.run("transit", editors=faithful("transit"), edits="targeted", round_trips=3, progress=False)
    assert results.curve()["earned"].tolist() == [1] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("tiny.json", "--edits", "targeted"), "tiny.json cannot have targeted edits: no change was found"),
        (("docx", "--edits", "targeted", "--editor", "tools"), "its document is binary"),
        (("note.txt", "--pivot", "German", "--edits", "all"), "it is a text to translate"),
        (("subtitles", "--edits", "targeted", "--edit", "targeted-swap"), "cannot have the edit targeted-swap"),
        (("subtitles", "--edit", "targeted-value"), "Add --edits targeted."),
        (("subtitles", "--edits", "some"), "'stock', 'targeted' or 'all'"),
    ],
)
def test_what_cannot_be_targeted_is_refused_before_any_call(cli, server, arguments, message):
    Path("tiny.json").write_text("[true]")
    Path("note.txt").write_text("Put the kettle on at 5 and wait.")
    said = cli("run", *arguments, "-m", "server/faithful", "--api-base", server.url, expect=2).err
    assert message in " ".join(said.split())
    assert (server.count(), Path("runs").exists()) == (0, False)
