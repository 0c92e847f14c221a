"""Reading a user's sentences or paragraphs from a text file, a table or JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from roundtrip.files.rows import Row, find_column, read_rows, require_column
from roundtrip.files.validation import read_file, validate
from roundtrip.judge.verdicts import Rule
from roundtrip.library.cells import Rules
from similarity import InputError
from similarity.languages import find_language

TABLES = (".csv", ".tsv")
JSON_LINES = (".jsonl", ".ndjson")

_TEXT_COLUMNS = ("text", "sentence", "paragraph", "source_text", "segment", "sentences")
# These are as often a provenance as a text.
_SOURCE_COLUMNS = ("source", "src")
_HEADERS = (*_TEXT_COLUMNS, *_SOURCE_COLUMNS)
# Indonesian's and Norwegian's codes, which more often head a column of numbers.
_NUMBERINGS = ("id", "no")
_LANGUAGE_COLUMNS = ("language", "lang", "source_language", "source_lang")
_SENTENCE_END = re.compile(r"""[.!?…。！？।؟]["'”’»)\]」]*$""")
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class Entry:
    place: str
    text: str
    id: str | None = None
    language: str | None = None
    rules: tuple[Rule, ...] = ()


class _Ruled(BaseModel):
    rules: Rules


def has_text_field(path: Path) -> bool:
    """Whether the first line of a JSON Lines file is an object that holds a text."""
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        first = next((line for line in lines if line.strip()), "")
    try:
        values = json.loads(first)
    except (ValueError, RecursionError):
        return False
    column = isinstance(values, dict) and find_column([Row("", values)], *_TEXT_COLUMNS)
    return bool(column) and isinstance(values[column], str | None)


def plain_id(value: Any) -> Any:
    """A spreadsheet turns the id 12 into "12" or 12.0. Results are kept by id, so it must stay 12."""
    number = re.fullmatch(r"(0|[1-9][0-9]{0,14})(?:[.,]0+)?", str(value).strip())
    return int(number[1]) if number else value.strip() if isinstance(value, str) else value


def read_entries(path: Path, language: str) -> list[Entry]:
    is_table = path.suffix.lower() in (*TABLES, *JSON_LINES, ".json")
    entries = list(_from_rows(path, read_rows(path, *_HEADERS), language) if is_table else _from_text(path))
    if not entries:
        raise InputError(f"{path} holds no sentences. Write one on each line.")
    return entries


def _from_text(path: Path) -> Iterator[Entry]:
    lines = [line.strip() for line in read_file(path).split("\n")]
    wrapped = _is_wrapped(lines)
    parts: list[str] = []
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        parts += [line] if line else []
        if parts and not (wrapped and following):
            yield Entry(f"{path}, line {number - len(parts) + 1}", " ".join(parts))
            parts = []


def _is_wrapped(lines: Sequence[str]) -> bool:
    """In wrapped paragraphs, most lines break off within a sentence, and most paragraphs end with one."""
    neighbours = [(line, following) for line, following in pairwise([*lines, ""]) if line]
    inner = [
        not _SENTENCE_END.search(line) and not following[0].isupper() for line, following in neighbours if following
    ]
    last = [bool(_SENTENCE_END.search(line)) for line, following in neighbours if not following]
    return 2 * sum(inner) > len(inner) and 2 * sum(last) >= len(last)


def _from_rows(path: Path, rows: list[Row], language: str) -> Iterator[Entry]:
    if path.suffix.lower() in TABLES and len(rows[0].values) == 1 and not find_column(rows, *_HEADERS):
        rows = _under_own_header(path, rows)
    own = find_language(language)
    names = [name for name in ((own.name, own.code) if own else (language,)) if name not in _NUMBERINGS]
    text = find_column(rows, *_TEXT_COLUMNS, *names, *_SOURCE_COLUMNS) or require_column(path, rows, "text", "sentence")
    name, stated = find_column(rows, "id"), find_column(rows, *_LANGUAGE_COLUMNS)
    rules = find_column(rows, "rules", "rule")
    for row in rows:
        value = row.values.get(text)
        if not isinstance(value, str) or not value.strip():
            raise InputError(f"{row.place}: '{text}' holds no text. Fill it in, or remove the row.")
        yield Entry(row.place, value.strip(), _cell(row, name), _cell(row, stated), _rules(row, rules))


def _under_own_header(path: Path, rows: list[Row]) -> list[Row]:
    """A table of one column may have no header, or a title above it, which was then taken for the header."""
    [header] = rows[0].values
    cells = [(row.place, row.values[header]) for row in rows]
    for at, (_, cell) in enumerate(cells[:_MOST_TITLE_ROWS]):
        if cell.lower() in _HEADERS:
            return [Row(place, {"text": each}) for place, each in cells[at + 1 :]]
    if _SENTENCE_END.search(header):
        return [Row(place, {"text": each}) for place, each in [(f"{path}, first row", header), *cells]]
    return rows


def _rules(row: Row, column: str | None) -> tuple[Rule, ...]:
    if column is None or _cell(row, column) in (None, "[]"):
        return ()
    return validate(_Ruled, {"rules": row.values[column]}, row.place).rules


def _cell(row: Row, column: str | None) -> str | None:
    value = row.values.get(column) if column else None
    is_empty = value is None or value != value  # pandas writes NaN
    return None if is_empty else str(plain_id(value)) or None
