"""Users' tables (CSV as spreadsheets save it, JSON Lines, or a JSON array) as rows that know their place."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from similarity import InputError, limits
from similarity.documents import read_text
from similarity.tables import read_table

MAX_DATA_SET_BYTES = 1_000_000_000


@dataclass(frozen=True)
class Row:
    place: str
    """Such as "claims.csv, line 7", to begin an error with."""
    values: dict[str, Any]


def read_rows(path: Path, *expected: str) -> list[Row]:
    """`expected` are names of columns, which tell the header from a title or a row where its shape does not."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{path} is a workbook. Save its sheet as CSV UTF-8, and name that file.")
    if path.is_file() and path.stat().st_size > MAX_DATA_SET_BYTES:
        raise InputError(f"{path} is larger than 1 GB, which is the limit. Split it.")
    text = read_text(path)
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    rows = list(_json_rows(path, text) if is_json else _table_rows(path, text, set(map(_folded, expected))))
    if not rows:
        raise InputError(f"{path} has no rows.")
    return rows


def find_column(rows: Sequence[Row], *names: str) -> str | None:
    """The file's own spelling of the first of `names` that it has, whatever its case and spacing."""
    columns = dict.fromkeys(column for row in rows for column in row.values)
    for name in names:
        if alike := [column for column in columns if _folded(column) == _folded(name)]:
            return name if name in alike else alike[0]
    return None


def require_column(path: Path, rows: Sequence[Row], *names: str) -> str:
    if (column := find_column(rows, *names)) is None:
        wanted = " or ".join(f"'{name}'" for name in names)
        raise InputError(f"{path} has no column {wanted}. Its columns are: {', '.join(rows[0].values)}.")
    return column


def _folded(name: str) -> str:
    return "".join(character for character in name.lower() if character.isalnum()) or name


def _table_rows(path: Path, text: str, expected: set[str]) -> Iterator[Row]:
    try:
        table = read_table(text, lambda cell: _folded(cell) in expected, strict=True, name=path.name)
    except ValueError as error:
        raise InputError(f"{path}: {error}.") from None
    line, header = table.header
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{path}, line {line}: two columns are named '{repeated[0]}'. Rename one.")
    names = [name or f"column {at}" for at, name in enumerate(header, 1)]
    used = [at for at, name in enumerate(header) if name or any(any(cells[at : at + 1]) for _, cells in table.rows)]
    for line, cells in table.rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(header)} columns. "
                f"Put text that holds {table.separator!r} in double quotes."
            )
        yield Row(f"{path}, line {line}", {names[at]: cells[at] if at < len(cells) else "" for at in used})


def _json_rows(path: Path, text: str) -> Iterator[Row]:
    if text.lstrip().startswith("["):
        items = [(f"{path}, item {number}", item) for number, item in enumerate(_decode(path, text, 1), 1)]
    else:
        lines = enumerate(text.split("\n"), 1)
        items = [(f"{path}, line {number}", _decode(path, line, number)) for number, line in lines if line.strip()]
    for place, item in items:
        if not isinstance(item, dict):
            raise InputError(f"{place}: expected a JSON object, not {type(item).__name__}.")
        yield Row(place, item)


def _decode(path: Path, text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {line + error.lineno - 1}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{path}, line {line}: {limits.TOO_DEEP}.") from None
