"""Reading delimited text as people and spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from similarity import limits

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_ROWS_SNIFFED = 50
_MOST_TITLE_ROWS = 10
_MOST_STRAY_QUOTES = 100  # each may mean reading the rest of the file again
_SENTENCE_END = re.compile(r"""[.!?…]["'”’»)]*\Z""")

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


@dataclass(frozen=True)
class Table:
    separator: str
    title: list[Row]
    header: Row
    rows: list[Row]


def read_table(text: str, is_column: Callable[[str], bool] = lambda _: False, *, strict: bool = False) -> Table:
    """Find the separator and the header. Cells are stripped and blank rows dropped. Raises ValueError.

    `is_column` knows a name that the header should have. A quote that is never closed spoils only its own row,
    and `strict` refuses it.
    """
    csv.field_size_limit(limits.MAX_DOCUMENT_SIZE)
    lines = io.StringIO(text).readlines()
    if lines and re.fullmatch(r"sep=.\n", lines[0], re.IGNORECASE):  # Excel's own hint
        separator, lines[0] = lines[0][4], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda each: _regularity(_top(lines, each)))
    top, unsplit = _top(lines, separator), _top(lines, _NO_SEPARATOR)
    if not top or not unsplit:
        raise ValueError("it has no rows")
    line, is_alone = _find_header(top, is_column)
    # With one column, a spreadsheet quotes only its own separator, so the cells' commas would pass for one.
    if not is_alone and _is_prose(top, line, separator, unsplit):
        line, is_alone = top[0][0], True
    rows = list(_rows(lines, _NO_SEPARATOR if is_alone else separator, strict))
    start = sum(at <= line for at, _ in rows) - 1
    return Table(separator, rows[:start], rows[start], rows[start + 1 :])


def _top(lines: list[str], separator: str) -> list[Row]:
    return list(islice(_rows(lines, separator, strict=False), _ROWS_SNIFFED))


def _rows(lines: list[str], separator: str, strict: bool) -> Iterator[Row]:
    start = read = strays = 0

    def unread() -> Iterator[str]:
        nonlocal read
        while read < len(lines):
            read += 1
            yield lines[read - 1]

    try:
        while (raw := next(csv.reader(unread(), delimiter=separator, skipinitialspace=True), None)) is not None:
            if read > start + 1 and strays < _MOST_STRAY_QUOTES and not _is_well_quoted(lines[start:read], separator):
                if strict:
                    raise csv.Error("a double quote is not closed. Quote the whole cell, and double the quotes in it")
                raw, read, strays = lines[start].split(separator), start + 1, strays + 1
            if any(cells := [cell.strip() for cell in raw]):
                yield start + 1, cells
            start = read
    except csv.Error as error:
        raise ValueError(f"line {start + 1}: {error}") from None


def _is_well_quoted(row: list[str], separator: str) -> bool:
    unpadded = (line.replace(" ", "") for line in row)  # a space beside a quote does no harm
    try:
        list(csv.reader(unpadded, delimiter=separator, strict=True))
    except csv.Error:
        return False
    return True


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """The commonest number of cells, the larger on a tie, and how many rows have it."""
    widths = Counter(len(cells) for _, cells in rows)
    return max(widths.items(), key=lambda item: (item[1], item[0]), default=(1, 0))


def _regularity(rows: list[Row]) -> tuple[float, int]:
    """A share, since under the wrong separator each line of a quoted cell is a row."""
    width, count = _usual_width(rows)
    return (count / len(rows), width) if width > 1 else (0, 0)


def _find_header(top: list[Row], is_column: Callable[[str], bool]) -> tuple[int, bool]:
    """Its line, and whether it is that of a single column."""
    width, first = _usual_width(top)[0], top[: _MOST_TITLE_ROWS + 1]
    likeliest = next((row for row in first if not _is_title(row[1], width)), first[0])
    named = next((row for row in (likeliest, *first) if any(map(is_column, row[1]))), None)
    line, cells = named or likeliest
    return line, len(cells) == 1 and (width == 1 or named is not None)


def _is_title(cells: list[str], width: int) -> bool:
    filled = sum(map(bool, cells))
    return width > 1 and bool(cells[0]) and (filled == 1 or (len(cells) < width and filled <= width / 2))


def _is_prose(top: list[Row], header: int, separator: str, unsplit: list[Row]) -> bool:
    """Whether the header, like most rows, is a sentence that was split at its own punctuation."""
    sentences = {line: cells[0] for line, cells in unsplit if _SENTENCE_END.search(cells[0])}
    return 2 * len(sentences) > len(unsplit) and sentences.get(header) == f"{separator} ".join(dict(top)[header])
