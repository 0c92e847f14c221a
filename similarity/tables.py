"""Reading delimited text as people and spreadsheets save it."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from similarity import limits

_SEPARATORS = ",;\t|"
_ROWS_SNIFFED = 50
_MOST_TITLE_ROWS = 10

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


@dataclass(frozen=True)
class Table:
    separator: str
    title: list[Row]
    header: Row
    rows: list[Row]


def read_table(text: str) -> Table:
    """Find the separator and the header. Cells are stripped and blank rows dropped. Raises ValueError."""
    csv.field_size_limit(limits.MAX_DOCUMENT_SIZE)
    if text[:4].lower() == "sep=" and text[5:6] == "\n":  # Excel's own hint
        separator, text = text[4], text[5:]
    else:
        separator = max(_SEPARATORS, key=lambda each: _regularity(_rows(text, each, _ROWS_SNIFFED)))
    rows = _rows(text, separator)
    if not rows:
        raise ValueError("it has no rows")
    width = _usual_width(rows[:_ROWS_SNIFFED])[0]
    top = rows[: _MOST_TITLE_ROWS + 1]
    start = next((index for index, (_, cells) in enumerate(top) if not _is_title(cells, width)), 0)
    return Table(separator, rows[:start], rows[start], rows[start + 1 :])


def _rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for raw in islice(reader, most):
            cells = [cell.strip() for cell in raw]
            if any(cells):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}") from None
    return rows


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """The commonest number of cells, the larger on a tie, and how many rows have it."""
    widths = Counter(len(cells) for _, cells in rows)
    return max(widths.items(), key=lambda item: (item[1], item[0]), default=(1, 0))


def _regularity(rows: list[Row]) -> tuple[int, int]:
    width, count = _usual_width(rows)
    return (count, width) if width > 1 else (0, 0)


def _is_title(cells: list[str], width: int) -> bool:
    filled = sum(map(bool, cells))
    return width > 1 and bool(cells[0]) and (filled == 1 or (len(cells) < width and filled <= width / 2))
