"""The default editor: the model returns whole files."""

from dataclasses import replace
from itertools import pairwise

from roundtrip.calls.chatter import has_chatter
from roundtrip.calls.replies import read_reply
from roundtrip.calls.usage import Usage
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask, TextTask, describe_outputs
from roundtrip.editors.fences import TEXT_TAG, fenced, name_for, read_files, read_text
from roundtrip.editors.stand_ins import is_patch, is_talk
from roundtrip.models.messages import Request, Translation, estimate_tokens
from roundtrip.store.relays import Outcome, Surplus

_ONLY_TALK = "The reply holds a question or a remark, and no file."
_NO_NAMED_FILE = "No block of the reply is named as one of the files to return."


class Rewrite(Editor):
    name = "rewrite"
    handles_binary = False

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        task = task.as_text()
        if task.plain:
            return await _edit_plain(replace(task, bare=task.bare or _needs_bare_text(conversation)), conversation)
        said = read_reply(await conversation.ask(_request(task)), "files", "".join(task.shown.values()))
        if said.outcome == "refused" and "```" not in said.text:
            return Edited({}, "refused")
        if said.outcome == "ok" and "```" not in said.text and "~~~" not in said.text and is_talk(said.text, task):
            return Edited({}, "failed", [_ONLY_TALK])
        try:
            files = read_files(said.text, task.outputs, task.files, task.shown.keys() - task.files.keys())
        except ValueError as error:
            return Edited({}, "oversized", [f"The reply {error}."])
        if not files and said.outcome == "ok":
            return Edited({}, "failed", [_NO_NAMED_FILE], surplus=said.surplus)
        if patched := [name for name, text in files.items() if is_patch(name, text, task)]:
            whole = {name: text for name, text in files.items() if name not in patched}
            note = f"The reply holds a patch in place of {', '.join(patched)}."
            return Edited(whole, "failed" if said.outcome == "ok" else said.outcome, [note])
        chatter: list[Surplus] = ["chatter"] if files and has_chatter(said.text, files.values(), files) else []
        return Edited(files, said.outcome, surplus=(*said.surplus, *chatter))

    def estimate(self, task: StepTask) -> Usage:
        task = task.as_text()
        text = "".join(task.files.values())
        request = _plain_request(task, text, _hops(task)[0]) if task.plain else _request(task)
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


def _needs_bare_text(conversation: Conversation) -> bool:
    """Runs of the first edition began without fences, and a translation model would translate them."""
    session = conversation.session
    return session.store.edition == 1 or session.caller.model(conversation.model).is_translator


async def _edit_plain(task: TextTask, conversation: Conversation) -> Edited:
    [text] = task.files.values()
    outcome: Outcome = "ok"
    surplus: list[Surplus] = []
    for hop in _hops(task):
        reply = await conversation.ask(_plain_request(task, text, hop))
        try:
            said = read_reply(
                reply, "translation" if hop else "text", text, task.original, None if task.bare else read_text
            )
        except ValueError as error:
            return Edited({}, "oversized", [f"The reply {error}."])
        if said.outcome == "ok" and not task.bare and not said.fenced and is_talk(said.text, task):
            return Edited({}, "failed", [_ONLY_TALK])
        text, outcome = said.text, outcome if said.outcome == "ok" else said.outcome
        surplus += said.surplus
        if not text:
            break
    return Edited({name_for(task.outputs[0]): text}, outcome, surplus=tuple(dict.fromkeys(surplus)))


def translation_request(text: str, source: str, target: str, bare: bool = True) -> Request:
    opening = f"Translate the text below from {source} to {target}. Reply with the translation"
    return _asking(opening, text, bare, Translation(text, source, target))


def _plain_request(task: TextTask, text: str, hop: tuple[str, str] | None) -> Request:
    if hop:
        return translation_request(text, *hop, task.bare)
    return _asking(f"{task.instruction}\nReply with the resulting text", text, task.bare)


def _asking(opening: str, text: str, bare: bool, translation: Translation | None = None) -> Request:
    """With a fence, whatever the model says around the text falls away, in any language."""
    shown = (text,) if bare else fenced({TEXT_TAG: text})
    form = "and nothing else" if bare else "in one fenced block like the one below, and nothing else"
    return Request.of(f"{opening} {form}.\n\n", *shown, translation=translation, copy=shown)
