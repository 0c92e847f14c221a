"""What the literary tables share: the bundled set, their cells, and the names that results are kept under."""

import json
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from roundtrip.files.commands import flagged
from roundtrip.files.rows import Row
from roundtrip.files.selection import is_kept
from roundtrip.files.validation import Location
from roundtrip.judge import asking
from roundtrip.library import bundled
from similarity import InputError
from similarity.errors import suggestion


class _FromBook(Protocol):
    @property
    def book(self) -> str: ...


T = TypeVar("T", bound=_FromBook)

KIND = "literary"
BUNDLED = bundled.RELAYS / "literary"
DEFAULT_FOLDER = Path("runs/literary-tasks")


def locate(name: Location) -> Path:
    """A file that exists, else a table of the bundled set."""
    path = Path(name).expanduser()
    tables = {file.stem: file for file in BUNDLED.glob("*.csv")}
    if path.is_file():
        return path
    if os.fspath(name) in tables:
        return tables[os.fspath(name)]
    hint = suggestion(os.fspath(name), tables) or f" The bundled tables are: {', '.join(sorted(tables))}."
    raise InputError(f"{name}: no such file.{hint}")


def folder_for(file: Path, out: Location | None) -> Path:
    """The bundled tables share a folder, so that their results pair without naming one."""
    if out is not None:
        return Path(out)
    return DEFAULT_FOLDER if file.parent == BUNDLED else DEFAULT_FOLDER.with_name(f"literary-{file.stem}")


def cell(row: Row, column: str | None) -> str:
    """Empty if the table or the row lacks the column."""
    value = row.values.get(column) if column else None
    if value is None:
        return ""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value).strip()


def category(row: Row, column: str | None) -> str:
    """A cell that rows are grouped by, however it was typed."""
    return " ".join(unicodedata.normalize("NFKC", cell(row, column)).lower().split()).rstrip(".")


def filled_cell(row: Row, column: str) -> str:
    if not (text := cell(row, column)):
        raise InputError(f"{row.place}: '{column}' is empty. Fill it in, or delete the row.")
    return text


def plain_index(index: object) -> str:
    """A spreadsheet's 3.0, and a model's "Claim 3.", are both 3."""
    text = unicodedata.normalize("NFKC", str(index)).strip().casefold()
    number = re.fullmatch(r"(?:claim|unit|no\.?)?[ #]*0*(\d+)(?:[.,]0*|[):])?", text)
    return number[1] if number else text


def digest(*parts: object) -> str:
    return asking.digest(parts)[:16]


def entry_key(*parts: str | int) -> str:
    return json.dumps(parts)


def select_books(items: Sequence[T], only: Sequence[str], limit: int | None) -> list[T]:
    chosen = [each for each in items if is_kept(only, each.book)]
    if not chosen:
        books = ", ".join(list(dict.fromkeys(each.book for each in items))[:12])
        raise InputError(f"No book matches {flagged('--only', *only)}. The books include: {books}.")
    return chosen[:limit]
