import asyncio
import re
from pathlib import Path

import pytest

import roundtrip
from roundtrip.models.choice import make_model
from roundtrip.models.spec import ModelSpec
from tests.support.server import completion, error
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


@pytest.mark.parametrize(("flags", "cap", "limit"), [((), 32_000, 10), (("--max-tokens", 500), 500, 0.5)])
def test_the_cap_holds_though_every_reply_is_as_long_as_it_may_be_and_the_run_continues_later(
    run, server, flags, cap, limit
):
    async def reasons_to_the_limit(asked):
        await asyncio.sleep(0.02)
        return completion(faithful(asked), usage=(400, asked.body["max_tokens"]))

    server.models["m"], call = reasons_to_the_limit, (400 * 10 + cap * 100) / 1e6
    assert "--max-cost" in run(*PRICE, *flags, "--max-cost", limit, expect=1).err
    assert limit - 2 * call < server.count() * call <= limit
    paid = server.count()
    run(*PRICE, *flags, "--max-cost", limit, expect=1)
    assert server.count() == paid
    run(*PRICE, *flags, "--max-cost", 200)
    assert [each.body["max_tokens"] for each in server.asked] == [cap] * 32
    assert roundtrip.load("run").steps["cost"].sum() == pytest.approx(32 * call)


def test_if_no_call_fits_nothing_is_sent_and_each_setting_that_is_named_would_do(run, server):
    said = run(*PRICE, "--max-cost", 1, expect=1).err
    assert server.count() == 0
    [(enough, tokens)] = set(re.findall(r"at least ([\d.]+), .* --max-tokens (\d+)", said))
    run(*PRICE, "--max-cost", enough, "--out", "dearer", expect=1)
    assert server.count() == 1
    run(*PRICE, "--max-cost", 1, "--max-tokens", tokens, "--out", "shorter", expect=1)
    assert server.count() == 2


def test_a_reply_without_usage_counts_as_its_worst_case(run, server):
    server.models["m"] = lambda asked: completion(faithful(asked), usage=None)
    run(*PRICE, "--max-cost", 10, expect=1)
    assert server.count() == 3
    assert roundtrip.load("run").steps["cost"].isna().all()


def reasons_apart(tokens):
    """As xAI does, it counts reasoning only in the total."""
    usage = {"prompt_tokens": 400, "completion_tokens": 100, "total_tokens": 500 + tokens}
    return lambda asked: completion(faithful(asked), usage=usage)


def test_reasoning_that_is_counted_only_in_the_total_is_charged(run, server):
    server.models["m"] = reasons_apart(20_000)
    run("--price", "server/m=3,15", "--max-cost", 0.5, expect=1)
    [step] = roundtrip.load("run").steps.itertuples()
    assert (step.output_tokens, step.cost) == (20_100, pytest.approx(0.3027))


def test_litellms_figure_gains_the_reasoning_that_it_missed(cli, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-loopback")
    server.models["gpt-4o"] = reasons_apart(900)
    cli("run", write_seeds(), "-m", "openai/gpt-4o", "-n", 1, "--api-base", server.url, "--out", "run")
    assert roundtrip.load("run").steps["cost"].tolist() == pytest.approx([(400 * 2.5 + 1000 * 10) / 1e6] * 2)


def test_a_provider_that_bills_past_the_output_cap_is_expected_to_do_so_again(run, server):
    server.models["m"] = reasons_apart(3000)
    for _ in range(2):
        run(*PRICE, "--max-tokens", 500, "--max-cost", 0.75, "--concurrency", 1, expect=1)
        assert server.count() == 2


def test_the_providers_own_figure_outranks_a_price(run, server):
    usage = {"prompt_tokens": 400, "completion_tokens": 400, "cost": 0.25}
    server.models["m"] = lambda asked: completion(faithful(asked), usage=usage)
    run(*PRICE, "--limit", 1)
    assert roundtrip.load("run").steps["cost"].tolist() == [0.25] * 4


def test_a_reply_that_failed_is_charged(run, server):
    server.models["m"] = lambda asked: completion(faithful(asked), "error" if asked.number % 2 else "stop", (400, 400))
    run(*PRICE, "--limit", 1, "--max-tokens", 500, "--max-cost", 0.2, expect=1)
    assert server.count() == 3
    assert roundtrip.load("run").cost()["cost"].tolist() == pytest.approx([3 * CALL])


@pytest.mark.parametrize("counts_it_all", [True, False])
def test_the_default_cap_is_lowered_to_what_the_context_leaves(run, server, counts_it_all):
    def has_a_small_context(asked):
        cap, read = asked.body["max_tokens"], 900
        if read + cap <= 8192:
            return faithful(asked)
        prompt = read if counts_it_all else f"at least {max(8193 - cap, 1)}"
        return error(
            400, f"The maximum context length is 8192 tokens. You want {cap} output and {prompt} input tokens."
        )

    server.models["m"] = has_a_small_context
    run(*PRICE, "--limit", 1, "--max-cost", 10)
    assert 7150 < server.asked[-1].body["max_tokens"] <= 8192 - 900


def test_a_cap_under_its_other_name_is_the_one_that_is_reserved(cli, server):
    model = {"model": "server/faithful", "params": {"max_completion_tokens": 500}, "price": {"input": 0, "output": 100}}
    assert not roundtrip.run(write_seeds(), model, round_trips=1, api_base=server.url, max_cost=0.1).problems
    assert server.asked[0].body.keys() == {"model", "messages", "max_completion_tokens"}


def test_a_long_prompt_is_reserved_at_the_price_of_its_tier():
    model = make_model(ModelSpec(model="gemini/gemini-2.5-pro"))
    assert model.highest_price(1000) == model.price
    assert model.highest_price(300_000).input == pytest.approx(2 * model.price.input)


def test_a_cohere_model_finds_its_listed_price():
    assert make_model(ModelSpec(model="cohere/command-r-08-2024")).price.output > 0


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
