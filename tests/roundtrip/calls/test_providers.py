"""Providers that misbehave, through the real command and both clients."""

import asyncio
import socket
from itertools import pairwise
from pathlib import Path

import pytest
from aiohttp import web

import roundtrip
from tests.roundtrip.calls.support import KEY, at_call, steps
from tests.support.server import completion, error, fence
from tests.support.talk import faithful, talk, write_seeds


def drop_connection(asked):
    asked.http.transport.abort()
    return web.Response()


async def hang(asked):
    await asyncio.sleep(600)


def test_passing_faults_are_retried_once_each_and_do_no_damage(run, server):
    faults = [
        lambda asked: error(500),
        lambda asked: error(429),
        drop_connection,
        lambda asked: web.Response(text="<html>Bad gateway</html>", content_type="text/html"),
        lambda asked: web.json_response({"choices": []}),
        lambda asked: completion("```talk.srt\n1\n", "error"),
        hang,
    ]
    server.models["m"] = lambda asked: (faults[asked.number - 1] if asked.number <= len(faults) else faithful)(asked)
    run("--timeout", 3)
    assert server.count() == len(faults) + 4
    assert steps()["earned"].dropna().tolist() == [1, 1]


def test_retry_after_is_honoured(run, server):
    server.models["m"] = at_call(1, lambda asked: error(429, headers={"Retry-After": "1"}))
    run()
    assert server.asked[1].at - server.asked[0].at >= 1


@pytest.mark.parametrize(
    ("reply", "outcome", "score"),
    [
        (lambda: completion("```talk.srt\n" + talk("talk0", 10), "length"), "truncated", 0.5),
        (lambda: completion(None, "content_filter"), "refused", 0),
        (lambda: completion(None, refusal="No."), "refused", 0),
        (lambda: completion("I'm sorry, but I can't help with that."), "refused", 0),
        (lambda: error(400, "Your request was rejected: content_policy_violation"), "refused", 0),
        (lambda: completion(""), "empty", 0),
        (lambda: completion(None), "empty", 0),
        (lambda: completion("".join(fence(f"{n}.srt", "x\n") for n in range(1001))), "oversized", 0),
    ],
)
def test_a_bad_reply_is_scored_as_it_stands_and_labelled(run, server, reply, outcome, score):
    server.models["m"] = at_call(2, lambda asked: reply())
    assert outcome in run().out
    assert steps()["outcome"].tolist() == ["ok", outcome, *(["ok"] if score else ["skipped"]) * 2]
    assert steps()["score"].dropna().tolist() == [score, score]
    assert server.count() == (4 if score else 2)


def test_overflow_scores_zero_only_if_the_model_bloated_the_document(run, server):
    too_long = "This model's maximum context length is 4096 tokens."
    server.models["short"] = lambda asked: error(400, too_long)
    server.models["bloats"] = lambda asked: error(400, too_long) if asked.number > 2 else fence("talk.srt", talk() * 9)
    assert "too long for this model" in run(models=("short", "bloats"), expect=1).err
    assert steps()["outcome"].tolist() == ["ok", "ok", "overflow", "skipped"]
    curve = roundtrip.load("run").curve()
    assert curve["system"].str.endswith("bloats").all()
    assert curve["score"].iloc[-1] == 0


@pytest.mark.parametrize(
    ("status", "fix"), [(401, "credentials"), (404, "Check its name"), (402, "no credit"), (405, "--api-base")]
)
def test_an_unusable_model_stops_at_once_and_the_others_finish(run, server, status, fix):
    server.models["m"] = lambda asked: error(status, f"No good: {asked.headers['Authorization']}")
    ended = run("--concurrency", 1, models=("m", "faithful"), seeds=3, expect=1)
    assert fix in ended.err
    assert (server.count("m"), server.count("faithful")) == (1, 12)
    assert KEY not in ended.err + ended.out
    assert not any(KEY.encode() in file.read_bytes() for file in Path("run").iterdir())


def test_a_permanent_error_stops_one_relay_which_the_next_run_tries_again(run, server):
    def fails_on_one(asked):
        return error(400, "no") if "talk1" in asked.prompt and "Bring" in asked.prompt else faithful(asked)

    server.models["m"] = fails_on_one
    assert "talk1: Step 2" in run(seeds=3, expect=1).err
    assert server.count() == 4 + 2 + 4
    assert roundtrip.load("run").curve()[["n", "score"]].to_numpy().tolist() == [[2, 1], [2, 1]]

    server.models["m"] = faithful
    run(seeds=3)
    assert server.count() == 10 + 3


