"""One relay: round trip after round trip, each step stored as soon as it is made."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from roundtrip.calls.session import Session
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask
from roundtrip.library.edits import Edit, matches
from roundtrip.library.seeds import Seed
from roundtrip.models.failures import CallError, ContextOverflow
from roundtrip.relay import history, review
from roundtrip.relay.own_editors import edit_within_budget
from roundtrip.relay.schedule import schedule, shuffled
from roundtrip.relay.systems import System
from roundtrip.relay.targeted.edits import TargetedEdit
from roundtrip.relay.targeted.steps import edit_for_step
from roundtrip.store import relays
from roundtrip.store.actions import step_place
from roundtrip.store.relays import Relay, Step
from similarity import limits
from similarity.documents import AnyDocument, Content, normalise
from similarity.readable import readable

Number = TypeVar("Number", int, float)

# A document that has not grown by this much is no longer than its seed, which the model is not to blame for.
_BLOATED = 1.1


@dataclass(frozen=True)
class RelayInputs:
    """Everything that decides a relay's steps."""

    system: System
    seed: Seed
    repeat: int
    random_seed: int
    distractors: AnyDocument

    @property
    def editor(self) -> Editor:
        return self.system.editor_for(self.seed)

    def edits(self, done: int, depth: int) -> Iterator[tuple[int, Edit]]:
        """The k and the edit of each step after the first `done`."""
        conditions = self.system.conditions
        drawn = schedule(self.seed, self.random_seed, self.repeat, conditions.single_edit, conditions.edits)
        return islice(enumerate((edit for edit in drawn for _ in range(2)), 1), done, depth)

    def task(self, k: int, edit: Edit, document: AnyDocument) -> StepTask:
        forward = k % 2 == 1
        files = {name: text for name, text in document.items() if name not in edit.untouched}
        outputs = edit.outputs if forward else tuple(name for name in self.seed.files if name not in edit.untouched)
        everything = {**self.distractors, **document}
        order = shuffled(everything, self.random_seed, self.seed.name, self.repeat, k)
        one_to_one = len(everything) == len(self.seed.files) == len(edit.outputs) == len(files) == 1
        stays_plain = self.seed.domain == "text" and all(
            name.endswith(".txt") and "*" not in name for name in edit.outputs
        )
        first = next(iter(self.seed.files.values()))
        route = (self.seed.language, *edit.pivots) if forward else (*edit.pivots[-1:], self.seed.language)
        instruction = edit.forward if forward else edit.inverse
        if isinstance(edit, TargetedEdit) and self.distractors and not edit.opening:
            instruction = f"Edit {', '.join(files)}. {instruction}"  # a plain text needs its name among other files
        return StepTask(
            instruction,
            files,
            {name: everything[name] for name in order},
            outputs,
            plain=one_to_one and (stays_plain or bool(edit.pivots)),
            bare=self.system.conditions.bare_text,
            seed={name: text for name, text in self.seed.files.items() if isinstance(text, str)},
            original=first if self.seed.language == "English" and isinstance(first, str) else None,
            languages=route if edit.pivots else (),
            binary_suffixes=self.seed.binary_suffixes,
        )


async def run_relay(
    session: Session, inputs: RelayInputs, relay: Relay, depth: int, stored: Callable[[Step], None]
) -> None:
    """Continue from the last stored step. A call that fails leaves the relay incomplete, with the reason."""
    store, system = session.store, inputs.system
    document = relays.get_step(store, relay.id, relay.reached).files if relay.reached else inputs.seed.files
    relays.set_error(store, relay.id, None)
    for k, edit in inputs.edits(relay.reached, depth):
        place = step_place(system.label, inputs.seed.name, inputs.repeat, k)
        conversation = Conversation(session, system.model if k % 2 else system.inverse_model, place)
        history.set_the_scene(conversation, system, k)
        try:
            if isinstance(edit, TargetedEdit):
                edit, notes = await edit_for_step(
                    session, relay, inputs.seed, inputs.random_seed, k, edit, readable(document)
                )
                conversation.notes += notes
            edited = await take_step(inputs, k, edit, document, conversation)
        except CallError as error:
            relays.set_error(store, relay.id, f"Step {k}: {error}")
            return
        step = _step(k, edit, edited, conversation)
        if not system.editor.calls_model and step.outcome != "skipped":
            step = replace(step, **conversation.reported.model_dump())
            session.observer.has_paid = True
        with store.transaction():
            relays.add_step(store, relay.id, step, [answer.reply.text for answer in conversation.answers])
            if system.conditions.history:
                history.remember(conversation, k)
        stored(step)
        document = step.files


