"""A benchmark run's folder: its items, and each translation with its verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from roundtrip.files.commands import pasteable
from roundtrip.judge.panel import Panel
from roundtrip.ltb.items import DataSet, Item, Translation
from roundtrip.store.database import Store, reading
from roundtrip.tasks.contract import FixedEntry
from similarity import InputError

ITEMS, TRANSLATIONS, DRAFTS = "item", "translation", "draft"
"""The collections of entries."""


def load_run(folder: Path) -> DataSet:
    with reading(folder) as store:
        items = [Item.from_record(record) for record in store.entries.all(ITEMS).values()]
        if not items:
            hint = f" For a relay's rules, use `{pasteable('compare', folder)}`." if store.kind == "relay" else ""
            raise InputError(f"{folder} holds no benchmark items.{hint}")
        statuses = {draft["item"]: draft["status"] for draft in store.entries.all(DRAFTS).values()}
        items = [replace(i, about=i.about | {"status": statuses[i.key]}) if i.key in statuses else i for i in items]
        return DataSet(items, [Translation(**record) for record in store.entries.all(TRANSLATIONS).values()])


def fixed_entries(
    store: Store, items: Sequence[Item], systems: Mapping[str, Mapping[str, Any]], judge: Panel | None
) -> Iterator[FixedEntry]:
    if judge:
        models = (word for each in judge.models for word in ("--judge", each.model))
        again = pasteable("ltb", "judge", store.folder, *models, "--out", f"{store.folder}-judged-again")
        fix = f"To judge its translations again, run `{again}`, with any other flags of the judge."
        yield FixedEntry("setting", "judge", judge.identity, fix)
    yield from (FixedEntry("system", label, identity) for label, identity in systems.items())
    begun = _begun(store)
    for item in items:
        if item.key in begun:
            yield FixedEntry(ITEMS, item.key, (store.entries.get(ITEMS, item.key) or {}) | item.identity)


def put_items(store: Store, items: Sequence[Item]) -> None:
    """Items that were never translated give way, so that a run of the wrong file leaves nothing behind."""
    with store.transaction():
        stored = {str(record["id"]) for record in store.entries.all_without(ITEMS, "source", "rules", "media")}
        store.entries.forget(ITEMS, stored - _begun(store))
        for item in items:
            store.entries.put(ITEMS, item.key, item.record)


def get_translation(store: Store, like: Translation) -> Translation | None:
    record = store.entries.get(TRANSLATIONS, like.key)
    return None if record is None else Translation(**record)


def put_translation(store: Store, translation: Translation) -> None:
    with store.transaction():
        store.entries.put(TRANSLATIONS, translation.key, vars(translation))


def _begun(store: Store) -> set[str]:
    return {record["item"] for record in store.entries.all_without(TRANSLATIONS, "text", "reasons", "votes")}
