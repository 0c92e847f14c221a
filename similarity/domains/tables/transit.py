"""Public transport timetables in GTFS. A table is known by its header, so each file also stands alone."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from similarity import Record, Result, compare_records, domain
from similarity.domains._values import quantity
from similarity.domains.tables._columns import HEADER, ROW, Header, column_names, syntax_errors, under_original_header
from similarity.spellings import TRAILING_SPACES, replacing
from similarity.tables import Table, read_table

# The first entry whose first columns are all in the header names the table's key; a row number is never one.
_KEYS: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = (
    (("stop_sequence",), ("trip_id", "stop_id")),
    (("shape_pt_sequence",), ()),
    (("headway_secs",), ("trip_id", "start_time")),
    (("exception_type",), ("service_id", "date")),
    (("translation",), ("table_name", "field_name", "language", "record_id", "record_sub_id", "field_value")),
    (("pathway_id",), ("pathway_id",)),
    (("transfer_type",), ("from_stop_id", "to_stop_id", "from_trip_id", "to_trip_id", "from_route_id", "to_route_id")),
    (("organization_name",), ("attribution_id", "organization_name")),
    (("fare_id", "price"), ("fare_id",)),
    (("fare_id",), ()),
    *(((f"{name}_id",), (f"{name}_id",)) for name in ("trip", "route", "stop", "service", "level", "agency")),
)
_EMPTY_MEANS_ZERO = frozenset(
    {"location_type", "pickup_type", "drop_off_type", "transfer_type", "exact_times"}
    | {"wheelchair_boarding", "wheelchair_accessible", "bikes_allowed", "cars_allowed"}
)
_NUMERIC = re.compile(
    r"_(?:lat|lon|sequence|traveled|type|secs|duration|order|index|count|slope|width)$"
    r"|^(?:price|amount|length|min_transfer_time|traversal_time)$"
)
_ONE_DIGIT_HOUR = re.compile(r"\d:\d\d:\d\d")


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    return compare_records(original, under_original_header(original, candidate, _records))


@domain(
    "transit",
    version="2",
    compare=_compare,
    order="free: stop_sequence gives it",
    free=[
        TRAILING_SPACES,
        replacing("blank rows", r"\n\Z", "\n\n\n"),
        replacing("one-digit hours", r"(?<=,)0(?=\d:\d\d:\d\d,)", ""),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Each table's columns; rows by the table's key, with numbers and times by value and defaults filled in."""
    table = read_table(text)
    line, header = table.header
    if not any("_" in name for name in header):
        yield Record.error(f"line {line} should be a GTFS header, with names such as stop_id", line, fatal=True)
    elif any(name[:1].isdigit() for name in header):
        yield Record.error("the GTFS header holds values, not names", line)
    yield from syntax_errors(table)
    yield from _records(table, partial(read_table, text))


def _records(table: Table, read_again: Callable[[], Table]) -> Iterator[Record]:
    line, header = table.header
    for number, cells in table.title:
        yield Record.opaque(" ".join(cells), number)
    columns = {"columns": sorted(filter(None, header))}
    yield Header(HEADER, columns, HEADER, line=line, cells=header, read_table=read_again)
    written = set(header)
    key_columns = next((key for marks, key in _KEYS if written.issuperset(marks)), ())
    names = column_names(table)
    readers = [_reader(name, table.separator) for name in names]
    for line, cells in table.rows:
        fields = {
            name: read(cell)
            for name, read, cell in zip(names, readers, cells, strict=False)
            if cell and (cell != "0" or name not in _EMPTY_MEANS_ZERO)
        }
        key = [fields[name] for name in key_columns if name in fields]
        yield Record(ROW, fields, key[0] if len(key) == 1 else tuple(key) or None, line=line)


def _reader(name: str, separator: str) -> Callable[[str], object]:
    """What gives the value of a cell in this column."""
    if _NUMERIC.search(name):
        # A spreadsheet that saves with semicolons also writes decimal commas.
        return (lambda cell: quantity(cell.replace(",", "."))) if separator == ";" else quantity
    if name.endswith("_color"):
        return str.upper
    return _time if name.endswith(("_time", "_window")) else str


def _time(cell: str) -> str:
    return "0" + cell if _ONE_DIGIT_HOUR.fullmatch(cell) else cell
