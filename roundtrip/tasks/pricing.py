"""From planned calls to a likely cost and its range, by what the folder has already seen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from roundtrip.calls.records import stored_reply, stored_request
from roundtrip.calls.usage import Estimate, Seen, Usage
from roundtrip.models.base import Model
from roundtrip.models.messages import estimate_tokens
from roundtrip.models.spec import FREE
from roundtrip.store import calls
from roundtrip.store.database import Store

_CALLS_READ = 200
# What providers commonly charge for a cached token, as a share of the full price.
_CACHED_PRICE = 0.1


class _Range(NamedTuple):
    low: float
    likely: float
    high: float

    def times(self, low: float, likely: float, high: float) -> "_Range":
        return _Range(self.low * low, self.likely * likely, self.high * high)

    def each_times(self, factor: float) -> "_Range":
        return self.times(factor, factor, factor)


# These are allowances and not measurements. Tokenizers differ, documents change size, and some models reason first.
_PROMPTS, _REPLIES, _REPLIES_WITH_REASONING = _Range(0.5, 1, 2), _Range(0.5, 1, 2), _Range(0.5, 1, 6)
_LENGTH_OF_REPLIES = _Range(0.5, 1, 1.5)
_OPEN_ENDED = _Range(0.3, 1, 4)


def priced(label: str, model: Model | None, planned: Usage, seen: Sequence[Seen], store: Store | None) -> Estimate:
    """`seen` is work of the same kind that is paid for. Without any, the model's other calls show how it counts."""
    if model is None:
        return _of_command(label, planned, seen)
    is_own = bool(seen := [each for each in seen if each.used.input_tokens and each.planned.input_tokens])
    seen = seen or (_calls_seen(store, model) if store else [])
    read, written = _PROMPTS, _REPLIES_WITH_REASONING if model.may_reason else _REPLIES
    turns = 1.0
    if seen:
        read = _ratio([(each.used.input_tokens, each.planned.input_tokens) for each in seen])
        written = _ratio([(each.used.output_tokens, each.planned.output_tokens) for each in seen])
        turns = _ratio([(each.used.calls, each.planned.calls) for each in seen]).likely if planned.open_ended else 1
        written = written if is_own else written.times(*_LENGTH_OF_REPLIES)
    if planned.open_ended and not is_own:
        read, written = read.times(*_OPEN_ENDED), written.times(*_OPEN_ENDED)
    read, written = read.each_times(planned.input_tokens), written.each_times(planned.output_tokens)
    cached = sum(each.cached_tokens for each in seen) / sum(each.used.input_tokens for each in seen) if seen else 0
    # A price that the user gave has no rate for cached tokens, and a cache may have expired by the next call.
    share = 1 if model.spec.price else 1 - cached * (1 - _CACHED_PRICE)
    billed, price = read.times(share, share if is_own else 1, 1), model.price or FREE
    cost = _Range(*(price.of(round(each), round(other)) for each, other in zip(billed, written, strict=True)))
    count = round(planned.calls * turns)
    return _estimate(label, model.spec.model, count, read, written, cost if model.price else None, seen)


def _of_command(label: str, planned: Usage, seen: Sequence[Seen]) -> Estimate:
    """Nothing is known of a command or a function but what its earlier steps reported."""

    def to_come(amounts: Sequence[tuple[float, int]]) -> _Range:
        return _ratio(amounts).each_times(planned.calls) if amounts else _Range(0, 0, 0)

    counted = [each for each in seen if each.used.input_tokens]
    read = to_come([(each.used.input_tokens, each.planned.calls) for each in counted])
    written = to_come([(each.used.output_tokens, each.planned.calls) for each in counted])
    costs = [(each.cost, each.planned.calls) for each in seen if each.cost is not None]
    return _estimate(label, label, planned.calls, read, written, to_come(costs) if costs else None, seen)


def _ratio(pairs: Sequence[tuple[float, float]]) -> _Range:
    """What was used over what was planned: in all, and from the lowest tenth to the highest, widened if few."""
    ratios = sorted(used / max(planned, 1) for used, planned in pairs)
    pooled = sum(used for used, _ in pairs) / sum(max(planned, 1) for _, planned in pairs)
    tenth, margin = len(ratios) // 10, 1.1 + 0.5 / math.sqrt(len(ratios))
    return _Range(min(ratios[tenth], pooled) / margin, pooled, max(ratios[-1 - tenth], pooled) * margin)


def _calls_seen(store: Store, model: Model) -> list[Seen]:
    """Each call's counts beside those that its length suggests, which shows the tokenizer and any reasoning."""
    seen = []
    for call in calls.latest_counted(store, model.spec.model, _CALLS_READ):
        request, reply = stored_request(call), stored_reply(call)
        read = request.estimated_tokens + (estimate_tokens(str(request.tools)) if request.tools else 0)
        written = estimate_tokens(reply.text, *(each.arguments for each in reply.tool_calls))
        used = Usage(1, reply.input_tokens or 0, reply.output_tokens or 0)
        seen += [Seen(Usage(1, read, written), used, reply.cached_tokens or 0, reply.cost)] * bool(written)
    return seen


def _estimate(
    label: str, model: str, count: int, read: _Range, written: _Range, cost: _Range | None, seen: Sequence[Seen]
) -> Estimate:
    low, likely, high = cost or (None, None, None)
    tokens = (round(each) for each in (read.low, read.high, written.low, written.high))
    calls_seen = sum(each.used.calls for each in seen)
    return Estimate(
        label, model, count, round(read.likely), round(written.likely), likely, low, high, calls_seen, *tokens
    )
