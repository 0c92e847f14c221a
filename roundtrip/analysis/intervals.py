"""Intervals and tests that hold for scores that collapse suddenly. benchmarks/intervals.py measures them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, xlogy

Values = NDArray[np.float64]
Seeds = NDArray[np.intp]
"""A number for the seed of each value."""

ALPHA = 0.05

# A weight of 1 is Gaffke's bound, which is wider than need be. At 0.7, all-or-nothing scores are covered under 93%.
UNSEEN_WEIGHT = 0.8
# At 2, one erratic seed among steady ones is covered under 93%.
_DOUBTED_REPEATS = 3
_MOST_EXACT_IN_HALF = 12
_ROUGH_DRAWS, _FINE_DRAWS = 2**11, 2**15


@dataclass(frozen=True)
class Sample:
    """What the interval for a mean needs to know of its values."""

    mean: float
    variance: float
    """Of the mean."""
    heaviest: float
    """The greatest share of the mean that one value has."""
    lowest: float
    highest: float

    @classmethod
    def of(cls, values: Values) -> "Sample":
        count = len(values)
        return cls(float(values.mean()), float(values.var()) / count, 1 / count, values.min(), values.max())

    @classmethod
    def within_seeds(cls, values: Values, seeds: Seeds) -> "Sample":
        """For the mean of these very seeds, each weighing the same, so that only the repeats are a matter of chance.

        A few repeats that agree may do so by luck. So a seed's distance from the mean counts as a few more repeats.
        """
        _, seeds, repeats = np.unique(seeds, return_inverse=True, return_counts=True)
        if len(repeats) == 1:
            return cls.of(values)
        means = np.bincount(seeds, values) / repeats
        mean, weights = float(means.mean()), 1 / (len(repeats) * repeats)
        within = np.bincount(seeds, (values - means[seeds]) ** 2)
        overall = np.bincount(seeds, (values - mean) ** 2) / repeats
        variances = (within + _DOUBTED_REPEATS * overall) / (repeats - 1 + _DOUBTED_REPEATS)
        return cls(mean, float(weights**2 * repeats @ variances), weights.max(), values.min(), values.max())

    def grown(self, times: float) -> "Sample":
        """With so many times the values, if they went on as they are."""
        return Sample(self.mean, self.variance / times, self.heaviest / times, self.lowest, self.highest)

    def interval(self, least: float = 0.0, most: float = 1.0) -> tuple[float, float]:
        """A 95% interval for the mean of bounded values, or NaN with fewer than two, or with no known range.

        Each end comes from a Bayesian bootstrap with one more value at that extreme, which stands for a collapse that
        the sample happened to miss (Gaffke, 2005).
        """
        if self.heaviest > 0.5 or least >= most:
            return np.nan, np.nan
        return self._bound(min(least, self.lowest), self.highest), self._bound(max(most, self.highest), self.lowest)

    def _bound(self, unseen: float, far_end: float) -> float:
        """The bootstrap's distribution is taken to be the beta with the same range, mean and variance."""
        span = far_end - unseen
        if abs(span) < 1e-12:
            return float(unseen)
        seen, extra = (self.mean - unseen) / span, UNSEEN_WEIGHT * self.heaviest
        mean = seen / (1 + extra)
        squares = self.variance / span**2 + self.heaviest * ((seen - mean) ** 2 + extra * mean**2)
        variance = squares / (1 + extra) / (1 + extra + self.heaviest)
        size = mean * (1 - mean) / variance - 1
        return float(unseen + span * betaincinv(mean * size, (1 - mean) * size, ALPHA / 2))


def mean_interval(values: Values, least: float = 0.0, most: float = 1.0) -> tuple[float, float]:
    """`Sample.interval`, for values that are all drawn alike."""
    return Sample.of(values).interval(least, most) if len(values) else (np.nan, np.nan)


def rate_bound(events: Values, trials: Values) -> float:
    """A one-sided 95% upper bound on the mean of several groups' rates. Each group has had at least one trial.

    Clopper and Pearson's bound on the totals is exact where the groups are alike. But a group whose events end its
    trials early would count for too little, so the bound is never under the greatest mean whose likelihood is a
    twentieth of the best. With no event and equal groups, the two are the same.
    """
    misses = trials - events
    if not misses.any():
        return 1.0

    def rates(pull: float) -> Values:
        """The likeliest rates with a given mean, which rises with `pull`, its Lagrange multiplier."""
        slack = pull - trials
        return np.asarray(np.minimum((slack + np.sqrt(slack**2 + 4 * pull * events)) / (2 * pull), 1))

    def log_likelihood(chances: Values) -> float:
        return float((xlogy(events, chances) + xlogy(misses, 1 - chances)).sum())

    floor = log_likelihood(events / trials) + np.log(ALPHA)
    low, high = 1e-3, 1e9
    for _ in range(50):
        pull = np.sqrt(low * high)
        low, high = (pull, high) if log_likelihood(rates(pull)) > floor else (low, pull)
    return float(max(rates(low).mean(), betaincinv(events.sum() + 1, misses.sum(), 1 - ALPHA)))


def sign_flip_p(differences: Values) -> float:
    """The two-sided chance of so large a mean, if each difference were as likely to have the other sign.

    Every sum of one half is met with every sum of the other, which is exact up to 24 differences that are not zero.
    """
    if len(differences) < 2:
        return np.nan
    observed = abs(differences.sum()) - 1e-9
    if observed <= 0:
        return 1.0
    differences = differences[differences != 0]
    rough = _share_as_extreme(differences, observed, _ROUGH_DRAWS)
    could_decide = 1e-5 < rough < 2 * ALPHA and len(differences) > 2 * _MOST_EXACT_IN_HALF
    return _share_as_extreme(differences, observed, _FINE_DRAWS) if could_decide else rough


def _share_as_extreme(differences: Values, observed: float, draws: int) -> float:
    left, right = (np.sort(_flipped_sums(differences[half::2], draws, half)) for half in (0, 1))
    extreme = (len(right) - np.searchsorted(right, observed - left)).sum()
    extreme += np.searchsorted(right, -observed - left, side="right").sum()
    return max(int(extreme), 2) / (len(left) * len(right))


def _flipped_sums(values: Values, draws: int, stream: int) -> Values:
    count = len(values)
    if count <= _MOST_EXACT_IN_HALF:
        return np.asarray((2.0 * (np.arange(2**count)[:, None] >> np.arange(count) & 1) - 1) @ values)
    return np.asarray(np.einsum("i,ij->j", values, _random_signs(1 << count.bit_length(), draws, stream)[:count]))


@lru_cache(maxsize=12)
def _random_signs(count: int, draws: int, stream: int) -> NDArray[np.int8]:
    return 2 * np.random.default_rng(stream).integers(0, 2, (count, draws), dtype=np.int8) - 1


def seeds_needed(comparisons: int) -> int:
    """The fewest seeds with which the sign-flip test, corrected for so many comparisons, can find a difference."""
    return int(np.log2(2 * comparisons / ALPHA)) + 1


def holm(p_values: Values) -> Values:
    """Correct for testing several pairs at once. NaN stays NaN."""
    corrected = np.full(len(p_values), np.nan)
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    corrected[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return corrected
