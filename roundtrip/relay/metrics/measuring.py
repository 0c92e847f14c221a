"""Measuring a batch of pairs with one metric: in a worker, or by asking a judge."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from roundtrip.calls.session import Session
from roundtrip.judge.asking import all_of
from roundtrip.judge.panel import Panel
from roundtrip.judge.rating import rate
from roundtrip.models.failures import CallError
from roundtrip.store.relays import Score, Scorer
from roundtrip.workers.limits import WorkerDied
from similarity import InputError, Pair
from similarity.documents import AnyDocument
from similarity.metrics.registry import Metric, MetricError, find_metric
from similarity.plugins import Plugin, plugin_of
from similarity.readable import readable_text


def usable_metrics(names: Sequence[str], judge: Panel | None) -> list[Metric]:
    """Raises InputError for one that cannot run."""
    metrics = {metric.name: metric for metric in map(find_metric, names)}
    for metric in metrics.values():
        if is_judged(metric) and judge is None:
            raise InputError(f"The metric {metric.name} needs a model to do the rating. Name one with --judge MODEL.")
        metric.settings_for("English")
    return list(metrics.values())


def is_judged(metric: Metric) -> bool:
    return metric.function is rate


def metric_scorer(metric: Metric, language: str, judge: Panel | None) -> Scorer:
    settings = metric.settings_for(language)
    if judge and is_judged(metric):
        settings |= {"judges": sorted((spec.identity for spec in judge.models), key=json.dumps), "votes": judge.votes}
    return Scorer(metric.name, metric.version, json.loads(json.dumps(settings)))


def joined(document: AnyDocument, order: AnyDocument) -> str:
    """A document as one text: the files that `order` has come first, in its order."""
    return "\n\n".join(readable_text(document[name]) for name in {**order, **document} if name in document)


@dataclass(frozen=True)
class _Job:
    """A metric, in the form that travels best: by name, with its plugin's source, or else whole."""

    name: str
    source: Plugin | Metric | None
    pairs: Sequence[Pair]
    scorers: dict[str, Scorer]
    """By language, as they will be stored."""

    def run(self) -> list[Score]:
        if isinstance(self.source, Plugin):
            self.source.load()
        metric = self.source if isinstance(self.source, Metric) else find_metric(self.name)
        for language, expected in self.scorers.items():
            if (own := metric_scorer(metric, language, None)) != expected:
                raise InputError(f"A worker has {own.settings}, not {expected.settings}. Install the same there.")
        return measured(metric, self.pairs)


def measured(metric: Metric, pairs: Sequence[Pair]) -> list[Score]:
    """In this process."""
    return [Score(None, str(each)) if isinstance(each, MetricError) else Score(each) for each in metric.measure(pairs)]


async def measure(session: Session, metric: Metric, pairs: Sequence[Pair], judge: Panel | None) -> list[Score]:
    """Raises InputError if the metric can score nothing, as when its model cannot be loaded."""
    if judge and is_judged(metric):
        return await all_of(_rated(session, judge, pair) for pair in pairs)
    source = None if metric.built_in else plugin_of(metric.function) or metric
    scorers = {language: metric_scorer(metric, language, None) for language in {pair.language for pair in pairs}}
    job = _Job(metric.name, source, pairs, scorers)
    try:
        return await _in_worker(session, metric, job)
    except WorkerDied:
        # Alone, so that a document that kills the metric leaves only itself unscored.
        return [await _alone(session, metric, replace(job, pairs=[pair])) for pair in pairs]


async def _in_worker(session: Session, metric: Metric, job: _Job) -> list[Score]:
    return await (session.workers.infer if metric.model else session.workers.compute)(_Job.run, job)


async def _alone(session: Session, metric: Metric, job: _Job) -> Score:
    try:
        return (await _in_worker(session, metric, job))[0]
    except WorkerDied as error:
        return Score(None, f"The metric's process ended: {error}")


async def _rated(session: Session, judge: Panel, pair: Pair) -> Score:
    try:
        return Score(await rate(session.caller, judge, pair))
    except (CallError, MetricError) as error:
        return Score(None, str(error))
