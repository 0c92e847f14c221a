"""VOTable star catalogues."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from similarity import Prose, Record, domain
from similarity.domains.markup._reader import Element
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import TEXT, Unit, Vocabulary, collapsed, numbered, numbers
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


@domain(
    "starcatalog",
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
    for column in columns[: len(unit.element.children)]:
        if column.cell in unit.fields:
            value = _typed(str(unit.fields.pop(column.cell)), column.datatype)
            cells[column.name] = (value, column.unit) if column.unit and value != "" else value
            identifiers.setdefault(column.ucd, value)
    # What is left has no column: attributes, or cells too many.
    cells |= {f"({name})": value for name, value in unit.fields.items()}
    key = next((identifiers[ucd] for ucd in _IDENTIFIER_UCDS if identifiers.get(ucd, "") != ""), None)
    return replace(unit, fields=cells).record("row", key, inside=_place(unit))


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
