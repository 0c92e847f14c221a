"""The literary results, as sections of a report or in the terminal."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from roundtrip.literary.analysis.tables import Tables, all_tables
from roundtrip.literary.report import findings
from roundtrip.literary.report import tables as layouts
from roundtrip.report.blocks import Block, Section
from roundtrip.report.sheets import print_blocks

_TASKS = {
    "claims": ("Literary comprehension", layouts.claims, findings.claims),
    "creativity": ("Literary creativity", layouts.creativity, findings.creativity),
    "annotations": ("Annotated translations", layouts.annotations, findings.annotations),
    "pairing": ("Comprehension against creativity", layouts.pairing, findings.pairing),
    "relays": ("Metaphors and puns through the round trips", layouts.relays, findings.relays),
}
_ROWS_BEHIND_SCORES = ("answers", "units")


def sections(folder: Path) -> list[Section]:
    """Empty for a run that has nothing literary."""
    from roundtrip.literary.report.charts import pairing_charts, relay_charts

    charts: dict[str, Callable[[Tables], Iterable[Block]]] = {"pairing": pairing_charts, "relays": relay_charts}
    found = []
    for task, tables in all_tables([folder]).items():
        title, lay_out, conclude = _TASKS[task]
        blocks = [*(charts[task](tables) if task in charts else ()), *lay_out(tables)]
        found.append(Section(title, blocks, list(conclude(tables))))
    return found


def print_tasks(tasks: Mapping[str, Tables]) -> None:
    print_blocks(block for task, tables in tasks.items() for block in _TASKS[task][1](tables))


def json_of(tables: Tables) -> dict[str, list[dict[Any, Any]]]:
    return {
        name: rows.astype(object).where(rows.notna(), None).to_dict("records")
        for name, rows in tables.items()
        if name not in _ROWS_BEHIND_SCORES
    }
