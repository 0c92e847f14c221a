"""Second opinions: scoring a run's stored documents with metrics."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from roundtrip.calls.session import Session, for_each
from roundtrip.calls.usage import Usage
from roundtrip.files.commands import pasteable
from roundtrip.judge.panel import Panel
from roundtrip.judge.rating import rating_usage
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.metrics.measuring import is_judged, joined, measure, metric_scorer, usable_metrics
from roundtrip.relay.stages import Stage
from roundtrip.relay.targeted.edits import possible_edits
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import Scorer
from similarity import InputError, Pair
from similarity.languages import language_name
from similarity.metrics.lexical import tokenizer_warning
from similarity.metrics.registry import Metric, all_metrics, find_metric
from similarity.plugins import is_same_code

_MOST_PAIRS = 64
_MOST_CHARACTERS = 500_000

_Batch = dict[tuple[int, int, str], Pair]
"""By relay, k and the seed's name."""


def metrics_stage(names: Sequence[str]) -> Stage:
    judged = {metric.name for metric in map(find_metric, names) if is_judged(metric)}

    def usage(seed: Seed, _edit: Edit, judge: Panel) -> list[tuple[ModelSpec, Usage]]:
        text = joined(seed.files, seed.files)
        return rating_usage(judge, Pair(text, text)) if judged else []

    return Stage(
        lambda session, seeds, judge: _score_metrics(session, seeds, names, judge),
        usage,
        lambda store, _judge, relay, k: not judged or relays.get_scores(store, relay, k).keys() >= judged,
    )


def upgraded_metrics(store: Store, names: Sequence[str], judge: Panel | None) -> list[str]:
    """The metrics that a release has changed since they were stored. Any other change is refused."""
    upgraded = []
    for metric in usable_metrics(names, judge):
        for old, new in _changed_scorers(store, metric, judge):
            before, after = ({"version": each.version, **each.settings} for each in (old, new))
            changed = [key for key in before | after if before.get(key) != after.get(key)]
            is_ours = metric.built_in and old.version.isdigit() and not {"model", "judges", "votes"} & set(changed)
            if not is_ours and not (changed == ["version"] and is_same_code(old.version, new.version)):
                raise InputError(
                    f"{store.folder} holds {metric.name} scores that were made another way: '{changed[0]}' was "
                    f"{before.get(changed[0])} and is now {after.get(changed[0])}. To replace them, run "
                    f"`{pasteable('rescore', store.folder, '--metric', metric.name)}`, "
                    "with any `--plugin` or `--judge`."
                )
            upgraded.append(metric.name)
    return list(dict.fromkeys(upgraded))


def forget_metrics(store: Store, seeds: Collection[str], names: Sequence[str], judge: Panel | None) -> None:
    """Drop these metrics' scores, so that they are worked out again. One that was interrupted is left to continue."""
    for metric in usable_metrics(names, judge):
        if _changed_scorers(store, metric, judge):
            relays.forget_metric(store, metric.name)  # of every seed, since a folder never mixes versions
        elif all(tried for _, _, seed, tried in relays.lacking_metric(store, metric.name) if seed in seeds):
            relays.forget_metric(store, metric.name, seeds)


def _changed_scorers(store: Store, metric: Metric, judge: Panel | None) -> list[tuple[Scorer, Scorer]]:
    pairs = []
    for seed, old in relays.scorers_by_seed(store, metric.name).items():
        language = (store.entries.get("seed", seed) or {}).get("language", Seed.model_fields["language"].default)
        pairs.append((old, metric_scorer(metric, language_name(language), judge)))
    return [(old, new) for old, new in pairs if old != new]


async def _score_metrics(
    session: Session, seeds: Mapping[str, Seed], names: Sequence[str], judge: Panel | None
) -> None:
    for metric in usable_metrics(names, judge):
        try:
            await _score_with(session, seeds, metric, judge)
        except InputError as error:
            session.problems.append(f"{metric.name}: not scored. {error}")


async def _score_with(session: Session, seeds: Mapping[str, Seed], metric: Metric, judge: Panel | None) -> None:
    store, workers = session.store, session.workers
    places = [(relay, k, seed) for relay, k, seed, _ in relays.lacking_metric(store, metric.name) if seed in seeds]
    if not places:
        return
    _warn_of_tokenizer(session, {name: seeds[name] for _, _, name in places}, metric)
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


def _warn_of_tokenizer(session: Session, seeds: Mapping[str, Seed], metric: Metric) -> None:
    """Once for the metric, by the first seed that needs it."""
    for name, seed in seeds.items():
        if warning := tokenizer_warning(metric, Pair(joined(seed.files, {}), "", language_name(seed.language))):
            session.observer.note(f"{name}: {warning}")
            return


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
    if pivots := next(edit.pivots for edit in possible_edits(seed) if edit.name == step.edit):
        return Pair(*texts, joined(relays.get_step(store, relay, k - 1).files, {}), language_name(pivots[-1]))
    return Pair(*texts)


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
