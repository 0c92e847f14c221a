"""Where documents break: by seed, domain, edit, operation, document size, distractors and editor."""

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.sampling import RelayValues, with_over
from similarity import InputError
from similarity.errors import suggestion

OF_RELAYS = ("seed", "domain", "size", "distractors", "editor")
OF_ROUND_TRIPS = ("edit", "operation")

_SIZES = {"under 1k": 1000, "1k to 2k": 2000, "2k to 4k": 4000, "4k to 8k": 8000, "8k or more": np.inf}


def undone(cohort: Cohort) -> pd.DataFrame:
    """Each edit that a system left unfinished, with the least done first, and what its worst step left."""
    trips = cohort.trips.dropna(subset="passed").fillna({"done": 1.0}).sort_values("done", kind="stable")
    rows = (
        trips.assign(unfinished=trips["done"] < 1)
        .groupby(["system", "domain", "edit"], as_index=False)
        .agg(
            steps=("k", "size"),
            unfinished=("unfinished", "sum"),
            done=("done", "mean"),
            example=("left_undone", "first"),
        )
    )
    return _by_rank(cohort, rows[rows["unfinished"] > 0], "done", ascending=True)


def _by_rank(cohort: Cohort, rows: pd.DataFrame, then: str, ascending: bool) -> pd.DataFrame:
    rank = rows["system"].map({system: place for place, system in enumerate(cohort.depths)})
    return rows.iloc[np.lexsort((rows[then] if ascending else -rows[then], rank))].reset_index(drop=True)


def breakdown(cohort: Cohort, by: str) -> pd.DataFrame:
    if by in OF_RELAYS:
        return _of_relays(cohort, by)
    if by in OF_ROUND_TRIPS:
        return _of_round_trips(cohort, by)
    known = (*OF_RELAYS, *OF_ROUND_TRIPS)
    raise InputError(f"There is no breakdown by '{by}'.{suggestion(by, known)} Choose from {', '.join(known)}.")


def _of_relays(cohort: Cohort, by: str) -> pd.DataFrame:
    """The scores at each system's last k."""
    relays = cohort.relays
    sizes = pd.cut(relays["tokens"].astype(float), [0, *_SIZES.values()], right=False, labels=list(_SIZES))
    groups = relays.assign(size=sizes, distractors=np.where(relays["distractors"], "with", "without"))[by]
    rows = []
    for system, final in cohort.by_system(cohort.final.assign(group=cohort.final["relay"].map(groups))):
        model, scores = relays.loc[final["relay"].iloc[0], "model"], final[["score", "earned"]].to_numpy(dtype=float)
        seeds = pd.factorize(final["seed"])[0]
        for group, members in final.groupby("group", observed=True).indices.items():
            row = [system, model, group, cohort.depths[system], len(members), len(set(seeds[members]))]
            for values in scores[members].T:
                row += RelayValues(values, seeds[members]).estimate(cohort.over)
            rows.append(row)
    estimates = ["score", "low", "high", "earned", "earned_low", "earned_high"]
    return with_over(pd.DataFrame(rows, columns=["system", "model", by, "k", "n", "seeds", *estimates]), cohort.over)


def _of_round_trips(cohort: Cohort, by: str) -> pd.DataFrame:
    """What one round trip costs, hardest first. One that had nothing left to lose says nothing of its edit."""
    trips = cohort.trips[cohort.trips["before"] > 0]
    keys = ["domain", "edit"]
    if by == "operation":
        trips, keys = trips.merge(cohort.frames.operations, on=["seed", "edit"]), ["operation"]
    # A step that passed unmeasured counts as done, or an edit that failed one check in twenty would show 0%.
    is_known = trips.groupby(["system", *keys])["done"].transform("count") > 0
    trips = trips.assign(done=trips["done"].mask(is_known & trips["done"].isna(), trips["passed"]))
    rows = trips.groupby(["system", *keys], as_index=False).agg(
        round_trips=("k", "size"),
        drop=("drop", "mean"),
        critical=("critical", "mean"),
        compliance=("in_full", "mean"),
        collateral=("collateral", "mean"),
        done=("done", "mean"),
    )
    return _by_rank(cohort, rows.assign(hard=hardness(rows)), "hard", ascending=False).drop(columns="hard")


def hardness(rows: pd.DataFrame) -> "pd.Series[float]":
    """The drop in RS@k plus the share left undone, so that an edit that is skipped does not pass for an easy one."""
    return rows["drop"] + 1 - rows["done"].fillna(1.0)
