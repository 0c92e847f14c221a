"""Splitting delimited text into cells without losing a quotation mark that belongs to the text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

UNCLOSED = "a double quote is not closed"
TEXT_AFTER_QUOTE = "text follows a cell's closing quote"
SENTENCE_END = re.compile(r"""[.!?…。！？]["'”’»)]*\Z""")

Quoting = Literal["csv", "tsv", "none"]
"""In "tsv" a cell may be quoted as in CSV, but any other quotation mark is text, and no fault."""

_ROWS_SNIFFED = 1000
_FEWEST_QUOTED_FOR_COMMAS = 3


class Cells(NamedTuple):
    line: int
    cells: list[str]
    quoted: frozenset[int] = frozenset()
    """The places of the cells that were quoted."""
    fault: str | None = None


def split_rows(text: str, separator: str, quoting: Quoting) -> Iterator[Cells]:
    """Each row that is not blank, with its cells stripped."""
    start, line = 0, 1
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        source = text[start:end]
        if quoting != "none" and '"' in source:
            row, read_to = _quoted_row(text, start, line, separator, quoting)
            if quoting == "csv" or not _are_whole_rows(text[start:read_to], len(row.cells)):
                if any(cells := list(map(str.strip, row.cells))):
                    yield Cells(line, cells, row.quoted, row.fault)
                start, line = read_to + 1, line + 1 + text.count("\n", start, read_to)
                continue
        if any(cells := list(map(str.strip, source.split(separator)))):
            yield Cells(line, cells)
            start, line = end + 1, line + 1
        elif filled := _filled(separator).search(text, end):  # blank rows are passed over all at once
            start = text.rfind("\n", end, filled.start()) + 1
            line += text.count("\n", end, start)
        else:
            return


def tsv_quoting(text: str, separator: str) -> Quoting:
    """TSV has no quoting of its own, but spreadsheets and libraries write it with CSV's. The cells show which."""
    rows = list(islice(split_rows(text, separator, "tsv"), _ROWS_SNIFFED))
    quoted = [row.cells[at] for row in rows for at in row.quoted]
    bare = [cell for row in rows for at, cell in enumerate(row.cells) if at not in row.quoted]
    needed = sum(not cell or any(mark in cell for mark in '"\t\n') for cell in quoted)
    if needed > sum('"' in cell for cell in bare):
        return "tsv"
    if any(row.quoted and not SENTENCE_END.search(row.cells[min(row.quoted)]) for row in rows[:1]):
        return "tsv"  # a writer that quotes all text quotes the header too
    # Excel also quotes every cell that holds a comma, which one or two spoken sentences may do by chance.
    by_commas = all("," in cell or '"' in cell for cell in quoted) and not any(set(cell) & set(',"') for cell in bare)
    is_speech = len(quoted) < _FEWEST_QUOTED_FOR_COMMAS and all(map(SENTENCE_END.search, quoted))
    return "tsv" if by_commas and not is_speech else "none"


def _quoted_row(text: str, start: int, line: int, separator: str, quoting: Quoting) -> tuple[Cells, int]:
    """The row that begins at `start`, and where it ends."""
    cells: list[str] = []
    quoted, fault, next_cell = set(), None, _cell(separator, quoting).match
    while found := next_cell(text, start):
        if (inside := found["quoted"]) is None:
            cells.append(cell := found[0])
            if '"' in cell and quoting == "csv" and cell.lstrip(" ").startswith('"'):
                fault = fault or (TEXT_AFTER_QUOTE if found["closed"] else UNCLOSED)
        else:
            quoted.add(len(cells))
            cells.append(inside.replace('""', '"'))
        start = found.end() + 1
        if text[start - 1 : start] != separator:
            break
    return Cells(line, cells, frozenset(quoted), fault), start - 1


@cache
def _filled(separator: str) -> re.Pattern[str]:
    return re.compile(rf"[^\s{re.escape(separator)}]" if separator != '"' else r"\S")


@cache
def _cell(separator: str, quoting: Quoting) -> re.Pattern[str]:
    end = re.escape(separator)
    # In CSV, a separator between two quotation marks stays in its cell even when text follows them.
    closed = r'(?P<closed> *+"(?:[^"\n]++|"")*+")?' if quoting == "csv" else ""
    padding = r"[ \r]" if separator == "\t" else r"[ \t\r]"
    return re.compile(rf' *+"(?P<quoted>(?:[^"]++|"")*+)"{padding}*+(?![^{end}\n])|{closed}[^{end}\n]*+')


def _are_whole_rows(source: str, width: int) -> bool:
    """Whether a cell of several lines is really a quotation that opens in one row and closes in a later one."""
    return width > 1 and "\n" in source and all(line.count("\t") >= width - 1 for line in source.split("\n") if line)
