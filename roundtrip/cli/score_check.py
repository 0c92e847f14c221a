"""Holding one scored document to --allow and --fail-under, and printing it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from roundtrip.cli.ending import INCOMPLETE
from roundtrip.cli.scored_pair import ScoredPair
from roundtrip.files.validation import as_share
from roundtrip.report.differences import describe_losses, in_order, print_differences
from roundtrip.report.terminal import points, say
from similarity import Difference, Result
from similarity.allowing import allowing, compile_patterns
from similarity.describe import as_data
from similarity.notices import some_of
from similarity.wording import counted

# Summing losses must not fail a document that is exactly at the bar.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Scored:
    pair: ScoredPair
    result: Result
    """Without the differences that are allowed."""
    allowed: Sequence[Difference]
    failure: str | None

    def as_data(self) -> dict[str, Any]:
        return {
            "score": self.result.score,
            "domain": self.pair.domain,
            "version": self.pair.version,
            "error": self.result.error,
            "losses": self.result.losses,
            "differences": [as_data(each) for each in self.result.differences],
            "allowed": [as_data(each) for each in self.allowed],
            "failure": self.failure,
        }


@dataclass(frozen=True)
class Check:
    least: float | None
    patterns: Sequence[re.Pattern[str]]

    @classmethod
    def from_flags(cls, fail_under: float | None, allow: Iterable[str]) -> Self:
        return cls(None if fail_under is None else as_share(fail_under, "--fail-under"), compile_patterns(allow))

    def applied_to(self, pair: ScoredPair) -> Scored:
        result, allowed = allowing(pair.result, self.patterns)
        return Scored(pair, result, allowed, self._failure(result))

    def _failure(self, result: Result) -> str | None:
        if self.least is None:
            return None
        if result.error:
            return "no longer parses"
        if result.score < (self.least - _ROUNDING if self.least < 1 else 1):
            return f"scores {points(result.score)}, which is under {100 * self.least:g}"
        return None


def print_scored(scored: Scored, name: str, most: int | None, remarks: Iterable[str] = ()) -> None:
    """`most` limits the differences that are listed."""
    result, with_files = scored.result, scored.pair.has_several_files
    losses = describe_losses(result.losses) or ("no other differences" if scored.allowed else "no differences")
    allowed = f"{len(scored.allowed):,} allowed, " * bool(scored.allowed)
    say(f"{name} {points(result.score)} as {scored.pair.domain}: {allowed}{losses}", "bold")
    for remark in remarks:
        say(remark)
    if scored.pair.missing:
        say(f"The candidate has no file named {some_of(scored.pair.missing)}.")
    if result.error:
        say(f"The candidate does not parse: {result.error}", "red")
        if result.score:
            say("Whatever could still be read was scored.", "dim")
    if result.score or not result.error or with_files:
        _print_costliest(result.differences, most, with_files)
    if scored.allowed and most is None:
        say("Allowed, and not counted:", "bold")
        _print_costliest(scored.allowed, most, with_files)


def _print_costliest(differences: Sequence[Difference], most: int | None, with_files: bool) -> None:
    costliest = sorted(differences, key=lambda each: -each.loss)[:most]
    print_differences(in_order(map(as_data, costliest)), with_files)
    if smaller := len(differences) - len(costliest):
        say(f"… and {counted(smaller, 'smaller difference')}. Add --all to list every one.", "dim")


def exit_if_failed(documents: Mapping[str, Scored]) -> None:
    if failures := [f"Failed: {name} {each.failure}." for name, each in documents.items() if each.failure]:
        say("\n".join(failures), "red", stderr=True)
        raise SystemExit(INCOMPLETE)
