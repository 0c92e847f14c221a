"""litellm's routes, and streaming, against a loopback server that speaks each provider's own format."""

import json

import pytest
from aiohttp import web

import roundtrip
from roundtrip.calls import routes
from roundtrip.models.spec import ModelSpec
from tests.support import wire
from tests.support.server import completion, error, fence
from tests.support.talk import edited, talk, write_seeds

CLAUDE, GEMINI, ROUTED = "anthropic/claude-sonnet-4-5", "gemini/gemini-2.5-pro", "openrouter/maker/m"
TOOLS = {"editors": "tools", "editor_options": {"python": False}}

either_way = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])


@pytest.fixture
def run(cli, server, monkeypatch):
    """Runs one round trip. The answers are given in turn, and the last one repeats."""
    monkeypatch.setattr(routes, "_FIRST_BACKOFF", 0.01)
    monkeypatch.setenv("LOOPBACK_KEY", "sk-only-for-loopback")
    monkeypatch.setenv("OLLAMA_API_BASE", server.url)

    def run_model(model, *answers, stream=False, **settings):
        server.models[model.partition("/")[2]] = lambda asked: answers[min(asked.number, len(answers)) - 1](asked)
        address = server.url.removesuffix("/v1") if model == CLAUDE else server.url
        named = {"model": model, "api_base": address, "api_key_env": "LOOPBACK_KEY", "stream": stream}
        return roundtrip.run(write_seeds(), named, round_trips=1, out="run", progress=False, max_outage=0, **settings)

    return run_model


def result_for(asked):
    return edited(talk("talk0"), True) if "Delay every cue" in json.dumps(asked.body) else talk("talk0")


def reply_for(asked):
    return fence("talk.srt", result_for(asked))


def writing(asked):
    return {"filename": "talk.srt", "content": result_for(asked)}


def claude(asked, *blocks, **options):
    blocks = blocks or ({"type": "text", "text": reply_for(asked)},)
    return (wire.anthropic_stream if asked.body.get("stream") else wire.anthropic)(*blocks, **options)


def gemini(asked, *parts, **options):
    return wire.gemini(*parts or [{"text": reply_for(asked)}], streamed="stream" in asked.http.path, **options)


def chat(asked):
    if not asked.body.get("stream"):
        return reply_for(asked)
    pieces = (wire.chunk(content=line) for line in reply_for(asked).splitlines(keepends=True))
    ending = wire.chunk("stop"), wire.usage_chunk(cost=0.25)
    return wire.events(wire.chunk(role="assistant"), *pieces, *ending, opening=": still working\n\n")


def summary(results):
    """The earned score, and the number of discarded attempts."""
    assert not results.problems
    return results.steps["earned"].iloc[-1], results.counts()["discarded"].sum()


@either_way
def test_anthropic_is_asked_again_when_overloaded_and_is_priced(run, server, stream):
    overloaded = wire.anthropic_error(529, "overloaded_error", "Overloaded")
    results = run(CLAUDE, lambda asked: overloaded, claude, retries=1, stream=stream)
    assert summary(results) == (1, 0)
    assert results.steps["cost"].tolist() == pytest.approx([(1000 * 3 + 100 * 15) / 1e6] * 2)


def test_anthropics_overload_is_throttling(run, server):
    run(CLAUDE, lambda asked: wire.anthropic_error(529, "overloaded_error", "Overloaded"), retries=1)
    assert server.count() == 5


