"""Prompt caching, through litellm against a server on loopback that speaks Anthropic's format."""

import json
import sqlite3
from contextlib import closing

import pytest
from aiohttp import web

import roundtrip
from tests.support.editing import steps
from tests.support.server import completion
from tests.support.talk import faithful, write_seeds

CLAUDE = "claude-sonnet-4-5"
USAGE = {"input_tokens": 400, "cache_read_input_tokens": 5000, "cache_creation_input_tokens": 600, "output_tokens": 100}


def claude(asked):
    if "tools" in asked.body:
        tool = "list_files" if asked.number % 2 else "finish"
        content = [{"type": "tool_use", "id": f"t{asked.number}", "name": tool, "input": {}}]
    else:
        content = [{"type": "text", "text": "NO CHANGES" if "Review your" in asked.prompt else faithful(asked)}]
    body = {"id": "m", "type": "message", "role": "assistant", "model": CLAUDE, "stop_reason": "end_turn"}
    return web.json_response(body | {"content": content, "usage": USAGE})


@pytest.fixture
def run(cli, server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    server.models[CLAUDE] = claude
    where = "--api-base", server.url.removesuffix("/v1"), "--out", "run", "--retries", 0
    return lambda *flags: cli("run", write_seeds(), "-m", f"anthropic/{CLAUDE}", "-n", 1, *where, *flags)


def marked(server):
    """For each request, which of its messages carry the mark."""
    lists = (each.body["messages"] for each in server.asked)
    return [[n for n, message in enumerate(messages) if "cache_control" in json.dumps(message)] for messages in lists]


def test_a_prompt_that_is_sent_once_is_not_marked_and_cached_tokens_are_reported(run, cli, server):
    run()
    assert marked(server) == [[], []]
    assert [(step.input_tokens, step.cached_tokens) for step in steps()] == [(6000, 5000)] * 2
    assert steps()[0].cost == pytest.approx((400 * 3 + 5000 * 0.3 + 600 * 3.75 + 100 * 15) / 1e6)
    assert list(roundtrip.load("run").cost()["cached_tokens"]) == [10_000]
    assert "10,000" in cli("compare", "run", "--show", "cost").out


def test_a_tool_loop_marks_its_end_at_every_turn(run, server):
    run("--editor", "tools", "--editor-option", "python=false")
    assert [marks[-1] for marks in marked(server)] == [0, 2, 0, 2]


def test_a_review_reads_what_the_turn_before_it_marked(run, server):
    run("--review", 2, "--system-prompt", "Take care.")
    assert marked(server) == [[0], [0, 2], [2]] * 2
    assert all("cache_control" in json.dumps(each.body["system"]) for each in server.asked)


def test_history_is_marked_only_while_the_next_step_begins_with_it(run, server):
    run("--history", 2, "-n", 2)
    assert marked(server) == [[0], [0, 2], [2], []]


def test_a_run_of_the_first_edition_marks_nothing(run, server):
    run()
    with closing(sqlite3.connect("run/run.sqlite")) as database, database:
        database.execute("UPDATE entries SET data = json_remove(data, '$.edition') WHERE key = 'kind'")
    run("--editor", "tools", "--editor-option", "python=false")
    assert marked(server) == [[]] * 6


def test_a_server_gets_no_mark_and_its_cached_tokens_are_stored(cli, server):
    def model(asked):
        body = json.loads(completion(faithful(asked)).text)
        body["usage"]["prompt_tokens_details"] = {"cached_tokens": 640}
        return web.json_response(body)

    server.models["m"] = model
    cli("run", write_seeds(), "-m", "server/m", "--api-base", server.url, "-n", 1, "--history", 2, "--out", "run")
    assert marked(server) == [[], []]
    assert [step.cached_tokens for step in steps()] == [640, 640]
