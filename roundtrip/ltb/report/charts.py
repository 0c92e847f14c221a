"""The benchmark's five charts. Items that the roster has not been judged on in full are left out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from roundtrip.ltb.analysis.stats import MOST_PASSES, Stats
from roundtrip.report.blocks import Chart
from roundtrip.report.style import GREY, HEAT, PALETTE, label, styled

_MOST_FAMILIES = 40
_SMALLEST_FAMILY = 3
_FEWEST_FOR_FIVE_BANDS, _MOST_SYSTEMS_AS_COLUMNS = 5, 6
_MOST_CELLS_WRITTEN = 600
_POOLED = "(smaller families)"
_ROW_HEIGHT = 0.22


def charts(stats: Stats) -> list[Chart]:
    """None if no item has been judged for the whole roster."""
    if not stats.totals["complete"]:
        return []
    items = stats.items[stats.items["complete"]].set_index("item")
    families = items["families"].explode()
    sizes = families.value_counts()
    shown = families[families.isin(sizes.index[:_MOST_FAMILIES])]
    pooled = families.where(families.isin(sizes.index[sizes >= _SMALLEST_FAMILY][:_MOST_FAMILIES]), _POOLED)
    pooled = pooled[~pooled.reset_index().duplicated().to_numpy()]
    grid = stats.outcomes.loc[items.index, stats.totals["roster"]]
    with styled():
        return [
            Chart(_family_outcomes(items, shown), "family_outcomes", "Each family's items, by how many systems fail."),
            Chart(_providers(stats, grid, pooled), "provider_comparison", "Pass rates, with 95% intervals."),
            Chart(_mechanisms(stats, grid, pooled), "mechanism_heatmap", "Failure rates by mechanism family."),
            Chart(_funnel(stats, grid), "yield_funnel", "How many items are hard, and for which systems."),
            Chart(_portal(stats), "portal_results", f"Items against the bar: at most {MOST_PASSES} systems pass."),
        ]


def _figure(width: float, rows: int, *ratios: float, margin: float = 1.6) -> tuple[Figure, Any]:
    figure = Figure((width, margin + _ROW_HEIGHT * max(rows, 5)), layout="constrained")
    return figure, figure.subplots(1, len(ratios), width_ratios=ratios)


def _family_outcomes(items: pd.DataFrame, families: "pd.Series[Any]") -> Figure:
    failed, systems = items["failed"], items["passed"] + items["failed"]
    bands = {"all fail": failed == systems}
    if systems.min() >= _FEWEST_FOR_FIVE_BANDS:
        bands |= {"2/3 or more": 3 * failed >= 2 * systems, "over 1/3": 3 * failed > systems}
    bands |= {"some": failed > 0, "none": failed == 0}
    band = pd.Series(np.select(list(bands.values()), list(bands), ""), items.index)
    counts = _counts(families, band).reindex(columns=list(bands), fill_value=0)
    counts = counts.loc[(counts["all fail"] / counts.sum(axis=1)).sort_values(ascending=False, kind="stable").index]
    figure, axes = _figure(7.5, len(counts), 1)
    _stack(axes, counts, [*colormaps[HEAT](np.linspace(0, 0.7, len(bands) - 1)), to_rgba(GREY, 0.4)])
    figure.legend(loc="outside upper center", ncols=len(bands))
    return figure


def _providers(stats: Stats, grid: pd.DataFrame, families: "pd.Series[Any]") -> Figure:
    systems = stats.systems[stats.systems["system"].isin(grid.columns)]
    rates = _by_family(grid, families)[systems["system"]].T
    figure, (left, right) = _figure(7 + 0.25 * rates.shape[1], len(systems), 3, 1 + 0.25 * rates.shape[1], margin=3)
    providers = pd.factorize(systems["provider"].fillna(""))[0]
    errors = 100 * np.array([systems["rate"] - systems["low"], systems["high"] - systems["rate"]]).clip(0)
    colours = [PALETTE[at % (len(PALETTE) - 1)] for at in providers]
    left.barh(range(len(systems)), 100 * systems["rate"], xerr=errors, color=colours, error_kw={"linewidth": 0.8})
    _name_rows(left, systems["system"].tolist())
    left.set(xlim=(0, 100), xlabel="items passed, %", title="Coloured by provider")
    _heat(right, 100 * rates, 100, "Passed, %", more_is_worse=False)
    right.set_yticks([])
    return figure


def _mechanisms(stats: Stats, grid: pd.DataFrame, families: "pd.Series[Any]") -> Figure:
    failing = 1 - grid
    providers = stats.systems.set_index("system")["provider"].reindex(grid.columns)
    if grid.shape[1] > _MOST_SYSTEMS_AS_COLUMNS and providers.notna().all() and providers.nunique() > 1:
        failing = failing.T.groupby(providers).mean().T
    items = stats.items.set_index("item")
    hard = pd.DataFrame({"all fail": items["all_fail"], f"at most {MOST_PASSES} pass": items["few_pass"]})
    shares = _by_family(hard.astype(float), families).sort_values("all fail", ascending=False, kind="stable")
    figure, (left, right) = _figure(5 + 0.4 * failing.shape[1], len(shares), failing.shape[1], 2, margin=2.8)
    _heat(left, 100 * _by_family(failing, families).loc[shares.index], 100, "Failed, %")
    _heat(right, 100 * shares, 100, "Items, %")
    right.set_yticks([])
    return figure


def _funnel(stats: Stats, grid: pd.DataFrame) -> Figure:
    totals, systems = stats.totals, grid.shape[1]
    figure, (left, middle, right) = _figure(10 + 0.3 * systems, systems, 2.5, 1 + 0.3 * systems, 2.5, margin=3)
    stages = {"judged": "complete", "some fail": "some_fail", f"at most {MOST_PASSES} pass": "few_pass"}
    stages["all fail"] = "all_fail"
    left.bar_label(left.barh(range(len(stages)), [totals[name] for name in stages.values()]), padding=2)
    _name_rows(left, list(stages))
    left.set(xlabel="items", title="Funnel")
    left.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    failed = (grid == 0).astype(int)
    shared = failed.T @ failed
    _heat(middle, shared, max(1, shared.to_numpy().max()), "Items that both fail")
    items = stats.items.set_index("item").loc[grid.index]
    counts = pd.crosstab(items["passed"], items["verdict"])
    counts = counts.reindex(range(max(systems, items["passed"].max()) + 1), fill_value=0)
    _stack(right, counts, PALETTE)
    right.set(ylabel="systems that pass", title="Verdicts")
    right.legend()
    return figure


def _portal(stats: Stats) -> Figure:
    items = stats.items.set_index("item")
    if portal := stats.totals["portal"]:
        status, title = items["portal_status"].dropna(), "At the portal"
        rules = pd.DataFrame(portal["by_rule"], columns=["item", "passed", "judged"]).astype({"passed": float})
    else:
        items = items[items["complete"]]
        status, title = (
            items["few_pass"].map({True: "hard enough", False: "too easy"}),
            "These systems (no portal data)",
        )
        rules = stats.rules[stats.rules["item"].isin(items.index)]
    by_family = _counts(items.loc[status.index, "families"].explode(), status)
    by_family = by_family.loc[by_family.sum(axis=1).nlargest(_MOST_FAMILIES).index]
    figure = Figure((10, 1.6 + _ROW_HEIGHT * max(len(by_family), 14)), layout="constrained")
    panels = figure.add_gridspec(2, 2, height_ratios=(1, 2))
    left, middle, right = (figure.add_subplot(at) for at in (panels[0, 0], panels[1, 0], panels[:, 1]))
    counts = status.value_counts().sort_index()
    left.bar_label(left.barh(range(len(counts)), counts, color=PALETTE[: len(counts)]), padding=2)
    _name_rows(left, counts.index.tolist())
    left.set(xlabel="items", title=title)
    failing = (100 - 100 * rules["passed"] / rules["judged"]).astype(float)
    is_hardest = failing.groupby(rules["item"]).rank(method="first", ascending=False) == 1
    shares = [failing[is_hardest].to_numpy(), failing[~is_hardest].to_numpy()]
    names = ["an item's hardest rule", "its other rules"]
    middle.hist(shares, range(0, 101, 10), stacked=True, color=[PALETTE[0], GREY], label=names, rwidth=0.9)
    middle.set(xlabel="systems that fail the rule, %", ylabel="rules", title="Rules")
    middle.legend()
    for axis in (left.xaxis, middle.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))
    _stack(right, by_family.reindex(columns=counts.index, fill_value=0), PALETTE)
    right.set(title="By family")
    return figure


def _counts(families: "pd.Series[Any]", kinds: "pd.Series[Any]") -> pd.DataFrame:
    """Items by family and kind. Both are indexed by item, and an item may be in several families."""
    return pd.crosstab(families.to_numpy(), kinds.loc[families.index].to_numpy())


def _by_family(values: pd.DataFrame, families: "pd.Series[Any]") -> pd.DataFrame:
    groups = values.loc[families.index].groupby(families.to_numpy())
    return groups.mean().rename(index={name: f"{name} ({size})" for name, size in groups.size().items()})


def _stack(axes: Axes, counts: pd.DataFrame, colours: Sequence[Any]) -> None:
    ends = counts.cumsum(axis=1)
    for at, (name, widths) in enumerate(counts.items()):
        colour = colours[at % len(colours)]
        axes.barh(range(len(counts)), widths, left=ends.iloc[:, at] - widths, color=colour, label=label(name))
    _name_rows(axes, counts.index.tolist())
    axes.set_xlabel("items")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def _name_rows(axes: Axes, names: Sequence[object]) -> None:
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)


def _heat(axes: Axes, values: pd.DataFrame, most: float, title: str, more_is_worse: bool = True) -> None:
    """Darker is always worse."""
    colours = colormaps[HEAT].reversed() if more_is_worse else colormaps[HEAT]
    cells = values.to_numpy(float)
    image = axes.imshow(cells, cmap=colours, vmin=0, vmax=most, aspect="auto", interpolation="none")
    _name_rows(axes, values.index.tolist())
    axes.set_xticks(range(cells.shape[1]), [label(name) for name in values.columns], rotation=60, ha="right")
    axes.set_title(title)
    if cells.size > _MOST_CELLS_WRITTEN:
        axes.figure.colorbar(image, ax=axes)
        return
    for (row, column), value in np.ndenumerate(cells):
        colour = "white" if (value > most / 2) == more_is_worse else "black"
        axes.text(column, row, f"{value:.0f}", ha="center", va="center", fontsize=6.5, color=colour)
