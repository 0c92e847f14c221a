"""Named JSON values, in collections: the experiment, its systems and seeds, and results that are not steps."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from roundtrip.store.binaries import digest_of
from roundtrip.store.texts import Texts
from similarity import InputError


class Entries:
    def __init__(self, connection: sqlite3.Connection, texts: Texts, folder: Path) -> None:
        self._sql, self._texts, self._folder = connection, texts, folder

    def put(self, collection: str, key: str, data: Mapping[str, Any]) -> None:
        self._sql.execute(
            "INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT (collection, key) DO UPDATE SET data = excluded.data",
            (collection, key, self._texts.pack(data)),
        )

    def get(self, collection: str, key: str) -> dict[str, Any] | None:
        query = "SELECT data FROM entries WHERE collection = ? AND key = ?"
        row = self._sql.execute(query, (collection, key)).fetchone()
        return None if row is None else dict(self._texts.unpack(row[0]))

    def all(self, collection: str) -> dict[str, dict[str, Any]]:
        """In the order in which they were first stored."""
        rows = self._sql.execute("SELECT key, data FROM entries WHERE collection = ? ORDER BY rowid", (collection,))
        return {key: self._texts.unpack(data) for key, data in rows.fetchall()}

    def all_without(self, collection: str, *fields: str) -> list[dict[str, Any]]:
        """A collection's values less some fields, whose texts are then never unpacked."""
        query = f"SELECT json_remove(data{', ?' * len(fields)}) FROM entries WHERE collection = ? ORDER BY rowid"
        rows = self._sql.execute(query, (*(f"$.{field}" for field in fields), collection)).fetchall()
        return [self._texts.unpack(data) for [data] in rows]

    def forget(self, collection: str, keys: Iterable[str]) -> None:
        query = "DELETE FROM entries WHERE collection = ? AND key IN (SELECT value FROM json_each(?))"
        self._sql.execute(query, (collection, json.dumps(list(keys))))

    def check(self, collection: str, key: str, data: Mapping[str, Any], fix: str = "") -> None:
        """Refuse a value unlike the stored one, which would mix unlike results in one folder."""
        stored = self.get(collection, key)
        if stored is not None and (difference := _difference(_as_json(stored), _as_json(data), "")):
            raise InputError(
                f"{self._folder} holds results for another {collection} '{key}': {difference}. "
                f"{fix or 'Change it back, or choose another --out.'}"
            )

    def pin(self, collection: str, key: str, data: Mapping[str, Any], fix: str = "") -> None:
        """Store a value that the results depend on, and that may therefore never change."""
        self.check(collection, key, data, fix)
        self.put(collection, key, data)


def _as_json(value: object) -> object:
    return json.loads(json.dumps(value, default=digest_of))


def _difference(stored: object, given: object, path: str) -> str | None:
    if stored == given:
        return None
    if isinstance(stored, list) and isinstance(given, list) and len(stored) == len(given):
        stored, given = (dict(enumerate(side, 1)) for side in (stored, given))
    if isinstance(stored, dict) and isinstance(given, dict):
        # A key that one side lacks counts as unset, so that a later release can add settings.
        inner = (_difference(stored.get(key), given.get(key), f"{path} {key}") for key in {**stored, **given})
        return next(filter(None, inner), None)
    before, after = ("unset" if side is None else json.dumps(side, ensure_ascii=False) for side in (stored, given))
    if len(before) + len(after) < 120:
        return f"{path.strip()} was {before} and is now {after}"
    return f"{path.strip()} has changed"
