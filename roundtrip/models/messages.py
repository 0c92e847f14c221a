"""What goes to a model and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Finish = Literal["stop", "truncated", "refused"]
FINISH = "finish"
"""The tool that a model calls to say that its task is done."""

_BYTES_PER_TOKEN = 3.5


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON, as the model wrote it."""
    carried: Mapping[str, Any] = field(default_factory=dict)
    """The provider's own fields, such as a signature, which it wants back as they came."""


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    parts: tuple[str, ...]
    """Sent as one text. Each part is stored once, so keep a document apart from the words around it."""
    media: tuple[str, ...] = ()
    """Data URIs."""
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    carried: Mapping[str, Any] = field(default_factory=dict)
    """From `Reply.carried`."""

    @property
    def text(self) -> str:
        return "".join(self.parts)


@dataclass(frozen=True)
class Translation:
    """What a request asks, for a model that translates but does not follow instructions."""

    text: str
    source: str
    target: str


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    tools: tuple[Mapping[str, Any], ...] = ()
    """In OpenAI's format."""
    translation: Translation | None = None
    copy: tuple[str, ...] | None = None
    """The parts of the reply that would return the input untouched: the control's answer, and a guess at length."""
    greedy: bool = False
    """Whether to ask for temperature 0, of a model that has none set and does not refuse it."""
    answer_tokens: int | None = None
    """The likely length of the answer, if it is known to be short, as a verdict is."""
    max_tokens: int | None = None
    """The output cap to send. The caller sets it."""
    cache_after: tuple[int, ...] = ()
    """The positions of the messages that end a prefix which other requests share."""

    @classmethod
    def of(cls, *parts: str, translation: Translation | None = None, copy: tuple[str, ...] | None = None) -> "Request":
        """A single user message."""
        return cls((Message("user", parts),), translation=translation, copy=copy)

    @property
    def estimated_tokens(self) -> int:
        return sum(
            estimate_tokens(*message.parts, *(call.arguments for call in message.tool_calls))
            for message in self.messages
        )


@dataclass(frozen=True)
class Reply:
    text: str
    finish: Finish = "stop"
    reasoning: str | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    """US dollars, or None if unknown."""
    max_tokens: int | None = None
    """The output cap that applied, or None if it was left to the server."""
    carried: Mapping[str, Any] = field(default_factory=dict)
    """The reasoning in the provider's own fields, which a tool loop must send back with its next turn."""
    cached_tokens: int | None = None
    """The part of `input_tokens` that the provider read from its cache, if it says."""


def estimate_tokens(*texts: str) -> int:
    """A rough count that needs no tokenizer: prose takes fewer tokens, and tables of numbers more."""
    size = sum(len(text) if text.isascii() else len(text.encode(errors="replace")) for text in texts)
    return round(size / _BYTES_PER_TOKEN)


def is_context_size(tokens: int) -> bool:
    """Whether a count is a power of two, as most contexts are, give or take the few tokens that a server keeps."""
    return any(size >= 1024 and size.bit_count() == 1 for size in range(tokens - 3, tokens + 2))