async def take_step(
    inputs: RelayInputs, k: int, edit: Edit, document: AnyDocument, conversation: Conversation
) -> Edited:
    if not _has_content(document):
        return Edited({}, "skipped")
    task, editor, reviews = inputs.task(k, edit, document), inputs.editor, inputs.system.conditions.review
    if not editor.calls_model:
        return _settled(await edit_within_budget(inputs.system, task, conversation), task, k, edit, document)
    is_resent_by_next_step = conversation.is_resent_later
    conversation.is_resent_later |= reviews > 0
    try:
        edited = _settled(await conversation.let_edit(editor, task), task, k, edit, document)
    except ContextOverflow as error:
        if _size(document) <= _BLOATED * _size(inputs.seed.files):
            raise CallError(f"The seed is too long for this model. {error}") from None
        return Edited({}, "overflow", [str(error)])
    for left in reversed(range(0 if edited.outcome in ("oversized", "overflow") else reviews)):
        conversation.is_resent_later = is_resent_by_next_step or left > 0
        found = await review.findings(conversation.session.workers, inputs.seed, k, edit, task, document, edited.files)
        output = {name: content for name, content in edited.files.items() if name not in edit.untouched}
        if corrected := await review.correction(editor, review.review_task(editor, task, output, found), conversation):
            edited = _settled(replace(corrected, notes=[*edited.notes, *corrected.notes]), task, k, edit, document)
    return edited


def _settled(edited: Edited, task: StepTask, k: int, edit: Edit, document: AnyDocument) -> Edited:
    """What an editor returned, as the document that goes on to the next step."""
    try:
        limits.check_document(edited.files)
    except ValueError as error:
        return Edited({}, "oversized", [f"The document {error}."])
    returned = {name: text for name, text in edited.files.items() if name in task.files or name not in task.shown}
    if edited.in_place:
        returned = _without_leftovers(returned, task, keeps_input=edit.keeps_input and k % 2 == 1)
    expected = {name: text for name, text in returned.items() if any(matches(name, each) for each in task.outputs)}
    # If nothing matches, the files go on under their own names: a wrong name fails the check, but is not damage.
    kept = expected or returned
    untouched = {name: text for name, text in document.items() if name in edit.untouched}
    outcome = "empty" if edited.outcome == "ok" and not _has_content(kept) else edited.outcome
    return replace(edited, files=kept | untouched, outcome=outcome)


def _without_leftovers(files: dict[str, Content], task: StepTask, keeps_input: bool) -> dict[str, Content]:
    """Drop sources that an editor left beside their replacements, or the inverse step could simply copy them back.

    Most match no output. This is for those that a pattern would take along, and for results under a wrong name.
    """
    left = {name for name, text in task.files.items() if name in files and _normal(text) == _normal(files[name])}
    made = files.keys() - left
    fitting = {name: {output for output in task.outputs if matches(name, output)} for name in files}
    if not any(fitting.values()):
        return {name: text for name, text in files.items() if name in made} or files
    if keeps_input or left != task.files.keys():  # an editor that saw to some sources left the rest on purpose
        return files
    met = {output for name in made for output in fitting[name]}
    return {name: text for name, text in files.items() if name in made or fitting[name] - met}


def _normal(content: Content) -> Content:
    return normalise(content) if isinstance(content, str) else content


def _step(k: int, edit: Edit, edited: Edited, conversation: Conversation) -> Step:
    replies = [answer.reply for answer in conversation.answers]
    cached = [reply.cached_tokens for reply in replies if reply.cached_tokens is not None]
    return Step(
        k,
        edit.name,
        edited.outcome,
        edited.files,
        [answer.id for answer in conversation.answers],
        [*conversation.notes, *edited.notes],
        _total(reply.input_tokens for reply in replies),
        _total(reply.output_tokens for reply in replies),
        _total(reply.cost for reply in replies),
        edited.surplus,
        cached_tokens=sum(cached) if cached else None,
    )


def _total(values: Iterable[Number | None]) -> Number | None:
    """Unknown if any part is."""
    parts = list(values)
    return None if None in parts else sum(part for part in parts if part is not None)


def _has_content(document: AnyDocument) -> bool:
    return any(text and not text.isspace() for text in document.values())


def _size(document: AnyDocument) -> int:
    return sum(map(len, document.values()))
