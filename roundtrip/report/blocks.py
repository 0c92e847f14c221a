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
    leads_to_relays: bool = False
    """On the page, each row opens the relays that its system, domain, edit and k select."""


@dataclass(frozen=True)
class Chart:
    figure: "Figure"
    name: str
    """The stem of its file, when figures are exported."""
    caption: str = ""
    narrow: "Figure | None" = None
    """The same, laid out for a phone."""


Lines = Mapping[str, "pd.DataFrame"]
"""By system: k, value, and perhaps low and high, from 0 to 1."""


@dataclass(frozen=True)
class Curves:
    """A line for each system, over the steps of its relays. Each point leads to the relays behind it."""

    panels: Mapping[str, Lines]
    """By the name of the measure."""
    systems: Sequence[str]
    name: str
    caption: str = ""
    stepped: bool = False


@dataclass(frozen=True)
class HeatMap:
    """Scores from 0 to 1. Each cell leads to the relays behind it."""

    cells: "pd.DataFrame"
    """A row for each cell: `row`, `column`, `value`, and its `system`, `domain` (or None) and `k`."""
    rows: Sequence[str]
    columns: Sequence[str]
    name: str
    title: str
    note: str = ""


Block = str | Table | Chart | Curves | HeatMap
"""A string is a paragraph."""


@dataclass(frozen=True)
class Finding:
    """A few plain sentences for the top of a report. The first one of a report is its headline."""

    topic: str
    text: str


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    findings: Sequence[Finding] = ()
