"""DELEGATE-52's result logs as a run."""

import json
from pathlib import Path

import pytest

import roundtrip
from roundtrip.api.imports import import_logs
from tests.support.delegate52 import environment, logged_relay, write_lines
from tests.support.samples import sample


@pytest.fixture
def imported(cli):
    write_lines("d.jsonl", environment(), environment("subtitles2"))

    def run(*rows, flags=(), expect=0):
        return cli(
            "import", write_lines("log.jsonl", *rows), "--data-set", "d.jsonl", "--out", "run", *flags, expect=expect
        )

    return run


def curve(cli, metric="reconstruction"):
    return [row["score"] for row in cli("compare", "run", "--format", "json").json["curve"] if row["metric"] == metric]


def steps():
    return roundtrip.load("run").steps


def test_its_own_log_loses_three_orphans_and_gives_its_own_curve(cli):
    assert "Left out 3 orphan rows" in cli("import", sample("delegate52"), "--out", "run").out
    assert curve(cli) == pytest.approx([0.9, 0.8, 0.7])
    assert steps()["cost"].isna().all()


def test_replies_are_scored_by_our_parser_and_kept_with_their_usage(cli, imported):
    rows = [*logged_relay("a", 4), *logged_relay("b", 4, "subtitles2")]
    imported(*sorted(rows, key=lambda row: len(row["rid_chain"])))
    assert curve(cli) == pytest.approx([0.95, 0.9])
    assert curve(cli, "delegate52") == [0.5, 0.5]
    assert steps()[["input_tokens", "output_tokens", "cost", "passed"]].sum().tolist() == [7200, 3200, 2, 4]
    assert "Done." in cli("show", "run", "--step", 2).out
    cli("rescore", "run")
    assert curve(cli) == pytest.approx([0.95, 0.9])


def test_importing_again_adds_only_what_is_new(imported):
    imported(*logged_relay("a", 2))
    imported(*logged_relay("b", 4), *logged_relay("a", 4), *logged_relay("a", 4))
    imported(*logged_relay("a", 4))
    assert steps()[["repeat", "k"]].values.tolist() == [[repeat, k] for repeat in (0, 1) for k in (1, 2, 3, 4)]


def test_every_row_that_is_left_out_is_counted(imported):
    gapped = [row for row in logged_relay("c", 4) if row["response_id"] != "c2"]
    unknown = logged_relay("d", 4, "fiction1")
    renamed = logged_relay("e", 4, target_state_id="early")
    said = imported(*logged_relay("a", 3), *logged_relay("b", 4), *gapped, *unknown, *renamed).out
    for part in ("4 steps of 1 relay ", "6 orphan rows", "4 rows of environments that the", "no edit 'early'"):
        assert part in said


def test_repeated_rows_and_other_files_are_counted(cli, imported):
    assert "Left out 2 repeated rows." in imported(*logged_relay("a", 2), *logged_relay("a", 2)).out
    Path("logs").mkdir()
    write_lines("logs/A.JSONL", *logged_relay("b", 2))
    write_lines("logs/other.jsonl", {"sample_id": "subtitles1"})
    said = cli("import", "logs", "d.jsonl", "--out", "run").out
    assert "Left out 1 file with no relay's rows, first logs/other.jsonl." in said
    assert len(steps()) == 4


def test_rows_that_are_said_to_be_left_out_are_never_in_the_run(imported):
    imported(*logged_relay("a", 3))
    assert "another --out" in imported(*logged_relay("a", 3), *logged_relay("b", 6), expect=2).err
    imported(*logged_relay("a", 6))
    assert "another --out" in imported(*logged_relay("a", 6), flags=["-n", 1], expect=2).err
    assert len(steps()) == 6


def test_shorter_relays_are_kept_on_request(imported):
    said = imported(*logged_relay("a", 2), *logged_relay("b", 6), flags=["-n", 1]).out
    assert "4 steps of 2 relays" in said
    assert "4 rows beyond round trip 1" in said


def test_a_line_cut_short_by_a_kill_is_counted(cli, imported):
    imported(*logged_relay("a", 2))
    Path("log.jsonl").write_text("\ufeff" + Path("log.jsonl").read_text() + '\n{"sample_id": "sub', encoding="utf-8")
    assert "log.jsonl, line 4" in cli("import", "log.jsonl", "d.jsonl", "--out", "again").out
    assert len(roundtrip.load("again").steps) == 2


def test_a_relay_that_went_on_after_an_empty_reply_is_read_to_its_end(cli, imported):
    rows = list(logged_relay("a", 4))
    rows[1] |= {"raw_llm_response": None, "evaluation": {"error": "context_mismatch"}}
    imported(*rows)
    assert steps()["outcome"].tolist() == ["ok", "empty", "ok", "ok"]
    assert (curve(cli), curve(cli, "delegate52")) == (pytest.approx([0, 0.9]), [0, 0.5])


def test_conditions_become_systems(imported):
    imported(*logged_relay("a", 2), *logged_relay("b", 2, distractor_included=False))
    assert set(steps()["system"]) == {"gpt-test", "gpt-test (no distractors)"}


def test_run_never_continues_an_imported_relay_but_can_add_a_system(cli, imported, server):
    imported(*logged_relay("a", 2, model_name="server/lossy"))
    flags = "d.jsonl", "-n", 2, "--api-base", server.url, "--out", "run"
    assert "imported_from" in cli.refused("run", "-m", "server/lossy", *flags)
    cli("run", "-m", "server/faithful", *flags)
    assert (server.count("lossy"), steps()["system"].value_counts()["server/lossy"]) == (0, 2)
    assert "another system" in imported(*logged_relay("b", 2, model_name="server/faithful"), expect=2).err


def test_bad_input_is_refused_before_a_run_is_made(cli, imported):
    assert "No relay can be imported: 1 orphan" in imported(*logged_relay("a", 1), expect=2).err
    assert "line 1: prompt_tokens" in imported(*logged_relay("a", 2, prompt_tokens="many"), expect=2).err
    assert "holds no result log" in imported({"a": 1}, expect=2).err
    assert "no such file" in cli.refused("import", "absent.jsonl")
    log = write_lines("log.jsonl", *logged_relay("a", 2))
    assert "does not exist" in cli.refused("import", log, "--data-set", "absent.jsonl")
    log.write_text(json.dumps(list(logged_relay("a", 2)), indent=1))
    assert "not JSON Lines" in cli.refused("import", log, "d.jsonl")
    assert not Path("run").exists()


def test_the_api_says_what_was_left_out(imported):
    log = write_lines("log.jsonl", *logged_relay("a", 1), *logged_relay("b", 2))
    results = import_logs(log, data_set="d.jsonl", out="run", progress=False)
    assert (len(results.steps), len(results.problems)) == (2, 1)
    assert "1 orphan" in results.problems[0]


def test_a_row_that_does_not_mention_distractors_had_none_unless_it_is_stored_already(imported):
    def silent(relay):
        return [{key: row[key] for key in row if key != "distractor_included"} for row in logged_relay(relay, 2)]

    imported(*logged_relay("a", 2))  # as the first release read such a row
    imported(*silent("a"), *silent("b"))
    assert steps()["system"].tolist() == ["gpt-test"] * 2 + ["gpt-test (no distractors)"] * 2
