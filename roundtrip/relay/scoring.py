"""Checking and scoring one step. These run in a worker, so all that they take and give can be pickled."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from roundtrip.library.edits import Edit
from roundtrip.relay.checks import check_forward
from roundtrip.store.relays import Compliance, Score, Scorer
from similarity import InputError, ParserError, Result
from similarity.comparison import compare_in
from similarity.describe import as_data
from similarity.documents import Document
from similarity.plugins import Plugin, plugin_of
from similarity.registry import Domain, find_domain

# Raise it whenever a change to the kernel changes scores, so that old and new ones are not mixed.
KERNEL_VERSION = "1"

_DIFFERENCES_STORED = 40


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
class ForwardJob:
    edit: Edit
    before: Document
    after: Document
    parsers: dict[str, Parser]

    def run(self) -> Compliance:
        return check_forward(
            self.edit, self.before, self.after, {name: each.load() for name, each in self.parsers.items()}
        )

    def failed(self, reason: str) -> Compliance:
        return Compliance(None, warnings=[reason])


@dataclass(frozen=True)
class InverseJob:
    parser: Parser
    seed: Document
    document: Document

    def run(self) -> Score:
        return stored_score(compare_in(self.parser.load(), self.seed, self.document))

    def failed(self, reason: str) -> Score:
        return Score(None, reason)


Job = ForwardJob | InverseJob


def run_jobs(jobs: Sequence[Job]) -> list[Compliance | Score]:
    results = []
    for job in jobs:
        try:
            results.append(job.run())
        except (ParserError, InputError) as error:
            results.append(job.failed(str(error)))
    return results


def stored_score(result: Result) -> Score:
    causes: Counter[tuple[str, str, str]] = Counter()
    for difference in result.differences:
        for name in difference.fields or ("",):
            share = difference.loss / (len(difference.fields) or 1)
            causes[difference.change, difference.kind, str(name)] += share  # type: ignore[assignment]
    costliest = sorted(result.differences, key=lambda difference: -difference.loss)[:_DIFFERENCES_STORED]
    listed = sorted(map(as_data, costliest), key=lambda each: (each["file"] or "", each["line"] or 0))
    return Score(
        result.score,
        result.error,
        {change: loss for change, loss in result.losses.items()},  # noqa: C416
        json.dumps([[*cause, loss] for cause, loss in causes.items()]),
        json.dumps({"count": len(result.differences), "listed": listed}),
    )
