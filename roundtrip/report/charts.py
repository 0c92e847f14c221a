"""The figures of a run of relays."""

import math

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from roundtrip.report import style
from roundtrip.report.blocks import Curves, HeatMap, Lines
from roundtrip.report.safety import status_points
from similarity.result import CHANGES

MOST_IN_ONE_PLOT = len(style.PALETTE) - 1
_DAMAGE_COLOURS = colormaps[style.DAMAGE]  # each look-up makes a copy

_WIDE, _NARROW = 7.6, 3.8
_FAINT = "#d5d8dd"


def lines(curves: Curves) -> Figure:
    """A panel for each measure, or with many systems a panel for each system, showing the first measure."""
    panels, systems = curves.panels, curves.systems
    with style.styled():
        if len(systems) > MOST_IN_ONE_PLOT:
            return _panel_for_each(*next(iter(panels.items())), 4, curves.stepped)
        figure = Figure((_WIDE, 3.0 + 0.2 * math.ceil(len(systems) / 2)), layout="constrained")
        handles = {}
        grid = figure.subplots(1, len(panels), squeeze=False)
        for axes, (measure, drawn) in zip(grid.flat, panels.items(), strict=True):
            for system, line in drawn.items():
                handles[system] = _draw(axes, line, systems.index(system), curves.stepped)
            _frame(axes, drawn)
            axes.set(xlabel="Steps (k)", ylabel=measure)
        names = [style.wrapped(system, 46) for system in handles]
        figure.legend(list(handles.values()), names, loc="outside lower center", ncols=2)
        return figure


def _panel_for_each(measure: str, drawn: Lines, across: int, stepped: bool) -> Figure:
    down = math.ceil(len(drawn) / across)
    figure = Figure((_WIDE / 4 * across, 1.35 * down + 0.7))
    width, height = figure.get_size_inches()
    # Set by hand, since a layout engine takes seconds over this many panels.
    margins = {"left": 0.55 / width, "right": 0.99, "top": 1 - 0.4 / height, "bottom": 0.5 / height}
    grid = figure.add_gridspec(down, across, wspace=0.1, hspace=0.5, **margins)
    backdrop = np.concatenate([[*line[["k", "value"]].to_numpy(float), (np.nan, np.nan)] for line in drawn.values()])
    for place, (system, line) in enumerate(drawn.items()):
        axes = figure.add_subplot(grid[divmod(place, across)])
        axes.plot(backdrop[:, 0], 100 * backdrop[:, 1], color=_FAINT, linewidth=0.6, drawstyle=_drawstyle(stepped))
        _draw(axes, line, 0, stepped).set_marker("")
        _frame(axes, drawn, ticks=4)
        axes.set_yticks([0, 50, 100])
        axes.set_title(style.wrapped(system, 26), fontsize=7.5, pad=3, linespacing=1)
        axes.tick_params(labelleft=place % across == 0, labelbottom=place + across >= len(drawn), labelsize=8)
    figure.supxlabel("Steps (k)", fontsize=9, y=0.06 / height)
    figure.supylabel(measure, fontsize=9, x=0.02 / width)
    return figure


def _drawstyle(stepped: bool) -> str:
    return "steps-post" if stepped else "default"


