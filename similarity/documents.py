"""Reading documents from disk."""

import os
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from similarity import limits
from similarity.errors import InputError

Document = Mapping[str, str]
"""File name to text."""


def read(path: str | os.PathLike[str]) -> dict[str, str]:
    """Read a file, or the files directly inside a folder (hidden ones aside), as a mapping of name to text."""
    path = Path(path)
    if not path.is_dir():
        return read_files({path.name: path}, path)
    visible = (file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))
    return read_files({file.name: file for file in sorted(islice(visible, limits.MAX_FILES + 1))}, path)


def read_files(files: Mapping[str, Path], source: Path) -> dict[str, str]:
    """Read the files of one document, refusing an oversized one before any of it is loaded."""
    try:
        limits.check_size(len(files), sum(file.stat().st_size for file in files.values() if file.is_file()))
    except ValueError as error:
        raise InputError(f"{source} {error}.") from None
    return {name: read_text(file) for name, file in files.items()}


def read_text(path: Path) -> str:
    """Read any text file that a user brings: UTF-8, with or without a byte-order mark, with any line ends."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None


def normalise(text: str) -> str:
    """Drop what no format gives a meaning: a byte-order mark and the style of line end."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no file, request or tokenizer can take."""
    return text if text.isascii() else text.encode(errors="replace").decode()
