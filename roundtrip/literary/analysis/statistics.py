"""Intervals for scores that are pooled over passages, and correlation over a few systems."""

from collections.abc import Callable, Mapping
from itertools import permutations

import numpy as np
import pandas as pd

from roundtrip.analysis.intervals import Values

_DRAWS = 2_000
_MOST_EXACT = 8
_RANDOM_ORDERS = 10_000

Scores = Callable[[Values], Mapping[str, Values]]
"""From pooled counts, along the last axis, to scores by name."""


def ratio(part: Values, whole: Values) -> Values:
    """0 where the whole is."""
    return np.asarray(np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0))


def pooled(counts: Values, scores: Scores, worst: Values, best: Values) -> dict[str, float]:
    """Each score with its NAME_low and NAME_high, which are NaN with fewer than two passages.

    `counts` has a row for each passage. As in `mean_interval`, a Bayesian bootstrap gets one more passage, `worst` or
    `best`, which stands for what a small sample happened to miss.
    """
    point = scores(counts.sum(axis=0))
    result = {}
    if len(counts) > 1:
        distinct, repeats = np.unique(counts, axis=0, return_counts=True)
        random = np.random.default_rng(0)
        drawn = random.gamma(repeats, size=(_DRAWS, len(repeats))) @ distinct
        extra = random.exponential(size=(_DRAWS, 1))
        low, high = scores(drawn + extra * worst), scores(drawn + extra * best)
    for name, value in point.items():
        result[name] = float(value)
        result[f"{name}_low"] = result[f"{name}_high"] = np.nan
        if len(counts) > 1:
            result[f"{name}_low"] = min(float(np.quantile(low[name], 0.025)), result[name])
            result[f"{name}_high"] = max(float(np.quantile(high[name], 0.975)), result[name])
    return result


def tally(units: "pd.Series[str]", outcomes: Values) -> Values:
    """The rows of `outcomes`, added up within each unit."""
    codes, names = pd.factorize(units)
    counts = np.zeros((len(names), outcomes.shape[1]))
    np.add.at(counts, codes, outcomes)
    return counts


def spearman(first: "pd.Series[float]", second: "pd.Series[float]") -> tuple[float, float]:
    """Spearman's rho and its two-sided p, by permutation, since the usual formula fails for a few systems.

    Both are NaN with fewer than three pairs, or if one side is all ties.
    """
    x, y = (side.astype(float).round(12).rank().to_numpy() - (len(side) + 1) / 2 for side in (first, second))
    if len(x) < 3 or not x.any() or not y.any():
        return np.nan, np.nan
    exact = len(x) <= _MOST_EXACT
    if exact:
        orders = np.array(list(permutations(y)))
    else:
        orders = np.random.default_rng(0).permuted(np.tile(y, (_RANDOM_ORDERS, 1)), axis=1)
    extreme = int((np.abs(orders @ x) >= abs(x @ y) - 1e-9).sum())
    p = extreme / len(orders) if exact else (extreme + 1) / (len(orders) + 1)
    return float(x @ y / np.sqrt((x @ x) * (y @ y))), p
