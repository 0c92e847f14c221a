"""The cells, rows and columns of a sheet. Every key starts with the sheet's name."""

import math
import re
from datetime import datetime, timedelta
from itertools import groupby
from xml.etree.ElementTree import Element

from similarity.domains.office._cell_formats import CellFormats, font_properties, shows_date
from similarity.domains.office._formulas import column_letters, plain_formula, position
from similarity.domains.office._properties import Properties, properties, renamed
from similarity.domains.office._reading import Reading
from similarity.domains.office._xml import attribute, children, integer, is_on

# A cell counts as about ten characters of text.
_VALUE_WEIGHT, _FORMULA_WEIGHT, FORMAT_WEIGHT = 10.0, 20.0, 2.0
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LAST_COLUMN = 16_384
_EPOCHS = {False: datetime(1899, 12, 30), True: datetime(1904, 1, 1)}

RichText = tuple[str, str]
"""A text, and a description of its formatted stretches."""


def rich_text(element: Element | None) -> RichText:
    if element is None:
        return "", ""
    if len(element) == 1 and element[0].tag == "t":
        return _unescaped(element[0].text or ""), ""
    runs = [
        (_unescaped((each.text if each.tag == "t" else each.findtext("t")) or ""), font_properties(each.find("rPr")))
        for each in element
        if each.tag in ("t", "r")
    ]
    stretches = [
        f"{sum(len(text) for text, _ in group)} characters: "
        + (", ".join(f"{name} {value}" for name, value in sorted(font.items())) or "plain")
        for font, group in groupby((run for run in runs if run[0]), key=lambda run: run[1])
    ]
    readings = [f"read as {each.findtext('t')}" for each in element.iterfind("rPh")]
    return "".join(text for text, _ in runs), "; ".join([*(stretches if any(f for _, f in runs) else ()), *readings])


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        code = int(found[1], 16)
        return found[0] if 0xD800 <= code <= 0xDFFF else chr(code)

    return (_ESCAPE.sub(character, text) if "_x" in text else text).replace("\r\n", "\n")


