import asyncio
from pathlib import Path

import pytest

import roundtrip
from tests.support.server import completion
from tests.support.talk import SEED_YAML, faithful, write_seeds

PRICE = ("--price", "server/m=10,100")


@pytest.fixture
def run(cli, server):
    async def slow(asked):
        await asyncio.sleep(0.02)
        return completion(faithful(asked), usage=(400, 400))

    server.models["m"] = slow
    command = ("run", write_seeds(8), "-m", "server/m", "-n", 2, "--api-base", server.url, "--out", "run")
    return lambda *flags, expect=0: cli(*command, *flags, expect=expect)


CALL = (400 * 10 + 400 * 100) / 1e6


def test_a_dry_run_sends_nothing_and_counts_only_what_is_left(run, server):
    printed = run("--dry-run").out
    assert " 32 " in printed
    assert "unknown" in printed
    assert server.count() == 0
    assert not Path("run").exists()
    run("-n", 1)
    [left] = roundtrip.estimate(
        "seeds", "server/m", round_trips=2, out="run", prices={"server/m": {"input": 10, "output": 100}}
    ).itertuples()
    assert left.calls == 16
    assert left.cost == pytest.approx((left.input_tokens * 10 + left.output_tokens * 100) / 1e6)


def test_a_dry_run_counts_the_judging_that_stored_steps_still_lack(run, server):
    for seed in Path("seeds").glob("*/seed.yaml"):
        seed.write_text(SEED_YAML + "rules: [It is spoken.]\n")
    server.models["judge"] = lambda asked: "90"  # unreadable as a verdict, which is stored all the same
    judged = {"judge": "server/judge", "metrics": "rating", "api_base": server.url}

    def calls_left():
        return roundtrip.estimate("seeds", "server/m", round_trips=2, out="run", **judged)["calls"].tolist()

    assert calls_left() == [32, 32]
    run()
    assert calls_left() == [0, 32]
    run("--judge", "server/judge")
    assert calls_left() == [0, 16]
    run("--judge", "server/judge", "--metric", "rating")
    assert calls_left() == [0]


def test_a_listed_model_is_priced_without_a_key_and_an_unlisted_one_stays_unknown(cli):
    costs = roundtrip.estimate(write_seeds(), ["openai/gpt-4o", "openai/unlisted", "ollama/unlisted"])["cost"]
    assert costs.iloc[0] > 0
    assert costs.iloc[1:].isna().all()


@pytest.mark.parametrize("flags", [(), ("--max-tokens", 500), ("--max-tokens", 100_000)])
def test_the_cap_holds_with_calls_in_flight_and_the_run_continues_later(run, server, flags):
    assert "--max-cost" in run(*PRICE, *flags, "--max-cost", 0.5, expect=1).err
    assert 0.5 - 2 * CALL < server.count() * CALL <= 0.5
    paid = server.count()
    run(*PRICE, *flags, "--max-cost", 0.5, expect=1)
    assert server.count() == paid
    run(*PRICE, *flags, "--max-cost", 5)
    assert server.count() == 32
    assert roundtrip.load("run").steps["cost"].sum() == pytest.approx(32 * CALL)


def test_replies_without_usage_still_count_against_the_cap(run, server):
    server.models["m"] = lambda asked: completion(faithful(asked), usage=None)
    run(*PRICE, "--max-cost", 0.3, expect=1)
    assert 0 < server.count() < 10
    assert roundtrip.load("run").steps["cost"].isna().all()


def test_an_unknown_price_stays_unknown_and_a_later_cap_counts_those_calls(run, server):
    run("-n", 1)
    assert roundtrip.load("run").steps["cost"].isna().all()
    run(*PRICE, "--max-cost", 16 * CALL, expect=1)
    assert server.count() == 16


def test_litellm_prices_a_listed_model_and_sends_its_own_output_cap(cli, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-loopback")
    server.models["gpt-4o"] = faithful
    cli("run", write_seeds(), "-m", "openai/gpt-4o", "-n", 1, "--api-base", server.url, "--out", "run")
    assert server.asked[0].body["max_tokens"] == 16_384
    assert roundtrip.load("run").steps["cost"].tolist() == pytest.approx([(1000 * 2.5 + 100 * 10) / 1e6] * 2)
