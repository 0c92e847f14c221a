"""Whether a system is safe, laid out for people: damage, chain length and readiness, with what the evidence shows."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from roundtrip.analysis.readiness import CATASTROPHIC, MOST_MORE, READY, status_of
from roundtrip.report.blocks import Table
from roundtrip.report.tables import over_note, spans, table_of
from roundtrip.report.terminal import percent, points
from similarity.wording import counted

_MOST_SENTENCES = 4
_READINESS_NOTE = (
    f"Ready is an earned score of {100 * READY:g} or more; catastrophic is {100 * CATASTROPHIC:g} or less. "
    "A status is shown if the whole 95% interval has it."
)


def damage(rows: pd.DataFrame) -> Iterator[Table | str]:
    """In plain words, unless there are too many systems to read that way."""
    if 0 < len(rows) <= _MOST_SENTENCES:
        yield from (f"{row['system']}: {damage_in_words(row)}" for row in rows.to_dict("records"))
    else:
        yield damage_table(rows)


def damage_in_words(row: Mapping[Any, Any]) -> str:
    if not row["round_trips"]:
        return "No round trip both began intact and did its edit, so nothing shows that it is safe."
    text = f"{row['damaged']:,} of {counted(row['round_trips'], 'round trip')} did damage."
    if row["high"] <= 0.99:
        text += f" On these documents and edits, at most {_at_most(row['high'])} would, with 95% confidence."
    reasons = {"unfinished": "left the edit unfinished", "already_damaged": "began damaged"}
    if left_out := [f"{row[name]:,} that {reason}" for name, reason in reasons.items() if row[name]]:
        text += f" Not counted: {' and '.join(left_out)}."
    if row["seeds_left_out"]:
        text += f" This covers only {row['seeds']:,} of the {row['seeds'] + row['seeds_left_out']:,} documents."
    if row["unmeasured"]:
        text += f" Nothing measured how much of the edit was done in {row['unmeasured']:,} of those counted."
    return text


def _at_most(bound: float) -> str:
    """Rounded up, so that it stays a bound."""
    whole = 10 ** max(2, math.ceil(-math.log10(bound)))
    return f"{math.ceil(bound * whole):,} in {whole:,}"


def damage_table(rows: pd.DataFrame) -> Table:
    def shares(part: str, whole: "pd.Series[int]") -> list[str]:
        return [f"{count:,} of {total:,}" for count, total in zip(rows[part], whole, strict=True)]

    columns: dict[str, Any] = {
        "system": "system",
        "did damage": (shares("damaged", rows["round_trips"]), str),
        "at most": ("high", _at_most),
    }
    if rows["seeds_left_out"].any():
        columns["seeds"] = (shares("seeds", rows["seeds"] + rows["seeds_left_out"]), str)
    columns |= {name: name for name in ("unfinished", "unmeasured") if rows[name].any()}
    note = (
        "At most so many would on these documents and edits, with 95% confidence. Only round trips that began intact "
        "count, and one that did no damage counts only if its edit was not found unfinished."
    )
    return table_of(rows, columns, "Round trips that did damage", note)


def threshold_of(rows: pd.DataFrame) -> str:
    return f"{100 * rows['threshold'].iloc[0]:g}" if len(rows) else "the threshold"


def safe_length(rows: pd.DataFrame) -> Iterator[Table]:
    share = f"{100 * rows['share'].iloc[0]:g}%" if len(rows) else "most"
    medians = [f"over {k}" if pd.isna(median) else median for median, k in zip(rows["median"], rows["k"], strict=True)]
    longest = [f"all {k}" if steps == k else steps for steps, k in zip(rows["longest"], rows["k"], strict=True)]
    columns = {
        "system": "system",
        f"{share} survive": (longest, str),
        "shown": "longest_shown",
        "half fell by": (medians, str),
        "relays": "n",
        "fell": "fell",
        "never fell": ("survival", percent),
    }
    note = (
        f"First comes the longest chain that {share} of the relays survived, then the longest that the 95% interval "
        f"shows they would. An incomplete relay counts for as long as it ran. {over_note(rows)}"
    )
    yield table_of(rows, columns, f"Steps that relays survive without earning under {threshold_of(rows)}", note)


def status_points(earned: float, decimals: int = 1) -> str:
    """With more decimals where rounding would cross a threshold: 97.6 is not ready, so it never shows as 98."""
    shown = (points(earned, each) for each in range(decimals, 9))
    return next((text for text in shown if status_of(float(text) / 100) == status_of(earned)), points(earned, 9))


def readiness(rows: pd.DataFrame) -> Iterator[Table]:
    columns = {
        "system": "system",
        "domain": "domain",
        "k": "k",
        "seeds": "seeds",
        "earned": ("earned", status_points),
        "95% interval": (spans(rows, "earned_"), str),
        "status": "status",
        "shown": "shown",
    }
    yield table_of(rows, columns, "Readiness", f"{_READINESS_NOTE} {over_note(rows)}")
    if not rows["shown"].all():
        yield _more_needed(rows[~rows["shown"]])


def _more_needed(rows: pd.DataFrame) -> Table:
    columns: dict[str, Any] = {"system": "system", "domain": "domain", "status": "status"}
    for unit in ("seeds", "repeats"):
        more = [f"over {MOST_MORE:,}" if pd.isna(count) else f"{count:,}" for count in rows[f"more_{unit}"]]
        columns[f"more {unit}"] = (more, str)
    note = (
        "If the scores went on as they are. More seeds would show it for other documents like these. "
        "More repeats of each seed would show it for these documents alone, with --over repeats."
    )
    return table_of(rows, columns, "What it would take to show the status", note)


def ready_domains(rows: pd.DataFrame) -> Table:
    statuses = {status: rows["status"] == status for status in ("ready", "damaged", "catastrophic")}
    flags = pd.DataFrame(statuses | {"shown to be ready": statuses["ready"] & rows["shown"]})
    tally = flags.groupby(rows["system"], sort=False).sum().reset_index()
    return Table(tally, "Domains in which each system is ready", f"{_READINESS_NOTE} {over_note(rows)}")
