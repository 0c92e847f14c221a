"""What a run would cost, worked out without sending anything."""

from collections.abc import Iterable

from roundtrip.calls.caller import spec_key
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.models.base import make_model
from roundtrip.models.spec import ModelSpec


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
