"""A step is scored only when it is certain that the model saw the whole prompt, and that the reply is its own."""

from pathlib import Path

import pytest
from aiohttp import web

import roundtrip
from roundtrip.calls.clipping import Watch
from roundtrip.models.messages import Reply, Request
from tests.roundtrip.calls.support import at_call, discarded, earned, steps
from tests.support.editing import reads_and_writes
from tests.support.server import completion, error, fence
from tests.support.talk import SEED_YAML, faithful, is_forward, talk, write_seeds

TOOLS = ("--editor", "tools", "--editor-option", "python=false")


@pytest.mark.parametrize(
    "fault",
    [
        lambda asked: completion(None, usage=(0, 0)),
        lambda asked: completion("", usage=None),
        lambda asked: web.json_response({"error": "llama runner process has terminated"}),
    ],
)
def test_an_answer_from_a_model_that_never_ran_is_asked_for_again(run, server, fault):
    server.models["m"] = fault
    assert "Gave up" in run("--retries", 1, "--max-outage", 0, expect=1).err
    assert steps().empty
    server.models["m"] = at_call(3, fault)
    run()
    assert (earned(), discarded()) == ([1, 1], 0)


@pytest.mark.parametrize(
    "refusal",
    [
        lambda: error(400, "Content Exists Risk", type="invalid_request_error"),
        lambda: error(403, "m requires moderation.", code=403, metadata={"reasons": ["violence"]}),
    ],
)
def test_a_providers_filter_refuses_one_step_and_the_other_seeds_go_on(run, server, refusal):
    server.models["m"] = lambda asked: refusal() if "talk0" in asked.prompt else faithful(asked)
    for _ in range(2):
        run("--concurrency", 1, seeds=2)
        assert server.count() == 1 + 4
    assert steps().query("k == 1")["outcome"].tolist() == ["refused", "ok"]


@pytest.mark.parametrize(
    ("fault", "fix"),
    [
        (lambda: web.Response(status=413, text="Request Entity Too Large"), "Raise that limit"),
        (lambda: web.Response(status=403, text="Blocked by the content filtering policy"), "proxy or firewall"),
        (lambda: error(500, "Context size has been exceeded."), "lower --concurrency"),
        (lambda: error(503, "maximum context length"), "HTTP 503"),
        (
            lambda: error(400, "'max_tokens' is too large: 8000. The context length is 8192, with 203 input tokens."),
            "Lower --max-tokens to 7989",
        ),
    ],
)
def test_a_fault_that_sounds_like_an_overflow_or_a_refusal_is_not_scored(run, server, fault, fix):
    server.models["m"] = lambda asked: fence("talk.srt", talk() * 2) if is_forward(asked) else fault()
    assert fix in run("--max-tokens", 8000, "--retries", 0, expect=1).err
    assert steps()["outcome"].tolist() == ["ok"]


def test_a_quota_that_is_used_up_stops_the_model_at_once(run, server):
    server.models["m"] = lambda asked: error(429, "Check your plan.", code="insufficient_quota")
    assert "no credit" in run("--concurrency", 1, seeds=2, expect=1).err
    assert server.count() == 1


def cut_off(*usage):
    return at_call(2, lambda asked: completion("```talk.srt\n" + talk("talk0", 10), "length", usage))


@pytest.mark.parametrize(
    ("usage", "flags", "fix"),
    [
        ((700, 324), (), "context filled up"),
        ((700, 333), ("--max-tokens", 5000), "context filled up"),
        ((700, 2000), (), "its own default"),
    ],
)
def test_a_reply_that_the_server_cut_off_is_kept_and_charged_but_not_scored(run, server, usage, flags, fix):
    server.models["m"], price = cut_off(*usage), ("--price", f"{run.client}/m=0,1000000")
    assert fix in run(*flags, *price, expect=1).err
    assert (len(steps()), server.count()) == (1, 2)
    run(*flags, *price)
    assert (earned(), discarded()) == ([1, 1], 1)
    assert roundtrip.load("run").cost()["cost"].tolist() == [4 * 100 + usage[1]]


@pytest.mark.parametrize(
    ("usage", "flags"), [((700, 324), ("--max-tokens", 324)), ((700, 333), ()), ((768, 130_304), ())]
)
def test_a_reply_that_reaches_its_cap_is_truncated_and_never_drawn_again(run, server, usage, flags):
    server.models["m"] = cut_off(*usage)
    assert ("no output cap was sent" in run(*flags).err) == (not flags)
    run(*flags)
    assert (steps()["outcome"][1], server.count(), discarded()) == ("truncated", 4, 0)