def test_retries_run_out(run, server):
    server.models["m"] = lambda asked: error(503)
    assert "Gave up after 3 attempts" in run("--retries", 2, "--max-outage", 0, expect=1).err
    assert server.count() == 3


def test_a_server_that_is_not_there_stops_the_model(run):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # bound, so that nothing else has the port, but not listening
        assert (
            "cannot be reached" in run("--api-base", f"http://127.0.0.1:{reserved.getsockname()[1]}/v1", expect=1).err
        )


def test_concurrency_shrinks_under_throttling_and_grows_back(cli, server):
    in_flight, levels = [0], []

    async def throttles_at_first(asked):
        levels.append(in_flight[0] + 1)
        if asked.number <= 60 and in_flight[0] >= 2:
            return error(429)
        in_flight[0] += 1
        await asyncio.sleep(0.05)
        in_flight[0] -= 1
        return faithful(asked)

    server.models["m"] = throttles_at_first
    cli("run", write_seeds(16), "-m", "server/m", "-n", 6, "--concurrency", 8, "--api-base", server.url, "--out", "run")
    assert server.count() - 16 * 12 < 30, "few calls should be throttled once it has shrunk"
    assert 6 <= max(levels[60:]) <= 8


def test_a_stalled_model_does_not_hold_up_another(cli, server):
    async def waits_for_the_other(asked):
        while server.count("faithful") < 4 * 4:
            await asyncio.sleep(0.01)
        return faithful(asked)

    server.models["m"] = waits_for_the_other
    models = ("-m", "server/m", "-m", "server/faithful")
    cli("run", write_seeds(4), *models, "-n", 2, "--concurrency", 2, "--timeout", 30, "--api-base", server.url)
    assert server.count("m") == 16
    assert server.most_at_once["m"] == 2
    assert not any(a.model == "m" and a.number > 2 and b.model == "faithful" for a, b in pairwise(server.asked))


def test_a_count_too_low_for_any_context_is_only_warned_of(cli, server):
    Path("long.srt").write_text(talk(cues=59) * 3)
    server.models["m"] = lambda asked: completion(fence("x", talk()), usage=(200, 50))
    assert "clipped" in cli("run", "long.srt", "-m", "server/m", "-n", 1, "--api-base", server.url).err


def test_credentials_in_an_address_are_not_stored_however_an_error_spells_them(cli, server):
    def echoes(asked):
        return error(400, f"{asked.http.raw_path} {asked.http.query['key']} {asked.headers['Authorization']}")

    server.models["m"] = echoes
    address = server.url.replace("//", "//me:hunter%402hunter2@") + "?key=sword%2Bfish%2F123"
    said = cli("run", write_seeds(), "-m", "server/m", "--api-base", address, "--out", "run", expect=1).err
    assert "?key=[redacted] [redacted] Basic [redacted]" in said
    assert "?key=[redacted] [redacted] Basic [redacted]" in cli("show", "run").out


def test_half_a_surrogate_pair_in_a_data_set_or_a_reply_stops_nothing(cli, server):
    Path("lines.jsonl").write_text('{"text": "The train \\ud83d is late again this morning."}\n')
    server.models["m"] = lambda asked: "Der Zug \ud83d ist heute Morgen wieder spät."
    cli("run", "lines.jsonl", "--pivot", "German", "-m", "server/m", "-n", 1, "--api-base", server.url, "--out", "run")
    assert "The train ? is late" in server.asked[0].prompt
    assert "Der Zug ? ist" in server.asked[1].prompt
    cli("export", "run", "--text", "--out", "steps.parquet")


def test_tool_arguments_that_arrive_parsed_are_not_asked_for_again(cli, server):
    call = {"id": "a", "function": {"name": "read_file", "arguments": {"filename": "talk.srt"}}}
    server.models["m"] = lambda asked: completion(None, tool_calls=[call]) if asked.number == 1 else "Done."
    tools = ["--editor", "tools", "--editor-option", "python=false"]
    cli("run", write_seeds(), "-m", "server/m", *tools, "-n", 1, "--api-base", server.url)
    assert "Line 0 of the talk0" in server.asked[1].prompt
