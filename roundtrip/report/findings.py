"""What a run found, for a reader who has never heard of the method."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from roundtrip.analysis.cohort import ROUNDING, Cohort
from roundtrip.analysis.curves import final_rows
from roundtrip.analysis.merging import some
from roundtrip.analysis.pairs import BETTER, UNCLEAR, UNTESTED
from roundtrip.analysis.sampling import REPEATS
from roundtrip.report.blocks import Finding
from roundtrip.report.safety import damage_in_words
from roundtrip.report.tables import signed
from roundtrip.report.terminal import percent, points
from similarity.result import CHANGES
from similarity.wording import counted

_MOST_NAMED = 4
_Row = Mapping[Any, Any]


def standing(cohort: Cohort, curve: pd.DataFrame, pairs: pd.DataFrame) -> Iterator[Finding]:
    """Who is ahead, what was done, and how sure the lead is. The lead is the paired difference, never two averages."""
    best, *others = ranked = curve[curve["k"] == cohort.ranked_at].to_dict("records")
    tests = pairs[(pairs["a"] == best["system"]) & (pairs["b"] == others[0]["system"])] if others else pairs
    pair = next(iter(tests.to_dict("records")), None)
    if pair:
        headline = _lead(pair)
    elif others:
        headline = f"{best['system']} and {others[0]['system']} have no document in common, so neither is ahead."
    else:
        headline = (
            f"{best['system']} earns {points(best['earned'])} out of 100 for keeping "
            f"{counted(cohort.final['seed'].nunique(), 'document')} intact through {_edits(best['k'])}."
        )
    yield Finding("Finding", headline)
    yield Finding("What was done", _method(cohort))
    if others:
        yield Finding("Scores", _scores(cohort, ranked))
    yield Finding("How sure", _how_sure_of_lead(pair) if pair else _how_sure_of_score(best))


def _edits(k: int) -> str:
    return counted(int(k) // 2, "edit")


def _lead(pair: _Row) -> str:
    ahead, behind = (pair["a"], pair["b"]) if pair["difference"] >= 0 else (pair["b"], pair["a"])
    gap = abs(pair["difference"])
    documents = "document" if pair["seeds"] == 1 else counted(pair["seeds"], "document")
    after = f"after {_edits(pair['k'])} to the same {documents}"
    if gap < ROUNDING:
        return f"{ahead} and {behind} are level {after}."
    margin = f"by {points(gap) if gap >= 0.001 else 'less than 0.1'} points out of 100 {after}"
    if pair["verdict"] == UNTESTED:
        return f"{ahead} is ahead of {behind} {margin}, which is too little data to be sure."
    if pair["verdict"] == UNCLEAR:
        return f"{ahead} is ahead of {behind} {margin}, but that could be chance."
    return f"{ahead} is {'clearly' if pair['verdict'].endswith(BETTER) else 'usually'} ahead of {behind}, {margin}."


def _method(cohort: Cohort) -> str:
    final = cohort.final
    relays = cohort.relays.loc[final["relay"]]
    is_agent = relays["model"] == relays["editor"]  # a command or function that names no model stands in for one
    counts = {"model": relays.loc[~is_agent, "model"].nunique(), "agent": relays.loc[is_agent, "system"].nunique()}
    who = " and ".join(counted(count, kind) for kind, count in counts.items() if count)
    if (systems := final["system"].nunique()) != sum(counts.values()):
        who += f", set up as {systems} systems,"
    one = "An agent" if is_agent.all() else "A model or agent" if is_agent.any() else "A model"
    shortest, longest = final["k"].min(), final["k"].max()
    length = "up to " * bool(shortest != longest) + f"{_edits(longest)} ({longest} steps)"
    return (
        f"{who} edited {counted(final['seed'].nunique(), 'document')} ({some(final['domain'])}). {one} made an edit, "
        f"then was asked to undo it, and went on from the result, for a relay of {length}. It earns 100 if it did "
        "every edit in full and the document came back intact."
    )


def _scores(cohort: Cohort, ranked: list[dict[Any, Any]]) -> str:
    at_rank = cohort.trips[cohort.trips["k"] == cohort.ranked_at]
    if at_rank.groupby(["seed", "repeat"]).size().min() < len(ranked):
        best = ranked[0]
        return (
            f"{best['system']} earns {points(best['earned'])} on its own relays. The systems did not all complete the "
            "same relays, so compare them by the paired differences, and not by their averages."
        )
    named = ranked if len(ranked) <= _MOST_NAMED else ranked[:2]
    last = f" The last of the {len(ranked)} earns {points(ranked[-1]['earned'])}." * (len(named) < len(ranked))
    return "; ".join(f"{row['system']} earns {points(row['earned'])}" for row in named) + f".{last}"


def _scope(row: _Row) -> str:
    return "On these documents" if row["over"] == REPEATS else "On documents like these"


def _how_sure_of_lead(pair: _Row) -> str:
    if pair["verdict"] == UNTESTED or pd.isna(pair["low"]):
        return "There are too few relays to test the difference. Add documents, or repeats."
    low, high = (pair["low"], pair["high"]) if pair["difference"] >= 0 else (-pair["high"], -pair["low"])
    interval = f"{_scope(pair)}, the gap lies between {signed(low)} and {signed(high)} points, with 95% confidence."
    if pair["verdict"] == UNCLEAR:
        return f"{interval} So these relays do not show that either is better."
    if pair["verdict"].endswith(BETTER):
        return f"{interval} The lead is too large and too steady to be chance."
    return (
        "“Usually ahead” means that the lead is too steady to be chance, but that a rare collapse could still "
        f"reverse the averages. {interval}"
    )


def _how_sure_of_score(row: _Row) -> str:
    if pd.isna(row["earned_low"]):
        return "One relay cannot say how much the score would vary. Add documents, or repeats."
    ends = f"{points(row['earned_low'])} and {points(row['earned_high'])}"
    return f"{_scope(row)}, {row['system']} earns between {ends}, with 95% confidence."


def safe_edits(safe: pd.DataFrame, damage: _Row) -> Iterator[Finding]:
    """`safe` has the best system first, and `damage` is its row."""
    rows = safe.to_dict("records")
    best, *others = rows if len(rows) <= _MOST_NAMED else rows[:2]

    def length(row: _Row) -> str:
        return "none" if not row["longest"] else "all " * (2 < row["longest"] == row["k"]) + f"{row['longest'] // 2}"

    lengths = "; ".join(f"{length(row)} for {row['system']}" for row in (best, *others))
    text = (
        f"{lengths[0].upper()}{lengths[1:]}. That is how many edits in a row {100 * best['share']:g}% of the relays "
        f"got through without earning under {100 * best['threshold']:g}."
    )
    if best["longest_shown"] < best["longest"]:
        text += f" There are too few relays to promise {_promise(best['longest_shown'])}"
        text += f" for {best['system']}" * bool(others) + " with 95% confidence."
    yield Finding("Safe edits", text)
    yield Finding("Any damage", f"{best['system']}: " * bool(others) + damage_in_words(damage))


def _promise(shown: int) -> str:
    return f"more than {shown // 2}" if shown else "any length"


def how_it_fails(curve: pd.DataFrame, critical: pd.DataFrame, losses: pd.DataFrame) -> Iterator[Finding]:
    """Of the best system. There is nothing to say if it lost nothing."""
    best, sudden, lost = (rows.iloc[0] for rows in (final_rows(curve), critical, losses))
    parts = []
    if (total := sum(lost[change] for change in CHANGES)) > 0:
        change = max(CHANGES, key=lost.__getitem__)
        parts.append(
            f"Of the damage that {best['system']} did, {percent(lost[change] / total)} is {change} content, "
            f"and {percent(sudden['share_of_loss'])} came in drops of 10 points or more."
        )
    if best["compliance"] < 1:
        parts.append(
            f"{'It' if parts else best['system']} did {percent(best['compliance'])} of the edits in full, "
            f"and the rest cost it {points(best['undone'])} points."
        )
    if parts:
        yield Finding("What goes wrong", " ".join(parts))
