from itertools import product

import numpy as np
import pytest
from scipy import stats

from roundtrip.analysis.intervals import holm, mean_interval, seeds_needed, sign_flip_p


@pytest.mark.parametrize("seeds", [5, 6, 7, 8, 10, 12, 20, 30, 56, 100])
def test_all_or_nothing_scores_are_covered_93_percent_of_the_time_whatever_their_mean(seeds):
    low, high = np.array([mean_interval(values) for values in np.tri(seeds + 1, seeds, -1)]).T[:, :, None]
    truth = np.linspace(0.001, 0.999, 999)
    chances = stats.binom.pmf(np.arange(seeds + 1)[:, None], seeds, truth)
    coverage = (chances * ((low <= truth) & (truth <= high))).sum(axis=0)
    assert 0.93 <= coverage.min() <= 0.96  # and no wider than need be


def test_an_interval_is_narrower_than_clopper_and_pearsons():
    exact = stats.binomtest(6, 8).proportion_ci()
    low, high = mean_interval(np.array([1.0] * 6 + [0.0] * 2))
    assert exact.low < low < 0.75 < high < exact.high


def test_an_interval_is_that_of_the_bayesian_bootstrap_with_an_unseen_extreme():
    values = np.array([0.98, 0.95, 1.0, 0.2, 0.9, 0.99, 0.7, 0.93])
    weights = np.random.default_rng(0).dirichlet([1] * 8 + [0.8], 200_000)
    drawn = np.quantile(weights @ [*values, 0], 0.025), np.quantile(weights @ [*values, 1], 0.975)
    assert mean_interval(values) == pytest.approx(drawn, abs=0.02)


def test_with_many_seeds_an_interval_is_close_to_students():
    values = np.random.default_rng(0).beta(2, 1, 1000)
    assert mean_interval(values) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval(), abs=0.002)


def test_perfect_scores_still_allow_for_a_collapse_and_one_score_gives_no_interval():
    assert mean_interval(np.ones(8)) == pytest.approx((stats.beta.ppf(0.025, 8, 0.8), 1))
    assert mean_interval(np.zeros(8))[0] == 0
    assert np.isnan(mean_interval(np.ones(1))).all()
    assert np.isnan(mean_interval(np.zeros(8), 0, 0)).all()


@pytest.mark.parametrize("seeds", [5, 6, 8, 20])
@pytest.mark.parametrize("lead", [1, 0.1])
def test_paired_differences_are_covered_93_percent_of_the_time_whatever_the_odds_of_each_outcome(seeds, lead):
    gaps = np.array([lead, 0, -1.0])
    tallies = np.array([(won, tied, seeds - won - tied) for won in range(seeds + 1) for tied in range(seeds + 1 - won)])
    samples = (np.repeat(gaps, tally) for tally in tallies)
    low, high = np.array([mean_interval(each, -1, 1) for each in samples]).T
    for odds in np.random.default_rng(0).dirichlet([0.7] * 3, 200):
        assert stats.multinomial.pmf(tallies, seeds, odds) @ ((low <= odds @ gaps) & (odds @ gaps <= high)) >= 0.93


def test_the_sign_flip_test_counts_every_flip():
    gaps = np.array([0.3, -0.1, 0.0, 0.25, 0.1, 0.05, -0.3, 0.4, 0.2])
    sums = [abs(np.dot(signs, gaps)) for signs in product((1, -1), repeat=len(gaps))]
    assert sign_flip_p(gaps) == np.mean(np.array(sums) >= gaps.sum() - 1e-9)
    assert sign_flip_p(np.full(6, -0.5)) == 2 / 64
    assert sign_flip_p(np.zeros(6)) == 1


@pytest.mark.parametrize(("wins", "losses"), [(17, 7), (40, 24), (180, 130)])
def test_on_wins_and_losses_the_sign_flip_test_is_the_binomial_test(wins, losses):
    gaps = np.array([1.0] * wins + [-1.0] * losses)
    assert sign_flip_p(gaps) == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, rel=0.1)


def test_holms_correction_keeps_order_and_passes_over_missing_values():
    corrected = holm(np.array([0.04, np.nan, 0.01, 0.03, 0.6]))
    assert corrected == pytest.approx([0.09, np.nan, 0.04, 0.09, 0.6], nan_ok=True)


def test_the_seeds_needed_grow_with_the_comparisons():
    assert [seeds_needed(count) for count in (1, 3, 6, 171)] == [6, 7, 8, 13]
