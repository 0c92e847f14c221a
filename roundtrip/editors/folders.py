"""A document as real files in a folder. This also runs inside the sandbox, so it needs only the standard library."""

import base64
import os
import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from similarity import limits

_UNFIT = re.compile("[\x00-\x1f\ud800-\udfff]")
_LONGEST_NAME = 255  # bytes, which is the most that file systems allow for one part
_CLUTTER = (".", "__pycache__")


def inner_path(name: str) -> str:
    """A file's path within its folder. Raises ValueError for a name that would lead out of it."""
    path = posixpath.normpath(name)
    if path.partition("/")[0] in ("", ".", ".."):
        raise ValueError(f"{name[:80]!r} is not a file inside the workspace")
    if _UNFIT.search(path) or len(path.encode()) > _LONGEST_NAME:
        raise ValueError(f"{name[:80]!r} cannot be a file's name")
    return path


def write_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """`folder` is new, so it holds no link to follow."""
    for name, content in files.items():
        path = folder / inner_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def read_folder(
    folder: Path, expected: Collection[str], binary_suffixes: Collection[str], everywhere: bool
) -> dict[str, str | bytes]:
    """The regular files. Raises ValueError past the limits of a document.

    Hidden files are read only if `expected` names them, and so are subfolders unless `everywhere`.
    """
    spelling = {posixpath.normpath(name): name for name in expected}
    paths, size = [], 0
    for path, length in _regular_files(folder, "", spelling, everywhere):
        paths.append(path)
        size += length
        limits.check_size(len(paths), size)
    return {
        spelling.get(path, path): as_content(path, (folder / path).read_bytes(), binary_suffixes)
        for path in sorted(paths)
    }


def as_content(name: str, data: bytes, binary_suffixes: Collection[str]) -> str | bytes:
    """In a step on binary files, those of their extensions stay bytes, and so does any other that is not UTF-8."""
    if PurePosixPath(name).suffix.lower() in binary_suffixes:
        return data
    try:
        text = data.decode("utf-8-sig", "strict" if binary_suffixes else "replace")
    except UnicodeDecodeError:
        return data
    return text.replace("\r\n", "\n").replace("\r", "\n")


def for_json(files: Mapping[str, str | bytes]) -> dict[str, str | tuple[str]]:
    """A binary file travels as a list that holds its base 64."""
    return {name: each if isinstance(each, str) else (base64.b64encode(each).decode(),) for name, each in files.items()}


def from_json(files: Mapping[str, str | tuple[str]]) -> dict[str, str | bytes]:
    return {name: each if isinstance(each, str) else base64.b64decode(each[0]) for name, each in files.items()}


def _regular_files(folder: Path, prefix: str, expected: Collection[str], everywhere: bool) -> Iterator[tuple[str, int]]:
    with os.scandir(folder / prefix) as entries:
        for entry in entries:
            path, ordinary = prefix + entry.name, not entry.name.startswith(_CLUTTER)
            if _UNFIT.search(path) or len(path.encode()) > _LONGEST_NAME:
                continue
            if entry.is_file(follow_symlinks=False) and (ordinary or path in expected):
                yield path, entry.stat().st_size
            elif entry.is_dir(follow_symlinks=False):
                is_named = any(name.startswith((f"{path}/", f"{prefix}*/")) for name in expected)
                if is_named or (ordinary and everywhere):
                    yield from _regular_files(folder, f"{path}/", expected, everywhere)
