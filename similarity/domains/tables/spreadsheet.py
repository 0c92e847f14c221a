"""Spreadsheets saved as CSV or TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from similarity import Ignored, Prose, Record, Result, Spelling, compare_records, domain
from similarity.domains._values import number_or_text
from similarity.tables import Table, read_table

_TITLE, _HEADER, _ROW = "title", "header", "row"
_BOOLEANS = {"true": True, "false": False}
_WITH_UNIT = re.compile(r"([$€£¥]?)([+-]?[\d.,]+)( ?[%€]?)")
_GROUPED_BY_SPACES = re.compile(r"[+-]?[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?")
_TELEPHONE = re.compile(r"\+\d{8,15}")
_GROUPED_BY_COMMAS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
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
    before, after = ([each.identity for each in side if each.kind == _TITLE] for side in (original, candidate))
    if not before or not after or before == after:
        original, candidate = ([each for each in side if each.kind != _TITLE] for side in (original, candidate))
    renamed = _renamed_columns(original, candidate)
    if renamed:
        candidate = [_under_old_names(each, renamed) if each.kind == _ROW else each for each in candidate]
    return compare_records(original, candidate, ordered=True)


def _renamed_columns(original: Sequence[Record], candidate: Sequence[Record]) -> dict[str, str]:
    """The old name of each column that has a new one in the same place."""
    before, after = (next((each.fields for each in side if each.kind == _HEADER), {}) for side in (original, candidate))
    lost = set(before.values()) - set(after.values())
    new = set(after.values()) - set(before.values())
    return {str(name): str(before[at]) for at, name in after.items() if name in new and before.get(at) in lost}


def _under_old_names(row: Record, renamed: dict[str, str]) -> Record:
    """A name that is only respelt costs the header alone. Any other changes what each of its cells means."""
    fields: dict[str, object] = {}
    for name, value in row.fields.items():
        old = renamed.get(name, name)
        respelt = name == old or _bare(name) == _bare(old)
        fields[name if old in fields else old] = value if respelt else f"{value} (as {name})"
    return replace(row, fields=fields)


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


@domain(
    "spreadsheet",
    extensions=[".csv", ".tsv"],
    ordered=True,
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
def parse(text: str) -> Iterator[Record]:
    """The header; rows, with a field for each cell that is filled."""
    table = read_table(text)
    for line, cells in table.title:
        yield Record(_TITLE, {"text": Prose(" ".join(cells))}, key=_TITLE, line=line)
    line, header = table.header
    yield Record(_HEADER, {f"column {at}": name for at, name in enumerate(header, 1) if name}, _HEADER, line=line)
    names = _column_names(header, max(len(cells) for _, cells in (table.header, *table.rows)))
    decimal_comma = _uses_decimal_comma(table)
    for line, cells in table.rows:
        fields = {name: _value(cell, decimal_comma) for name, cell in zip(names, cells, strict=False) if cell}
        yield Record(_ROW, fields, line=line)


def _column_names(header: list[str], width: int) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for at, name in enumerate(header + [""] * (width - len(header)), 1):
        seen[name] += 1
        names.append(f"column {at}" if not name else name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _uses_decimal_comma(table: Table) -> bool:
    """Whether more cells need a decimal comma than a decimal point. 1,728 could be either, and has no say."""
    cells = [cell.strip("$€£¥% ") for _, cells in table.rows for cell in cells]
    commas = sum(
        1
        for cell in cells
        if "," in cell and _WITH_DECIMAL_COMMA.fullmatch(cell) and not _GROUPED_BY_COMMAS.fullmatch(cell)
    )
    return commas > 0 and commas > sum(
        1 for cell in cells if _WITH_DECIMAL_POINT.fullmatch(cell) and not _GROUPED_BY_POINTS.fullmatch(cell)
    )


def _value(cell: str, decimal_comma: bool) -> object:
    if cell[0].isalpha():
        return _BOOLEANS.get(cell.lower(), cell)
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
