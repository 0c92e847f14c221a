"""Each analysis of relays laid out for people: scores from 0 to 100, and a note on what the columns mean."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from roundtrip.analysis.accounts import OUTCOMES, TROUBLES
from roundtrip.analysis.breakdowns import OF_RELAYS
from roundtrip.analysis.curves import final_rows
from roundtrip.analysis.pairs import USUALLY_AHEAD
from roundtrip.report.blocks import Table
from roundtrip.report.safety import threshold_of
from roundtrip.report.tables import over_note, p_value, signed, spans, spread, table_of
from roundtrip.report.terminal import dollars, percent, points
from roundtrip.store.relays import RECONSTRUCTION
from similarity.result import CHANGES

_INTERVAL = "95% interval"
_EARNED_NOTE = "Earned is RS@k times the share done of each edit. Compliance is the share of edits done in full."
_MOST_CAUSES = 5
_MOST_EDITS = 10


def _scores(rows: pd.DataFrame) -> dict[str, Any]:
    return {
        "RS@k": ("score", points),
        _INTERVAL: (spans(rows), str),
        "earned": ("earned", points),
        "its interval": (spans(rows, "earned_"), str),
    }


def ranking(curve: pd.DataFrame, most_depths: int) -> Table:
    final = final_rows(curve)
    scores = curve.set_index(["system", "k"])["score"].to_dict()
    ends, note = set(final["k"]), _EARNED_NOTE
    columns: dict[str, Any] = {"system": "system"}
    # Where systems end at different depths, the least is the one that ranks them.
    for k in sorted({*spread(sorted(set(curve["k"])), most_depths), *sorted(ends)[:1]}):
        columns[f"RS@{k}"] = ([scores.get((system, k)) for system in final["system"]], points)
    columns |= {"k": "k"} if len(ends) > 1 else {}
    columns["earned"] = ("earned", points)
    if final["earned_low"].notna().any():
        columns["interval"] = (spans(final, "earned_"), str)
        note += f" The interval is the earned score's, at 95%. {over_note(final)}"
    columns["compliance"] = ("compliance", percent)
    depth = f" after {ends.pop()} steps" if len(ends) == 1 else ""
    return table_of(final, columns, f"Ranked by the earned score{depth}", note)


def damage_and_undone(curve: pd.DataFrame) -> Table:
    final = final_rows(curve)
    columns: dict[str, Any] = {"system": "system", "damage": (list(1 - final["score"]), points)}
    columns |= {"undone work": ("undone", points), "unmeasured steps": ("unmeasured", percent)}
    note = "An unmeasured step counts as done if it passes its checks." * bool(final["unmeasured"].any())
    return table_of(final, columns, "Points lost by the last step", note)


def curve(rows: pd.DataFrame) -> Iterator[Table]:
    own = rows[rows["metric"] == RECONSTRUCTION]
    columns = {"system": "system", "k": "k", "n": "n", **_scores(own), "compliance": ("compliance", percent)}
    yield table_of(own, columns, "Score by number of steps", f"n counts relays. {_EARNED_NOTE} {over_note(own)}")
    yield damage_and_undone(own)
    yield from other_metrics(rows)


def other_metrics(rows: pd.DataFrame) -> Iterator[Table]:
    for metric, own in rows[rows["metric"] != RECONSTRUCTION].groupby("metric"):
        form = _metric_format(own)
        ends = spans(own, form=form, between=" to ")
        columns = {"system": "system", "k": "k", "n": "n", "mean": ("score", form), _INTERVAL: (ends, str)}
        yield table_of(own, columns, f"{metric}, on its own scale", over_note(own))


def last_metrics(rows: pd.DataFrame) -> Table:
    systems = pd.DataFrame({"system": rows["system"].unique()})
    columns: dict[str, Any] = {"system": "system"}
    for metric, own in rows.groupby("metric"):
        columns[str(metric)] = (
            list(systems["system"].map(final_rows(own).set_index("system")["score"])),
            _metric_format(own),
        )
    return table_of(systems, columns, "Other metrics at the last step, on their own scales")


def _metric_format(rows: pd.DataFrame) -> Callable[[float], str]:
    return "{:.1f}".format if rows["score"].abs().max() > 2 else "{:.3f}".format


def pairs(rows: pd.DataFrame) -> Iterator[Table]:
    columns = {
        "a": "a",
        "b": "b",
        **({"k": "k"} if rows["k"].nunique() > 1 else {}),
        "a − b": ("difference", signed),
        _INTERVAL: (spans(rows, form=signed, between=" to "), str),
        "p": ("p", p_value),
        "verdict": "verdict",
    }
    note = f"On the relays that both have. p is from sign flips, Holm-corrected. {over_note(rows, 'Intervals and p')}"
    if rows["verdict"].str.endswith(USUALLY_AHEAD).any():
        note += (
            f" {USUALLY_AHEAD.capitalize()} means a lead too steady for chance, but a collapse too rare to be among"
            " these relays could still reverse the means, so the interval includes 0."
        )
    depth = f" after {rows['k'].iloc[0]} steps" if rows["k"].nunique() == 1 else ""
    yield table_of(rows, columns, f"Paired differences in the earned score{depth}", note)


def counts(rows: pd.DataFrame) -> Iterator[Table | str]:
    yield from _troubles(rows)
    if len(wordy := rows[rows["surplus"] > 0]):
        each = ", ".join(f"{count:,} for {system}" for system, count in wordy[["system", "surplus"]].to_numpy())
        yield (
            f"Steps whose reply held more than the answer: {each}. Reasoning, special tokens and chatter are removed; "
            "alternatives are scored as they stand."
        )


def _troubles(rows: pd.DataFrame) -> Iterator[Table | str]:
    """Only the systems and the troubles that have a count."""
    found = [name for name in TROUBLES if rows[name].any()]
    if not found:
        if len(rows):
            yield "Every relay is complete and scored. No step was truncated, refused or empty."
        return
    rows = rows[rows[found].any(axis="columns")]
    columns: dict[str, Any] = {"system": "system"}
    if "incomplete" in found:
        shares = [f"{part:,} of {whole:,}" for part, whole in zip(rows["incomplete"], rows["relays"], strict=True)]
        columns["incomplete relays"] = (shares, str)
    columns |= {name.replace("discarded", "discarded attempts"): name for name in found if name != "incomplete"}
    notes = ["Incomplete relays are left out of the scores."] * ("incomplete" in found)
    notes += ["Bad replies are counted by step, and scored as they stand."] * any(name in OUTCOMES for name in found)
    notes += ["A broken file has a syntax error, and scores what could be recovered."] * ("broken" in found)
    notes += ["An unscored step leaves its relay out."] * ("unscored" in found)
    notes += ["A discarded attempt timed out or was cut off, and is not scored."] * ("discarded" in found)
    yield table_of(rows, columns, "What went wrong", " ".join(notes))


def undone(rows: pd.DataFrame) -> Iterator[Table | str]:
    if rows.empty:
        yield "No edit was found unfinished."
        return
    shown = rows.groupby("system").head(_MOST_CAUSES)
    often = [f"{part:,} of {whole:,}" for part, whole in zip(shown["unfinished"], shown["steps"], strict=True)]
    columns: dict[str, Any] = {"system": "system", "domain": "domain", "edit": "edit", "unfinished": (often, str)}
    columns |= {"done": ("done", percent), "at worst": "example"}
    yield table_of(shown, columns, "What was left undone", _left_out(shown, rows, "least done"))


def survival(rows: pd.DataFrame) -> Iterator[Table]:
    columns = {"system": "system", "k": "k", "at risk": "at_risk", "fell": "fell", "still safe": ("survival", percent)}
    yield table_of(rows, columns, f"Relays that have never earned under {threshold_of(rows)}")


def critical(rows: pd.DataFrame) -> Iterator[Table]:
    columns = {
        "system": "system",
        "failures": "failures",
        "relays with one": ("share_of_relays", percent),
        "share of all loss": ("share_of_loss", percent),
    }
    note = "A critical failure loses 10 points of RS@k or more in one round trip. Undone work is not counted here."
    yield table_of(rows, columns, "Critical failures", note)


def losses(rows: pd.DataFrame) -> Iterator[Table]:
    columns: dict[str, Any] = {"system": "system", "k": "k", "RS@k": ("score", points)}
    columns |= {name: (name, points) for name in CHANGES}
    yield table_of(rows, columns, "Points lost, by kind of change")
    if len(damaged := rows.dropna(subset="lost_unknown")):
        steps = {"going forward": "lost_forward", "coming back": "lost_back", "unknown": "lost_unknown"}
        columns = {"system": "system", **{header: (name, percent) for header, name in steps.items()}}
        note = "Shares of the damage. It is unknown wherever the forward output does not show it for certain."
        yield table_of(damaged, columns, "Which step lost it", note)


def causes(rows: pd.DataFrame) -> Iterator[Table]:
    shown = rows.groupby("system").head(_MOST_CAUSES)
    names = {"system": "system", "domain": "domain", "record": "kind", "field": "field", "change": "change"}
    columns: dict[str, Any] = {**names, "points": ("loss", lambda loss: f"{100 * loss:.2f}")}
    yield table_of(shown, columns, "The records and fields that suffer most", _left_out(shown, rows, "costliest"))


def _left_out(shown: pd.DataFrame, rows: pd.DataFrame, which: str) -> str:
    return f"The {which} for each system. In CSV or JSON, compare gives all {len(rows):,} rows." * (
        len(shown) < len(rows)
    )


def breakdown(rows: pd.DataFrame, by: str) -> Iterator[Table]:
    if by in OF_RELAYS:
        header = "tokens" if by == "size" else by
        count = "n" if by == "seed" else "seeds"
        columns = {"system": "system", header: by, count: count, **_scores(rows)}
        yield table_of(rows, columns, f"Scores at the last step, by {by}", over_note(rows))
        return
    shown = rows.groupby("system").head(_MOST_EDITS) if by == "edit" else rows
    yield replace(round_trip_costs(shown, by), note=_left_out(shown, rows, "hardest"))


def round_trip_costs(rows: pd.DataFrame, by: str) -> Table:
    columns: dict[str, Any] = {
        **{name: name for name in ("system", "domain", by) if name in rows},
        "trips": "round_trips",
        "mean drop": ("drop", lambda drop: f"{100 * drop:.1f}"),
        "critical": ("critical", percent),
        "done": ("done", percent),
        "compliance": ("compliance", percent),
    }
    if "collateral" in rows and rows["collateral"].notna().any():
        columns["collateral"] = ("collateral", points)
    return table_of(rows, columns, f"Points lost in one round trip, by {by}")


def metrics(rows: pd.DataFrame) -> Iterator[Table]:
    form = "{:.2f}".format
    columns = {"metric": "metric", "round trips": "n", "r²": ("r_squared", form), "Spearman": ("spearman", form)}
    note = "r² is the share of the variance in the parsers' score that the metric explains."
    yield table_of(rows, columns, "Other metrics against the parsers", note)


def rules(rows: pd.DataFrame) -> Iterator[Table]:
    columns = {
        **{name: name for name in ("system", "scope", *["judge"] * (len(set(rows["judge"]) - {""}) > 1), "k")},
        **{name: name for name in ("passed", "failed", "unjudged")},
        "rate": ("rate", percent),
        _INTERVAL: (spans(rows, form=lambda share: points(share, 0)), str),
    }
    note = "A relay passes only if all of its rules do."
    if not rows["judge"].any():
        note = "A relay passes only if all of its rules do, of those that need no judge."
    yield table_of(rows, columns, "Rule pass rate by number of steps", f"{note} {over_note(rows)}")


def cost(rows: pd.DataFrame) -> Iterator[Table]:
    columns = {
        "system": "system",
        "tokens in": "input_tokens",
        **({"cached": "cached_tokens"} if rows["cached_tokens"].fillna(0).any() else {}),
        "tokens out": "output_tokens",
        "cost": (list(map(dollars, rows["cost"])), str),
        "per relay": (list(map(dollars, rows["relay_cost"])), str),
        "earned": ("earned", points),
    }
    yield table_of(rows, columns, "Tokens and cost", "The edits alone, without any judge.")
