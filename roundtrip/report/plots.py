"""Curves laid out for the page's own SVG. Places are percentages of a plot, so that it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from roundtrip.report import style
from roundtrip.report.blocks import Curves, Lines
from roundtrip.report.charts import MOST_IN_ONE_PLOT, step_ticks
from roundtrip.report.links import relays_link
from roundtrip.report.terminal import points

_MOST_MARKERS = 15
_MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5L5 0 0 5-5 0z",
    "M0-5L5 4H-5z",
    "M0 5L5-4H-5z",
)


@dataclass(frozen=True)
class Point:
    k: int
    x: float
    y: float
    reading: str
    link: str
    is_marked: bool


@dataclass(frozen=True)
class Series:
    system: str
    colour: str
    marker: str
    dashes: str
    path: str
    band: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Plot:
    title: str
    measure: str
    series: Sequence[Series]
    ticks: Sequence[tuple[int, float]]
    backdrop: str = ""
    """The path of all the systems, where each has a plot of its own."""


def plots_of(curves: Curves) -> list[Plot]:
    """A plot for each measure, or with many systems a plot for each system, showing the first measure."""
    deepest = int(max(line["k"].max() for drawn in curves.panels.values() for line in drawn.values()))

    def ticks(most: int) -> list[tuple[int, float]]:
        return [(k, _percent(k / deepest)) for k in step_ticks(deepest, most)]

    if len(curves.systems) <= MOST_IN_ONE_PLOT:
        return [
            Plot(
                measure,
                measure,
                [_series(system, drawn, curves.systems.index(system), deepest, curves.stepped) for system in drawn],
                ticks(10),
            )
            for measure, drawn in curves.panels.items()
        ]
    measure, drawn = next(iter(curves.panels.items()))
    every = [_series(system, {system: line}, 0, deepest, curves.stepped) for system, line in drawn.items()]
    backdrop = "".join(each.path for each in every)
    return [Plot(each.system, measure, [each], ticks(4), backdrop) for each in every]


def _series(system: str, drawn: Lines, place: int, deepest: int, stepped: bool) -> Series:
    line = drawn[system]

    def corners(rows: pd.DataFrame, column: str) -> list[tuple[float, float]]:
        return [(_percent(k / deepest), _percent(1 - value)) for k, value in zip(rows["k"], rows[column], strict=True)]

    along = corners(line, "value")
    path = "M{} {}".format(*along[0]) + "".join(("H{}V{}" if stepped else "L{} {}").format(*at) for at in along[1:])
    bounded = line.dropna(subset="low") if "low" in line else line[:0]
    around = [*corners(bounded, "high"), *corners(bounded, "low")[::-1]] if len(bounded) > 1 else []
    every = max(len(line) // _MOST_MARKERS, 1)
    marks = [
        Point(row["k"], *along[at], _reading(row), _link(row, drawn), (len(line) - 1 - at) % every == 0)
        for at, row in enumerate(line.to_dict("records"))
        if row["k"]
    ]
    # Lines often coincide, and a solid one would hide the one beneath.
    dashes = f"{12 - place} {2 + place}" if place else "none"
    band = " ".join(f"{x},{y}" for x, y in around)
    return Series(system, style.PALETTE[place], _MARKERS[place % len(_MARKERS)], dashes, path, band, marks)


def _reading(row: dict[Any, Any]) -> str:
    interval = "" if pd.isna(row.get("low")) else f" ({points(row['low'])} to {points(row['high'])})"
    return points(row["value"]) + interval


def _link(row: dict[Any, Any], drawn: Lines) -> str:
    """A point that covers others leads to their relays too."""
    here = [
        system
        for system, line in drawn.items()
        if ((line["k"] == row["k"]) & ((line["value"] - row["value"]).abs() < 0.01)).any()
    ]
    return relays_link({"system": here, "k": row["k"]})


def _percent(share: float) -> float:
    return round(100 * share, 2)
