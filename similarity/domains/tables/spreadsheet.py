"""Spreadsheets saved as CSV or TSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, partial
from itertools import chain
from typing import Any

from similarity import Ignored, Prose, Record, Result, Spelling, compare_records, domain
from similarity.domains._values import number_or_text
from similarity.domains.tables._columns import HEADER, ROW, Header, column_names, syntax_errors, under_original_header
from similarity.tables import Table, read_table

_TITLE = "title"
_BOOLEANS = {"true": True, "false": False}
_WITH_UNIT = re.compile(r"([$€£¥]?)([+-]?[\d.,]+)( ?[%€]?)")
_GROUPED_BY_SPACES = re.compile(r"[+-]?[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?")
_SMALL_INTEGER = re.compile(r"[1-9][0-9]{0,17}")
_TELEPHONE = re.compile(r"\+\d{8,15}")
_GROUPED_BY_COMMAS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
# As numbers, codes such as 0E0 and 0E8 would all be equal.
_ZERO_WITH_EXPONENT = re.compile(r"0[eE][0-9]+")
_WITH_DECIMAL_COMMA = re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+),\d+(?:[eE][+-]?\d+)?")
_WITH_DECIMAL_POINT = re.compile(r"[+-]?[\d,]*\.\d+")
_GROUPED_BY_POINTS = re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+")


def _saved_with(name: str, **dialect: Any) -> Spelling:
    def rewrite(text: str) -> str:
        table, out = read_table(text), io.StringIO()
        csv.writer(out, **dialect).writerows(cells for _, cells in (*table.title, table.header, *table.rows))
        return out.getvalue()

    return Spelling(name, rewrite)


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """A title is not data, so having one or not is free. One that says something else counts."""
    candidate = under_original_header(original, candidate, _records)
    before, after = ([each.identity for each in side if each.kind == _TITLE] for side in (original, candidate))
    if not before or not after or before == after:
        original, candidate = ([each for each in side if each.kind != _TITLE] for side in (original, candidate))
    return compare_records(original, candidate, ordered=True)


@domain(
    "spreadsheet",
    extensions=[".csv", ".tsv"],
    ordered=True,
    version="2",
    named=True,
    compare=_compare,
    free=[
        _saved_with("semicolons", delimiter=";"),
        _saved_with("tabs and blank rows", delimiter="\t", lineterminator="\n\n"),
        _saved_with("quoting", quoting=csv.QUOTE_ALL),
    ],
    ignores=[
        Ignored("title", r"\A[^,;\t|\n]+[,;\t|]*$", "a title above the header may be there or not"),
        Ignored("blank row", r"^[,;\t| ]+$", "it holds no cell"),
    ],
)
def parse(text: str, name: str) -> Iterator[Record]:
    """The header; rows, with a field for each cell that is filled."""
    read = partial(read_table, text, name=name)
    table = read()
    return chain(syntax_errors(table), _records(table, read))


def _records(table: Table, read_again: Callable[[], Table]) -> Iterator[Record]:
    for line, cells in table.title:
        yield Record(_TITLE, {"text": Prose(" ".join(cells))}, key=_TITLE, line=line)
    line, header = table.header
    named = {f"column {at}": name for at, name in enumerate(header, 1) if name}
    yield Header(HEADER, named, HEADER, line=line, cells=header, read_table=read_again)
    # Most cells repeat, so each is read once and its value is shared.
    names, value_of = column_names(table), cache(partial(_value, _uses_decimal_comma(table)))
    for line, cells in table.rows:
        if all(cells):
            fields = dict(zip(names, map(value_of, cells), strict=False))
        else:
            fields = {name: value_of(cell) for name, cell in zip(names, cells, strict=False) if cell}
        yield Record(ROW, fields, line=line)


def _uses_decimal_comma(table: Table) -> bool:
    """Whether more cells need a decimal comma than a decimal point. 1,728 could be either, and has no say."""

    def cells_with(mark: str) -> list[str]:
        rows = [cells for _, cells in table.rows if mark in "".join(cells)]
        return [cell.strip("$€£¥% ") for cells in rows for cell in cells if mark in cell]

    commas = sum(
        1 for cell in cells_with(",") if _WITH_DECIMAL_COMMA.fullmatch(cell) and not _GROUPED_BY_COMMAS.fullmatch(cell)
    )
    return commas > 0 and commas > sum(
        1 for cell in cells_with(".") if _WITH_DECIMAL_POINT.fullmatch(cell) and not _GROUPED_BY_POINTS.fullmatch(cell)
    )


def _value(decimal_comma: bool, cell: str) -> object:
    if cell[0].isalpha():
        return _BOOLEANS.get(cell.lower(), cell)
    if _SMALL_INTEGER.fullmatch(cell):
        return int(cell)  # it equals the Decimal, which is several times slower to hash
    if cell[0] == "0" and _ZERO_WITH_EXPONENT.fullmatch(cell):
        return cell
    if not decimal_comma and cell[0] != "+" and isinstance(plain := number_or_text(cell), Decimal):
        return plain
    if (parts := _WITH_UNIT.fullmatch(cell)) and (unit := (parts[1] + parts[3]).strip()):
        number = _number(parts[2], decimal_comma)
        return (number, unit) if isinstance(number, Decimal) else cell
    return cell if _TELEPHONE.fullmatch(cell) else _number(cell, decimal_comma)


def _number(cell: str, decimal_comma: bool) -> Decimal | str:
    if _GROUPED_BY_SPACES.fullmatch(cell):
        return number_or_text("".join(cell.split()).replace(",", "."))
    if decimal_comma and (_WITH_DECIMAL_COMMA.fullmatch(cell) or _GROUPED_BY_POINTS.fullmatch(cell)):
        return number_or_text(cell.replace(".", "").replace(",", "."))
    return number_or_text(cell.replace(",", "") if "," in cell and _GROUPED_BY_COMMAS.fullmatch(cell) else cell)
