"""Nothing that was paid for is lost, and unlike results are never mixed."""

import asyncio
import json
import resource
import shutil
import signal
import sqlite3
from pathlib import Path

import pandas as pd
import pytest

import roundtrip
from roundtrip.workers.local import LocalWorkers
from tests.support.talk import lossy, talk, write_seeds

FORMAT_1 = Path(__file__).parents[2] / "fixtures/runs/format-1"


@pytest.fixture
def command(cli, server):
    return ("run", write_seeds(4), "-m", "server/lossy", "-n", 5, "--api-base", server.url, "--out", "run")


def stall_after(server, calls):
    async def stalls(asked):
        if asked.number > calls:
            await asyncio.sleep(600)
        return lossy(asked)

    server.models["lossy"] = stalls


def results(cli, run="run"):
    return cli("export", run, "--text").out


def test_after_kills_the_same_command_repeats_only_calls_in_flight(cli, server, command):
    cli(*command, "--out", "unbroken")
    server.asked.clear()
    for calls in (1, 9, 22):
        process = cli.start(*command)
        server.wait_until(lambda calls=calls: server.count() >= calls)
        process.kill()
        process.communicate(timeout=30)  # would hang if a worker outlived it
    cli(*command)
    assert 40 <= server.count() <= 40 + 3 * 4
    assert results(cli) == results(cli, "unbroken")


def test_a_reply_that_was_stored_without_its_step_is_not_paid_for_again(cli, server, command):
    cli(*command)
    whole = results(cli)
    with sqlite3.connect("run/run.sqlite") as database:
        for table in ("scores", "checks", "steps"):
            database.execute(f"DELETE FROM {table} WHERE k > 3")
    database.close()
    cli(*command)
    assert (server.count(), results(cli)) == (40, whole)


def test_a_run_in_progress_can_be_read_but_not_joined_and_ctrl_c_stops_it(cli, server, command):
    stall_after(server, 16)
    process = cli.start(*command, start_new_session=True)
    try:
        server.wait_until(lambda: server.count() == 20 and cli("compare", "run", "--format", "json").json["curve"])
        assert cli("compare", "run", "--format", "json").json["curve"][0]["score"] == 0.95
        assert "Incomplete" in cli("show", "run").out
        assert "in use by another process" in cli.refused(*command)
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == 130
    assert "Run the same command again" in err
    assert "Traceback" not in err

    server.models["lossy"] = lossy
    cli(*command)
    assert server.count() == 44


def test_ctrl_c_is_held_from_a_worker_from_its_start():
    async def held_signals():
        workers = LocalWorkers(1)
        try:
            return await workers.compute(signal.pthread_sigmask, signal.SIG_BLOCK, ())
        finally:
            await workers.close()

    assert signal.SIGINT in asyncio.run(held_signals())
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, ())


def test_more_of_anything_pays_only_for_what_is_new(cli, server, command):
    def calls_for(*flags):
        before = server.count()
        cli(*command, *flags)
        return server.count() - before

    assert calls_for() == 40
    assert calls_for() == 0
    assert calls_for("-n", 2) == 0
    assert roundtrip.load("run").curve()["k"].max() == 10
    assert calls_for("-n", 6) == 8
    assert calls_for("--repeats", 2) == 40
    assert calls_for("-m", "server/faithful") == 40
    write_seeds(5)
    assert calls_for() == 10


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        (("--temperature", 0.7), "temperature was unset and is now 0.7"),
        (("--random-seed", 3), "was 0 and is now 3"),
        (("--no-distractors",), "distractors was true and is now false"),
        ((), "seed 'talk2': files talk.srt has changed"),
    ],
)
def test_a_change_that_would_mix_unlike_results_is_refused(cli, server, command, flags, difference):
    cli(*command, "-n", 1)
    if not flags:
        Path("seeds/talk2/talk.srt").write_text(talk("edited"))
    assert difference in cli.refused(*command, *flags)
    assert difference in cli.refused(*command, *flags, "--dry-run")
    assert server.count() == 8


def test_a_model_that_never_answered_leaves_no_trace_once_put_right(cli, command):
    cli(*command, "-m", "server/misspelt", expect=1)
    cli(*command, "-m", "server/faithful")
    assert "misspelt" not in cli("compare", "run").out


def test_a_full_disk_stops_the_run_and_leaves_it_readable(cli, server, command):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    assert "could not be written" in cli.spawned(*command, preexec_fn=small_disk, expect=1).err
    assert 0 < len(roundtrip.load("run").steps) < 40
    cli(*command)
    assert roundtrip.load("run").curve()["score"].tolist() == pytest.approx([0.95, 0.9, 0.85, 0.8, 0.75])
    assert server.count() <= 44


def test_a_moved_folder_is_whole_and_holds_no_credentials(cli, server, command):
    cli(*command, "--api-base", server.url.replace("//", "//me:hunter2hunter2@") + "?key=swordfish123")
    before = results(cli)
    shutil.rmtree("seeds")
    moved = Path("run").rename("else where #1?")
    assert results(cli, moved) == before
    cli("rescore", moved)
    assert results(cli, moved) == before
    stored = b"".join(file.read_bytes() for file in moved.iterdir())
    assert server.url.encode() in stored
    assert b"hunter2" not in stored
    assert b"swordfish" not in stored


def test_a_newer_or_damaged_run_gets_a_clear_message(cli, command):
    cli(*command, "-n", 1)
    database = sqlite3.connect("run/run.sqlite")
    database.execute("PRAGMA user_version = 99")
    database.close()
    assert "newer" in cli.refused("compare", "run")
    assert "newer" in cli.refused(*command)
    Path("run/run.sqlite").write_text("not a database, " * 100)
    assert "damaged" in cli.refused("show", "run")
    assert "not a run" in cli.refused("compare", "seeds")


def test_a_run_of_format_1_opens_whole_and_can_be_continued(cli, server):
    shutil.copytree(FORMAT_1, "run")
    assert roundtrip.load("run").curve()["score"].tolist() == pytest.approx([0.95, 0.9])
    assert "Task: Bring every cue forward" in cli("show", "run", "--step", 2, "--prompt").out
    cli("run", write_seeds(2), "-m", "server/lossy", "-n", 3, "--api-base", server.url, "--out", "run")
    assert server.count() == 4
    assert roundtrip.load("run").curve()["score"].tolist() == pytest.approx([0.95, 0.9, 0.85])


def test_every_export_format_holds_the_same_scores_and_text_stays_text(cli, server, command):
    Path("seeds/talk0").rename("seeds/=SUM(A1)")
    cli(*command)
    for name in ("steps.csv", "steps.parquet", "steps.jsonl"):
        cli("export", "run", "--out", name, "--text")
    lines = pd.DataFrame(map(json.loads, Path("steps.jsonl").read_text().splitlines()))
    assert lines["score"].dropna().tolist() == pytest.approx([0.95, 0.9, 0.85, 0.8, 0.75] * 4)
    assert lines["files"][1] == {"talk.srt": talk("talk0", 19)}
    for table in (pd.read_csv("steps.csv"), pd.read_parquet("steps.parquet")):
        assert table["score"].dropna().tolist() == lines["score"].dropna().tolist()
    assert (lines["seed"][0], pd.read_csv("steps.csv")["seed"][0]) == ("=SUM(A1)", "'=SUM(A1)")
