"""Metrics for one pair of documents, outside any run."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session
from roundtrip.judge.panel import Panel
from roundtrip.library.translation import DEFAULT_LANGUAGE, spelt_out
from roundtrip.relay.metrics.measuring import is_judged, joined, measure, measured, metric_scorer, usable_metrics
from roundtrip.store.relays import Score
from roundtrip.tasks.settings import ScoreSettings
from similarity import Pair
from similarity.documents import AnyDocument
from similarity.metrics.lexical import tokenizer_warning
from similarity.metrics.registry import Metric


def pair_of(original: AnyDocument, candidate: AnyDocument, language: str | None, source: AnyDocument | None) -> Pair:
    texts = joined(original, original), joined(candidate, original)
    return Pair(*texts, spelt_out(language or DEFAULT_LANGUAGE), None if source is None else joined(source, original))


def second_opinions(pair: Pair, settings: ScoreSettings) -> list[dict[str, Any]]:
    """Each metric's name, value or error, version and settings."""
    panel = settings.panel
    metrics = usable_metrics(settings.metrics, panel)
    for warning in filter(None, (tokenizer_warning(metric, pair) for metric in metrics)):
        warnings.warn(warning, stacklevel=2)
    # The judge comes last, so that a model that cannot be loaded is found before anything is paid for.
    scores = {
        metric: _rated(metric, pair, panel, settings) if panel and is_judged(metric) else measured(metric, [pair])[0]
        for metric in sorted(metrics, key=is_judged)
    }
    return [
        {"name": metric.name, "value": scores[metric].value, "error": scores[metric].error}
        | vars(metric_scorer(metric, pair.language, panel))
        for metric in metrics
    ]


def _rated(metric: Metric, pair: Pair, panel: Panel, controls: Controls) -> Score:
    async def work(session: Session) -> Score:
        return (await measure(session, metric, [pair], panel))[0]

    with TemporaryDirectory() as folder:
        return run_session(Path(folder), "score", panel.models, work, controls, Observer())
