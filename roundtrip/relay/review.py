"""Review: after a step, the model sees what it made and what is certainly wrong with it, and may correct it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from roundtrip.calls.replies import read_reply
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask
from roundtrip.editors.fences import fenced
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.models.failures import CallError, ContextOverflow
from roundtrip.models.messages import Reply
from roundtrip.relay.review_findings import faults_of_forward, faults_of_inverse
from roundtrip.relay.scoring import ForwardStep, Parser
from roundtrip.workers.limits import WorkerDied
from roundtrip.workers.local import Workers
from similarity import ParserError
from similarity.documents import AnyDocument
from similarity.readable import readable_text

_LEAVE = "NO CHANGES"
_LEAVES = re.compile(rf"(?:\W|(?<=```)\S+\n)*{_LEAVE}\W*", re.IGNORECASE)
_HOLDS_AN_EDIT = re.compile(r"```|~~~|<{5} *SEARCH", re.IGNORECASE)
_MOST_FINDINGS, _LONGEST_FINDING = 10, 500


async def findings(
    workers: Workers, seed: Seed, k: int, edit: Edit, task: StepTask, before: AnyDocument, after: AnyDocument
) -> list[str]:
    """Raises CallError if a parser fails, since a review without its findings would be another experiment."""
    parser = Parser.named(seed.domain)
    try:
        if k % 2 == 0:
            return await workers.compute(faults_of_inverse, parser, seed.files, task.outputs, after)
        parsers = {check.parses_as: Parser.named(check.parses_as) for check in edit.checks if check.parses_as}
        return await workers.compute(faults_of_forward, parser, seed.files, ForwardStep(edit, before, after, parsers))
    except (ParserError, WorkerDied) as error:
        raise CallError(f"The output could not be checked for its review. {error}") from None


def review_task(editor: Editor, task: StepTask, output: AnyDocument, found: Sequence[str]) -> StepTask:
    """A review is one more task for the same editor, in the same conversation, on the files that it made."""
    parts = [
        f"Review your last step. The files in your workspace are its result. Its task was:\n{task.instruction}\n\n"
    ]
    if not editor.shows_files:
        for heading, files in (("Its input was:", task.files), ("Its result is:", output)):
            parts += [f"{heading}\n\n", *fenced({name: readable_text(each) for name, each in files.items()})]
    if found:
        listed = (f"- {each[:_LONGEST_FINDING]}\n" for each in found[:_MOST_FINDINGS])
        parts += ["Automatic checks found these faults:\n", *listed, "\n"]
    parts.append(
        "Compare the result with the input. The task must be done in full, and nothing else may be lost or changed. "
        f"If the result is right, change nothing and reply with only the words {_LEAVE}. If not, correct it as follows."
    )
    return replace(
        task, instruction="".join(parts), files=output, shown=output, plain=False, languages=(), is_review=True
    )


async def correction(editor: Editor, task: StepTask, conversation: Conversation) -> Edited | None:
    """The whole corrected output, or None if the output stands."""
    try:
        edited = await conversation.let_edit(editor, task)
    except ContextOverflow:
        conversation.notes.append("The review did not fit the model's context, so the output stands.")
        return None
    reply = conversation.answers[-1].reply
    if editor.shows_files and reply.finish == "stop" and _leaves_it(reply):
        return None
    if edited.outcome != "ok":
        conversation.notes.append(f"A review ended as '{edited.outcome}', so the output stands.")
        return None
    files = edited.files if edited.in_place else {**task.files, **edited.files}
    return None if files == task.files else replace(edited, files=files, in_place=False)


def _leaves_it(reply: Reply) -> bool:
    """Words alone never replace a document, however a model phrases its approval."""
    said = read_reply(reply, "answer").text
    return not _HOLDS_AN_EDIT.search(said) or (len(said) < 100 and bool(_LEAVES.fullmatch(said)))
