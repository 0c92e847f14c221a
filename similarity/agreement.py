"""How far two records agree."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from similarity.chrf import chrf
from similarity.records import Prose, Record

# chrF ignores spaces, so it can call two different texts identical.
_BEST_IMPERFECT = 0.99
# The quick estimate is quadratic in length, so it reads only this much.
_ESTIMATED_LENGTH = 1_000
_ABSENT = object()


class Agreement(NamedTuple):
    mean: float
    exact_field_differs: bool
    fields: tuple[str, ...]

    @property
    def credit(self) -> float:
        return self.mean / 2 if self.exact_field_differs else self.mean


def agreement(original: Record, candidate: Record) -> Agreement:
    """The mean agreement over every field that either record has, and the fields that differ."""
    names = original.fields | candidate.fields  # type: ignore[operator]  # a record's fields are a dict
    total, exact_field_differs, differing = 0.0, False, []
    for name in names:
        before, after = original.fields.get(name, _ABSENT), candidate.fields.get(name, _ABSENT)
        if before == after:
            total += 1
            continue
        differing.append(name)
        if isinstance(before, Prose) and isinstance(after, Prose):
            total += grade(before, after)
        elif not all(value is _ABSENT or isinstance(value, Prose) for value in (before, after)):
            exact_field_differs = True
    count = len(names) - _renamed(original, candidate, differing)
    # A key that repeats a field has been counted already.
    key_counted = exact_field_differs or any(original.key == original.fields.get(name, _ABSENT) for name in differing)
    if original.key != candidate.key and not key_counted:
        return Agreement(total / (count + 1), True, (*differing, "key"))
    return Agreement(total / count if count else 1.0, exact_field_differs, tuple(differing))


def _renamed(original: Record, candidate: Record, differing: list[str]) -> int:
    """How many values are under a new name. Counted under both, each would cost more than a destroyed value."""
    lost = [original.fields[name] for name in differing if name not in candidate.fields]
    if not lost:
        return 0
    new = [candidate.fields[name] for name in differing if name not in original.fields]
    return (Counter(lost) & Counter(new)).total()


def estimate(original: Record, candidate: Record) -> float:
    """A quick stand-in for the mean agreement, good enough to rank possible partners."""
    total, shared, theirs = 0.0, 0, candidate.fields
    for name, before in original.fields.items():
        after = theirs.get(name, _ABSENT)
        if after is _ABSENT:
            continue
        shared += 1
        if before == after:
            total += 1
        elif isinstance(before, Prose) and isinstance(after, Prose):
            if len(before) > _ESTIMATED_LENGTH or len(after) > _ESTIMATED_LENGTH:
                before, after = before[:_ESTIMATED_LENGTH], after[:_ESTIMATED_LENGTH]
            total += Indel.normalized_similarity(before, after)
    return total / (len(original.fields) + len(theirs) - shared or 1)


@lru_cache(maxsize=4096)  # damage persists along a relay, so the same pairs come back
def grade(original: str, candidate: str) -> float:
    """chrF from 0 to 1, and 1 only for identical text."""
    return 1.0 if original == candidate else min(chrf(original, candidate) / 100, _BEST_IMPERFECT)
