"""The literary results, as sections of a report or in the terminal."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from roundtrip.literary.analysis.tables import Tables, all_tables
from roundtrip.literary.report import tables as layouts
from roundtrip.report.blocks import Section
from roundtrip.report.sheets import print_blocks

_TASKS = {
    "claims": ("Literary comprehension", layouts.claims),
    "creativity": ("Literary creativity", layouts.creativity),
    "annotations": ("Annotated translations", layouts.annotations),
    "pairing": ("Comprehension against creativity", layouts.pairing),
    "relays": ("Metaphors and puns through the round trips", layouts.relays),
}
_ROWS_BEHIND_SCORES = ("answers", "units")


def sections(folder: Path) -> list[Section]:
    """Empty for a run that has nothing literary."""
    from roundtrip.literary.report.charts import pairing_charts, relay_charts

    charts = {"pairing": pairing_charts, "relays": relay_charts}
    return [
        Section(_TASKS[task][0], [*(charts[task](tables) if task in charts else ()), *_TASKS[task][1](tables)])
        for task, tables in all_tables([folder]).items()
    ]


def print_tasks(tasks: Mapping[str, Tables]) -> None:
    print_blocks(block for task, tables in tasks.items() for block in _TASKS[task][1](tables))


def json_of(tables: Tables) -> dict[str, list[dict[Any, Any]]]:
    return {
        name: rows.astype(object).where(rows.notna(), None).to_dict("records")
        for name, rows in tables.items()
        if name not in _ROWS_BEHIND_SCORES
    }
