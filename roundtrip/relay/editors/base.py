"""What an editor is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from roundtrip.calls.caller import Answer, Caller
from roundtrip.calls.estimate import Usage
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place
from roundtrip.store.relays import Outcome
from similarity.documents import Document

# Token counts are only estimated here, so nothing less than a gross shortfall is reported.
_CLIPPED_BELOW = 0.35
_SHORTEST_CHECKED_PROMPT = 1000


@dataclass(frozen=True)
class Task:
    """One step."""

    instruction: str
    files: Document
    """What is to be edited."""
    shown: Document
    """Those files, the untouched ones and the distractors, in the order in which the model sees them."""
    outputs: tuple[str, ...]
    bare: bool = False
    """Whether this is a single plain text, which travels without a fence."""
    languages: tuple[str, ...] = ()
    """For a translation, the text's own language and then each that it passes into."""


@dataclass(frozen=True)
class Edited:
    files: Document
    outcome: Outcome = "ok"
    notes: Sequence[str] = ()


@dataclass
class Turns:
    """A step's line to its model. Each request is the next turn, so a continued step replays its stored turns."""

    caller: Caller
    model: ModelSpec
    place: Place
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    async def ask(self, request: Request) -> Reply:
        answer = await self.caller.ask(self.model, request, (*self.place, len(self.answers)))
        self.answers.append(answer)
        sent, read = request.estimated_tokens, answer.reply.input_tokens
        if read and sent >= _SHORTEST_CHECKED_PROMPT and read < _CLIPPED_BELOW * sent:
            self.notes.append(f"The server read {read} tokens of about {sent}: it may have clipped the prompt.")
        return answer.reply


class Editor(Protocol):
    """A way of carrying out a step."""

    @property
    def name(self) -> str: ...

    @property
    def settings(self) -> Mapping[str, Any]:
        """Whatever else decides its results. It is stored, and may not change within a run."""

    async def edit(self, task: Task, turns: Turns) -> Edited:
        """Raises CallError if the step could not be tried, which leaves the relay incomplete."""

    def estimate(self, task: Task) -> Usage:
        """What the step is likely to take, for a dry run."""
