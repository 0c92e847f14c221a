"""The recipe in docs/own-agent.md, as it is printed there, with the real aider and a scripted server."""

import re
import select
import shutil
import socket
import sys
from pathlib import Path

import pytest

from tests.support.editing import earned, steps
from tests.support.server import completion, error
from tests.support.talk import edited, write_seeds
from tests.test_docs import ROOT, blocks, commands_in

pytestmark = pytest.mark.skipif(shutil.which("aider") is None, reason="aider is not installed")


def whole_file(asked):
    """A reply in the form that aider asks of a model that it does not know."""
    said = "\n".join(message["content"] for message in asked.body["messages"])
    text = re.search(r"^talk\.srt\n```\n(.*?)^```", said, re.S | re.M)[1]
    return completion(f"talk.srt\n```\n{edited(text, 'Delay every cue' in said)}```\n", usage=(1400, 100))


def test_aider_is_scored_and_priced_and_an_outage_is_not_damage(cli, server, monkeypatch, tmp_path):
    for language, code in blocks(ROOT / "docs/own-agent.md"):
        if named := re.match(r"# file: (\S+)\n", code):
            Path(named[1]).write_text(code[named.end() :])
        elif language == "sh":
            [command] = commands_in(code)
    write_seeds()
    # Whatever aider sent to any other address would arrive at this proxy.
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        proxies = {"http_proxy": address, "https_proxy": address, "all_proxy": address, "no_proxy": "127.0.0.1"}
        variables = {"OPENAI_API_BASE": server.url, "OPENAI_API_KEY": "none", "HOME": str(tmp_path)}
        for name, value in (variables | proxies | {name.upper(): each for name, each in proxies.items()}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")

        server.models["my-model"] = lambda asked: error(401)
        assert "provider is down" in cli(*command, "--out", "run", expect=1).err
        assert steps() == []
        server.models["my-model"] = whole_file
        cli(*command, "--out", "run")
        assert select.select([proxy], [], [], 0)[0] == []
    assert earned(cli) == {"openai/my-model +aider": 1}
    assert [(step.input_tokens, step.output_tokens) for step in steps()] == [(1400, 100)] * 2
    assert [step.cost for step in steps()] == pytest.approx([0.0018] * 2)
