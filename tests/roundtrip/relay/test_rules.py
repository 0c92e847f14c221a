"""Rules in relays, through the real command."""

import json
from pathlib import Path

import pytest

from roundtrip.store.database import reading
from roundtrip.store.relays import all_relays, get_compliance
from roundtrip.store.verdicts import get_verdicts
from tests.roundtrip.ltb.support import item, part, word_judge, write
from tests.support.server import error

SEED = """\
files: [note.txt]
rules: [It mentions the kettle., {numbers_kept: true}]
edits:
  - {name: shout, forward: Shout it., inverse: Calm it., rules: [It says KETTLE.]}
"""


@pytest.fixture
def run(cli, server):
    Path("note").mkdir()
    Path("note/seed.yaml").write_text(SEED)
    Path("note/note.txt").write_text("Put the kettle on at 5 and wait.")
    server.models["judge"] = word_judge
    server.models["m"] = lambda asked: "THE KETTLE AT 5" if "Shout" in asked.prompt else "Put the kettle on."
    flags = ["-m", "server/m", "--api-base", server.url, "--out", "run", "--retries", 0]
    return lambda *arguments, **more: cli("run", *arguments, *flags, **more)


def verdicts(k):
    with reading("run") as store:
        return [(each.scope, each.judge, each.passed) for each in get_verdicts(store, all_relays(store)[0].id, k)]


def test_an_edits_rules_are_judged_forward_and_a_seeds_on_the_reconstruction(run, server):
    run("note", "-n", 1, "--judge", "server/judge")
    assert verdicts(1) == [("edit", "server/judge", True)]
    assert verdicts(2) == [("reconstruction", "server/judge", True), ("reconstruction", "", False)]
    run("note", "-n", 1, "--judge", "server/judge")
    assert server.count("judge") == 2


def test_without_a_judge_only_deterministic_rules_apply_and_a_judge_can_follow(run, cli, server):
    assert run("note", "-n", 2).err.count("add --judge") == 1
    assert (verdicts(1), verdicts(2)) == ([], [("reconstruction", "", False)])
    cli("rescore", "run", "--judge", "server/judge", "--judge-api-base", server.url)
    assert verdicts(3) == [("edit", "server/judge", True)]


def test_a_judges_failure_leaves_rules_open_and_not_failed(run, server):
    server.models["judge"] = lambda asked: error(500)
    assert "not judged yet" in run("note", "-n", 1, "--judge", "server/judge", expect=1).err
    assert verdicts(1) == verdicts(2) == []
    server.models["judge"] = word_judge
    run("note", "-n", 1, "--judge", "server/judge")
    assert verdicts(1) == [("edit", "server/judge", True)]


def test_each_translation_of_an_item_is_judged_against_the_original_source(run, server):
    replies = iter(["a red one", "ein Roter", "a pink one", "ein Rosa", "", ""])
    server.models["m"] = lambda asked: next(replies)
    run(write([item(1, reference="SECRET")]), "-n", 4, "--judge", "server/judge")
    assert [verdicts(k) for k in (1, 3, 5, 7)] == [[("translation", "server/judge", n == 0)] for n in range(4)]
    assert verdicts(2) == []
    judged = [asked for asked in server.asked if asked.model == "judge"]
    assert [part(asked, "source") for asked in judged] == ["Satz 1"] * 2
    assert not any("SECRET" in asked.prompt for asked in judged)


def test_named_pivots_come_before_the_target_language(run, server):
    run(write([item(1)]), "-n", 1, "--pivot", "French", "--judge", "server/judge")
    hops = ["German to French", "French to English", "English to German"]
    assert all(hop in asked.prompt for hop, asked in zip(hops, server.asked, strict=False))
    assert verdicts(1) == [("translation", "server/judge", False)]


def test_a_relay_skips_items_with_instructions_and_says_so(run, caplog):
    run(write([item(1), item(2, source_instructions="Be brief.")], "items.json"), "-n", 1)
    with reading("run") as store:
        assert [relay.seed for relay in all_relays(store)] == ["1"]
    assert "Skipped 1 of 2" in caplog.text


def test_a_dry_run_counts_the_judges_calls(run, server):
    out = run("note", "-n", 3, "--judge", "server/judge", "--votes", 3, "--dry-run").out
    assert next(line for line in out.splitlines() if "server/judge" in line).split()[2] == "18"
    assert server.count() == 0


def test_other_json_is_still_a_document_unless_it_is_said_to_be_items(run, cli):
    Path("config.json").write_text(json.dumps({"rules": ["a"], "port": 80}))
    cli("run", "config.json", "-m", "baseline/copy", "--dry-run")
    assert "line 1" in run("config.json", "--as", "ltb", expect=2).err


def test_the_ready_relay_runs(cli):
    cli("run", "ltb", "-m", "baseline/copy", "-n", 1, "--out", "run")
    with reading("run") as store:
        assert len(all_relays(store)) == 36


def test_numbers_kept_is_also_a_forward_check(run, server):
    Path("note/seed.yaml").write_text(SEED.replace("rules: [It says KETTLE.]", "checks: [{numbers_kept: true}]"))
    server.models["m"] = lambda asked: "THE KETTLE AT 6"
    run("note", "-n", 1)
    with reading("run") as store:
        assert get_compliance(store, all_relays(store)[0].id, 1).failures == ["the output has lost 5"]
