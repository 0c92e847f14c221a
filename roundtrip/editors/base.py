"""What an editor is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from roundtrip.calls.caller import Answer
from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.library.edits import is_pattern
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store.actions import Action, get_action, put_action
from roundtrip.store.calls import Place
from roundtrip.store.relays import Outcome, Surplus
from roundtrip.workers.local import Workers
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


@dataclass
class Conversation:
    """Sends one step's requests in turn, and replays those that are already stored."""

    session: Session
    model: ModelSpec
    place: Place
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _actions: int = 0

    async def ask(self, request: Request) -> Reply:
        answer = await self.session.caller.ask(self.model, request, (*self.place, len(self.answers)))
        self.answers.append(answer)
        self.notes += answer.warnings
        return answer.reply

    def replay(self) -> Action | None:
        """The step's next action, if an earlier run got that far."""
        action = get_action(self.session.store, self.place, self._actions)
        self._actions += action is not None
        return action

    def record(self, action: Action) -> Action:
        put_action(self.session.store, self.place, self._actions, action)
        self._actions += 1
        return action


class Editor(ABC):
    """A way of carrying out a step."""

    name: str
    settings: Mapping[str, Any] = {}
    """Whatever else decides its results. It is stored, and may not change within a run."""
    calls_model = True
    """If not, its system's model is only a label, and what a step costs is unknown."""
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
