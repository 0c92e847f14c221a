"""A user's table with the models' replies, as a file that a spreadsheet opens safely."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from roundtrip.files.pipes import open_output
from roundtrip.report.safe import spreadsheet_cell

_NUMBER = re.compile(r"[+-]\d+(?:[.,]\d+)?")


def write_replies(rows: Sequence[Mapping[str, Any]], file: Path) -> None:
    # Without the byte-order mark, Excel reads any text beyond ASCII wrongly.
    with TextIOWrapper(open_output(file), "utf-8-sig", "replace", newline="") as out:
        writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(spreadsheet_cell, rows[0]))
        writer.writerows([_cell(column, value) for column, value in row.items()] for row in rows)


def _cell(column: str, value: object) -> object:
    """A user's own signed numbers stay numbers."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    is_own_number = isinstance(value, str) and _NUMBER.fullmatch(value) and not column.endswith("response")
    return value if is_own_number else spreadsheet_cell(value)
