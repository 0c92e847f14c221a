"""Intervals and tests that hold for scores that collapse suddenly."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

Values = NDArray[np.float64]

_TAIL = 0.025
_MOST_EXACT = 14
_RANDOM_FLIPS = 10_000


def mean_interval(values: Values, least: float = 0.0, most: float = 1.0) -> tuple[float, float]:
    """A 95% interval for the mean of bounded values, or NaN with fewer than two.

    Gaffke's bound: a Bayesian bootstrap with one more value at the worst end, which stands for a collapse that the
    sample happened to miss. Its distribution is taken to be the beta with the same mean and variance.
    """
    if len(values) < 2:
        return np.nan, np.nan
    unit = (values - least) / (most - least)
    low, high = _lower_bound(unit), 1 - _lower_bound(1 - unit)
    return least + low * (most - least), least + high * (most - least)


def _lower_bound(values: Values) -> float:
    padded = np.append(values, 0.0)
    mean, variance = padded.mean(), padded.var() / (len(padded) + 1)
    if variance < 1e-24:
        return 0.0
    size = mean * (1 - mean) / variance - 1
    return float(betaincinv(mean * size, (1 - mean) * size, _TAIL))


def sign_flip_p(differences: Values) -> float:
    """The two-sided chance of so large a mean, if each difference were as likely to have the other sign."""
    count = len(differences)
    if count < 2:
        return np.nan
    exact = count <= _MOST_EXACT
    if exact:
        bits = np.arange(2**count)[:, None] >> np.arange(count) & 1
    else:
        bits = np.random.default_rng(0).integers(0, 2, (_RANDOM_FLIPS, count))
    extreme = int((np.abs((2.0 * bits - 1) @ differences) >= abs(differences.sum()) - 1e-12).sum())
    return extreme / len(bits) if exact else (extreme + 1) / (len(bits) + 1)


def holm(p_values: Values) -> Values:
    """Correct for testing several pairs at once. NaN stays NaN."""
    corrected = np.full(len(p_values), np.nan)
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    corrected[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return corrected
