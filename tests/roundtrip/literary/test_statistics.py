import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from roundtrip.literary.analysis.statistics import pooled, spearman


@pytest.mark.parametrize("passages", [5, 11])
def test_intervals_hold_when_whole_passages_fail_together(passages):
    random, covered = np.random.default_rng(0), 0

    def accuracy(counts):
        return {"accuracy": counts[..., 0] / counts.sum(axis=-1)}

    for _ in range(300):
        sizes = random.integers(3, 12, passages)
        right = random.binomial(sizes, np.where(random.random(passages) < 0.15, 0.2, 0.95))
        counts = np.column_stack([right, sizes - right]).astype(float)
        result = pooled(counts, accuracy, np.array([0, sizes.mean()]), np.array([sizes.mean(), 0]))
        covered += result["accuracy_low"] <= 0.15 * 0.2 + 0.85 * 0.95 <= result["accuracy_high"]
    assert covered >= 0.95 * 300


def test_spearman_agrees_with_scipy_on_many_systems_and_is_exact_on_few():
    random = np.random.default_rng(1)
    x = pd.Series(random.integers(0, 10, 23))
    y = x + random.normal(0, 8, 23)
    expected = spearmanr(x, y)
    assert spearman(x, y) == (pytest.approx(expected.statistic), pytest.approx(expected.pvalue, abs=0.02))
    assert spearman(pd.Series([1, 2, 3, 4]), pd.Series([9, 7, 5, 3])) == (-1, 2 / 24)
    assert np.isnan(spearman(pd.Series([1, 2, 3]), pd.Series([5, 5, 5]))).all()
