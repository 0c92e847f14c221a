"""A benchmark run's folder: its items, and each translation with its verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from roundtrip.judge.panel import Panel
from roundtrip.ltb.items import DataSet, Item, Translation
from roundtrip.store.database import Store, reading
from roundtrip.store.verdicts import DRAFTS, ITEMS, TRANSLATIONS, entries_without, forget_items
from similarity import InputError

KIND, DRAFT_KIND = "benchmark", "drafting"

_OTHER_JUDGE = "To judge its translations again, give it to `roundtrip ltb judge` with another --out."


def load_run(folder: Path) -> DataSet:
    with reading(folder) as store:
        items = [Item.from_record(record) for record in store.entries.all(ITEMS).values()]
        if not items:
            hint = " For a relay's rules, use `roundtrip compare`." if store.kind == "relay" else ""
            raise InputError(f"{folder} holds no benchmark items.{hint}")
        statuses = {draft["item"]: draft["status"] for draft in store.entries.all(DRAFTS).values()}
        items = [replace(i, about=i.about | {"status": statuses[i.key]}) if i.key in statuses else i for i in items]
        return DataSet(items, [Translation(**record) for record in store.entries.all(TRANSLATIONS).values()])


def refuse_unlike(
    store: Store, items: Sequence[Item], systems: Mapping[str, Mapping[str, Any]], judge: Panel | None
) -> None:
    """A folder never mixes results that were made under different terms."""
    if judge:
        store.entries.check("setting", "judge", judge.identity, _OTHER_JUDGE)
    for label, identity in systems.items():
        store.entries.check("system", label, identity)
    begun = _begun(store)
    for item in items:
        if item.key in begun:
            store.entries.check(ITEMS, item.key, (store.entries.get(ITEMS, item.key) or {}) | item.identity)


def put_items(store: Store, items: Sequence[Item]) -> None:
    """Items that were never translated give way, so that a run of the wrong file leaves nothing behind."""
    with store.transaction():
        stored = {str(record["id"]) for record in entries_without(store, ITEMS, "source", "rules", "media")}
        forget_items(store, stored - _begun(store))
        for item in items:
            store.entries.put(ITEMS, item.key, item.record)


def get_translation(store: Store, like: Translation) -> Translation | None:
    record = store.entries.get(TRANSLATIONS, like.key)
    return None if record is None else Translation(**record)


def put_translation(store: Store, translation: Translation) -> None:
    with store.transaction():
        store.entries.put(TRANSLATIONS, translation.key, vars(translation))


def _begun(store: Store) -> set[str]:
    return {record["item"] for record in entries_without(store, TRANSLATIONS, "text", "reasons", "votes")}
