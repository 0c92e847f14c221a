"""Intervals and tests that hold for scores that collapse suddenly. benchmarks/intervals.py measures them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

Values = NDArray[np.float64]

ALPHA = 0.05

# A weight of 1 is Gaffke's bound, which is wider than need be. At 0.7, all-or-nothing scores are covered under 93%.
_UNSEEN_WEIGHT = 0.8
_MOST_EXACT_IN_HALF = 12
_ROUGH_DRAWS, _FINE_DRAWS = 2**11, 2**15


def mean_interval(values: Values, least: float = 0.0, most: float = 1.0) -> tuple[float, float]:
    """A 95% interval for the mean of bounded values, or NaN with fewer than two, or with no known range.

    Each end comes from a Bayesian bootstrap with one more value at that extreme, which stands for a collapse that the
    sample happened to miss (Gaffke, 2005).
    """
    if len(values) < 2 or least >= most:
        return np.nan, np.nan
    return _lower_bound(values, least), 0.0 - _lower_bound(-values, -most)


def difference_interval(a: Values, b: Values) -> tuple[float, float]:
    """The same for a − b, on paired scores. The unseen seed may be one that a loses and b keeps whole."""
    return mean_interval(a - b, -1, 1)


def _lower_bound(values: Values, unseen: float) -> float:
    """The bootstrap's distribution is taken to be the beta with the same range, mean and variance."""
    least = min(unseen, float(values.min()))
    span = float(values.max()) - least
    if span < 1e-12:
        return least
    unit, weight = (values - least) / span, len(values) + _UNSEEN_WEIGHT
    mean = unit.sum() / weight
    variance = (unit @ unit / weight - mean**2) / (weight + 1)
    size = mean * (1 - mean) / variance - 1
    return least + span * float(betaincinv(mean * size, (1 - mean) * size, ALPHA / 2))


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
