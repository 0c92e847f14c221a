"""When documents break: how long relays survive, and critical failures."""

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import ROUNDING, Cohort
from roundtrip.analysis.sampling import RelayValues, really_over
from roundtrip.files.validation import as_share
from similarity import InputError

SAFE_SCORE, SAFE_SHARE = 0.8, 0.9


def as_share_of_relays(share: float, name: str = "The share") -> float:
    if not 0 < share <= 100:
        raise InputError(f"{name} is {share:g}. Give a percentage of the relays above 0 and up to 100, such as 90.")
    return as_share(share)


def survival(cohort: Cohort, threshold: float = SAFE_SCORE) -> pd.DataFrame:
    """The Kaplan–Meier share of relays whose earned score has never been below the threshold.

    An incomplete relay counts for as long as it ran.
    """
    rows = []
    for system, trips in cohort.by_system(cohort.scored[["system", "relay", "k", "earned"]]):
        fell = trips.loc[trips["earned"] < threshold - ROUNDING].groupby("relay")["k"].min()
        watched = trips.groupby("relay")["k"].max()
        watched.update(fell)
        share = 1.0
        for k in range(2, trips["k"].max() + 1, 2):
            at_risk, falls = int((watched >= k).sum()), int((fell == k).sum())
            if at_risk == 0 and share > 0:  # the rest were cut short, so nothing more is known
                break
            share *= 1 - falls / max(at_risk, 1)
            rows.append((system, threshold, k, at_risk, falls, share))
    return pd.DataFrame(rows, columns=["system", "threshold", "k", "at_risk", "fell", "survival"])


def safe_length(cohort: Cohort, threshold: float = SAFE_SCORE, share: float = SAFE_SHARE) -> pd.DataFrame:
    """`median` is the first k by which half of the relays have fallen, or missing if they have not by the last `k`.

    `longest` is the greatest k that `share` of the relays survived, and `longest_shown` the greatest for which the
    interval of the share lies above it too. Either is 0 if there is none.
    """
    rows, scored = [], dict(cohort.by_system(cohort.scored[["system", "seed", "relay", "k", "earned"]]))
    for system, own in cohort.by_system(survival(cohort, threshold)):
        median = float(own.loc[own["survival"] <= 0.5 + ROUNDING, "k"].min())
        longest = max(own.loc[own["survival"] >= share - ROUNDING, "k"], default=0)
        shown = _longest_shown(scored[system], threshold, share, longest, cohort.over)
        over = really_over(cohort.over, scored[system]["seed"].nunique())
        counts, last = (own["at_risk"].iloc[0], own["fell"].sum()), (own["k"].iloc[-1], own["survival"].iloc[-1])
        rows.append((system, threshold, *counts, median, *last, share, longest, shown, over))
    columns = "system threshold n fell median k survival share longest longest_shown over"
    return pd.DataFrame(rows, columns=columns.split()).astype({"median": "Int64"})


def _longest_shown(trips: pd.DataFrame, threshold: float, share: float, longest: int, over: str) -> int:
    """Lengths are tried in order until one fails, so trying many needs no correction."""
    relays = trips.groupby("relay").agg(seed=("seed", "first"), reached=("k", "max"))
    relays["fell"] = trips[trips["earned"] < threshold - ROUNDING].groupby("relay")["k"].min()
    for k in range(2, longest + 1, 2):
        fallen = relays["fell"] <= k
        known = relays.assign(survived=~fallen)[fallen | (relays["reached"] >= k)]
        _, low, _ = RelayValues.of(known, "survived").estimate(over)
        if not low >= share:
            return k - 2
    return longest


def critical_failures(cohort: Cohort) -> pd.DataFrame:
    """Drops of 10 points or more in one round trip. A recovery cancels no loss."""
    rows = []
    for system, trips in cohort.by_system(cohort.trips[["system", "relay", "drop", "critical"]]):
        critical, relays = trips[trips["critical"]], trips["relay"].nunique()
        lost = trips["drop"].clip(lower=0).sum()
        share = critical["drop"].sum() / lost if lost else np.nan
        rows.append((system, cohort.depths[system], relays, len(critical), critical["relay"].nunique() / relays, share))
    return pd.DataFrame(rows, columns=["system", "k", "n", "failures", "share_of_relays", "share_of_loss"])
