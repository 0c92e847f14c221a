"""What tables share: how numbers are written, and how columns are chosen from a data frame."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from roundtrip.analysis.sampling import REPEATS, SEEDS
from roundtrip.report.blocks import Table
from roundtrip.report.terminal import points


def signed(difference: float) -> str:
    return f"{100 * difference:+.1f}" if difference else "0.0"


def p_value(p: float) -> str:
    """Never rounded across 0.05."""
    return "<0.001" if p < 0.001 else f"{min(p, 0.049) if p < 0.05 else p:.3f}"


def spans(
    rows: pd.DataFrame, prefix: str = "", form: Callable[[float], str] = points, between: str = "–"
) -> list[str | None]:
    """The interval of each row, from its `low` and `high`."""
    ends = zip(rows[f"{prefix}low"], rows[f"{prefix}high"], strict=True)
    return [None if pd.isna(low) else f"{form(low)}{between}{form(high)}" for low, high in ends]


def over_note(rows: pd.DataFrame, what: str = "Intervals") -> str:
    """Which question the intervals answer, from the column `over`."""
    over = set(rows["over"])
    if SEEDS not in over:
        return f"{what} are over repeats, and so answer for these documents alone." * bool(over)
    single = " Where there is one seed, they are over its repeats, and answer for it alone." * (REPEATS in over)
    return f"{what} are over seeds, and so answer for other documents like these.{single}"


def spread(depths: Sequence[int], most: int) -> list[int]:
    """At most so many of the depths, with the first and the last, and round ones between."""
    for stride in (2, 4, 10, 20, 50, 100, 200, 500, 1000, np.inf):
        chosen = [k for k in depths if k % stride == 0 or k in (depths[0], depths[-1])]
        if len(chosen) <= most:
            return chosen
    return list(depths[-1:])


def table_of(rows: pd.DataFrame, columns: Mapping[str, Any], title: str, note: str = "") -> Table:
    """`columns` maps a header to the name of a column, or to (that name or the values, a format)."""
    shown, formats = {}, {}
    for header, source in columns.items():
        if isinstance(source, tuple):
            source, formats[header] = source
        shown[header] = rows[source] if isinstance(source, str) else pd.Series(source, rows.index, dtype=object)
    return Table(pd.DataFrame(shown), title, note, formats)
