"""Reading the untouched lines of a broken file as the seed read them.

One stray quote turns all the code after it into a string, and no grammar can tell where that string should have ended.
The seed can.
"""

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
    if isinstance(seed_text, bytes) or isinstance(text, bytes):
        return None
    if not all(isinstance(record, SpanningRecord) for record in (*seed, *records)):
        return None
    before, after = _filled_lines(seed_text), _filled_lines(text)
    seed_spans = list(_spans(seed, list(before)))
    kept = _unchanged(before, after)
    touched = {line for span in seed_spans if not all(line in kept for line in span) for line in span}
    kept = {old: new for old, new in kept.items() if old not in touched}
    found = [
        replace(record, line=kept[span[0]])
        for record, span in zip(seed, seed_spans, strict=True)
        if span and all(line in kept for line in span)
    ]
    settled = set(kept.values())
    for record, span in zip(records, _spans(records, list(after)), strict=True):
        if unsettled := [line for line in span if line not in settled]:
            found.append(replace(record, weight=record.weight * len(unsettled) / len(span), line=unsettled[0]))
    return sorted(found, key=lambda record: record.line or 0)


def _filled_lines(text: str) -> dict[int, str]:
    return {number: line.strip() for number, line in enumerate(normalise(text).split("\n"), 1) if line.strip()}


def _unchanged(before: dict[int, str], after: dict[int, str]) -> dict[int, int]:
    """The candidate's number for each line of the seed that it still has."""
    codes: dict[str, int] = {}
    left, right = ([codes.setdefault(line, len(codes)) for line in side.values()] for side in (before, after))
    old, new = list(before), list(after)
    return {old[i]: new[j] for i, j in common_subsequence(left, right)}


def _spans(records: Sequence[Record], filled: list[int]) -> Iterator[list[int]]:
    """Each record's filled lines. It is given all those before the next record, so that no change goes unseen."""
    starts = sorted({record.line or 1 for record in records} | {filled[-1] + 1 if filled else 1})
    for record in records:
        first = record.line or 1
        following = starts[min(bisect_right(starts, first), len(starts) - 1)]
        last = max(record.last_line if isinstance(record, SpanningRecord) else first, following - 1)
        yield filled[bisect_right(filled, first - 1) : bisect_right(filled, last)]
