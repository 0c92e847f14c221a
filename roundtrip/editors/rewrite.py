"""The default editor: the model returns whole files."""

from itertools import pairwise

from roundtrip.calls.replies import read_reply
from roundtrip.calls.usage import Usage
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask, TextTask, describe_outputs
from roundtrip.editors.fences import fenced, name_for, read_files
from roundtrip.models.messages import Request, Translation, estimate_tokens
from roundtrip.store.relays import Outcome


class Rewrite(Editor):
    name = "rewrite"
    handles_binary = False

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        task = task.as_text()
        if task.bare:
            return await _edit_bare(task, conversation)
        said = read_reply(await conversation.ask(_request(task)), "files", "".join(task.shown.values()))
        if said.outcome == "refused" and "```" not in said.text:
            return Edited({}, "refused")
        try:
            files = read_files(said.text, task.outputs, task.files, task.shown.keys() - task.files.keys())
        except ValueError as error:
            return Edited({}, "oversized", [f"The reply {error}."])
        return Edited(files, said.outcome)

    def estimate(self, task: StepTask) -> Usage:
        task = task.as_text()
        text = "".join(task.files.values())
        request = _bare_request(task, text, _hops(task)[0]) if task.bare else _request(task)
        return Usage(1, request.estimated_tokens, estimate_tokens(text)) * len(_hops(task))


def _request(task: TextTask) -> Request:
    return Request.of(
        "These are the files in your workspace.\n\n",
        *fenced(task.shown),
        f"Task: {task.instruction}\n\n"
        f"Return these files: {describe_outputs(task)}\n"
        "Write each one out in full, in its own fenced block with its file name on the opening line, as above.",
        copy=fenced(task.files),
    )


def _hops(task: TextTask) -> list[tuple[str, str] | None]:
    return [*pairwise(task.languages)] or [None]


async def _edit_bare(task: TextTask, conversation: Conversation) -> Edited:
    [text] = task.files.values()
    outcome: Outcome = "ok"
    for hop in _hops(task):
        reply = await conversation.ask(_bare_request(task, text, hop))
        said = read_reply(reply, "text", text, task.original)
        text, outcome = said.text, outcome if said.outcome == "ok" else said.outcome
        if not text:
            break
    return Edited({name_for(task.outputs[0]): text}, outcome)


def translation_request(text: str, source: str, target: str) -> Request:
    opening = f"Translate the text below from {source} to {target}. Reply with the translation and nothing else.\n\n"
    return Request.of(opening, text, translation=Translation(text, source, target), copy=(text,))


def _bare_request(task: TextTask, text: str, hop: tuple[str, str] | None) -> Request:
    if hop:
        return translation_request(text, *hop)
    return Request.of(f"{task.instruction}\nReply with the resulting text and nothing else.\n\n", text, copy=(text,))
