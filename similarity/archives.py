"""Zipped files: reading them within the limits, saving what a damaged one still holds, and writing them."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from similarity import limits

_SIGNATURE = b"PK\x03\x04"
# The header before each entry: flags, method, packed size, and the lengths of its name and its extra field.
_HEADER = struct.Struct("<6xHH8xI4xHH")
_ENCRYPTED = 1
_CHUNK = 16_384
# What zipfile raises for a damaged, encrypted or exotic archive.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OverflowError, struct.error)


class Unzipped(NamedTuple):
    parts: dict[str, bytes]
    damage: str | None = None


def is_zip(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def unzip(data: bytes) -> Unzipped:
    """The files inside, by name. Raises ValueError past the limits."""
    try:
        entries = _listed_entries(data)
    except _UNREADABLE:
        return Unzipped(dict(_salvaged_entries(data)), "the zip archive is cut short or corrupt")
    parts = dict(entries)
    return Unzipped(parts, "the zip archive has two parts of one name" if len(parts) < len(entries) else None)


def zipped(parts: Mapping[str, bytes], compress: bool = True) -> bytes:
    """An archive of the parts. It carries no date, so equal parts give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)
    return buffer.getvalue()


def _listed_entries(data: bytes) -> list[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        limits.check_archive(len(listed), sum(entry.file_size for entry in listed))
        entries = []
        for entry in listed:
            # zipfile inflates the other methods without a bound, and this one too unless it is given a size.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.header_offset < 0:
                raise zipfile.BadZipFile
            with archive.open(entry) as file:
                entries.append((entry.filename, file.read(entry.file_size + 1)))
        return entries


def _salvaged_entries(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The list of entries is at an archive's end, so those of a cut one are found by their own headers."""
    count = size = end = 0
    while 0 <= (start := data.find(_SIGNATURE, end)) <= len(data) - _HEADER.size:
        flags, method, packed_size, name_length, extra_length = _HEADER.unpack_from(data, start)
        start += _HEADER.size
        name = data[start : start + name_length].decode(errors="replace")
        start += name_length + extra_length
        if flags & _ENCRYPTED or method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            content, end = b"", start
        elif method == zipfile.ZIP_STORED:
            content, end = data[start : start + packed_size], start + packed_size
        else:
            content, end = _inflated(data, start, limits.MAX_UNZIPPED_SIZE - size)
        count, size = count + 1, size + len(content)
        limits.check_archive(count, size)
        if content:
            yield name, content


def _inflated(data: bytes, position: int, room: int) -> tuple[bytes, int]:
    """As much of a stream as can be read, stopping soon after it outgrows `room`, and where the reading ended."""
    inflater, content = zlib.decompressobj(-zlib.MAX_WBITS), bytearray()
    while position < len(data) and not inflater.eof and len(content) <= room:
        chunk = data[position : position + _CHUNK]
        try:
            content += inflater.decompress(chunk)
        except zlib.error:
            break
        position += len(chunk) - len(inflater.unused_data)
    return bytes(content), position
