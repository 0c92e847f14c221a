"""A dry run gives a range, and learns from the folder."""

import pytest

import roundtrip
from tests.support.server import completion
from tests.support.talk import faithful, write_seeds


def thinker(asked):
    """Counts a token for two characters, and reasons for twenty times as long as it answers."""
    reply = faithful(asked)
    return completion(reply, usage=(len(asked.prompt) // 2, 21 * len(reply) // 2))


@pytest.fixture
def settings(cli, server):
    server.models["m"] = thinker
    return {"api_base": server.url, "prices": {"server/m": {"input": 1, "output": 10}}, "out": "run"}


def test_the_range_narrows_to_what_the_folder_has_seen(cli, settings):
    [blind] = roundtrip.estimate(write_seeds(4), "server/m", round_trips=2, **settings).itertuples()
    assert blind.cost_low < blind.cost < blind.cost_high and blind.calls_seen == 0
    first = roundtrip.run("seeds", "server/m", round_trips=1, **settings).cost()["cost"][0]
    [informed] = roundtrip.estimate("seeds", "server/m", round_trips=3, **settings).itertuples()
    flags = "--api-base", settings["api_base"], "--price", "server/m=1,10", "--out", "run", "--dry-run"
    printed = cli("run", "seeds", "-m", "server/m", "-n", 3, *flags).out
    assert "Expect $" in printed and "earlier calls" in printed
    rest = roundtrip.run("seeds", "server/m", round_trips=3, **settings).cost()["cost"][0] - first
    assert (informed.calls, informed.calls_seen) == (16, 8)
    assert informed.cost == pytest.approx(rest, rel=0.02)
    assert informed.cost_high / informed.cost_low < 2 < blind.cost_high / blind.cost_low


def test_a_new_system_learns_from_its_models_other_calls(settings):
    first = roundtrip.run(write_seeds(2), "server/m", round_trips=1, **settings).cost()["cost"][0]
    other = {"model": "server/m", "label": "warm", "temperature": 1}
    [informed] = roundtrip.estimate("seeds", other, round_trips=1, **settings).itertuples()
    assert informed.cost_low < first < informed.cost_high
    assert informed.cost == pytest.approx(first, rel=0.1)
