"""A run against its baseline, laid out for people. The verdict comes first, as a pull request needs it."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from roundtrip.analysis.baseline import Gate, unpaired_seeds
from roundtrip.analysis.false_alarms import TOLERATED
from roundtrip.report.blocks import Table
from roundtrip.report.tables import over_note, p_value, signed, spans, table_of
from roundtrip.report.terminal import percent, points

_MOST_SEEDS = 10


def gate_verdict(gate: Gate) -> str:
    if gate.failures:
        return " ".join(["Failed against the baseline:", *gate.failures])
    passed = (
        f"Passed against the baseline: no system fell significantly, or by more than {100 * gate.max_drop:g} points."
    )
    left_out = gate.unpaired["seed"].nunique()
    return passed + f" Seeds that could not be paired are left out ({left_out:,})." * bool(left_out)


def gate_blocks(gate: Gate) -> Iterator[Table | str]:
    yield gate_verdict(gate)
    if len(gate.systems):
        yield _systems(gate.systems)
        yield _fell(gate.fell) if len(gate.fell) else "No seed fell."
        yield _by_chance(gate.systems)
    yield from unpaired_seeds(gate.unpaired)
    yield from gate.warnings


def _systems(rows: pd.DataFrame) -> Table:
    one_depth = rows["k"].nunique() == 1
    columns: dict[str, Any] = {
        "system": "system",
        **({} if one_depth else {"k": "k"}),
        "seeds": "seeds",
        "baseline": ("baseline", points),
        "new": ("earned", points),
        "change": ("difference", signed),
        "95% interval": (spans(rows, form=signed, between=" to "), str),
        "p": ("p", p_value),
        "verdict": "verdict",
    }
    title = "The earned score against the baseline" + f" after {rows['k'].iloc[0]} steps" * one_depth
    return table_of(rows, columns, title, over_note(rows, "Intervals and p"))


def _fell(rows: pd.DataFrame) -> Table:
    shown = rows.groupby("system").head(_MOST_SEEDS).sort_values("system", kind="stable")
    columns: dict[str, Any] = {"system": "system", "seed": "seed", "baseline": ("baseline", points)}
    columns |= {"new": ("earned", points), "change": ("difference", signed)}
    note = f"The worst for each system. JSON gives all {len(rows):,}." * (len(shown) < len(rows))
    return table_of(shown, columns, "Seeds that fell", note)


def _by_chance(rows: pd.DataFrame) -> str:
    """For the whole gate, which fails if any system does."""
    chance, high = (percent(round(1 - (1 - rows[name]).to_numpy().prod(), 2)) for name in ("chance", "chance_high"))
    text = f"If nothing had changed, and relays varied as these did, such a gate would fail about {chance} of the time"
    text += f", or {high} allowing for a collapse too rare to be in these runs." if high != chance else "."
    if ((rows["repeats"] == 1) & (rows["chance"] > TOLERATED)).any():
        text += " With one repeat, a real change looks like chance too, so a few repeats may show a far lower rate."
    tolerated, needed = percent(TOLERATED), rows["repeats_needed"]
    if needed.isna().any():
        return f"{text} No practical number of repeats would bring that under {tolerated}. Allow a larger --max-drop."
    if (needed > rows["repeats"]).any():
        return f"{text} About {needed.max():,} repeats in both runs (--repeats) would bring that under {tolerated}."
    return f"{text} No more repeats are needed to keep that under {tolerated}."
