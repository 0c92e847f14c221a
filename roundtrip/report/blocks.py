"""What a report is made of. Every string here is plain text: whoever prints it escapes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Table:
    """The columns' names are the headers, and the index is not shown. A missing value shows as a dash."""

    rows: "pd.DataFrame"
    title: str = ""
    note: str = ""
    formats: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    """By column, such as `terminal.points`. These columns, and those of numbers, are set to the right."""


@dataclass(frozen=True)
class Chart:
    figure: "Figure"
    name: str
    """The stem of its file, when figures are exported."""
    caption: str = ""


Block = str | Table | Chart
"""A string is a paragraph."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
