"""Comparing two tables whose headers differ, so that a changed or lost header costs itself and not every row."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from similarity import Record
from similarity.tables import Table

HEADER, ROW = "header", "row"
_ROWS_COMPARED = 200
_MOST_COLUMNS_COMPARED = 100
_MOST_ROWS_ABOVE_HEADER = 3

_Reader = Callable[[Table, Callable[[], Table]], Iterable[Record]]
"""Gives a table's records. Its second argument is for the `Header`."""


@dataclass(slots=True, kw_only=True)
class Header(Record):
    """It can read its table again, in case the columns turn out to have other names. Keeping it would take memory."""

    cells: list[str] = field(repr=False, compare=False)
    read_table: Callable[[], Table] = field(repr=False, compare=False)


def column_names(table: Table) -> list[str]:
    """A different name for each column, including those that have none or share one."""
    header = table.header[1]
    width = max([len(cells) for _, cells in (table.header, *table.rows)])
    seen: Counter[str] = Counter()
    names = []
    for at, name in enumerate(header + [""] * (width - len(header)), 1):
        seen[name] += 1
        names.append(f"column {at}" if not name else name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def syntax_errors(table: Table) -> Iterator[Record]:
    yield from (Record.error(reason, line) for line, reason in table.faults)
    width = len(table.header[1])
    for line, cells in table.rows:
        if len(cells) > width and any(cells[width:]):
            yield Record.error("a row has more cells than the header", line)


def under_original_header(original: Sequence[Record], candidate: Sequence[Record], read: _Reader) -> Sequence[Record]:
    """The candidate's records, with each cell named after the original's column."""
    ours, theirs = ([each for each in side if isinstance(each, Header)] for side in (original, candidate))
    if len(ours) != 1 or len(theirs) != 1 or ours[0].cells == theirs[0].cells:
        return candidate
    before = ours[0].read_table()
    table = _with_true_header(before, theirs[0].read_table())
    renamed = replace(table, header=(table.header[0], _original_names(before, table)))
    rest = [
        each for each in read(replace(table, rows=[]), theirs[0].read_table) if each.kind != HEADER or table.header[1]
    ]
    return [*rest, *(each for each in read(renamed, theirs[0].read_table) if each.kind == ROW)]


def _with_true_header(original: Table, candidate: Table) -> Table:
    """What was read as the header may be a row. The header is then further down, or it is empty."""
    for at, row in enumerate(candidate.rows[:_MOST_ROWS_ABOVE_HEADER]):
        if row[1] == original.header[1]:
            rows = [candidate.header, *candidate.rows[:at], *candidate.rows[at + 1 :]]
            return replace(candidate, header=row, rows=rows)
    line, cells = candidate.header
    filled = set(filter(None, cells))
    as_row = max((len(filled.intersection(row)) for _, row in original.rows[:_ROWS_COMPARED]), default=0)
    if as_row <= len(filled.intersection(original.header[1])) or 2 * as_row < len(filled):
        return candidate
    data = {tuple(row) for _, row in original.rows[:_ROWS_COMPARED]}
    sparse = [row for row in candidate.title if tuple(row[1]) in data]  # a row with one filled cell looks like a title
    title = [row for row in candidate.title if row not in sparse]
    return replace(candidate, title=title, header=(line, []), rows=[*sparse, candidate.header, *candidate.rows])


def _original_names(original: Table, candidate: Table) -> list[str]:
    """Columns pair by a name that each table has once, then by the values that they share, then by place."""
    old_names, new_names = column_names(original), column_names(candidate)
    old_places, new_places = _unique_names(original), _unique_names(candidate)
    partners = {at: old_places[name] for name, at in new_places.items() if name in old_places}
    taken = set(partners.values())
    lost = [at for at in range(len(old_names)) if at not in taken]
    new = [at for at in range(len(new_names)) if at not in partners]
    for at, old in (*_by_shared_values(original, lost, candidate, new), *((at, at) for at in lost)):
        if at < len(new_names) and at not in partners and old not in taken:
            partners[at] = old
            taken.add(old)
    known = set(old_names)
    return [
        old_names[partners[at]] if at in partners else f"{name} (new)" if name in known else name
        for at, name in enumerate(new_names)
    ]


def _unique_names(table: Table) -> dict[str, int]:
    counts = Counter(table.header[1])
    return {name: at for at, name in enumerate(table.header[1]) if name and counts[name] == 1}


def _by_shared_values(original: Table, lost: list[int], candidate: Table, new: list[int]) -> list[tuple[int, int]]:
    """Pairs of a new column and a lost one that has most of its values, the most alike first."""
    ours, theirs = (
        {at: _values(table, at) for at in columns[:_MOST_COLUMNS_COMPARED]}
        for table, columns in ((original, lost), (candidate, new))
    )
    ranked = sorted(
        (-shared, abs(at - old), at, old)
        for at, values in theirs.items()
        for old, old_values in ours.items()
        if 2 * (shared := (values & old_values).total()) > values.total()
    )
    return [(at, old) for *_, at, old in ranked]


def _values(table: Table, at: int) -> Counter[str]:
    return Counter(cells[at] for _, cells in table.rows[:_ROWS_COMPARED] if at < len(cells) and cells[at])
