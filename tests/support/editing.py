"""Scripted users of tools, and short ways to run an editor and read what it made."""

import asyncio
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from roundtrip.models.messages import Reply
from roundtrip.store import relays
from roundtrip.store.database import reading
from roundtrip.store.schema import EDITION
from tests.support.server import completion
from tests.support.talk import SEED_YAML, edited, write_seeds

needs_bubblewrap = pytest.mark.skipif(shutil.which("bwrap") is None, reason="bubblewrap is not installed")


def calling(*calls, **options):
    """A reply that calls each (tool, arguments)."""
    listed = [
        {"id": f"call{n}", "type": "function", "function": {"name": name, "arguments": _as_json(arguments)}}
        for n, (name, arguments) in enumerate(calls)
    ]
    return completion(None, **{"finish": "tool_calls", "tool_calls": listed} | options)


def _as_json(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def results(asked):
    return [message["content"] for message in asked.body["messages"] if message["role"] == "tool"]


def is_delaying(asked):
    return "Delay every cue" in asked.body["messages"][0]["content"]


def reads_and_writes(asked):
    match results(asked):
        case []:
            return calling(("read_file", {"filename": "talk.srt"}))
        case [text]:
            return calling(("write_file", {"filename": "talk.srt", "content": edited(text, is_delaying(asked))}))
    return "Done."


def scripts(asked):
    old, new = ("00:", "01:") if is_delaying(asked) else ("01:", "00:")
    code = "import re\ntext = open('talk.srt').read()\n"
    code += f"open('talk.srt', 'w').write(re.sub(r'(?<=\\s){old}', '{new}', text))"
    return calling(("finish", {})) if results(asked) else calling(("run_python", {"code": code}))


def edited_by(editor, task, reply, finish="stop"):
    """What an editor makes of one reply from a chat model, with no run around it."""

    async def ask(request):
        return Reply(reply, finish)

    caller = SimpleNamespace(model=lambda spec: SimpleNamespace(is_translator=False))
    session = SimpleNamespace(store=SimpleNamespace(edition=EDITION), caller=caller)
    return asyncio.run(editor.edit(task, SimpleNamespace(ask=ask, session=session, model=None)))


def seed_with(outputs="talk.srt", more="", distractor=None):
    """One seed, with other outputs, more keys for its edit, or a distractor named menu.txt."""
    seed = write_seeds() / "talk0"
    settings = SEED_YAML.replace("outputs: [talk.srt]", f"outputs: ['{outputs}']") + more
    if distractor:
        Path(seed, "menu.txt").write_text(distractor)
        settings += "distractors: [menu.txt]\n"
    Path(seed, "seed.yaml").write_text(settings)
    return seed


def steps(run="run"):
    """Of the first relay."""
    with reading(run) as store:
        relay = relays.all_relays(store)[0]
        return [relays.get_step(store, relay.id, k) for k in range(1, relay.reached + 1)]


def earned(cli, run="run"):
    """Each system's earned score at its last step."""
    return {row["system"]: row["earned"] for row in cli("compare", run, "--format", "json").json["curve"]}
