"""A run outlasts outages, slow replies and a tight machine, and says what that may have done to its scores."""

import asyncio
import resource
import socket
from pathlib import Path

import psutil
import pytest

from roundtrip.calls.sender import OUTAGE_PROBE
from tests.roundtrip.calls.support import discarded, earned
from tests.support.server import completion, error
from tests.support.talk import faithful, write_seeds


def is_probe(asked):
    return asked.prompt == OUTAGE_PROBE.messages[0].text


def answers(asked):
    return "OK" if is_probe(asked) else faithful(asked)


@pytest.mark.parametrize("begins", [0, 5])
def test_an_outage_pauses_the_model_and_leaves_no_relay_incomplete(run, server, begins):
    def is_down(asked):
        return asked.number > begins and sum(map(is_probe, server.asked)) < 10

    server.models["m"] = lambda asked: error(503) if is_down(asked) else answers(asked)
    said = run("--retries", 1, "--concurrency", 4, seeds=10).err
    assert said.count("paused for up to 900 s") == said.count("answering again") == 1
    assert (earned(), discarded()) == ([1] * 20, 0)
    assert server.count() <= 40 + 10 + 2 * 4


def test_an_outage_that_does_not_end_stops_the_model_and_the_others_finish(run, server):
    server.models["m"] = lambda asked: error(503)
    ended = run("--retries", 1, "--max-outage", 0.2, "--concurrency", 1, models=("m", "faithful"), seeds=3, expect=1)
    assert "down for 0.2 s" in ended.err
    assert sum(each.model == "m" and not is_probe(each) for each in server.asked) == 2
    assert server.count("faithful") == 12


def test_one_request_that_always_fails_is_no_outage(run, server):
    server.models["m"] = lambda asked: error(500) if "talk0" in asked.prompt else answers(asked)
    said = run("--retries", 1, "--concurrency", 1, seeds=2, expect=1).err
    assert "talk0: Step 1: Gave up after 3 attempts" in said
    assert "paused" not in said
    assert earned() == [1, 1]


def test_a_timeout_is_counted_beside_the_scores(cli, server):
    async def runs_away_once(asked):
        await asyncio.sleep(600 * (asked.number == 1))
        return faithful(asked)

    server.models["m"] = runs_away_once
    ended = cli(
        "run", write_seeds(), "-m", "server/m", "-n", 1, "--timeout", 2, "--api-base", server.url, "--out", "run"
    )
    assert "discarded attempts" in ended.out
    assert discarded() == 1
    cli("run", "seeds", "-m", "server/m", "-n", 1, "--api-base", server.url, "--out", "new")
    assert "The baseline has discarded attempts" in cli("compare", "new", "--baseline", "run").out


@pytest.mark.parametrize(
    ("redrawn", "seeds_redrawn", "is_warned"), [("faithful", 12, True), ("faithful", 1, False), ("empty", 12, False)]
)
def test_a_comparison_warns_if_discarded_attempts_could_explain_it(cli, server, redrawn, seeds_redrawn, is_warned):
    server.models["empty"] = lambda asked: completion("")
    usual = server.models[redrawn]
    server.models[redrawn] = lambda asked: error(504) if asked.number <= seeds_redrawn else usual(asked)
    models = ("-m", "server/faithful", "-m", "server/empty")
    summary = cli("run", write_seeds(12), *models, "-n", 1, "--api-base", server.url, "--out", "run").out
    compared = cli("compare", "run", "--format", "json").json
    assert compared["pairs"][0]["verdict"] == "a is better"
    assert sum(row["discarded"] for row in compared["counts"]) == seeds_redrawn
    for text in (summary, " ".join(compared["warnings"])):
        assert ("Discarded attempts could explain" in text) == is_warned


def test_a_connection_is_kept_alive(run, server):
    flags = []

    def looks_at_the_client(asked):
        port = asked.http.transport.get_extra_info("peername")[1]
        [own] = [each for each in psutil.Process().net_connections() if each.laddr.port == port]
        with socket.fromfd(own.fd, own.family, own.type) as client:
            flags.append(bool(client.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)))
        return faithful(asked)

    server.models["m"] = looks_at_the_client
    run()
    assert flags == [True] * 4


@pytest.mark.parametrize(("hard", "at_once"), [(1000, 100), (90, 26)])
def test_too_few_open_files_are_seen_to_before_the_first_call(cli, server, hard, at_once):
    async def waits_for_company(asked):
        while server.most_at_once["m"] < at_once:
            await asyncio.sleep(0.01)
        return faithful(asked)

    server.models["m"] = waits_for_company
    command = ("run", write_seeds(), "-m", "server/m", "-n", 1, "--repeats", 100, "--concurrency", 100)
    ended = cli.spawned(
        *command,
        *("--api-base", server.url, "--retries", 0),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, hard)),
    )
    assert ("ulimit -n" in ended.err) == (at_once < 100)
    assert (server.count(), server.most_at_once["m"]) == (200, at_once)


def test_exit_status_2_never_follows_a_paid_call(cli, server):
    Path("asks.csv").write_text("prompt\nName a river.\n")
    command = ("prompt", "asks.csv", "-m", "server/m", "--api-base", server.url, "--out", "run")
    server.models["m"] = lambda asked: "The Elbe."
    cli(*command)
    [table] = Path("run").glob("*.csv")
    table.unlink()
    table.mkdir()
    assert "Error" in cli(*command, expect=2).err
    assert "Error" in cli(*command, "--force", expect=1).err
