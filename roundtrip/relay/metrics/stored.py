"""Second opinions: scoring a run's stored documents with metrics."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from roundtrip.calls.session import Session, for_each
from roundtrip.calls.usage import Usage
from roundtrip.judge.panel import Panel
from roundtrip.judge.rating import rating_usage
from roundtrip.library.seeds import Seed
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.metrics.measuring import is_judged, joined, measure, metric_scorer, usable_metrics
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import Scorer
from similarity import InputError, Pair
from similarity.languages import language_name
from similarity.metrics.registry import Metric, all_metrics

_MOST_PAIRS = 64
_MOST_CHARACTERS = 500_000

_Batch = dict[tuple[int, int, str], Pair]
"""By relay, k and the seed's name."""


def check_metrics(names: Sequence[str], judge: Panel | None) -> None:
    """Refuse a metric that cannot run, before anything is paid for."""
    usable_metrics(names, judge)


def refuse_other_metrics(store: Store, names: Sequence[str], judge: Panel | None) -> None:
    """A folder never mixes the versions or settings of one metric."""
    for metric in usable_metrics(names, judge):
        if change := _change(store, metric, judge):
            raise InputError(
                f"{store.folder} holds {metric.name} scores that were made another way: {change}. To replace them, "
                f"run `roundtrip rescore {store.folder} --metric {metric.name}`, with any --plugin or --judge."
            )


def forget_metrics(store: Store, names: Sequence[str], judge: Panel | None) -> None:
    """Drop these metrics' scores, so that they are worked out again. One that was interrupted is left to continue."""
    for metric in usable_metrics(names, judge):
        if _change(store, metric, judge) or all(tried for *_, tried in _lacking(store, metric)):
            store.sql.execute("DELETE FROM scores WHERE metric = ?", (metric.name,))


def _change(store: Store, metric: Metric, judge: Panel | None) -> str | None:
    for seed, old in relays.scorers_by_seed(store, metric.name).items():
        language = (store.entries.get("seed", seed) or {}).get("language", Seed.model_fields["language"].default)
        new = metric_scorer(metric, language_name(language), judge)
        before, after = ({"version": each.version, **each.settings} for each in (old, new))
        for key in before | after:
            if before.get(key) != after.get(key):
                return f"'{key}' was {before.get(key)} and is now {after.get(key)}"
    return None


def _lacking(store: Store, metric: Metric) -> list[tuple[int, int, str, bool]]:
    """The relay, k and seed of each inverse step without a value, and whether the metric has failed on it."""
    query = """SELECT steps.relay, steps.k, seed, scores.metric IS NOT NULL
               FROM steps JOIN relays ON relays.id = steps.relay
               LEFT JOIN scores ON (scores.relay, scores.k, metric) = (steps.relay, steps.k, ?)
               WHERE steps.k % 2 = 0 AND value IS NULL ORDER BY seed, steps.relay, steps.k"""
    return [tuple(row) for row in store.sql.execute(query, (metric.name,))]


async def score_metrics(session: Session, seeds: Mapping[str, Seed], names: Sequence[str], judge: Panel | None) -> None:
    """Fill in every score of these metrics that the inverse steps of these seeds lack."""
    refuse_other_metrics(session.store, names, judge)
    for metric in usable_metrics(names, judge):
        try:
            await _score_with(session, seeds, metric, judge)
        except InputError as error:
            session.problems.append(f"{metric.name}: not scored. {error}")


async def _score_with(session: Session, seeds: Mapping[str, Seed], metric: Metric, judge: Panel | None) -> None:
    store, workers = session.store, session.workers
    places = [(relay, k, seed) for relay, k, seed, _ in _lacking(store, metric) if seed in seeds]
    if not places:
        return
    errors: list[str] = []

    @cache
    def scorer(language: str) -> Scorer:
        return metric_scorer(metric, language, judge)

    async def score(batch: _Batch) -> None:
        # Damage persists along a relay, and systems agree, so many pairs repeat.
        pairs = list(dict.fromkeys(batch.values()))
        scores = dict(zip(pairs, await measure(session, metric, pairs, judge), strict=True))
        with store.transaction():
            for (relay, k, seed), pair in batch.items():
                relays.put_score(store, relay, k, metric.name, scorer(pair.language), scores[pair])
                session.observer.advance(metric.name)
                if scores[pair].value is None:
                    errors.append(f"{seed}, step {k}: {scores[pair].error}")

    if is_judged(metric):
        at_once, size = session.controls.concurrency, 1
    else:
        at_once = workers.model_slots if metric.model else workers.size
        size = min(_MOST_PAIRS, -(-len(places) // at_once))
    session.observer.begin(metric.name, len(places))
    await for_each(_batches(store, seeds, places, size), score, min(at_once, len(places)))
    if errors:
        session.problems.append(f"{metric.name}: {len(errors)} unscored. {errors[0]}")


def _batches(
    store: Store, seeds: Mapping[str, Seed], places: Sequence[tuple[int, int, str]], size: int
) -> Iterator[_Batch]:
    batch: _Batch = {}
    characters = 0
    for relay, k, name in places:
        pair = batch[relay, k, name] = _pair(store, seeds[name], relay, k)
        characters += len(pair.original) + len(pair.candidate)
        if len(batch) == size or characters > _MOST_CHARACTERS:
            yield batch
            batch, characters = {}, 0
    if batch:
        yield batch


def _pair(store: Store, seed: Seed, relay: int, k: int) -> Pair:
    step = relays.get_step(store, relay, k)
    texts = joined(seed.files, seed.files), joined(step.files, seed.files), language_name(seed.language)
    if pivots := next(edit.pivots for edit in seed.edits if edit.name == step.edit):
        return Pair(*texts, joined(relays.get_step(store, relay, k - 1).files, {}), language_name(pivots[-1]))
    return Pair(*texts)


def metric_usage(seed: Seed, judge: Panel) -> list[tuple[ModelSpec, Usage]]:
    """The calls that the judged metrics make for one round trip."""
    text = joined(seed.files, seed.files)
    return rating_usage(judge, Pair(text, text))


def describe_metrics() -> list[dict[str, object]]:
    """Each metric's name, description and whatever else `roundtrip list metrics --json` should give."""
    return [
        {
            "name": each.name,
            "description": each.summary,
            "higher_is_better": each.higher_is_better,
            "range": list(each.range),
            "version": each.version,
            "model": each.model,
        }
        for each in all_metrics()
    ]
