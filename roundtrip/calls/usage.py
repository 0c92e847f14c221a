"""Calls and tokens that are planned, and what they would cost."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    open_ended: bool = False
    """Whether the model decides how many turns it takes or how much it writes, so that these are only a guess."""

    def __add__(self, other: "Usage") -> "Usage":
        tokens = self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        return Usage(self.calls + other.calls, *tokens, self.open_ended or other.open_ended)

    def __mul__(self, times: int) -> "Usage":
        return Usage(self.calls * times, self.input_tokens * times, self.output_tokens * times, self.open_ended)


@dataclass(frozen=True)
class Seen:
    """Work that is paid for: what a dry run would have planned for it, and what it took."""

    planned: Usage
    used: Usage
    cached_tokens: int
    cost: float | None


@dataclass(frozen=True)
class Estimate:
    label: str
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """US dollars, or None if the model's price is unknown."""
    cost_low: float | None
    cost_high: float | None
    calls_seen: int
    """How many of the folder's calls these figures draw on."""
    input_tokens_low: int
    input_tokens_high: int
    output_tokens_low: int
    output_tokens_high: int
