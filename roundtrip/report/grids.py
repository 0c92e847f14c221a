"""How the page lays out a table: which rows are folded, where each leads, and what becomes of it on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundtrip.report.blocks import Table
from roundtrip.report.links import relays_link
from roundtrip.report.sheets import Sheet, sheet_of

_MOST_UNFOLDED, _MOST_UNFOLDED_IF_LEADING = 12, 24
_SHOWN, _SHOWN_IF_LEADING = 6, 20
_MOST_PLAIN_COLUMNS, _MOST_STACKED_COLUMNS = 4, 7


@dataclass(frozen=True)
class Grid:
    sheet: Sheet
    folded: set[int]
    """The indices of the rows that are hidden at first."""
    links: Sequence[str]
    linked_column: int
    on_a_phone: str


def grid_of(table: Table, is_leading: bool) -> Grid:
    """The leading table of a section shows more of its rows."""
    sheet = sheet_of(table)
    names = [name for name in ("edit", "domain", "system") if name in sheet.headers]
    links = list(map(relays_link, table.rows.to_dict("records"))) if table.leads_to_relays and names else []
    linked_column = sheet.headers.index(names[0]) if links else 0
    return Grid(sheet, _folded(table, is_leading), links, linked_column, _on_a_phone(sheet))


def _folded(table: Table, is_leading: bool) -> set[int]:
    rows = table.rows
    if len(rows) <= (_MOST_UNFOLDED_IF_LEADING if is_leading else _MOST_UNFOLDED):
        return set()
    shown = _SHOWN_IF_LEADING if is_leading else _SHOWN
    if list(rows.columns).count("system") != 1 or rows["system"].is_unique:
        return set(range(shown, len(rows)))
    # Every system keeps its first rows, so that folding never hides a whole system.
    each = max(shown // rows["system"].nunique(), 1)
    return {at for at, place in enumerate(rows.groupby("system").cumcount()) if place >= each}


def _on_a_phone(sheet: Sheet) -> str:
    """The class that keeps every column on a narrow screen."""
    if len(sheet.headers) <= _MOST_PLAIN_COLUMNS or sheet.right[0]:
        return ""
    return "stacked" if all(sheet.right[1:]) and len(sheet.headers) <= _MOST_STACKED_COLUMNS else "cards"
