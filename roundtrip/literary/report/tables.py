"""The literary results laid out for people: scores in points, and a note on what the columns mean."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import pandas as pd

from roundtrip.literary.analysis.creativity import ALL_STRATEGIES, LEVELS
from roundtrip.literary.analysis.frames import UNSTATED
from roundtrip.literary.analysis.relays import FATES, NO_JUDGE
from roundtrip.literary.analysis.statistics import spearman
from roundtrip.literary.analysis.tables import Tables
from roundtrip.report.blocks import Table
from roundtrip.report.tables import p_value, signed, spread, table_of
from roundtrip.report.terminal import percent, points

Blocks = Iterator[str | Table]
_Form = Callable[[Any], str]

_TWO_PLACES = "{:+.2f}".format
_SCORE_NOTE = (
    "Score is creative shifts less unacceptable units, for every 100 units judged. Strict also subtracts omissions, "
    "and sets the rank. The 95% intervals are over excerpts."
)


def _laid_out(rows: pd.DataFrame, title: str, note: str = "", **columns: str | tuple[str, _Form]) -> Table:
    """Each keyword is a header, with underscores for spaces. It names a column, or a column and its format."""
    return table_of(rows, {header.replace("_", " "): source for header, source in columns.items()}, title, note)


def _with_intervals(rows: pd.DataFrame, *names: str, is_signed: bool = False) -> pd.DataFrame:
    """Each of these scores as text, followed by its interval."""

    def text(value: float, low: float, high: float) -> str | None:
        if pd.isna(value):
            return None
        if pd.isna(low):
            return signed(value) if is_signed else points(value)
        if is_signed:
            return f"{signed(value)} ({round(100 * low):+} to {round(100 * high):+})"
        return f"{points(value)} ({points(low, 0)}–{points(high, 0)})"

    texts = {name: [text(*each) for each in rows[[name, f"{name}_low", f"{name}_high"]].to_numpy()] for name in names}
    return rows.assign(**{name: pd.Series(each, rows.index, dtype=object) for name, each in texts.items()})


def _incomplete(rows: pd.DataFrame, what: str) -> Blocks:
    if names := rows.loc[~rows["complete"].astype(bool), "system"].tolist():
        yield f"Ranked last, since calls failed or they met only some of the {what}: {', '.join(names)}."


def claims(tables: Tables) -> Blocks:
    metrics = ("precision", "recall", "f1", "macro_f1", "accuracy")
    systems = _with_intervals(tables["systems"], *metrics)
    yield _laid_out(
        systems,
        "Claims, ranked by F1",
        "An unanswered or unreadable claim scores as a wrong answer. 'If dropped' leaves those out instead, as the "
        "paper does. The 95% intervals are over passages.",
        system="system",
        claims="claims",
        unanswered="unanswered",
        **({"pending": "pending"} if systems["pending"].any() else {}),
        F1=("f1", str),
        if_dropped=("f1_answered", points),
    )
    yield from _incomplete(systems, "claims")
    others = {"macro_F1" if name == "macro_f1" else name: (name, str) for name in metrics if name != "f1"}
    yield _laid_out(systems, "Other measures", "", system="system", **others)
    for by in ("difficulty", "aspect"):
        if set(tables[by][by]) != {UNSTATED}:
            columns: dict[str, Any] = {"system": "system", by: by, "claims": "claims"}
            rows = _with_intervals(tables[by], *metrics)
            yield _laid_out(rows, f"Claims by {by}", "", **columns, F1=("f1", str), accuracy=("accuracy", str))
    if len(tables["adversarial"]):
        yield _laid_out(
            _with_intervals(tables["adversarial"], "f1"),
            "Adversarial claims",
            system="system",
            claims="claims",
            unanswered="unanswered",
            F1=("f1", str),
            main_F1=("main_f1", points),
            change=("change", signed),
        )
        yield from _incomplete(tables["adversarial"], "adversarial claims")


def _creativity_scores(rows: pd.DataFrame, title: str, note: str = "", by: str = "") -> Table:
    return _laid_out(
        _with_intervals(rows, "score", is_signed=True),
        title,
        note,
        system="system",
        **({by: by} if by else {}),
        units="units",
        unjudged="unjudged",
        score=("score", str),
        strict=("strict", signed),
    )


def _label_counts(rows: pd.DataFrame) -> Table:
    names = ("system", "shift", "reproduction", "omission", "unacceptable", "uncertain")
    return _laid_out(rows, "Units by label", "", **{name: name for name in names})


def _levels(rows: pd.DataFrame) -> Blocks:
    if len(rows):
        shares = {f"{level}_creativity": (f"{level}_creativity", lambda share: f"{points(share)}%") for level in LEVELS}
        note = "Shares of all of a system's units that have both ratings."
        yield _laid_out(
            rows, "Acceptability by creativity", note, system="system", acceptability="acceptability", **shares
        )


def split(tables: Tables, leading: str, keys: list[str]) -> Iterator[tuple[Any, Tables]]:
    """The tables once for each value of `keys` in the leading one."""
    for names, _ in tables[leading].groupby(keys):
        wanted: Mapping[str, Any] = dict(zip(keys, names, strict=True))
        own = {name: rows for name, rows in tables.items() if set(keys) <= set(rows.columns)}
        yield names, {name: rows[rows[keys].eq(pd.Series(wanted)).all(axis=1)] for name, rows in own.items()}


def creativity(tables: Tables) -> Blocks:
    for (language, judge), own in split(tables, "systems", ["language", "judge"]):
        yield _creativity_scores(own["systems"], f"Creativity into {language}, judged by {judge}", _SCORE_NOTE)
        yield from _incomplete(own["systems"], "excerpts")
        if own["systems"]["score"].isna().any():
            yield "A system with no score has no unit that the judge labelled readably. Try another --judge."
        if _met_unlike_strategies(own["strategy"]):
            yield "These systems did not all meet the same strategies, so compare them by strategy."
        yield _label_counts(own["systems"])
        yield _by_strategy(own)
        for by in ("book", "kind"):
            if set(own[by][by]) != {UNSTATED}:
                yield _creativity_scores(own[by], f"Creativity by {by}", by=by)
        yield from _levels(own["levels"])


def _met_unlike_strategies(rows: pd.DataFrame) -> bool:
    return len(rows) < rows["system"].nunique() * rows["strategy"].nunique()


def _by_strategy(tables: Tables) -> Table:
    systems = tables["systems"].set_index("system")
    wide = tables["strategy"].pivot(index="system", columns="strategy", values="score").reindex(systems.index)
    wide = pd.concat([wide, systems[["mean", "best"]]], axis=1)
    note = "The best of several strategies flatters a model. Set only the mean beside a translator's one version."
    formats = dict.fromkeys(wide.columns, signed)
    return Table(wide.reset_index(allow_duplicates=True), "Score by strategy", note, formats)


def annotations(tables: Tables) -> Blocks:
    for (language,), own in split(tables, "systems", ["language"]):
        note = f"{_SCORE_NOTE} These are the file's labels, so they do not compare with a judge's scores."
        yield _creativity_scores(own["systems"], f"Creativity into {language}, as annotated", note)
        yield _label_counts(own["systems"])
        yield from _levels(own["levels"])
        if len(own["agreement"]):
            yield _laid_out(
                own["agreement"],
                "The judge against the annotations",
                "Units have a label from both. Rho is Spearman's, over the translations' scores, and bias is how far "
                "the judge's score lies above the annotated one.",
                judge="judge",
                units="units",
                unjudged="unjudged",
                same_label=("agreement", percent),
                kappa=("kappa", _TWO_PLACES),
                rho=("rho", _TWO_PLACES),
                bias=("bias", signed),
            )


def pairing(tables: Tables) -> Blocks:
    for (language, judge), own in split(tables, "points", ["language", "judge"]):
        means = own["points"][own["points"]["strategy"] == ALL_STRATEGIES]
        yield _laid_out(
            means.sort_values("f1", ascending=False),
            f"Comprehension against creativity into {language}, judged by {judge}",
            "Creativity is the mean over the strategies that these systems share.",
            system="system",
            F1=("f1", points),
            creativity=("score", signed),
            strict=("strict", signed),
        )
        yield _laid_out(
            own["correlations"],
            "Spearman's correlation over systems",
            "It needs three systems that differ. p is by permutation, Holm-corrected for the single strategies.",
            strategy="strategy",
            systems="n",
            rho=("rho", _TWO_PLACES),
            p=("p", p_value),
            rho_if_strict=("rho_strict", _TWO_PLACES),
        )
    if names := tables["left_out"]["system"].tolist():
        yield f"Not paired, since they lack a score in one of the two tasks: {', '.join(names)}."


def relays(tables: Tables) -> Blocks:
    for (judge,), own in split(tables, "survival", ["judge"]):
        judged = judge != NO_JUDGE
        counts = {name: name for name in ("units", *([*FATES, "unjudged"] if judged else []), "verbatim")}
        title = f"Marked units after k steps, judged by {judge}" if judged else "Marked units after k steps"
        note = "Verbatim units came back word for word." + ("" if judged else " Add --judge to count reworded ones.")
        yield _laid_out(own["survival"], title, note, system="system", k="k", **counts)
        yield _laid_out(
            _with_intervals(own["survival"].rename(columns={"low": "share_low", "high": "share_high"}), "share"),
            "Share of units kept",
            "The mean over excerpts, with its 95% interval. Earned is 0 once a translation was not done.",
            system="system",
            k="k",
            kept=("share", str),
            earned=("earned", points),
        )
        if set(own["kind"]["kind"]) != {UNSTATED}:
            yield _survival_by_kind(own["kind"], "kept" if judged else "verbatim")
        if judged:
            yield _against_reconstruction(own["creativity"])


def _survival_by_kind(rows: pd.DataFrame, count: str) -> Table:
    known = rows["units"] - rows["unjudged"]
    cells = rows.assign(cell=[f"{kept}/{units}" for kept, units in zip(rows[count], known, strict=True)])
    wide = cells.pivot(index=["system", "kind"], columns="k", values="cell")
    wide = wide[spread(sorted(set(rows["k"])), 6)].rename(columns="k={}".format)
    return Table(wide.reset_index(), "Units kept, by kind", "", dict.fromkeys(wide.columns, str))


def _against_reconstruction(rows: pd.DataFrame) -> Table:
    scored = rows.dropna(subset="score")
    rho, p = spearman(scored["score"], scored["first"])
    note = "Creativity is that of the first translation, which alone starts from the intact excerpt."
    if pd.notna(rho):
        note += f" Against RS@2, Spearman's rho over {len(scored)} systems is {rho:+.2f} (p {p_value(p)})."
    columns: dict[str, Any] = {"RS@2": ("first", points), "k": "k", "RS@k": ("last", points)}
    return _laid_out(
        _with_intervals(rows, "score", is_signed=True),
        "Creativity against reconstruction",
        note,
        system="system",
        creativity=("score", str),
        **columns,
        earned=("earned", points),
    )
