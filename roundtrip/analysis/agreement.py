"""How much of the parsers' signal each generic metric explains."""

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.frames import RELAY
from roundtrip.store.relays import RECONSTRUCTION


def metric_agreement(cohort: Cohort) -> pd.DataFrame:
    """Over every scored round trip. Those after a document is gone would only repeat one point of easy agreement."""
    scores, steps = cohort.frames.scores, cohort.scored
    others = scores[(scores["metric"] != RECONSTRUCTION) & scores["value"].notna()]
    both = others.merge(steps.loc[steps["outcome"] != "skipped", [*RELAY, "k", "score"]], on=[*RELAY, "k"])
    rows = []
    for metric, own in both.groupby("metric"):
        values = own[["score", "value"]]
        pearson, spearman = _correlation(values), _correlation(values.rank())
        rows.append((metric, len(own), pearson**2, spearman))
    return pd.DataFrame(rows, columns=["metric", "n", "r_squared", "spearman"])


def _correlation(values: pd.DataFrame) -> float:
    if len(values) < 3 or values.nunique().min() < 2:
        return np.nan
    return float(np.corrcoef(values.to_numpy(dtype=float).T)[0, 1])
