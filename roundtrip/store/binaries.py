"""A binary file is stored as a list of pieces, and each piece only once."""

import hashlib
import re
import sqlite3
import struct
from collections.abc import Iterator, Sequence

import zstandard

# The header before each entry of a zip, which ends with the lengths of the entry's name and extra field.
_ZIP_HEADER = re.compile(rb"PK\x03\x04.{22}(.{4})", re.DOTALL)
_ZIP_DIRECTORY = b"PK\x01\x02"
_SMALLEST_PIECE = 2048


class Binaries:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def put(self, data: bytes) -> list[int]:
        return [self._put_piece(piece) for piece in _pieces(data)]

    def get(self, pieces: Sequence[int]) -> bytes:
        rows = (self._sql.execute("SELECT data FROM pieces WHERE id = ?", (piece,)).fetchone() for piece in pieces)
        return b"".join(zstandard.decompress(data) for [data] in rows)

    def _put_piece(self, piece: bytes) -> int:
        digest = hashlib.sha256(piece).digest()[:16]
        if row := self._sql.execute("SELECT id FROM pieces WHERE digest = ?", (digest,)).fetchone():
            return int(row[0])
        statement = "INSERT INTO pieces (digest, data) VALUES (?, ?)"
        return self._sql.execute(statement, (digest, zstandard.compress(piece))).lastrowid or 0


def digest_of(data: bytes) -> str:
    """What stands for a binary file in JSON that is only compared."""
    return hashlib.sha256(data).hexdigest()


def _pieces(data: bytes) -> Iterator[bytes]:
    """Each large entry of a zip is a piece, so a picture that no step changes is not stored again with every step.

    The headers are left out of those pieces, since they hold the time of saving.
    """
    headers = list(_ZIP_HEADER.finditer(data))
    directory = data.find(_ZIP_DIRECTORY, headers[-1].end()) if headers else -1
    ends = [*(header.start() for header in headers[1:]), max(directory, 0)]
    done = 0
    for header, end in zip(headers, ends, strict=False):
        start = header.end() + sum(struct.unpack("<HH", header[1]))
        if end - start >= _SMALLEST_PIECE:
            yield from (data[done:start], data[start:end])
            done = end
    yield data[done:]
