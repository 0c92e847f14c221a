"""The headline of a ranking in which each system has a score and an interval, but no paired test."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from roundtrip.report.blocks import Finding


def leader_findings(
    ranked: pd.DataFrame, topic: str, achievement: Callable[[Mapping[Any, Any]], str], form: Callable[[float], str]
) -> tuple[Finding, Finding]:
    """The headline, and how sure it is. `ranked` has `system`, `value`, `low` and `high`, with the best first."""
    best, *others = ranked.to_dict("records")
    headline = f"{best['system']} {achievement(best)}"
    sure = "There is too little data for an interval."
    if not pd.isna(best["low"]):
        sure = f"With 95% confidence, {best['system']} lies between {form(best['low'])} and {form(best['high'])}."
    if others:
        second = others[0]
        if second["value"] == best["value"]:
            headline += f", and so does {second['system']}"
        else:
            headline += f", against {form(second['value'])} for {second['system']}"
        if best["low"] > second["high"]:
            sure += f" That is wholly above the interval of {second['system']}, so the lead is clear."
        elif not pd.isna(best["low"]) and not pd.isna(second["high"]):
            sure += f" That overlaps the interval of {second['system']}, so it does not show that either is better."
    return Finding(topic, f"{headline}."), Finding("How sure", sure)
