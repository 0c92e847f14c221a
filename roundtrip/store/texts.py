"""Every long text is stored once, compressed, and referred to by its id."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

import zstandard

_REFERENCE = "$text"
_LONGEST_INLINE = 48


class Texts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        self._compressor = zstandard.ZstdCompressor(level=6)
        self._decompressor = zstandard.ZstdDecompressor()

    def put(self, text: str, within: Sequence[str] = ()) -> int:
        """Store a text. One that is part of a text in `within`, as a file is of its reply, takes no more room."""
        data = text.encode(errors="surrogatepass")
        digest = hashlib.sha256(data).digest()[:16]
        if known := self._sql.execute("SELECT id FROM texts WHERE digest = ?", (digest,)).fetchone():
            return int(known[0])
        for whole in within:
            if len(whole) > len(text) and (start := whole.find(text)) >= 0:
                return self._insert(digest, None, self.put(whole), start, len(text))
        return self._insert(digest, self._compressor.compress(data), None, None, len(text))

    def _insert(self, *values: object) -> int:
        statement = "INSERT INTO texts (digest, data, parent, start, length) VALUES (?, ?, ?, ?, ?)"
        return self._sql.execute(statement, values).lastrowid or 0

    def get(self, text_id: int) -> str:
        query = "SELECT data, parent, start, length FROM texts WHERE id = ?"
        data, parent, start, length = self._sql.execute(query, (text_id,)).fetchone()
        if data is None:
            return self.get(parent)[start : start + length]
        return self._decompressor.decompress(data).decode(errors="surrogatepass")

    def pack(self, value: object) -> str:
        """JSON in which each long string is replaced by a reference."""
        return json.dumps(self._with_references(value), separators=(",", ":"))

    def unpack(self, packed: str) -> Any:
        return json.loads(packed, object_hook=self._resolved if _REFERENCE in packed else None)

    def _with_references(self, value: object) -> object:
        if isinstance(value, str):
            return {_REFERENCE: self.put(value)} if len(value) > _LONGEST_INLINE else value
        if isinstance(value, Mapping):
            # A key of the user's that looks like the marker gains a "$", so that it is not taken for one.
            return {_escaped(str(key)): self._with_references(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._with_references(item) for item in value]
        return value

    def _resolved(self, members: dict[str, Any]) -> object:
        if _REFERENCE in members:
            return self.get(members[_REFERENCE])
        return {key[1:] if _is_marker(key) else key: item for key, item in members.items()}


def _is_marker(key: str) -> bool:
    return key.endswith(_REFERENCE) and key.lstrip("$") == "text"


def _escaped(key: str) -> str:
    return "$" + key if _is_marker(key) else key
