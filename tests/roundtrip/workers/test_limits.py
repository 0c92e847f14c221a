"""A parser that hangs, exits or eats memory."""

import asyncio
import os
import sys
import time
from pathlib import Path

import pytest

import roundtrip
from roundtrip.workers.limits import WorkerDied
from roundtrip.workers.local import LocalWorkers
from tests.support.talk import write_seeds

PARSER = """\
import os, re, sys, time
from pathlib import Path

from similarity import Record, domain

@domain("cues", ordered=True)
def parse(text):
    if "talk1" in text and "Line 19" not in text and Path("faulty").exists():
        with Path("faulty").open("a") as log:
            log.write("x")
        FAULT
    return [Record("line", {"text": line}) for line in text.splitlines() if line]
"""
OWN = ("--plugin", "cues.py", "--domain", "cues")


def run(cli, server, fault, *flags, round_trips=1, expect=1):
    """Three seeds, of which the parser fails on what the model makes of talk1."""
    Path("cues.py").write_text(PARSER.replace("FAULT", fault))
    common = ("-m", "server/lossy", "-n", round_trips, "--api-base", server.url, "--out", "run")
    return " ".join(cli("run", write_seeds(3), *OWN, *common, *flags, expect=expect).err.split())


def scores():
    steps = roundtrip.load("run").steps.dropna(subset="score")
    return dict(zip(steps["seed"], steps["score"], strict=True))


@pytest.mark.parametrize(
    ("fault", "flags", "reason"),
    [
        ("re.match('(a*)*b', 'a' * 99)", ("--parser-timeout", 5), "more than 5 s. --parser-timeout allows more"),
        ("sys.exit(0)", (), "SystemExit"),
        ("raise KeyboardInterrupt", (), "It raised KeyboardInterrupt"),
        ("os._exit(0)", (), "It exited or crashed"),
        pytest.param(
            "held = b'x' * 600_000_000; time.sleep(600)",
            ("--parser-memory", 400),
            "more than 400 MB of memory. --parser-memory allows more",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="memory is watched only on Linux"),
        ),
    ],
)
def test_only_its_own_steps_are_unscored_and_the_seed_is_named(cli, server, fault, flags, reason):
    Path("faulty").touch()
    said = run(cli, server, fault, *flags)
    assert "unscored, of talk1." in said
    assert reason in said
    assert scores().keys() == {"talk0", "talk2"}

    Path("faulty").unlink()
    run(cli, server, fault, expect=0)
    assert (len(scores()), server.count()) == (3, 6)


def test_a_relay_that_keeps_running_out_of_time_is_given_up(cli, server, monkeypatch):
    monkeypatch.setattr("roundtrip.relay.assessor._MOST_TIMEOUTS", 1)
    Path("faulty").touch()
    run(cli, server, "time.sleep(600)", "--parser-timeout", 4, round_trips=15)
    assert scores().keys() == {"talk0", "talk2"}
    assert len(Path("faulty").read_text()) <= 2 * (LocalWorkers().size + 1), "twice at most by each server"


def test_a_rescore_that_fails_keeps_every_old_score(cli, server):
    run(cli, server, "pass", expect=0)
    before = scores()
    Path("faulty").touch()
    Path("cues.py").write_text(PARSER.replace("FAULT", "os._exit(1)").replace("if line]", "if 'Line' in line][:5]"))
    said = " ".join(cli("rescore", "run", *OWN, expect=1).err.split())
    assert "The earlier scores are kept, since 2 steps failed to score, of talk1." in said
    assert scores() == before

    Path("faulty").unlink()
    cli("rescore", "run", *OWN)
    assert set(scores().values()) == {1} != set(before.values())


def wait_for(file):
    while not file.exists():
        time.sleep(0.01)
    return "done"


def test_a_process_that_dies_takes_no_other_task_with_it(tmp_path):
    async def side_by_side():
        workers = LocalWorkers(2)
        try:
            innocent = asyncio.create_task(workers.compute(wait_for, tmp_path / "dead"))
            with pytest.raises(WorkerDied):
                await workers.compute(os._exit, 1)
            (tmp_path / "dead").touch()
            return await innocent
        finally:
            await workers.close()

    assert asyncio.run(side_by_side()) == "done"