class CellReader:
    def __init__(self, reading: Reading, with_lines: bool) -> None:
        self._with_lines = with_lines
        self._reading, self._formats = reading, CellFormats(reading)
        _, strings = reading.open_related(reading.main, "sharedStrings")
        self._strings = [rich_text(each) for each in children(strings, "si")]
        self._from_1904 = is_on(attribute(reading.root, "workbookPr", "date1904"))
        # Nothing works the results out again when such a workbook is opened, so they are all that a reader sees.
        self._manual = attribute(reading.root, "calcPr", "calcMode") == "manual"
        self._shared: dict[str | None, tuple[str, int, int]] = {}
        self._headers: set[str] = set()
        self._last_row = self._last_column = 0

    def add_columns(self, sheet: str, columns: Element) -> None:
        ranges: list[tuple[int, int, Properties]] = []
        for each in sorted(columns, key=lambda each: integer(each.get("min"))):
            first, last = (min(integer(each.get(end)), _LAST_COLUMN) for end in ("min", "max"))
            fields = self._layout(each, "style", ("min", "max", "customWidth", "bestFit"))
            if ranges and ranges[-1][1:] == (first - 1, fields):
                first = ranges.pop()[0]
            ranges.append((first, last, fields))
        for first, last, fields in ranges:
            span = f"{column_letters(first)}:{column_letters(last)}"
            self._reading.add("column", {"columns": span, **fields}, f"{sheet}!{span}", FORMAT_WEIGHT, (sheet, first))

    def add_rows(self, sheet: str, part: str, rows: Element) -> None:
        self._shared, self._headers, self._last_row, self._last_column = {}, set(), 0, 0
        number, start = 0, len(self._reading.lines)
        for row in rows:
            number, column = integer(row.get("r"), number + 1), 0
            # A height that the user did not set is worked out from the content.
            automatic = () if is_on(row.get("customHeight")) else ("ht",)
            skip = ("r", "customHeight", "customFormat", "thickTop", "thickBot", *automatic)
            if len(row.attrib) > ("r" in row.attrib) and (fields := self._layout(row, "s", skip)):
                self._reading.add("row", fields, f"{sheet}!{number}:{number}", FORMAT_WEIGHT, (sheet, number))
            for cell in row:
                if cell.tag == "c":
                    at, column = number, column + 1
                    address = f"{column_letters(column)}{at}"
                    if cell.get("r") != address and (found := position(cell.get("r", ""))):
                        at, column = found
                        address = f"{column_letters(column)}{at}"
                    self._add_cell(sheet, cell, address, at, column)
                else:
                    self._reading.opaque(cell, part, f"{sheet}!{number}:{number}")
        # A list has a header of its own above every column.
        if len(self._headers) == self._last_column > 1 and self._last_row > 1:
            self._reading.lines.add(f"A1:{column_letters(self._last_column)}{self._last_row}", "list", start)

    def _layout(self, element: Element, style: str, skip: tuple[str, ...]) -> Properties:
        own = renamed(properties(Element(element.tag, element.attrib), skip=(style, *skip)), {"ht": "fixed height"})
        return {
            name: value for name, value in own.items() if value != "0" or name in ("fixed height", "width")
        } | self._formats.get(element.get(style))

    def _add_cell(self, sheet: str, cell: Element, address: str, row: int, column: int) -> None:
        key, place, format = (sheet, address), f"{sheet}!{address}", self._formats.get(cell.get("s"))
        value, stretches = self._value(cell)
        fields: dict[str, object] = {}
        if (formula := cell.find("f")) is not None:
            fields = {"formula": self._formula(formula, row, column)}
            if formula.get("t") in ("array", "dataTable"):
                fields |= properties(Element("f", formula.attrib), skip=("aca", "ca"))
                fields["dynamic"] = "cm" in cell.attrib
            if self._manual:
                fields["has a result"] = value is not None
        elif value is not None:
            fields = {"value": value}
            if self._from_1904 and shows_date(format):
                fields["dates from"] = 1904
            if "vm" in cell.attrib:
                fields["rich value"] = cell.get("vm")
        if fields:
            self._reading.add("cell", fields, place, _VALUE_WEIGHT if formula is None else _FORMULA_WEIGHT, key)
        if fields and self._with_lines:
            self._reading.lines.add(f"{address}: {fields.get('formula') or self._shown(value, format)}")
            self._last_row, self._last_column = max(self._last_row, row), max(self._last_column, column)
            if row == 1 and formula is None and isinstance(value, str):
                self._headers.add(value.lower())
        if format or stretches:
            formatting = {**format, "formatted text": stretches} if stretches else format
            self._reading.add("cell format", formatting, place, FORMAT_WEIGHT, key)

    def _formula(self, formula: Element, row: int, column: int) -> str:
        if formula.get("t") == "shared":
            if formula.text:
                self._shared[formula.get("si")] = formula.text, row, column
            elif (first := self._shared.get(formula.get("si"))) is not None:
                return plain_formula(first[0], row - first[1], column - first[2])
        return plain_formula(formula.text or "")

    def _value(self, cell: Element) -> tuple[object, str]:
        kind, written = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr":
            text, stretches = rich_text(cell.find("is"))
            return text or None, stretches
        if not written:
            return None, ""
        if kind == "s":
            if not 0 <= (index := integer(written, -1)) < len(self._strings):
                self._reading.package.damaged("a cell refers to a shared string that does not exist")
                return None, ""
            return self._strings[index][0] or None, self._strings[index][1]
        if kind == "b":
            return is_on(written), ""
        if kind == "e":
            return ("error", written), ""
        return (_unescaped(written) if kind == "str" else self._number(written, kind)), ""

    def _number(self, written: str, kind: str) -> object:
        try:
            if kind == "d":
                moment = datetime.fromisoformat(written).replace(tzinfo=None)
                number = (moment - _EPOCHS[self._from_1904]) / timedelta(days=1)
            else:
                number = float(written)
        except ValueError:
            if kind != "d":
                self._reading.package.damaged("a cell that is marked as a number holds text")
            return ("unreadable", written)
        if len(written) > 15 or kind == "d":  # Excel keeps 15 digits, and writers differ in how many more they print.
            number = float(f"{number:.15g}")
        return int(number) if math.isfinite(number) and number.is_integer() else number

    def _shown(self, value: object, format: Properties) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float) and "number format" in format and 60 < value < 2e6 and shows_date(format):
            moment = _EPOCHS[self._from_1904] + timedelta(seconds=round(value * 86_400))
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        return " ".join(str(value[1] if isinstance(value, tuple) else value).split())
