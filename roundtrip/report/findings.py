"""What a run found, in a sentence or two."""

import pandas as pd

from roundtrip.analysis.curves import final_rows
from roundtrip.analysis.pairs import BETTER, UNTESTED, USUALLY_AHEAD
from roundtrip.analysis.sampling import REPEATS
from roundtrip.report.terminal import percent, points
from similarity.result import CHANGES


def finding(curve: pd.DataFrame, pairs: pd.DataFrame, ranked_at: int) -> str:
    """Which system did best, and whether its lead is real."""
    best, *others = curve[curve["k"] == ranked_at].to_dict("records")
    scope = "on these documents" if best["over"] == REPEATS else "on documents like these"
    ends = f"{points(best['earned_low'])} to {points(best['earned_high'])}"
    interval = "" if pd.isna(best["earned_low"]) else f" ({ends} {scope})"
    opening = f"After {ranked_at} steps, {best['system']} earns {points(best['earned'])} out of 100{interval}"
    if not others:
        return f"{opening}."
    second = others[0]
    verdicts = pairs.loc[(pairs["a"] == best["system"]) & (pairs["b"] == second["system"]), "verdict"]
    relation = {
        f"a is {BETTER}": "clearly ahead of",
        f"a is {USUALLY_AHEAD}": "and is usually ahead of",
        f"b is {BETTER}": "though on the relays that they share it is behind",
        f"b is {USUALLY_AHEAD}": "though on the relays that they share it is usually behind",
        UNTESTED: "with too little data to test it against",
        None: "on other seeds than",
    }.get(next(iter(verdicts), None), "with no clear difference from")
    last = f" The last of the {len(others) + 1} systems earns {points(others[-1]['earned'])}." * (len(others) > 1)
    return f"{opening}, {relation} {second['system']} at {points(second['earned'])}.{last}"


def explanation(curve: pd.DataFrame, safe: pd.DataFrame, critical: pd.DataFrame, losses: pd.DataFrame) -> str:
    """For how long the best system can be trusted, and how it fails."""
    best, length, sudden, lost = (rows.iloc[0] for rows in (final_rows(curve), safe, critical, losses))
    threshold = f"{100 * length['threshold']:g}"
    relays = f"the relays of {best['system']}" if curve["system"].nunique() > 1 else "its relays"
    if pd.isna(length["median"]):
        parts = [f"{percent(length['survival'])} of {relays} stay at {threshold} or more for {length['k']} steps."]
    else:
        parts = [f"By step {length['median']}, at least half of {relays} have fallen under {threshold}."]
    if best["compliance"] < 1:
        parts.append(
            f"It did {percent(best['compliance'])} of the forward edits in full, "
            f"and the rest cost it {points(best['undone'])} points."
        )
    if (total := sum(lost[change] for change in CHANGES)) > 0:
        change = max(CHANGES, key=lost.__getitem__)
        parts.append(
            f"Of the damage, {percent(lost[change] / total)} is {change} content, "
            f"and {percent(sudden['share_of_loss'])} comes in drops of 10 points or more."
        )
    return " ".join(parts)
