"""VOTable star catalogues."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from similarity import Prose, Record, Result, compare_records, domain
from similarity.domains.markup._reader import Element
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import TEXT, Unit, Vocabulary, collapsed, numbered, numbers, weight_of
from similarity.records import ErrorRecord

_NUMERIC = {"unsignedByte", "short", "int", "long", "float", "double", "floatComplex", "doubleComplex"}
_IDENTIFIER_UCDS = ("meta.id;meta.main", "id_main", "meta.id", "meta.record")  # the best first
_TRUTHS = {"t": "T", "true": "T", "1": "T", "f": "F", "false": "F", "0": "F"}
_METADATA = {"INFO", "PARAM", "GROUP", "LINK", "COOSYS", "TIMESYS"}
_UNITS = {
    "VOTABLE": {*_METADATA, "RESOURCE", "DEFINITIONS/COOSYS", "DEFINITIONS/PARAM"},
    "RESOURCE": {*_METADATA, "RESOURCE", "TABLE"},
    "TABLE": {*_METADATA, "FIELD", "DATA/TABLEDATA/TR", "DATA/BINARY/STREAM", "DATA/BINARY2/STREAM"},
}
_KINDS = {"FIELD": "column", "COOSYS": "coordinate system", "TIMESYS": "time system"}


@dataclass(frozen=True)
class _Column:
    name: str
    cell: str
    datatype: str
    unit: str
    ucd: str


@dataclass(slots=True, kw_only=True)
class _Row(Record):
    """It carries its cells, which are read again if its table turns out to have lost columns."""

    unit: Unit = field(repr=False, compare=False)
    columns: list[_Column] = field(repr=False, compare=False)

    @property
    def cells(self) -> int:
        return len(self.unit.element.named("TD"))


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel, except that a lost FIELD costs itself, and does not shift the later cells of every row."""
    tables = {each.sequence: each.columns for each in original if isinstance(each, _Row)}

    def settled(record: Record) -> Record:
        columns = tables.get(record.sequence, [])
        if not (isinstance(record, _Row) and len(record.columns) < len(columns) == record.cells):
            return record
        kept = {each.name: each for each in record.columns}
        return _row(record.unit, [replace(kept.get(each.name, each), cell=each.cell) for each in columns])

    return compare_records(original, [settled(each) for each in candidate])


@domain(
    "starcatalog",
    compare=_compare,
    extensions=[".xml", ".vot"],
    version="2",
    order="free within a table",
    free=XML_FREE,
    ignores=XML_IGNORES,
)
def parse(text: str) -> Iterator[Record]:
    """Rows by identifier: every cell with its unit; columns; coordinate systems, parameters, INFO and descriptions."""
    tables: dict[Unit, list[_Column]] = {}

    def record(unit: Unit) -> Record:
        if unit.name == "TABLE":
            tables[unit] = list(_columns(unit.element))
        return _row(unit, tables[unit.parent]) if unit.name == "TR" and unit.parent else _metadata(unit)

    records = []
    for each in Vocabulary(("VOTABLE",), _UNITS, _value, record).parse(text):
        if isinstance(each, ErrorRecord):
            yield each  # at once, so that a broken seed is refused before anything is recovered
        else:
            records.append(each)
    rows = sum(each.kind == "row" for each in records)
    for each in records:
        if isinstance(each, _Row) and each.cells > len(each.columns):
            yield Record.error("a row has more cells than its table has columns", each.line)
        # A frame governs two coordinates of every row.
        yield replace(each, weight=max(each.weight, 2 * rows)) if each.kind.endswith(" system") else each


def _value(element: str, attribute: str, text: str) -> object:
    return Prose(text) if element == "DESCRIPTION" and not attribute else collapsed(text)


def _columns(table: Element) -> Iterator[_Column]:
    seen: Counter[str] = Counter()
    for place, column in enumerate(table.named("FIELD"), 1):
        name, identifier, datatype, unit, ucd = (
            collapsed(column.attributes.get(each, "")) for each in ("name", "ID", "datatype", "unit", "ucd")
        )
        name = name or identifier
        seen[name] += 1
        yield _Column(numbered(name, seen[name]), numbered("TD", place), datatype, unit, ucd.lower())


def _typed(text: str, datatype: object) -> object:
    if datatype == "boolean":
        return _TRUTHS.get(text.lower(), text)
    return numbers(text) if datatype in _NUMERIC else text


def _row(unit: Unit, columns: list[_Column]) -> Record:
    cells: dict[str, object] = {}
    identifiers: dict[str, object] = {}
    unread = dict(unit.fields)
    for column in columns[: len(unit.element.children)]:
        if column.cell in unread:
            value = _typed(str(unread.pop(column.cell)), column.datatype)
            cells[column.name] = (value, column.unit) if column.unit and value != "" else value
            identifiers.setdefault(column.ucd, value)
    # What is left has no column: attributes, or cells too many.
    cells |= {f"({name})": value for name, value in unread.items()}
    key = next((identifiers[ucd] for ucd in _IDENTIFIER_UCDS if identifiers.get(ucd, "") != ""), None)
    weight, line, place = weight_of(cells.values()), unit.element.line, _place(unit)
    return _Row("row", cells, key, weight, line, sequence=place, tie=place, unit=unit, columns=columns)


def _metadata(unit: Unit) -> Record:
    if unit.name == "STREAM" and TEXT in unit.fields:
        packed = "".join(str(unit.fields[TEXT]).split())
        return Record.opaque(
            f"{sorted(unit.element.attributes.items())} {packed}", unit.element.line, weight=len(packed)
        )
    if unit.name == "PARAM" and "@value" in unit.fields:
        unit.fields["@value"] = _typed(str(unit.fields["@value"]), unit.fields.get("@datatype"))
    return unit.record(_KINDS.get(unit.name, unit.name), unit.first("@name", "@ID") or unit.name, inside=_place(unit))


def _place(unit: Unit) -> str:
    return "in " + " in ".join(str(each.first("@name", "@ID") or each.name) for each in unit.ancestors())
