"""Calls and tokens that are planned, and what they would cost."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls, self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        )

    def __mul__(self, times: int) -> "Usage":
        return Usage(self.calls * times, self.input_tokens * times, self.output_tokens * times)


@dataclass(frozen=True)
class Estimate:
    label: str
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """US dollars, or None if the model's price is unknown."""
