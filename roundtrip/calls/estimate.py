"""What a run would cost, worked out without sending anything."""

from collections.abc import Iterable
from dataclasses import dataclass

from roundtrip.calls.caller import spec_key
from roundtrip.models.base import make_model
from roundtrip.models.spec import ModelSpec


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


def price_usage(planned: Iterable[tuple[str, ModelSpec | None, Usage]]) -> list[Estimate]:
    """Add up what is planned under each label and model. What an editor with no model costs is unknown."""
    totals: dict[tuple[str, str | None], tuple[ModelSpec | None, Usage]] = {}
    for label, spec, usage in planned:
        key = label, spec_key(spec) if spec else None
        totals[key] = spec, totals.get(key, (spec, Usage()))[1] + usage
    estimates = []
    for (label, _), (spec, usage) in totals.items():
        price = make_model(spec).price if spec else None
        cost = price.of(usage.input_tokens, usage.output_tokens) if price else None
        estimates.append(
            Estimate(label, spec.model if spec else label, usage.calls, usage.input_tokens, usage.output_tokens, cost)
        )
    return estimates
