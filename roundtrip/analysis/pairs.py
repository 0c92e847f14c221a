"""Paired differences between systems."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import Cohort, seed_means
from roundtrip.analysis.intervals import ALPHA, Values, difference_interval, holm, sign_flip_p

BETTER, USUALLY_AHEAD, UNCLEAR, UNTESTED = "better", "usually ahead", "no clear difference", "too little data"


def pairs(cohort: Cohort) -> pd.DataFrame:
    """a minus b on the earned score, over the relays that both have, at the greatest k that both reach."""
    grid = _Grid.of(cohort)
    rows = []
    for a, b in combinations(filter(cohort.depths.get, cohort.depths), 2):
        k = min(cohort.depths[a], cohort.depths[b])
        ours, theirs, relays, seeds = grid.shared(a, b, k)
        if relays:
            gaps = ours - theirs
            rows.append((a, b, k, relays, seeds, gaps.mean(), *difference_interval(ours, theirs), sign_flip_p(gaps)))
    table = pd.DataFrame(rows, columns=["a", "b", "k", "n", "seeds", "difference", "low", "high", "p"])
    table["p"] = holm(table["p"].to_numpy(dtype=float))
    # An interval is for one pair and p is for them all, so the interval must not claim what the test does not.
    unclear = table["p"] >= ALPHA
    table["low"] = table["low"].mask(unclear & (table["low"] > 0), 0.0)
    table["high"] = table["high"].mask(unclear & (table["high"] < 0), 0.0)
    verdicts = [_verdict(*row) for row in table[["difference", "low", "high", "p"]].to_numpy(dtype=float)]
    return table.assign(verdict=pd.Series(verdicts, dtype=str))


def _verdict(difference: float, low: float, high: float, p: float) -> str:
    if np.isnan(p):
        return UNTESTED
    if p >= ALPHA:
        return UNCLEAR
    # A small steady lead is real, yet a collapse too rare to be in the sample could reverse the means.
    return f"{'a' if difference > 0 else 'b'} is {BETTER if low > 0 or high < 0 else USUALLY_AHEAD}"


@dataclass(frozen=True)
class _Grid:
    """The earned scores of each (system, k), lined up by seed and repeat."""

    earned: dict[tuple[str, int], Values]
    seeds: np.ndarray

    @classmethod
    def of(cls, cohort: Cohort) -> "_Grid":
        trips = cohort.trips[cohort.trips["k"].isin(list(cohort.depths.values()))]
        wide = trips.pivot(index=["seed", "repeat"], columns=["system", "k"], values="earned")
        earned = dict(zip(wide.columns.to_list(), wide.to_numpy(dtype=float).T, strict=True))
        return cls(earned, pd.factorize(wide.index.get_level_values("seed"))[0])  # type: ignore[arg-type]

    def shared(self, a: str, b: str, k: int) -> tuple[Values, Values, int, int]:
        """The two systems' units, and how many relays and seeds they share."""
        ours, theirs = self.earned[a, k], self.earned[b, k]
        both = ~np.isnan(ours + theirs)
        seeds = self.seeds[both]
        return seed_means(ours[both], seeds), seed_means(theirs[both], seeds), len(seeds), len(np.unique(seeds))