def long_seed():
    seeds = write_seeds()
    Path(seeds, "talk0", "talk.srt").write_text(talk(cues=59).replace("spoken", "spoken, and spoken again," * 12))
    return seeds


def counting(count):
    return lambda asked: completion(faithful(asked), usage=(count(asked), 100))


@pytest.mark.parametrize("context", [4096, 2051, 3000])
def test_a_clipped_prompt_leaves_the_relay_incomplete_until_the_server_is_enlarged(run, server, context):
    server.models["m"] = counting(lambda asked: min(len(asked.prompt) // 4, context))
    said = run(target=long_seed(), expect=1).err
    assert f"it read {context:,} tokens of about 6," in said
    assert "OLLAMA_CONTEXT_LENGTH" in said
    assert steps().empty
    server.models["m"] = faithful
    run(target="seeds")
    assert (earned(), discarded()) == ([1, 1], 0)


def test_the_same_count_for_prompts_of_different_lengths_raises_a_doubt():
    watch, reply = Watch(), Reply("text", input_tokens=3000)
    assert [watch.doubt(Request.of("x" * size), reply) for size in (14_000, 14_000, 16_000)] == [None, None, "prompt"]


@pytest.mark.parametrize(
    "count",
    [
        lambda asked: len(asked.prompt) // 9,
        lambda asked: 2048 if asked.prompt.startswith("These are") else len(asked.prompt) // 4,
    ],
    ids=["an efficient tokenizer", "a cached prefix"],
)
def test_an_honest_server_with_a_low_count_is_scored_and_nothing_is_paid_twice(run, server, count):
    server.models["m"] = counting(count)
    assert "clipped" not in run(target=long_seed()).err
    assert earned() == [1, 1]
    probes = [each for each in server.asked if "max_tokens" in each.body]
    assert server.count() - len(probes) == 4
    assert 1 <= len(probes) <= 4


def test_a_reply_that_waits_for_its_probe_is_not_paid_for_again(run, server):
    honest = counting(lambda asked: len(asked.prompt) // 9)
    server.models["m"] = lambda asked: error(500) if asked.number == 2 else honest(asked)
    run("--retries", 0, target=long_seed(), expect=1)
    run(target="seeds")
    assert sum("max_tokens" not in each.body for each in server.asked) == 4


def test_tools_that_the_server_dropped_leave_the_relay_incomplete(run, server):
    server.models["m"] = lambda asked: completion("I cannot see any file.", usage=(len(asked.prompt) // 4, 9))
    assert "dropped the tools" in run(*TOOLS, expect=1).err
    assert steps().empty
    server.models["m"] = reads_and_writes
    run(*TOOLS)
    assert earned() == [1, 1]


def test_a_model_that_ignores_tools_which_the_server_had_cached_is_scored(run, server):
    def only_talks(asked):
        is_cached = "pad" not in str(asked.body["tools"][0])
        return completion("Done.", usage=(80 if is_cached else 700, 2))

    server.models["m"] = only_talks
    run(*TOOLS)
    assert set(steps()["outcome"]) == {"empty"}


@pytest.mark.parametrize(("judge", "cap"), [("openai/gpt-4o", 1180), ("server/gpt-4o", 8180)])
def test_a_judges_cap_suits_a_verdict_and_is_lifted_if_that_was_too_little(cli, server, monkeypatch, judge, cap):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-loopback")
    server.models["gpt-4o"] = lambda asked: completion("Let me think", "length") if asked.number == 1 else "pass"
    seeds = write_seeds(settings=SEED_YAML + "rules: [It is spoken.]\n")
    addresses = {"api_base": server.url, "judge_api_base": server.url}
    results = roundtrip.run(seeds, "server/faithful", round_trips=1, judge=judge, **addresses)
    caps = [each.body.get("max_tokens") for each in server.asked]
    assert caps == [None, None, cap, 16_384 if judge.startswith("openai") else None]
    assert results.rules()["passed"].tolist() == [1]


def test_a_judge_that_takes_no_cap_is_asked_without_one(cli, server):
    refusal = "Unsupported parameter: 'max_tokens'."
    server.models["judge"] = lambda asked: error(400, refusal) if "max_tokens" in asked.body else "pass"
    seeds = write_seeds(settings=SEED_YAML + "rules: [It is spoken.]\n")
    results = roundtrip.run(seeds, "server/faithful", round_trips=1, judge="server/judge", api_base=server.url)
    assert results.rules()["passed"].tolist() == [1]
