"""Comparing a tree in which an unreadable line may have been the parent of the lines below it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from similarity import Record, Result, compare_records
from similarity.domains.trees._tree import UNNAMED
from similarity.records import OPAQUE

_STEP = re.compile(r'(?:\.\w+|\["(?:[^"\\]|\\.)*"\])(?:\[\])*')


def compare_trees(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel, except that an intact value whose parent is only guessed is moved, and not altered."""
    guessed = list(_below_unreadable_lines(candidate))
    if not guessed:
        return compare_records(original, candidate)
    present, expected = (Counter(record.identity for record in side) for side in (candidate, original))
    missing: dict[Hashable, deque[Record]] = defaultdict(deque)
    for record in original:
        present[record.identity] -= 1
        if present[record.identity] < 0:
            missing[_without_parents(record)].append(record)
    settled = list(candidate)
    for at in guessed:
        record = candidate[at]
        if record.identity not in expected and (partners := missing.get(_without_parents(record))):
            settled[at] = replace(partners.popleft(), line=record.line, sequence="under a lost parent")
    return compare_records(original, settled)


def _below_unreadable_lines(records: Sequence[Record]) -> Iterator[int]:
    """The indices of the records whose top-level entry has an unreadable line above them, or in place of its name."""
    unreadable = sorted(record.line or 0 for record in records if record.kind == OPAQUE)
    starts: dict[str, int] = {}
    for at, record in enumerate(records if unreadable else ()):
        if record.line and (steps := _steps(record)):
            start = starts.setdefault(steps[0], record.line)
            if UNNAMED in steps[0] or bisect_right(unreadable, record.line) > bisect_right(unreadable, start):
                yield at


def _steps(record: Record) -> list[str]:
    """The names in a record's path, which is its key or else its kind."""
    return _STEP.findall(str(record.key) if record.kind in ("value", "element") else record.kind)


def _without_parents(record: Record) -> Hashable:
    return tuple(_steps(record)[-1:]), frozenset(record.fields.items())
