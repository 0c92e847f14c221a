"""Reading delimited text as people and spreadsheets save it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, tee
from operator import itemgetter

from similarity.cells import SENTENCE_END, UNCLOSED, Cells, Quoting, split_rows, tsv_quoting

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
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
    faults: Sequence[tuple[int, str]] = ()
    """The line and the reason of each cell that is badly quoted. Its quotation marks are kept as text."""


def read_table(
    text: str, is_column: Callable[[str], bool] = lambda _: False, *, strict: bool = False, name: str = ""
) -> Table:
    """Find the separator and the header. Cells are stripped and blank rows dropped. Raises ValueError.

    `is_column` knows a name that the header should have. A quote that is never closed spoils only its own row,
    and `strict` refuses it. The file's `name` tells whether a single column is TSV.
    """
    is_tsv = name.lower().endswith((".tsv", ".tab"))
    if hint := re.match(r"sep=(.)(?=\n)", text, re.IGNORECASE):  # Excel's own
        separators, text = [hint[1]], text[hint.end() :]
    else:
        # A separator that the text lacks cannot win, except by being the first.
        first, *others = list("\t" * is_tsv + _SEPARATORS)
        separators = [first, *filter(text.__contains__, others)]
    readers = {(each, _usual_quoting(each)): tee(split_rows(text, each, _usual_quoting(each))) for each in separators}
    tops = {each: _top(rows) for (each, _), (rows, _) in readers.items()}
    separator, top = max(tops.items(), key=lambda each: _regularity(each[1]))
    if not top or not next(split_rows(text, _NO_SEPARATOR, "csv"), None):
        raise ValueError("it has no rows")
    line, is_alone = _find_header(top, is_column)
    # With one column, a spreadsheet quotes only its own separator, so the cells' commas would pass for one.
    if not is_alone and _is_prose(text, line, f"{separator} ".join(dict(top)[line])):
        line, is_alone = top[0][0], True
    splitting = _NO_SEPARATOR if is_alone else separator
    quoting: Quoting = tsv_quoting(text, splitting) if splitting == "\t" or (is_alone and is_tsv) else "csv"
    begun = readers.get((splitting, quoting))  # it spares splitting the first rows again
    found = list(begun[1] if begun else split_rows(text, splitting, quoting))
    # On the last line, an open quote cannot have been meant to take in further lines.
    if strict and (unclosed := next((row for row in found[:-1] if row.fault == UNCLOSED), None)):
        raise ValueError(f"line {unclosed.line}: {UNCLOSED}. Quote the whole cell, and double the quotes in it")
    rows = [(row.line, row.cells) for row in found]
    start = max(bisect_right(rows, line, key=itemgetter(0)) - 1, 0)
    if not rows:
        raise ValueError("it has no rows")
    faults = [(row.line, row.fault) for row in found if row.fault]
    return Table(separator, rows[:start], rows[start], rows[start + 1 :], faults)


def _usual_quoting(separator: str) -> Quoting:
    return "tsv" if separator == "\t" else "csv"


def _top(rows: Iterable[Cells]) -> list[Row]:
    return [(row.line, row.cells) for row in islice(rows, _ROWS_SNIFFED)]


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


def _is_prose(text: str, header: int, rejoined: str) -> bool:
    """Whether the header, like most rows, is a sentence that was split at its own punctuation."""
    if not SENTENCE_END.search(rejoined):
        return False
    unsplit = _top(split_rows(text, _NO_SEPARATOR, "csv"))
    sentences = {line: cells[0] for line, cells in unsplit if SENTENCE_END.search(cells[0])}
    return 2 * len(sentences) > len(unsplit) and sentences.get(header) == rejoined
