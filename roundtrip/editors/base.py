"""What an editor is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from roundtrip.calls.caller import Answer
from roundtrip.calls.reported import Reported, read_reported
from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.library.edits import is_pattern
from roundtrip.models.failures import CallError, ContextOverflow
from roundtrip.models.messages import Message, Reply, Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store.actions import Action, get_action, put_action
from roundtrip.store.calls import Place
from roundtrip.store.relays import Outcome, Surplus
from roundtrip.workers.local import Workers
from similarity import InputError
from similarity.documents import AnyDocument, Document, text_only
from similarity.domains.office import is_office_name


@dataclass(frozen=True)
class StepTask:
    """What an editor is asked to do in one step."""

    instruction: str
    files: AnyDocument
    """What is to be edited."""
    shown: AnyDocument
    """Those files, the untouched ones and the distractors, in the order in which the model sees them."""
    outputs: tuple[str, ...]
    plain: bool = False
    """Whether this is a single plain text, which travels without a file's name."""
    bare: bool = False
    """Whether the system asks for such a text to travel without a fence too."""
    seed: Document = field(default_factory=dict)
    """Never shown. It tells a reply that holds no file from one that restores the seed."""
    original: str | None = ""
    """The seed's text, which tells a refusal from a plain text that reads like one. See `read_reply`."""
    languages: tuple[str, ...] = ()
    """For a translation, the text's own language and then each that it passes into."""
    binary_suffixes: frozenset[str] = frozenset()
    """The extensions of the files that are bytes. Without any, every file that comes back is text."""
    is_review: bool = False
    """Whether the files are the model's own result, which it may rightly leave as they are."""

    @property
    def has_office_files(self) -> bool:
        return any(map(is_office_name, self.binary_suffixes))

    def as_text(self) -> "TextTask":
        documents: dict[str, Any] = {
            "files": text_only(self.files, "This editor"),
            "shown": text_only(self.shown, "This editor"),
        }
        return TextTask(**vars(self) | documents)


@dataclass(frozen=True)
class TextTask(StepTask):
    """A step without binary files."""

    files: Document
    shown: Document


@dataclass(frozen=True)
class Edited:
    files: AnyDocument
    outcome: Outcome = "ok"
    notes: Sequence[str] = ()
    in_place: bool = False
    """Whether the files are a whole workspace, which may still hold the step's sources."""
    surplus: Sequence[Surplus] = ()
    turns: Sequence[Message] = ()
    """The messages of a tool loop, with the result of every call."""


@dataclass
class Conversation:
    """Sends one step's requests in turn, and replays those that are already stored."""

    session: Session
    model: ModelSpec
    place: Place
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    system_prompt: str = ""
    history: list[Message] = field(default_factory=list)
    """The turns of earlier steps."""
    turns: list[Message] = field(default_factory=list)
    """The turns of this step's finished tasks: the edit, and then each review."""
    history_is_cached: bool = False
    """Whether an earlier step sent this same history."""
    is_resent_later: bool = False
    """Whether a review or a later step will begin with the request that is being sent."""
    reported: Reported = field(default_factory=Reported)
    """What a command or a function says that it spent."""
    _exchanges: list[tuple[Request, Reply]] = field(default_factory=list)
    _actions: int = 0

    async def let_edit(self, editor: "Editor", task: StepTask) -> Edited:
        """Have the editor do a task, whose turns then precede every later request."""
        self._exchanges.clear()
        edited = await editor.edit(task, self)
        if edited.turns:
            self.turns += [*edited.turns, *[_assistant("Done.")] * (edited.turns[-1].role != "assistant")]
        else:
            self.turns += (each for sent, reply in self._exchanges for each in (*sent.messages, _assistant(reply.text)))
        return edited

    async def ask(self, request: Request) -> Reply:
        try:
            answer = await self.session.caller.ask(self.model, self._whole(request), (*self.place, len(self.answers)))
        except ContextOverflow as error:
            if self.history:  # the setting may be to blame, so this is not damage
                raise CallError(f"The step does not fit with its history. Lower --history. {error}") from None
            raise
        self.answers.append(answer)
        self._exchanges.append((request, answer.reply))
        self.notes += answer.warnings
        return answer.reply

    def _whole(self, request: Request) -> Request:
        """Writing to a cache costs extra, so a prefix is marked only if it was or will be sent again."""
        opening = [Message("system", (self.system_prompt,))] if self.system_prompt else []
        earlier = [*opening, *self.history, *self.turns]
        messages = (*earlier, *request.messages)
        ends = [0] * len(opening)
        if self.turns or (self.history and self.history_is_cached):
            ends.append(max(at for at, message in enumerate(earlier) if message.role != "assistant"))
        if request.tools or self.is_resent_later:
            ends.append(len(messages) - 1)
        return replace(request, messages=messages, cache_after=tuple(ends) if self.session.store.edition > 1 else ())

    @property
    def whereabouts(self) -> dict[str, str | int]:
        """The seed's name, the repeat and the k of this step."""
        return dict(zip(("seed", "repeat", "step"), self.place[-3:], strict=True))

    def report(self, usage: object) -> None:
        """Usage that cannot be read is unknown. It does not undo the step, which is paid for."""
        try:
            self.reported = read_reported(usage, self.model)
        except InputError as error:
            self.notes.append(str(error))

    def replay(self) -> Action | None:
        """The step's next action, if an earlier run got that far."""
        action = get_action(self.session.store, self.place, self._actions)
        self._actions += action is not None
        return action

    def record(self, action: Action) -> Action:
        put_action(self.session.store, self.place, self._actions, action)
        self._actions += 1
        return action


def _assistant(text: str) -> Message:
    """Providers refuse an empty message."""
    return Message("assistant", (text if text.strip() else "(no reply)",))


class Editor(ABC):
    """A way of carrying out a step."""

    name: str
    settings: Mapping[str, Any] = {}
    """Whatever else decides its results. It is stored, and may not change within a run."""
    calls_model = True
    """If not, its system's model is only a label, and a step's cost is known only if it is reported."""
    shows_files = True
    """Whether its prompt holds the files, and its reply the edit."""
    handles_binary = True
    """If not, it is never given a seed that has binary files."""

    async def prepare(self, workers: Workers) -> None:  # noqa: B027
        """Raise InputError, before anything is paid for, if it cannot work here."""

    @abstractmethod
    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        """Raises CallError if the step could not be tried, which leaves the relay incomplete."""

    def estimate(self, task: StepTask) -> Usage:
        """What the step is likely to take, for a dry run."""
        return Usage(calls=1)


def describe_outputs(task: StepTask) -> str:
    hint = " A name with * or ? is a pattern: write every file that the task calls for, named to match it."
    return ", ".join(task.outputs) + "." + (hint if any(map(is_pattern, task.outputs)) else "")
