"""The figures of the literary tasks."""

from collections.abc import Iterator

import pandas as pd

from roundtrip.literary.analysis.creativity import ALL_STRATEGIES
from roundtrip.literary.analysis.relays import NO_JUDGE
from roundtrip.literary.analysis.tables import Tables
from roundtrip.literary.report.tables import split
from roundtrip.report import style
from roundtrip.report.blocks import Chart, Curves


def pairing_charts(tables: Tables) -> Iterator[Chart]:
    for at, ((language, judge), own) in enumerate(split(tables, "points", ["language", "judge"])):
        means, correlation = (rows[rows["strategy"] == ALL_STRATEGIES] for rows in (own["points"], own["correlations"]))
        if means.empty:
            continue
        rho = correlation["rho"].iloc[0]
        title = style.label(language) + ("" if pd.isna(rho) else f": Spearman's ρ = {rho:+.2f}, {len(means)} systems")
        yield _scatter(
            means,
            "f1",
            "Comprehension (F1 on the claims)",
            title,
            _numbered("comprehension-creativity", at),
            f"Comprehension against creativity, as the mean over strategies, judged by {judge}.",
        )


def relay_charts(tables: Tables) -> Iterator[Chart | Curves]:
    for at, ((judge,), own) in enumerate(split(tables, "survival", ["judge"])):
        start = pd.DataFrame({"k": [0], "value": [1.0]})
        shares = own["survival"].dropna(subset="share").rename(columns={"share": "value"})
        drawn = {str(system): pd.concat([start, rows[["k", "value"]]]) for system, rows in shares.groupby("system")}
        how = "word for word" if judge == NO_JUDGE else f"as judged by {judge}"
        if drawn:
            caption = f"Metaphors, puns and other marked units kept, {how}."
            yield Curves({"Marked units kept (%)": drawn}, list(drawn), _numbered("unit-survival", at), caption)
        if len(scored := own["creativity"].dropna(subset="score")):
            caption = "The creativity of the first translation, against how well the excerpt came back from it."
            name = _numbered("reconstruction-creativity", at)
            yield _scatter(scored, "first", "Reconstruction (RS@2)", "", name, caption)


def _scatter(rows: pd.DataFrame, across: str, meaning: str, title: str, name: str, caption: str) -> Chart:
    with style.drawing(height=max(3.4, 0.6 + 0.2 * len(rows))) as (figure, axes):
        for index, (x, y) in enumerate(zip(rows[across], rows["score"], strict=True)):
            axes.plot(100 * x, 100 * y, **style.series(index), markersize=7, linewidth=0)
        figure.legend(axes.lines, list(map(style.label, rows["system"])), loc="outside right upper")
        axes.axhline(0, color=style.GREY, linewidth=0.8, zorder=0)
        axes.set(xlabel=meaning, ylabel="Creativity score", title=title)
        axes.grid()
    return Chart(figure, name, caption)


def _numbered(name: str, at: int) -> str:
    return f"{name}-{at + 1}" if at else name
