"""The edits that were drawn for single steps. They depend on the document as it stood, so no seed holds them."""

from collections.abc import Iterable, Mapping
from typing import Any

from roundtrip.store.database import Store
from roundtrip.store.relays import Step


def put_drawn_edit(store: Store, relay: int, k: int, edit: Mapping[str, Any]) -> None:
    with store.transaction():
        store.sql.execute("INSERT INTO drawn_edits VALUES (?, ?, ?)", (relay, k, store.texts.pack(edit)))


def get_drawn_edit(store: Store, relay: int, k: int) -> dict[str, Any] | None:
    row = store.sql.execute("SELECT data FROM drawn_edits WHERE relay = ? AND k = ?", (relay, k)).fetchone()
    return None if row is None else dict(store.texts.unpack(row[0]))


def instruction_of(store: Store, relay: int, step: Step, seed_edits: Iterable[Mapping[str, Any]]) -> str:
    """What the step was asked to do, whether its edit was drawn or is one of its stored seed's."""
    direction = "forward" if step.k % 2 else "inverse"
    edits = (get_drawn_edit(store, relay, step.k) or {}, *(each for each in seed_edits if each["name"] == step.edit))
    return next((str(edit[direction]) for edit in edits if direction in edit), "")