@pytest.mark.parametrize(
    ("model", "fault", "said"),
    [
        (
            CLAUDE,
            lambda asked: wire.anthropic_error(400, "invalid_request_error", "You have reached your API usage limits."),
            "stopped. The account has no credit",
        ),
        (CLAUDE, lambda asked: wire.anthropic_error(413, "request_too_large", "Too large"), "Raise that limit"),
        (CLAUDE, lambda asked: claude(asked, stop="model_context_window_exceeded"), "context filled up"),
        (GEMINI, lambda asked: wire.gemini_exhausted("RequestsPerDayPerModel", "5s"), "stopped. Its quota for the day"),
        (ROUTED, lambda asked: error(402, "Insufficient credits", code=402), "stopped. The account has no credit"),
    ],
)
@either_way
def test_a_fault_that_only_the_user_can_mend_is_not_asked_again(run, server, model, fault, said, stream):
    results = run(model, fault, stream=stream)
    assert said in results.problems[0]
    assert (server.count(), len(results.steps)) == (1, 0)


@either_way
def test_geminis_wait_is_honoured_and_its_thoughts_are_charged(run, server, stream):
    throttled = wire.gemini_exhausted("RequestsPerMinutePerModel", "1s")
    results = run(GEMINI, lambda asked: throttled, lambda asked: gemini(asked, thoughts=900), stream=stream)
    assert server.asked[1].at - server.asked[0].at >= 1
    assert summary(results) == (1, 0)
    assert results.steps["cost"].tolist() == pytest.approx([(1000 * 1.25 + 1000 * 10) / 1e6] * 2)


@either_way
def test_geminis_unexplained_ending_is_no_refusal(run, stream):
    assert summary(run(GEMINI, lambda asked: gemini(asked, finish="OTHER"), gemini, stream=stream)) == (1, 1)


@pytest.mark.parametrize(
    ("model", "refusal"),
    [
        (CLAUDE, lambda asked: claude(asked, {"type": "text", "text": "I"}, stop="refusal")),
        (GEMINI, lambda asked: gemini(asked, {"text": ""}, finish="SAFETY")),
        (ROUTED, lambda asked: error(403, "Your input was flagged.", code=403, metadata={"reasons": ["violence"]})),
    ],
)
@either_way
def test_each_providers_refusal_is_scored(run, model, refusal, stream):
    assert run(model, refusal, stream=stream).steps["outcome"].tolist() == ["refused", "skipped"]


def test_openrouters_own_figure_is_charged_even_for_a_reply_that_failed(run):
    usage = {"prompt_tokens": 700, "completion_tokens": 90, "total_tokens": 790, "cost": 0.25}
    results = run(
        ROUTED,
        lambda asked: completion("```talk.srt\n1\n", "error", usage),
        lambda asked: completion(reply_for(asked), usage=usage),
    )
    assert summary(results) == (1, 1)
    assert results.cost()["cost"].tolist() == [0.75]


@pytest.mark.parametrize("model", ["server/m", ROUTED])
def test_a_streamed_reply_is_read_with_its_usage_and_the_run_goes_on_without_streaming(run, server, model):
    results = run(model, chat, stream=True)
    assert summary(results) == (1, 0)
    assert results.steps[["input_tokens", "output_tokens", "cost"]].to_numpy().tolist() == [[700, 90, 0.25]] * 2
    assert summary(run(model, chat)) == (1, 0)
    assert server.count() == 2
    assert ModelSpec(model=model, stream=True).identity == ModelSpec(model=model).identity


@pytest.mark.parametrize("model", ["server/m", "openai/m", ROUTED])
@pytest.mark.parametrize("ending", [(), ({"error": {"code": 502, "message": "The context length is unwell"}},)])
def test_a_stream_that_breaks_off_is_asked_for_again(run, model, ending):
    broken = wire.events(wire.chunk(content="```talk.srt\n1\n"), *ending)
    assert summary(run(model, lambda asked: broken, chat, stream=True)) == (1, 1)


def test_a_stream_of_anthropics_that_breaks_off_is_asked_for_again(run):
    assert summary(run(CLAUDE, lambda asked: claude(asked, stop=None), claude, stream=True)) == (1, 1)


@pytest.mark.parametrize("model", ["server/m", "openai/m"])
def test_a_stream_without_usage_has_unknown_counts(run, model):
    def without_usage(asked):
        return wire.events(wire.chunk(content=reply_for(asked)), wire.chunk("stop"))

    assert run(model, without_usage, stream=True).steps["output_tokens"].isna().all()