def _draw(axes: Axes, line: pd.DataFrame, place: int, stepped: bool) -> Line2D:
    look = style.series(place)
    if "low" in line:
        axes.fill_between(line["k"], 100 * line["low"], 100 * line["high"], color=look["color"], alpha=0.14, lw=0)
    if stepped and place:  # survival curves often coincide, and a solid line would hide the one beneath
        look |= {"linestyle": (place, (3, 1 + place)), "markerfacecolor": "none", "markersize": 4 + place}
    every = max(len(line) // 12, 1)
    return axes.plot(line["k"], 100 * line["value"], **look, markevery=every, drawstyle=_drawstyle(stepped))[0]


def _frame(axes: Axes, drawn: Lines, ticks: int = 10) -> None:
    deepest = max(line["k"].max() for line in drawn.values())
    axes.set(xlim=(0, deepest * 1.03), ylim=(-3, 103))
    axes.set_xticks(step_ticks(deepest, ticks))
    axes.grid(axis="y")


def step_ticks(deepest: int, most: int) -> range:
    stride = next(each for each in (2, 4, 10, 20, 50, 100, 200, 500, deepest) if deepest / each <= most)
    return range(0, deepest + 1, stride)


def loss_bars(losses: pd.DataFrame, narrow: bool = False) -> Figure:
    with style.drawing(_NARROW if narrow else _WIDE, 1.1 + 0.3 * len(losses)) as (figure, axes):
        places, left = np.arange(len(losses)), np.zeros(len(losses))
        for change, colour in zip(CHANGES, (1, 0, 4, 5), strict=True):
            widths = 100 * losses[change].to_numpy()
            axes.barh(places, widths, 0.72, left, label=change, color=style.PALETTE[colour], edgecolor="white", lw=0.4)
            left += widths
        axes.set_yticks(places, [style.wrapped(system, 22 if narrow else 40) for system in losses["system"]], size=8)
        axes.set(xlabel="Points lost by the last step", ylim=(len(losses) - 0.4, -0.6), xlim=(0, left.max() * 1.03))
        axes.grid(axis="x")
        figure.legend(loc="outside upper center", ncols=len(CHANGES), columnspacing=1, handlelength=1)
    return figure


def price_against_score(costs: pd.DataFrame, column: str, measure: str, narrow: bool = False) -> Figure:
    """Points carry their rank, since names would overlap."""
    across = 1 if narrow else 3 if len(costs) > MOST_IN_ONE_PLOT else 2
    with style.drawing(_NARROW if narrow else _WIDE, 3 + 0.17 * math.ceil(len(costs) / across)) as (figure, axes):
        for place, row in zip(costs.index, costs.to_dict("records"), strict=True):
            at, look = (row[column], 100 * row["earned"]), style.series(place)
            look["linestyle"] = ""
            axes.plot(*at, **look, markersize=6, label=f"{place + 1}. {style.wrapped(row['system'], 32)}")
            axes.annotate(str(place + 1), at, xytext=(4, 4), textcoords="offset points", fontsize=8)
        if 0 < 10 * costs[column].min() < costs[column].max():
            axes.set_xscale("log")
            if costs[column].max() < 100 * costs[column].min():
                axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.xaxis.set_minor_formatter(NullFormatter())
        else:
            axes.set_xlim(0, costs[column].max() * 1.1)
            axes.xaxis.set_major_locator(MaxNLocator(5))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        axes.set(xlabel=measure, ylabel="Earned score", ylim=(-3, 108))
        axes.grid()
        figure.legend(loc="outside lower center", ncols=across, fontsize=8)
    return figure


def heat_colours(score: float) -> tuple[str, str]:
    """The background of a cell, and a text colour that stands out on it."""
    return to_hex(_DAMAGE_COLOURS(float(score))), "#000000" if score >= 0.27 else "#ffffff"


def _long_label(name: str) -> str:
    return style.label(name, 52)


def heat_map(heat: HeatMap) -> Figure:
    grid = heat.cells.pivot(index="row", columns="column", values="value")
    values = grid.reindex(index=list(heat.rows), columns=list(heat.columns)).to_numpy(dtype=float)
    upright = max(map(len, heat.columns)) > 4
    size = (
        3.6 + 0.38 * len(heat.columns),
        (0.9 + upright * 0.06 * min(max(map(len, heat.columns)), 52)) + 0.22 * len(heat.rows),
    )
    with style.drawing(*size) as (figure, axes):
        mesh = axes.pcolormesh(100 * values, cmap=style.DAMAGE, vmin=0, vmax=100, edgecolor="white", linewidth=0.4)
        for (row, column), value in np.ndenumerate(values):
            if not np.isnan(value):
                look = {"color": heat_colours(value)[1], "ha": "center", "va": "center", "size": 7, "in_layout": False}
                axes.text(column + 0.5, row + 0.5, status_points(value, 0), **look)  # type: ignore[arg-type]
        axes.set_xticks(np.arange(len(heat.columns)) + 0.5, list(map(_long_label, heat.columns)), rotation=90 * upright)
        axes.set_yticks(np.arange(len(heat.rows)) + 0.5, list(map(_long_label, heat.rows)))
        axes.invert_yaxis()
        axes.tick_params(length=0, labelsize=8)
        axes.spines[:].set_visible(False)
        figure.suptitle(heat.title, fontsize=9)
        figure.colorbar(mesh, shrink=min(1, 3 / size[1]))
    return figure
