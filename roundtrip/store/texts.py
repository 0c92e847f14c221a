"""Every long text is stored once, compressed, and referred to by its id."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import zstandard

from roundtrip.store.binaries import Binaries
from similarity.documents import Content

_REFERENCE = "$text"
_LONGEST_INLINE = 48
_LARGEST_CACHED = 20_000
_ROOT = """WITH RECURSIVE line (id, parent) AS (
               SELECT id, parent FROM texts WHERE id = ?
               UNION ALL SELECT texts.id, texts.parent FROM texts JOIN line
                   ON texts.id = line.parent AND texts.id < line.id)
           SELECT id FROM line WHERE parent IS NULL"""


class DamagedText(sqlite3.DatabaseError):
    def __init__(self, text_id: int) -> None:
        super().__init__(f"stored text {text_id} is no longer what was written")


class Texts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        self._binaries = Binaries(connection)
        self._compressor = zstandard.ZstdCompressor()
        self._decompressor = zstandard.ZstdDecompressor()

    def put(self, text: str, within: Sequence[str] = (), like: str | None = None) -> int:
        """Store a text, unless it is stored already.

        One that is part of a text in `within`, as a file is of its reply, takes no more room. One that is `like` a
        stored text, as a reply is like the document that it edits, takes little more than the differences.
        """
        data = _encoded(text)
        digest = _digest(data)
        if known := self._find(digest):
            return known
        for whole in within:
            if len(whole) > len(text) and (start := whole.find(text)) >= 0:
                return self._insert(digest, None, self.put(whole), start, len(text))
        relative = self._find(_digest(_encoded(like))) if like else None
        if relative is None:
            return self._insert(digest, self._compressor.compress(data), None, None, len(text))
        # Against its oldest ancestor, which in a relay is the seed, so that reading never follows a long chain.
        with _damage_reported(relative):
            [root] = self._sql.execute(_ROOT, (relative,)).fetchone()
            compressor = zstandard.ZstdCompressor(dict_data=self._dictionary(root))
        return self._insert(digest, compressor.compress(data), root, None, len(text))

    def _find(self, digest: bytes) -> int | None:
        row = self._sql.execute("SELECT id FROM texts WHERE digest = ?", (digest,)).fetchone()
        return None if row is None else int(row[0])

    def _insert(self, *values: object) -> int:
        statement = "INSERT INTO texts (digest, data, parent, start, length) VALUES (?, ?, ?, ?, ?)"
        return self._sql.execute(statement, values).lastrowid or 0

    def _dictionary(self, text_id: int) -> zstandard.ZstdCompressionDict:
        """Of a text that has no parent."""
        [data] = self._sql.execute("SELECT data FROM texts WHERE id = ?", (text_id,)).fetchone()
        decompress = _decompress_cached if len(data) <= _LARGEST_CACHED else zstandard.decompress
        return zstandard.ZstdCompressionDict(decompress(data), zstandard.DICT_TYPE_RAWCONTENT)

    def get(self, text_id: int) -> str:
        """Raises DamagedText unless the text is the one that was stored."""
        query = "SELECT digest, data, parent, start, length FROM texts WHERE id = ?"
        with _damage_reported(text_id):
            digest, data, parent, start, length = self._sql.execute(query, (text_id,)).fetchone()
            if data is None:
                text = self.get(parent)[start : start + length]
            else:
                decompressor = zstandard.ZstdDecompressor(self._dictionary(parent)) if parent else self._decompressor
                text = decompressor.decompress(data).decode(errors="surrogatepass")
        if _digest(_encoded(text)) != digest:
            raise DamagedText(text_id)
        return text

    def put_file(self, content: Content, within: Sequence[str] = ()) -> int | list[int]:
        """A reference to a text or to a binary file, in a form that JSON can hold."""
        return self.put(content, within) if isinstance(content, str) else self._binaries.put(content)

    def get_file(self, reference: int | list[int]) -> Content:
        return self.get(reference) if isinstance(reference, int) else self._binaries.get(reference)

    def pack(self, value: object, like: str | None = None) -> str:
        """JSON in which each long string and each binary file is replaced by a reference."""
        return json.dumps(self._with_references(value, like), separators=(",", ":"))

    def unpack(self, packed: str) -> Any:
        return json.loads(packed, object_hook=self._resolved if _REFERENCE in packed else None)

    def _with_references(self, value: object, like: str | None) -> object:
        if isinstance(value, str):
            return {_REFERENCE: self.put(value, like=like)} if len(value) > _LONGEST_INLINE else value
        if isinstance(value, bytes):
            return {_REFERENCE: self.put_file(value)}
        if isinstance(value, list | tuple):
            return [self._with_references(item, like) for item in value]
        if isinstance(value, Mapping):
            # A key of the user's that looks like the marker gains a "$", so that it is not taken for one.
            return {_escaped(str(key)): self._with_references(item, like) for key, item in value.items()}
        return value

    def _resolved(self, members: dict[str, Any]) -> object:
        if _REFERENCE in members:
            return self.get_file(members[_REFERENCE])
        return {key[1:] if _is_marker(key) else key: item for key, item in members.items()}


@contextmanager
def _damage_reported(text_id: int) -> Iterator[None]:
    """A flipped bit may spoil the compressed data, the size that it declares, or a reference to another text."""
    try:
        yield
    except (zstandard.ZstdError, UnicodeDecodeError, MemoryError, OverflowError, TypeError, RecursionError):
        raise DamagedText(text_id) from None


# Every step of a relay needs its seed's. The key is the content, since a rollback frees ids for other texts.
_decompress_cached = lru_cache(maxsize=256)(zstandard.decompress)


def _is_marker(key: str) -> bool:
    return key.endswith(_REFERENCE) and key.lstrip("$") == "text"


def _escaped(key: str) -> str:
    return "$" + key if _is_marker(key) else key


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
