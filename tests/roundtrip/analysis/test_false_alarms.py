import numpy as np
import pytest
from pytest import approx

from roundtrip.analysis.false_alarms import false_alarms
from roundtrip.analysis.sampling import RelayValues


def as_gaps(table):
    return RelayValues(np.ravel(table).astype(float), np.repeat(np.arange(len(table)), np.shape(table)[1]))


def nights(collapse, repeats, count):
    """The gaps between two runs of one system on eight seeds."""
    return np.subtract(*(np.random.default_rng(repeats).random((2, count, 8, repeats)) < collapse).astype(float))


def failing(gaps):
    return np.mean(
        [each.mean() < -0.05 - 1e-9 or (each.mean() < 0 and as_gaps(each).p("seeds") < 0.05) for each in gaps]
    )


@pytest.mark.parametrize("collapse", [0.03, 0.15])
def test_the_chance_is_that_of_fresh_runs_and_the_advised_repeats_cure_it(collapse):
    said = [false_alarms(as_gaps(each), 0.05, "seeds") for each in nights(collapse, 4, 30)]
    truth = failing(nights(collapse, 4, 1000))
    assert np.mean([each.chance for each in said]) == approx(truth, abs=0.05)
    assert np.mean([each.chance_high for each in said]) > truth > 0.05
    assert failing(nights(collapse, int(np.median([each.repeats_needed for each in said])), 1000)) < 0.05


def test_runs_that_never_vary_still_allow_for_a_collapse_until_there_are_enough_of_them():
    few, many = (false_alarms(as_gaps(np.zeros((8, repeats))), 0.05, "seeds") for repeats in (1, 10))
    assert few.chance == many.chance == 0
    assert few.chance_high > 0.2 and few.repeats_needed > 1
    assert many.chance_high < 0.01 and many.repeats_needed == 10


def test_a_fall_that_every_repeat_shows_is_not_taken_for_noise():
    assert false_alarms(as_gaps([[-1] * 3] * 5 + [[0] * 3] * 3), 0.05, "seeds").chance == 0


def test_no_repeats_cure_a_gate_that_allows_no_drop():
    assert false_alarms(as_gaps([[0.1], [-0.2]] * 4), 0, "seeds").repeats_needed is None
