"""Reading the untouched lines of a broken file as the seed read them.

One stray quote turns all the code after it into a string, and no grammar can tell where that string should have ended.
The seed can.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from similarity.documents import Content, normalise
from similarity.records import Record
from similarity.sequences import common_subsequence


@dataclass(slots=True, kw_only=True)
class SpanningRecord(Record):
    """A record that knows where it ends. A parser yields these to have its broken files read in this way."""

    last_line: int


def with_intact_lines(
    seed_text: Content, seed: Sequence[Record], text: Content, records: Sequence[Record]
) -> list[Record] | None:
    """The candidate's `records`, with the seed's own wherever their lines are unchanged. None if lines cannot tell."""
    own = [record for record in seed if isinstance(record, SpanningRecord)]
    if not own or isinstance(seed_text, bytes) or isinstance(text, bytes):
        return None
    spanning = [record for record in records if isinstance(record, SpanningRecord)]
    before, after = _filled_lines(seed_text), _filled_lines(text)
    seed_spans = list(_spans(own, list(before)))
    kept = _unchanged(before, after)
    touched = {line for span in seed_spans if not all(line in kept for line in span) for line in span}
    kept = {old: new for old, new in kept.items() if old not in touched}
    found = [
        replace(record, line=kept[span[0]])
        for record, span in zip(own, seed_spans, strict=True)
        if span and all(line in kept for line in span)
    ]
    settled = set(kept.values())
    for record, span in zip(spanning, _spans(spanning, list(after)), strict=True):
        if unsettled := [line for line in span if line not in settled]:
            found.append(replace(record, weight=record.weight * len(unsettled) / len(span), line=unsettled[0]))
    placed = [*_others(records), *((record.line or 0, record) for record in found)]
    return [record for _, record in sorted(placed, key=lambda each: each[0])]


def _others(records: Sequence[Record]) -> list[tuple[float, Record]]:
    """The records that span no lines, such as the markup around a script, each with the line that follows it."""
    others, line = [], math.inf
    for record in reversed(records):
        if isinstance(record, SpanningRecord):
            line = record.line or 1
        else:
            others.append((line, record))
    return others[::-1]


def _filled_lines(text: str) -> dict[int, str]:
    return {number: line.strip() for number, line in enumerate(normalise(text).split("\n"), 1) if line.strip()}


def _unchanged(before: dict[int, str], after: dict[int, str]) -> dict[int, int]:
    """The candidate's number for each line of the seed that it still has."""
    codes: dict[str, int] = {}
    left, right = ([codes.setdefault(line, len(codes)) for line in side.values()] for side in (before, after))
    old, new = list(before), list(after)
    return {old[i]: new[j] for i, j in common_subsequence(left, right)}


def _spans(records: Sequence[SpanningRecord], filled: list[int]) -> Iterator[list[int]]:
    """Each record's filled lines. It is given all those before the next record, so that no change goes unseen."""
    starts = sorted({record.line or 1 for record in records} | {filled[-1] + 1 if filled else 1})
    for record in records:
        first = record.line or 1
        following = starts[min(bisect_right(starts, first), len(starts) - 1)]
        last = max(record.last_line, following - 1)
        yield filled[bisect_right(filled, first - 1) : bisect_right(filled, last)]
