"""Excerpts as seeds, and their marked units followed through the round trips."""

import json
from collections.abc import Mapping
from pathlib import Path

from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.files.rows import find_column, read_rows
from roundtrip.judge.panel import Panel
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed, make_seed
from roundtrip.library.settings import SeedSettings
from roundtrip.library.translation import DEFAULT_LANGUAGE, DEFAULT_PIVOTS, TEXT_FILE, pivot_edits
from roundtrip.literary.excerpts import UNIT_COLUMNS, Excerpt, excerpts_of, names_of
from roundtrip.literary.files import entry_key
from roundtrip.literary.labels import Question, label_units, unjudged
from roundtrip.literary.rubrics import CREATIVITY, SURVIVAL
from roundtrip.literary.units import Unit, folded, is_verbatim
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.stages import Stage
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import Relay
from roundtrip.tasks.batches import work_through
from similarity import InputError
from similarity.readable import readable

_ANNOTATION = "literary"
_STEP_LABELS = "step labels"
_TABLES = (".csv", ".tsv", ".jsonl", ".json")
_BYTES_TO_HEADER = 16_384


def read_excerpt_seeds(target: str | Path, settings: SeedSettings) -> list[Seed] | None:
    """None if the target is something else."""
    if not isinstance(target, Path) or not _may_mark_units(target):
        return None
    try:
        rows = read_rows(target, *UNIT_COLUMNS)
    except InputError:
        return None
    if not find_column(rows, *UNIT_COLUMNS) or not (find_column(rows, "source") or find_column(rows, "book")):
        return None
    excerpts = excerpts_of(target, rows)
    language = settings.language or DEFAULT_LANGUAGE
    edits = pivot_edits(language, settings.pivots or DEFAULT_PIVOTS)
    return [
        make_seed(
            name,
            {TEXT_FILE: excerpt.source},
            settings.domain or "text",
            edits,
            language=language,
            annotations={_ANNOTATION: {"book": excerpt.book, "units": [vars(unit) for unit in excerpt.units]}},
        )
        for name, excerpt in zip(names_of(excerpts), excerpts, strict=True)
    ]


def _may_mark_units(path: Path) -> bool:
    """Spares every other table from being parsed."""
    if path.suffix.lower() not in _TABLES or not path.is_file():
        return False
    with path.open("rb") as file:
        opening = folded(file.read(_BYTES_TO_HEADER).decode(errors="ignore"))
    return any(folded(column) in opening for column in UNIT_COLUMNS)


async def _follow_units(session: Session, seeds: Mapping[str, Seed], judge: Panel | None) -> None:
    """Judge the marked units in the stored steps of these seeds.

    A forward step is labelled for creativity, and an inverse one for survival. Whether a unit came back word for word
    needs no judge.
    """
    store = session.store
    marked = {name: _excerpt(seed) for name, seed in seeds.items() if _ANNOTATION in seed.annotations}
    followed = [relay for relay in relays.all_relays(store) if relay.seed in marked] if marked else []

    async def follow(at: tuple[Relay, int]) -> None:
        relay, k = at
        step, seed, excerpt = relays.get_step(store, relay.id, k), seeds[relay.seed], marked[relay.seed]
        text = "\n\n".join(readable(step.files).values())
        if k % 2 == 0:
            units = [each | {"verbatim": is_verbatim(each["span"], text)} for each in unjudged(excerpt.units)]
            store.entries.put("units followed", entry_key(relay.id, k), {"units": units})
        edit = next(edit for edit in seed.edits if edit.name == step.edit)
        if judge and (question := _question(seed, edit, k, text)):
            labels = await label_units(session.caller, judge, question)
            store.entries.put(_STEP_LABELS, entry_key(judge.name, relay.id, k), {"units": labels})

    steps = [(relay, k) for relay in followed for k in range(1, relay.reached + 1) if judge or k % 2 == 0]
    await work_through(session, "marked units", steps, follow)


def _unit_usage(seed: Seed, edit: Edit, judge: Panel) -> list[tuple[ModelSpec, Usage]]:
    """The calls that following one round trip takes."""
    if _ANNOTATION not in seed.annotations:
        return []
    questions = (_question(seed, edit, k, _excerpt(seed).source) for k in (1, 2))
    return [usage for question in questions if question for usage in question.usage(judge)]


def _has_unit_labels(store: Store, judge: Panel, relay: int, k: int) -> bool:
    return store.entries.get(_STEP_LABELS, entry_key(judge.name, relay, k)) is not None


def _forget_units(store: Store, relay: int, first: int) -> None:
    for collection in ("units followed", _STEP_LABELS):
        places = {key: json.loads(key)[-2:] for key in store.entries.all(collection)}
        store.entries.forget(collection, (key for key, (own, k) in places.items() if own == relay and k >= first))


MARKED_UNITS = Stage(_follow_units, _unit_usage, _has_unit_labels, _forget_units)


def _question(seed: Seed, edit: Edit, k: int, text: str) -> Question | None:
    if k % 2 == 0:
        return Question(SURVIVAL, _excerpt(seed), text, seed.language)
    return Question(CREATIVITY, _excerpt(seed), text, edit.pivots[-1]) if edit.pivots else None


def _excerpt(seed: Seed) -> Excerpt:
    known = seed.annotations[_ANNOTATION]
    return Excerpt(
        known["book"], "\n\n".join(readable(seed.files).values()), tuple(Unit(**unit) for unit in known["units"])
    )
