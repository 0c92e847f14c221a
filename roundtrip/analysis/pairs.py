"""Paired differences between systems."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.intervals import ALPHA, Values, holm
from roundtrip.analysis.sampling import RelayValues, with_over

BETTER, USUALLY_AHEAD, UNCLEAR, UNTESTED = "better", "usually ahead", "no clear difference", "too little data"
TEST_COLUMNS = ["n", "seeds", "difference", "low", "high", "p"]


def pairs(cohort: Cohort) -> pd.DataFrame:
    """a minus b on the earned score, over the relays that both have, at the greatest k that both reach."""
    grid = _Grid.of(cohort)
    rows = []
    for a, b in combinations(filter(cohort.depths.get, cohort.depths), 2):
        k = min(cohort.depths[a], cohort.depths[b])
        if len((gaps := grid.gaps(a, b, k)).values):
            rows.append((a, b, k, *paired_test(gaps, cohort.over)))
    table = corrected(pd.DataFrame(rows, columns=["a", "b", "k", *TEST_COLUMNS]))
    verdicts = [_verdict(*row) for row in table[["difference", "low", "high", "p"]].to_numpy(dtype=float)]
    return with_over(table.assign(verdict=pd.Series(verdicts, dtype=str)), cohort.over)


def paired_test(gaps: RelayValues, over: str) -> tuple[float, ...]:
    """The values of `TEST_COLUMNS`. The unseen relay may be one that either side loses and the other keeps whole."""
    return len(gaps.values), gaps.seed_count, *gaps.estimate(over, -1, 1), gaps.p(over)


def corrected(tests: pd.DataFrame) -> pd.DataFrame:
    """Corrects p for the number of rows."""
    table = tests.assign(p=holm(tests["p"].to_numpy(dtype=float)))
    # An interval is for one pair and p is for them all, so the interval must not claim what the test does not.
    unclear = table["p"] >= ALPHA
    table["low"] = table["low"].mask(unclear & (table["low"] > 0), 0.0)
    table["high"] = table["high"].mask(unclear & (table["high"] < 0), 0.0)
    return table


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

    def gaps(self, a: str, b: str, k: int) -> RelayValues:
        """a minus b, for each relay that both have."""
        gaps = self.earned[a, k] - self.earned[b, k]
        return RelayValues(gaps[~np.isnan(gaps)], self.seeds[~np.isnan(gaps)])
