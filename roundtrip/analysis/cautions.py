"""What a reader must know before trusting the numbers."""

import pandas as pd

from roundtrip.analysis.cohort import Cohort, units, usual_depth
from roundtrip.analysis.intervals import ALPHA, seeds_needed
from roundtrip.analysis.merging import some
from roundtrip.analysis.pairs import pairs as all_pairs
from roundtrip.analysis.sampling import REPEATS
from similarity.wording import counted

_FEWEST_FOR_INTERVALS = 5


def cautions(cohort: Cohort, pairs: pd.DataFrame | None = None) -> list[str]:
    """With `pairs`, also what limits the comparisons."""
    if cohort.relays.empty:
        return ["There are no relays here yet."]
    found = [*cohort.frames.warnings, *_unfinished(cohort), *_unlike(cohort), *_few_seeds(cohort)]
    if len(remembering := cohort.relays.loc[cohort.relays["history"] > 0, "system"]):
        found.append(f"With history, a model may see the original and copy from it: {some(remembering)}.")
    if len(judges := cohort.steps["edit_judge"].dropna()):
        steps = counted(len(judges), "forward step")
        found.append(f"The earned score rests on a judge's view of {steps}: {some(judges)}.")
    if cohort.relays["discarded"].any() and len(cohort.depths) > 1:  # a ranking is a comparison too
        found += _discards(cohort, all_pairs(cohort) if pairs is None else pairs)
    return found if pairs is None else [*found, *_weak_tests(cohort, pairs)]


def _unfinished(cohort: Cohort) -> list[str]:
    relays, found = cohort.relays, []
    planned = relays.groupby("system")["depth"].agg(usual_depth)
    if waiting := [system for system, depth in cohort.depths.items() if not depth]:
        found.append(f"Too few round trips are complete to score {some(waiting)}.")
    if short := [f"{each} to k = {k} of {planned[each]}" for each, k in cohort.depths.items() if 0 < k < planned[each]]:
        found.append(f"Unfinished, and shown as far as most relays have come: {some(short)}.")
    shown = relays[~relays["system"].isin(waiting)]
    if len(left_out := shown[~shown["counted"]]):
        collapsed = shown.loc[shown["collapsed"] & shown["system"].isin(left_out["system"])]
        found.append(
            f"Left out of the scores as incomplete or unscored: {len(left_out):,} of {len(shown):,} relays."
            + " Relays that lose their document finish first, so the scores may yet rise." * (len(collapsed) > 0)
        )
    if uneven := [each for each, own in shown.groupby("system") if own["depth"].nunique() > 1]:
        found.append(f"Relays of different lengths are shown as far as most of them go: {some(map(str, uneven))}.")
    return found


def _unlike(cohort: Cohort) -> list[str]:
    found = []
    if len(set(filter(None, cohort.depths.values()))) > 1:
        found.append(f"The systems end at different depths, and are ranked at k = {cohort.ranked_at}.")
    if cohort.relays["edits"].nunique() > 1:
        kinds = some(cohort.relays["edits"])
        found.append(f"The systems met different edits ({kinds}), so their differences are partly the edits'.")
    seeds = {frozenset(own["seed"]) for _, own in cohort.by_system(cohort.final)}
    if len(seeds) > 1:
        found.append(
            f"The systems were scored on different seeds ({len(frozenset.intersection(*seeds)):,} of "
            f"{len(frozenset.union(*seeds)):,} are common to all). Only the paired differences compare like with like."
        )
    return found


def _discards(cohort: Cohort, pairs: pd.DataFrame) -> list[str]:
    """Asking again draws a new sample, which favours a system whose worst replies are those that get thrown away."""
    attempts = cohort.relays.groupby("system")["discarded"].sum()
    at_stake = cohort.trips.assign(
        stake=cohort.trips["earned"] * cohort.trips["relay"].map(cohort.relays["discarded"] > 0)
    )
    ends = dict(list(at_stake[at_stake["k"].isin(pairs["k"])].groupby(["system", "k"])))
    doubtful: dict[str, list[str]] = {}
    for a, b, k, low, high in pairs[["a", "b", "k", "low", "high"]].itertuples(index=False):
        for own, other, least_lead, most_lead in ((a, b, low, high), (b, a, -high, -low)):
            if not attempts[own] or most_lead < 0:  # a system that is clearly behind could only fall further
                continue
            shared = ends[own, k].merge(ends[other, k][["seed", "repeat"]])
            # What it would lose if every relay with a discarded attempt had scored 0.
            if (stake := units(shared, "stake").mean()) > 0 and not stake < least_lead:
                doubtful.setdefault(own, []).append(other)
    return [
        f"Discarded attempts could explain how {own} compares with {some(others)}: {attempts[own]:,.0f} of its "
        "attempts timed out or were cut off, and were drawn again. Raise --timeout, or set --max-tokens, in a new run."
        for own, others in doubtful.items()
    ]


def _few_seeds(cohort: Cohort) -> list[str]:
    sizes = cohort.final.groupby("system")["seed"].agg(["nunique", "size"])
    single = sizes[sizes["nunique"] == 1]
    found = []
    if (single["size"] == 1).any():
        fix = " Add seeds, or --repeats." * bool(cohort.relays["counted"].all())
        found.append(f"One seed, run once, gives no interval or test.{fix}")
    if (single["size"] > 1).any():
        found.append("With one seed, intervals and tests rest on its repeats, and say nothing of other documents.")
    if cohort.over == REPEATS:
        if ((sizes["nunique"] > 1) & (sizes["nunique"] == sizes["size"])).any():
            found.append("With one repeat of each seed, intervals over repeats are no narrower. Run with --repeats.")
    elif len(few := sizes[sizes["nunique"].between(2, _FEWEST_FOR_INTERVALS - 1)]):
        found.append(f"Too few seeds ({few['nunique'].min()}) for firm intervals. Use {_FEWEST_FOR_INTERVALS} or more.")
    return found


def _weak_tests(cohort: Cohort, pairs: pd.DataFrame) -> list[str]:
    found = []
    systems = sum(map(bool, cohort.depths.values()))
    if unpaired := systems * (systems - 1) // 2 - len(pairs):
        found.append(f"Pairs of systems that share no relay are not compared ({unpaired}).")
    return [*found, *too_few_to_test(pairs)]


def too_few_to_test(tests: pd.DataFrame) -> list[str]:
    found = []
    if len(tested := tests.dropna(subset="p")):
        units = tested["n"].where(tested["over"] == REPEATS, tested["seeds"])
        if units.min() < (needed := seeds_needed(len(tested))):
            word = "seeds or repeats" if (tested["over"] == REPEATS).any() else "seeds"
            several = f", and {len(tested)} comparisons need {needed}" * (needed > seeds_needed(1))
            found.append(
                f"Too few {word} ({units.min()}) to tell systems apart: the sign-flip test cannot reach p < {ALPHA} "
                f"with fewer than {seeds_needed(1)}{several}."
            )
    return found
