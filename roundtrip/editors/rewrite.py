"""The default editor: the model returns whole files."""

from itertools import pairwise

from roundtrip.calls import chatter
from roundtrip.calls.usage import Usage
from roundtrip.editors.base import Edited, Editor, Task, Turns, describe_outputs, outcome_of
from roundtrip.editors.fences import fenced, name_for, read_files
from roundtrip.models.messages import Request, Translation, estimate_tokens
from roundtrip.store.relays import Outcome
from similarity.documents import normalise


class Rewrite(Editor):
    name = "rewrite"

    async def edit(self, task: Task, turns: Turns) -> Edited:
        if task.bare:
            return await _edit_bare(task, turns)
        reply = await turns.ask(_request(task))
        text = chatter.without_reasoning(normalise(reply.text), "".join(task.shown.values()))
        if "```" not in text and (reply.finish == "refused" or chatter.is_refusal(text)):
            return Edited({}, "refused")
        try:
            files = read_files(text, task.outputs, task.files, task.shown.keys() - task.files.keys())
        except ValueError as error:
            return Edited({}, "oversized", [f"The reply {error}."])
        return Edited(files, outcome_of(reply))

    def estimate(self, task: Task) -> Usage:
        text = "".join(task.files.values())
        request = _bare_request(task, text, _hops(task)[0]) if task.bare else _request(task)
        return Usage(1, request.estimated_tokens, estimate_tokens(text)) * len(_hops(task))


def _request(task: Task) -> Request:
    return Request.of(
        "These are the files in your workspace.\n\n",
        *fenced(task.shown),
        f"Task: {task.instruction}\n\n"
        f"Return these files: {describe_outputs(task)}\n"
        "Write each one out in full, in its own fenced block with its file name on the opening line, as above.",
        copy=fenced(task.files),
    )


def _hops(task: Task) -> list[tuple[str, str] | None]:
    return [*pairwise(task.languages)] or [None]


async def _edit_bare(task: Task, turns: Turns) -> Edited:
    [text] = task.files.values()
    outcome: Outcome = "ok"
    for hop in _hops(task):
        reply = await turns.ask(_bare_request(task, text, hop))
        text = "" if reply.finish == "refused" else chatter.bare_text(normalise(reply.text), text)
        outcome = outcome_of(reply) if reply.finish != "stop" else outcome
        if not text:
            break
    return Edited({name_for(task.outputs[0]): text}, outcome)


def translation_request(text: str, source: str, target: str) -> Request:
    opening = f"Translate the text below from {source} to {target}. Reply with the translation and nothing else.\n\n"
    return Request.of(opening, text, translation=Translation(text, source, target), copy=(text,))


def _bare_request(task: Task, text: str, hop: tuple[str, str] | None) -> Request:
    if hop:
        return translation_request(text, *hop)
    return Request.of(f"{task.instruction}\nReply with the resulting text and nothing else.\n\n", text, copy=(text,))
