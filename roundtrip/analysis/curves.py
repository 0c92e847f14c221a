"""RS@k, the earned score and every other metric, for each system and k."""

import json
from collections.abc import Iterator

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import Cohort, estimate
from roundtrip.analysis.sampling import with_over
from roundtrip.store.relays import RECONSTRUCTION

_COLUMNS = "system model metric k n seeds score low high compliance earned earned_low earned_high undone unmeasured"


def curve(cohort: Cohort) -> pd.DataFrame:
    """The domain's score. `n` counts relays, and `undone` is what unfinished edits cost: RS@k less the earned score.

    `compliance` and `unmeasured` are shares of every forward step before k.
    """
    models = cohort.relays.groupby("system")["model"].first()
    rows = []
    shares = ["in_full", "unmeasured"]
    for system, trips in cohort.by_system(cohort.trips[["system", "seed", "k", "score", "earned", *shares]]):
        by_k = trips.groupby("k")
        so_far = (by_k[shares].sum().cumsum() / by_k[shares].count().cumsum()).to_numpy()
        for (k, at_k), (compliance, unmeasured) in zip(by_k, so_far, strict=True):
            about = (system, models[system], RECONSTRUCTION, k, len(at_k), at_k["seed"].nunique())
            score, earned = estimate(at_k, "score", cohort.over), estimate(at_k, "earned", cohort.over)
            rows.append((*about, *score, compliance, *earned, score[0] - earned[0], unmeasured))
    return with_over(pd.DataFrame(rows, columns=_COLUMNS.split()), cohort.over)


def all_curves(cohort: Cohort) -> pd.DataFrame:
    """`curve`, then the other metrics on their own scales. Only the domain's score can be earned."""
    own = curve(cohort)
    others = pd.DataFrame(_metric_rows(cohort), columns=["system", "metric", "k", "n", "seeds", "score", "low", "high"])
    if others.empty:
        return own
    others = others.merge(own[["system", "k", "model", "compliance"]], on=["system", "k"])
    return pd.concat([own, with_over(others, cohort.over)], ignore_index=True)


def final_rows(curve_rows: pd.DataFrame) -> pd.DataFrame:
    """The deepest row of each system."""
    return curve_rows.drop_duplicates("system", keep="last")


def _metric_rows(cohort: Cohort) -> Iterator[tuple[object, ...]]:
    scores = cohort.frames.scores
    others = cohort.counted(scores[(scores["metric"] != RECONSTRUCTION) & scores["value"].notna()])
    for metric, values in others.groupby("metric"):
        least, most = _range(values)
        for system, own in cohort.by_system(values[["system", "seed", "relay", "k", "value"]]):
            throughout = own.groupby("relay")["k"].transform("size") == own["k"].nunique()
            for k, at_k in own[throughout].groupby("k"):
                mean = estimate(at_k, "value", cohort.over, least, most)
                yield system, metric, k, len(at_k), at_k["seed"].nunique(), *mean


def _range(values: pd.DataFrame) -> tuple[float, float]:
    """Where a scale has no end, the most extreme value in the runs stands in for it."""
    declared = json.loads(values["settings"].iloc[0]).get("range") or ()
    ends = [values["value"].min(), values["value"].max(), *(end for end in declared if end is not None)]
    return float(np.min(ends)), float(np.max(ends))
