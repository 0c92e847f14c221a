"""What intervals and tests are over: the seeds, to answer for other documents, or the repeats, for these alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roundtrip.analysis.intervals import Sample, Seeds, Values, sign_flip_p
from similarity import InputError
from similarity.errors import suggestion

SEEDS, REPEATS = "seeds", "repeats"


def as_over(given: str) -> str:
    if (over := str(given).lower()) not in (SEEDS, REPEATS):
        raise InputError(f"Intervals are over seeds or repeats, not '{given}'.{suggestion(over, (SEEDS, REPEATS))}")
    return over


def really_over(asked: str, seeds: int) -> str:
    """One seed can say nothing of others, so its repeats are used whatever was asked for."""
    return asked if seeds > 1 else REPEATS


def with_over(rows: pd.DataFrame, asked: str) -> pd.DataFrame:
    """Labels each row, from its number of `seeds`."""
    return rows.assign(over=pd.Series([really_over(asked, seeds) for seeds in rows["seeds"]], rows.index, dtype=str))


@dataclass(frozen=True)
class RelayValues:
    """A value for each relay, such as its score or its gap to another's. Every seed weighs the same in the mean."""

    values: Values
    seeds: Seeds

    @classmethod
    def of(cls, rows: pd.DataFrame, column: str) -> "RelayValues":
        return cls(rows[column].to_numpy(dtype=float), pd.factorize(rows["seed"])[0])

    @property
    def seed_count(self) -> int:
        return int(np.count_nonzero(np.bincount(self.seeds)))

    @property
    def repeats(self) -> Values:
        """For each value, how many its seed has."""
        return np.bincount(self.seeds)[self.seeds].astype(float)

    @property
    def seed_means(self) -> Values:
        repeats = np.bincount(self.seeds)
        return np.asarray(np.bincount(self.seeds, self.values)[repeats > 0] / repeats[repeats > 0])

    def sample(self, over: str) -> Sample:
        if really_over(over, self.seed_count) == REPEATS:
            return Sample.within_seeds(self.values, self.seeds)
        return Sample.of(self.seed_means)

    def estimate(self, over: str, least: float = 0.0, most: float = 1.0) -> tuple[float, float, float]:
        """The mean and its 95% interval."""
        if not len(self.values):
            return np.nan, np.nan, np.nan
        sample = self.sample(over)
        return sample.mean, *sample.interval(least, most)

    def p(self, over: str) -> float:
        """For gaps: the two-sided chance of so large a mean, if the two systems were alike."""
        by_relay = really_over(over, self.seed_count) == REPEATS
        return sign_flip_p(self.values / self.repeats if by_relay else self.seed_means)
