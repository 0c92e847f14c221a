"""Turning a certain change of meaning in prose into an exact field that differs."""

from functools import lru_cache

from similarity.meaning.figures import replaced_figure
from similarity.meaning.negations import changed_negation
from similarity.records import Prose, Record

FIGURE, NEGATION = "figure", "negation"
VALUES = "values"
"""The field in which a sentence holds what its domain compares exactly."""


def with_changed_meaning(original: Record, candidate: Record) -> tuple[Record, Record]:
    """The two records, with a `figure` or a `negation` field where their prose certainly differs in one."""
    ours, theirs = dict(original.fields), dict(candidate.fields)
    for name, before in original.fields.items():
        after = candidate.fields.get(name)
        if isinstance(before, Prose) and isinstance(after, Prose) and before != after:
            for field, (old, new) in _changes(before, after).items():
                if field not in ours and field not in theirs:
                    ours[field], theirs[field] = old, new
    if len(ours) == len(original.fields):
        return original, candidate
    if FIGURE in ours and VALUES in ours and _digits_differ(ours[VALUES], theirs.get(VALUES)):
        del ours[VALUES]  # the same figure must not count twice
        theirs.pop(VALUES, None)
    return original.with_fields(ours), candidate.with_fields(theirs)


@lru_cache(maxsize=4096)  # damage persists along a relay, so the same pairs come back
def _changes(original: str, candidate: str) -> dict[str, tuple[str, str]]:
    found = {FIGURE: replaced_figure(original, candidate), NEGATION: changed_negation(original, candidate)}
    return {field: change for field, change in found.items() if change}


def _digits_differ(ours: object, theirs: object) -> bool:
    return list(filter(str.isdecimal, str(ours))) != list(filter(str.isdecimal, str(theirs)))
