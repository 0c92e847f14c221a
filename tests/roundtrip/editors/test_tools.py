import asyncio
import json
import os
from pathlib import Path

import pytest

from roundtrip.editors.toolbox import Toolbox
from roundtrip.models.messages import ToolCall
from tests.support.editing import calling, earned, needs_bubblewrap, reads_and_writes, results, scripts, steps
from tests.support.server import completion, error
from tests.support.talk import talk, write_seeds

NO_PYTHON = ("--editor-option", "python=false")


@pytest.fixture
def arguments(cli, server):
    return (
        "run",
        write_seeds(),
        "-m",
        "server/m",
        "--editor",
        "tools",
        "-n",
        1,
        "--api-base",
        server.url,
        "--out",
        "run",
    )


def test_reading_and_writing_completes_a_relay_and_every_turn_is_counted(cli, server, arguments):
    server.models["m"] = reads_and_writes
    cli(*arguments, *NO_PYTHON)
    assert earned(cli) == {"server/m +tools": 1}
    assert [(len(step.calls), step.output_tokens) for step in steps()] == [(3, 300)] * 2
    assert "run_python" not in json.dumps(server.asked[0].body["tools"])
    assert "is spoken here" not in server.asked[0].prompt
    shown = cli("show", "run", "--step", 1, "--prompt").out
    assert shown.count("Task: Delay every cue") == 1
    assert "result of write_file" in shown


@needs_bubblewrap
def test_python_completes_a_relay(cli, server, arguments):
    server.models["m"] = scripts
    cli(*arguments)
    assert earned(cli) == {"server/m +tools": 1}


@needs_bubblewrap
def test_a_continued_step_replays_what_python_did_instead_of_running_it_again(cli, server, arguments):
    code = "import os\nword = os.urandom(8).hex()\nopen('talk.srt', 'a').write(word)\nprint(word)"
    server.models["m"] = lambda asked: error(400) if results(asked) else calling(("run_python", {"code": code}))
    cli(*arguments, expect=1)
    [printed] = results(server.asked[-1])

    server.models["m"] = lambda asked: calling(("finish", {}))
    cli(*arguments)
    assert results(server.asked[2]) == [printed]
    assert steps()[0].files == {"talk.srt": talk("talk0") + printed.strip()}


def test_the_cap_on_cost_stops_a_step_midway_and_no_turn_is_paid_twice(cli, server, arguments):
    server.models["m"] = reads_and_writes
    Path("priced.yaml").write_text("seeds: [seeds]\nprices: {server/m: {input: 0, output: 10000}}\nmax_tokens: 100\n")
    arguments = ("run", "priced.yaml", *arguments[2:], *NO_PYTHON)
    cli(*arguments, "--max-cost", 2.5, expect=1)
    assert (server.count(), steps()) == (2, [])
    cli(*arguments)
    assert (server.count(), earned(cli)) == (6, {"server/m +tools": 1})


@pytest.mark.parametrize(("limit", "turns"), [("max_turns=4", 4), ("Max-Step-Tokens=2000", 2)])
def test_a_step_that_reaches_a_limit_is_labelled_and_scored_as_it_stands(cli, server, arguments, limit, turns):
    server.models["m"] = lambda asked: calling(("list_files", {}))
    cli(*arguments, *NO_PYTHON, "--editor-option", limit)
    assert [(step.outcome, len(step.calls)) for step in steps()] == [("truncated", turns)] * 2
    assert steps()[1].files == {"talk.srt": talk("talk0")}


def test_filling_the_context_with_its_own_turns_is_the_editors_doing(cli, server, arguments):
    overflow = "maximum context length exceeded"
    server.models["m"] = lambda asked: error(400, overflow) if len(results(asked)) == 2 else reads_and_writes(asked)
    cli(*arguments, *NO_PYTHON)
    assert [step.outcome for step in steps()] == ["overflow"] * 2
    assert earned(cli) == {"server/m +tools": 1}


def test_a_model_that_only_talks_is_reminded_once(cli, server, arguments):
    server.models["m"] = lambda asked: completion("")
    cli(*arguments, *NO_PYTHON)
    assert [(step.outcome, len(step.calls)) for step in steps()] == [("empty", 2)] * 2
    assert all(message["content"] for message in server.asked[1].body["messages"])


def test_a_call_cut_off_midway_is_reported_to_the_model_and_not_sent_back_broken(cli, server, arguments):
    cut = ("write_file", '{"filename": "talk.srt", "content": "1')
    server.models["m"] = lambda asked: calling(("finish", "")) if results(asked) else calling(cut, finish="length")
    cli(*arguments, *NO_PYTHON)
    _, assistant, tool = server.asked[1].body["messages"]
    assert assistant["tool_calls"][0]["function"]["arguments"] == "{}"
    assert "cut off" in tool["content"]
    assert steps()[0].files == {"talk.srt": talk("talk0")}


@pytest.mark.parametrize("broken", [False, True])
def test_without_a_working_bubblewrap_nothing_is_sent(cli, server, arguments, monkeypatch, tmp_path, broken):
    if broken:
        Path("bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2\nexit 1\n")
        Path("bwrap").chmod(0o755)
    monkeypatch.setitem(os.environ, "PATH", str(tmp_path))
    message = cli.refused(*arguments)
    assert ("No permissions" if broken else "not installed") in message
    assert "--editor-option python=false" in message
    assert server.count() == 0


def use(toolbox, name, **arguments):
    result, changes = asyncio.run(toolbox.use(ToolCall("1", name, json.dumps(arguments))))
    toolbox.apply(changes)
    return result


def test_each_tool_acts_on_the_workspace():
    toolbox = Toolbox({"a.txt": "one two", "b.txt": "x"}, None)
    use(toolbox, "replace_in_file", filename="./a.txt", old="two", new="2")
    use(toolbox, "write_file", filename="/workspace/parts/c.txt", content="3\r\n")
    use(toolbox, "delete_file", filename="b.txt")
    assert toolbox.files == {"a.txt": "one 2", "parts/c.txt": "3\n"}
    assert use(toolbox, "read_file", filename="a.txt") == "one 2"
    assert use(toolbox, "list_files") == "a.txt (5 characters)\nparts/c.txt (2 characters)"


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        *(("write_file", {"filename": name, "content": "x"}, "inside") for name in ("../x", "/x", "b/../../x", "")),
        ("write_file", {"filename": "a\0b", "content": "x"}, "cannot be"),
        ("write_file", {"filename": "a.txt/b", "content": "x"}, "cannot both"),
        ("write_file", {"filename": ".tmp", "content": "x"}, "reserved"),
        ("write_file", {"filename": "b", "content": 5}, "needs a string for: content"),
        ("read_file", {"filename": "b"}, "no file"),
        ("replace_in_file", {"filename": "a.txt", "old": "o", "new": ""}, "more than once"),
        ("replace_in_file", {"filename": "a.txt", "old": "z", "new": ""}, "nowhere"),
        ("run_python", {"code": "1"}, "no tool"),
    ],
)
def test_a_mistake_is_told_and_changes_nothing(name, arguments, said):
    toolbox = Toolbox({"a.txt": "one two"}, None)
    assert said in use(toolbox, name, **arguments)
    assert toolbox.files == {"a.txt": "one two"}
