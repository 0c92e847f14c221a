"""Checking and scoring one round trip. These run in a worker, so all that they take and give can be pickled."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from roundtrip.library.edits import Edit
from roundtrip.relay.attribution import attribute
from roundtrip.relay.checks import check_forward
from roundtrip.relay.targeted.checking import check_targeted
from roundtrip.relay.targeted.edits import TargetedEdit
from roundtrip.store.relays import LOST_AT, Compliance, LostAt, Score, Scorer
from similarity import InputError, ParserError, Result
from similarity.comparison import compare_in
from similarity.describe import as_data
from similarity.documents import AnyDocument
from similarity.errors import located
from similarity.plugins import Plugin, plugin_of
from similarity.readable import readable
from similarity.registry import Domain, find_domain

# Raise it whenever a change to the kernel changes scores, so that old and new ones are not mixed.
KERNEL_VERSION = "2"

_EARLIER_DIFFERENCES_STORED = 40


def scorer_of(domain: Domain) -> Scorer:
    return Scorer(domain.name, domain.version, {"kernel": KERNEL_VERSION, "ordered": domain.ordered})


@dataclass(frozen=True)
class Parser:
    """A domain, in the form that travels best: by name, with its plugin's source, or else whole."""

    name: str
    source: Plugin | Domain | None

    @classmethod
    def named(cls, name: str) -> "Parser":
        domain = find_domain(name)
        return cls(domain.name, None if domain.built_in else plugin_of(domain.parser) or domain)

    def load(self) -> Domain:
        if isinstance(self.source, Domain):
            return self.source
        if self.source is not None:
            self.source.load()
        return find_domain(self.name)


@dataclass(frozen=True)
class Assessment:
    """A part is None if the round trip lacks that step."""

    checks: Compliance | None
    score: Score | None


@dataclass(frozen=True)
class ForwardStep:
    edit: Edit
    before: AnyDocument
    after: AnyDocument
    parsers: dict[str, Parser]
    """Those that the edit's checks name."""


@dataclass(frozen=True)
class Job:
    """A round trip. Its steps are assessed together, since the inverse shows how to charge a missing record."""

    parser: Parser
    seed: AnyDocument
    forward: ForwardStep | None
    restored: AnyDocument | None

    @property
    def size(self) -> int:
        documents = self.seed, self.forward.after if self.forward else {}, self.restored or {}
        return sum(len(text) for document in documents for text in document.values())

    def run(self) -> Assessment:
        try:
            return Assessment(
                self._check(self.forward) if self.forward else None,
                None if self.restored is None else self._score(self.restored),
            )
        except Exception as error:  # such as MemoryError, outside the parser's own code: the other steps go on
            return self.failed(f"Scoring with the {self.parser.name} parser failed at {located(error, None)}")

    def failed(self, reason: str) -> Assessment:
        return Assessment(
            Compliance(None, warnings=[reason]) if self.forward else None,
            None if self.restored is None else Score(None, reason),
        )

    def _check(self, step: ForwardStep) -> Compliance:
        try:
            parsers = {name: each.load() for name, each in step.parsers.items()}
            checked = check_forward(step.edit, step.before, step.after, parsers, self.parser.load(), self.restored)
            if isinstance(step.edit, TargetedEdit):
                checked, kept = check_targeted(
                    checked, step.edit, readable(step.before), readable(step.after), self.parser.load()
                )
                damage = json.dumps({"count": len(kept.differences), "listed": list(map(as_data, kept.differences))})
                return replace(checked, collateral=1 - kept.score, differences=damage)
            return checked
        except (ParserError, InputError) as error:
            return Compliance(None, warnings=[str(error)])

    def _score(self, document: AnyDocument) -> Score:
        try:
            domain, step = self.parser.load(), self.forward
            result = compare_in(domain, self.seed, document)
            lost = attribute(domain, self.seed, step.edit, (step.before, step.after, document), result) if step else {}
            return stored_score(result, lost)
        except (ParserError, InputError) as error:
            return Score(None, str(error))


def run_jobs(jobs: Sequence[Job]) -> list[Assessment]:
    return [job.run() for job in jobs]


def stored_score(result: Result, lost: Mapping[int, LostAt] = {}) -> Score:
    """`lost` has the step that made each new difference, by the difference's index. All of those are stored."""
    causes: Counter[tuple[str, str, str]] = Counter()
    for difference in result.differences:
        for name in difference.fields or ("",):
            share = difference.loss / (len(difference.fields) or 1)
            causes[difference.change, difference.kind, str(name)] += share  # type: ignore[assignment]
    earlier = (each for at, each in enumerate(result.differences) if at not in lost)
    listed = [as_data(result.differences[at]) | {"lost": step} for at, step in lost.items()]
    listed += map(as_data, sorted(earlier, key=lambda each: -each.loss)[:_EARLIER_DIFFERENCES_STORED])
    return Score(
        result.score,
        result.error,
        {change: loss for change, loss in result.losses.items()},  # noqa: C416
        json.dumps([[*cause, loss] for cause, loss in causes.items()]),
        json.dumps({"count": len(result.differences), "new": len(lost), "listed": listed}),
        {step: sum(result.differences[at].loss for at in lost if lost[at] == step) for step in LOST_AT},
    )
