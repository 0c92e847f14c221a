"""A score, and the cause of every point that it lost."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from similarity.records import Record

Change = Literal["deleted", "altered", "invented", "moved"]
CHANGES: tuple[Change, ...] = get_args(Change)


@dataclass(frozen=True, slots=True)
class Difference:
    """One record that was deleted, altered, invented or moved.

    Attributes:
        change: deleted, altered, invented or moved.
        loss: The share of the score that it cost.
        original: The seed's record, unless this one was invented.
        candidate: The candidate's record, unless this one was deleted.
        fields: The names of the fields that were altered.
        file: The file that holds the record.
    """

    change: Change
    loss: float
    original: Record | None = None
    candidate: Record | None = None
    fields: tuple[str, ...] = ()
    file: str | None = None

    @property
    def kind(self) -> str:
        record = self.original or self.candidate
        return record.kind if record else "document"

    @property
    def line(self) -> int | None:
        """The record's line in the seed, or in the candidate if it was invented."""
        record = self.original or self.candidate
        return record.line if record else None

    def costing(self, loss: float, file: str | None = None) -> "Difference":
        """The same difference at another loss, and in `file` if that is given."""
        return Difference(self.change, loss, self.original, self.candidate, self.fields, file or self.file)


Charge = tuple[Difference, float, str | None]
"""A difference, its loss in units of weight, and its file if that is to change."""


@dataclass(frozen=True, slots=True)
class Result:
    """How much of a document survived.

    Attributes:
        score: From 0 to 1. It is exactly 1 if and only if there are no differences.
        differences: Their losses add up to 1 − score.
        error: The parser's message, if the candidate is broken. What could still be read is scored.
        weight: The score's denominator, which sets a file's share of a document of several.
    """

    score: float
    differences: Sequence[Difference] = ()
    error: str | None = None
    weight: float | None = None

    @property
    def losses(self) -> dict[Change, float]:
        """The share of the score lost to each of the four changes."""
        return {
            change: math.fsum(each.loss for each in self.differences if each.change == change) for change in CHANGES
        }


def settle(differences: Iterable[Difference], weight: float, error: str | None = None) -> Result:
    """The result of differences whose losses are still in units of weight."""
    return settle_charges([(each, each.loss, None) for each in differences], weight, error)


def settle_charges(charges: Sequence[Charge], weight: float, error: str | None = None) -> Result:
    """Like `settle`, for differences whose loss or file changes. Each is copied only once, since that is slow."""
    if not charges:
        return Result(1.0, (), error, weight)
    score = (weight - math.fsum(loss for _, loss, _ in charges)) / weight
    # Rounding must neither hide a tiny loss nor leave a crumb of credit for a total one.
    score = 0.0 if score < 1e-12 else min(score, math.nextafter(1.0, 0.0))
    return Result(score, tuple(each.costing(loss / weight, file) for each, loss, file in charges), error, weight)