@either_way
def test_anthropic_gets_its_signed_thinking_back(run, server, stream):
    thought = {"type": "thinking", "thinking": "Write the file first.", "signature": "c2lnbmVk"}

    def thinks(asked):
        if len(asked.body["messages"]) > 1:
            return claude(asked, {"type": "text", "text": "Done."})
        use = {"type": "tool_use", "id": "toolu_1", "name": "write_file", "input": writing(asked)}
        return claude(asked, thought, use, stop="tool_use")

    assert summary(run(CLAUDE, thinks, stream=stream, **TOOLS)) == (1, 0)
    assert server.asked[1].body["messages"][1]["content"][0] == thought


@either_way
def test_gemini_gets_its_thought_signature_back(run, server, stream):
    def thinks(asked):
        if len(asked.body["contents"]) > 1:
            return gemini(asked, {"text": "Done."})
        return gemini(
            asked, {"functionCall": {"name": "write_file", "args": writing(asked)}, "thoughtSignature": "c2ln"}
        )

    assert summary(run(GEMINI, thinks, stream=stream, **TOOLS)) == (1, 0)
    assert server.asked[1].body["contents"][1]["parts"][-1]["thoughtSignature"] == "c2ln"


DETAILS = {"reasoning_details": [{"type": "reasoning.encrypted", "data": "c2VhbGVk", "index": 0}]}


@pytest.mark.parametrize(
    ("model", "reasoning"),
    [
        ("server/m", {"reasoning_content": "Write the file first."}),
        ("deepseek/deepseek-reasoner", {"reasoning_content": "Write the file first."}),
        ("server/m", DETAILS),
        (ROUTED, DETAILS),
    ],
)
@either_way
def test_reasoning_goes_back_as_it_came_even_after_the_run_was_stopped(run, server, model, reasoning, stream):
    signature = {"extra_content": {"google": {"thought_signature": "c2ln"}}} if model == "server/m" else {}

    def thinks(asked):
        if own := [message for message in asked.body["messages"] if message["role"] == "assistant"]:
            if not (reasoning.items() <= own[0].items() and signature.items() <= own[0]["tool_calls"][0].items()):
                return error(400, "The reasoning must be passed back.")
            return wire.events(wire.chunk("stop", content="Done."), wire.usage_chunk()) if stream else "Done."
        arguments = json.dumps(writing(asked))
        call = {"index": 0, "id": "a", "type": "function", "function": {"name": "write_file", "arguments": arguments}}
        if not stream:
            return completion(None, "tool_calls", tool_calls=[call | signature], **reasoning)
        opening = call | signature | {"function": {"name": "write_file", "arguments": arguments[:9]}}
        rest = {"index": 0, "function": {"arguments": arguments[9:]}}
        calling = wire.chunk(tool_calls=[opening]), wire.chunk(tool_calls=[rest]), wire.chunk("tool_calls")
        return wire.events(wire.chunk(role="assistant", **reasoning), *calling, wire.usage_chunk())

    answers = thinks, lambda asked: error(400, "Not now."), thinks
    assert run(model, *answers, stream=stream, **TOOLS).problems
    assert summary(run(model, *answers, stream=stream, **TOOLS)) == (1, 0)
    assert server.count() == 5


@pytest.mark.parametrize(("written", "outcomes"), [(90, ["ok", "ok"]), (500, ["truncated"] * 2), (324, [])])
def test_a_reply_of_ollamas_that_was_cut_off_is_known_by_its_counts(run, written, outcomes):
    def generates(asked):
        counts = {"prompt_eval_count": 700, "eval_count": written}
        return web.json_response({"model": "m", "response": reply_for(asked), "done": True, **counts})

    assert run("ollama/m", generates, max_tokens=500).steps["outcome"].tolist() == outcomes
