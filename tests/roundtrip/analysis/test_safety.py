"""Intervals over repeats, the bound on damage, and what the evidence shows of readiness and chain length."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from roundtrip.analysis.intervals import mean_interval, rate_bound
from roundtrip.analysis.sampling import RelayValues
from similarity import InputError
from tests.roundtrip.analysis.stored import GONE, Relay, on_seeds, repeated, results


def test_more_repeats_narrow_only_the_intervals_over_repeats(tmp_path):
    found = results(tmp_path, repeated(10, "m", *[[1]] * 8, verdicts=[(2, "", 1)]))
    for over, units in (("seeds", 8), ("repeats", 80)):
        tables = found.curve(over=over), found.breakdown("domain", over=over), found.rules(over=over)
        assert [rows["low"].item() for rows in tables] == approx([stats.beta.ppf(0.025, units, 0.8)] * 3)
        assert [rows["over"].item() for rows in tables] == [over] * 3
    assert found.curve().equals(found.curve(over="seeds"))
    assert set(found.breakdown("seed")["over"]) == {"repeats"}
    with pytest.raises(InputError, match="Did you mean 'repeats'"):
        found.curve(over="repeat")


def test_repeats_can_tell_systems_apart_on_two_seeds(tmp_path):
    found = results(tmp_path, [*repeated(5, "a", [1], [1]), *repeated(5, "b", [0.1], [0.2])])
    [usual], [given] = (found.pairs(over=over).to_dict("records") for over in ("seeds", "repeats"))
    assert (usual["p"], usual["verdict"]) == (0.5, "no clear difference")
    assert (given["p"], given["verdict"], given["difference"]) == (2 / 2**10, "a is better", approx(0.85))


def test_over_repeats_every_seed_still_weighs_the_same_and_hard_seeds_are_no_noise():
    mean, low, high = RelayValues(np.array([0.0] + [1.0] * 40), np.array([0] + [1] * 40)).estimate("repeats")
    assert low < 0.25 < mean == 0.5 < 0.75 < high
    halves = RelayValues(np.repeat([0.0, 1.0], 80), np.repeat(np.arange(8), 20))
    assert np.diff(halves.estimate("repeats")[1:]) < np.diff(mean_interval(halves.values)) / 2


@pytest.mark.parametrize("repeats", [1, 2, 3, 5, 10, 50])
@pytest.mark.parametrize(("sound", "lost"), [(1, 0), (2, 0), (7, 0), (4, 3)])
def test_one_erratic_seed_among_steady_ones_is_covered_93_percent_of_the_time(repeats, sound, lost):
    seeds = np.repeat(np.arange(sound + lost + 1), repeats)
    steady = np.repeat([1.0] * sound + [0.0] * lost, repeats)
    samples = (RelayValues(np.append(steady, erratic), seeds) for erratic in np.tri(repeats + 1, repeats, -1))
    _, low, high = np.array([each.estimate("repeats") for each in samples]).T[:, :, None]
    odds = np.linspace(0.001, 0.999, 999)
    truth, chances = (
        (sound + odds) / (sound + lost + 1),
        stats.binom.pmf(np.arange(repeats + 1)[:, None], repeats, odds),
    )
    assert (chances * ((low <= truth) & (truth <= high))).sum(axis=0).min() >= 0.93


def test_without_damage_the_bound_is_clopper_and_pearsons(tmp_path):
    [row] = results(tmp_path, on_seeds("m", *[[1] * 10] * 8)).damage().to_dict("records")
    assert (row["round_trips"], row["damaged"], row["high"]) == (80, 0, approx(1 - 0.05 ** (1 / 80)))


def test_a_document_that_always_breaks_at_once_is_not_outweighed_by_the_sound_ones(tmp_path):
    [row] = results(tmp_path, repeated(5, "m", [0.5] * 10, *[[1] * 10] * 7)).damage().to_dict("records")
    assert (row["round_trips"], row["damaged"], row["already_damaged"]) == (355, 5, 45)
    assert row["high"] == approx((1 + 7 * (1 - 0.05 ** (1 / 350))) / 8)


def test_nor_is_a_repeated_edit_that_always_does_damage(tmp_path):
    made = [Relay("m", "a", [1] * 20, repeat, edit="sort") for repeat in range(5)]
    made += [Relay("m", "a", [0.5] * 20, repeat, edit="split") for repeat in range(5, 10)]
    assert results(tmp_path, made, systems={"m": {"single_edit": True}}).damage()["high"].item() > 0.5


@pytest.mark.parametrize("rates", [[0.04] * 8, [0.3] * 8, [0.5] + [0.001] * 7, [0.9, 0.01] * 4])
def test_the_bound_on_damage_holds_95_percent_of_the_time(rates):
    first = np.random.default_rng(0).geometric(np.array(rates)[:, None], (400, 8, 3))
    bounds = map(rate_bound, (first <= 10).sum(axis=2), np.minimum(first, 10).sum(axis=2))
    assert np.mean([bound >= np.mean(rates) for bound in bounds]) >= 0.95


def test_a_copy_is_never_certified_and_a_wipe_is_never_excused(tmp_path):
    made = [
        *on_seeds("copier", [1, 1], not_done=(1, 3)),
        *on_seeds("choosy", [1, 1]),
        Relay("choosy", "s1", [1, 1], not_done=(1, 3)),
        *on_seeds("wiper", [1, 0, GONE], not_done=(3,)),
    ]
    rows = results(tmp_path, made).damage().set_index("system")
    counts = rows[["round_trips", "damaged", "unfinished", "already_damaged", "seeds_left_out"]].T.to_dict("list")
    assert counts == {"copier": [0, 0, 2, 0, 1], "choosy": [2, 0, 2, 0, 1], "wiper": [2, 1, 0, 1, 0]}
    assert np.isnan(rows.loc["copier", "high"])


def test_damage_in_an_incomplete_relay_counts(tmp_path):
    made = [Relay("m", "a", [1, 1]), Relay("m", "b", [0.5], trips=2, error="400")]
    assert results(tmp_path, made).damage()[["round_trips", "damaged"]].to_numpy().tolist() == [[3, 1]]


def test_one_round_trip_is_ready_but_does_not_show_it(tmp_path):
    [row] = results(tmp_path, on_seeds("m", [1])).readiness().to_dict("records")
    needed = next(count for count in range(2, 999) if mean_interval(np.ones(count))[0] >= 0.98)
    assert (row["status"], row["shown"], row["more_seeds"], row["more_repeats"]) == ("ready", False, *[needed - 1] * 2)


@pytest.mark.parametrize("score", [1, 0.9, 0.7])
def test_the_repeats_that_readiness_asks_for_are_just_enough(tmp_path, score):
    def readiness(repeats, over="repeats"):
        found = results(tmp_path / f"{repeats}{over}", repeated(repeats, "m", *[[score]] * 4))
        return found.readiness(over=over).iloc[0]

    more = readiness(1)["more_repeats"]
    assert not readiness(more)["shown"]
    assert readiness(more + 1)[["shown", "more_repeats"]].tolist() == [True, 0]
    assert not readiness(more + 1, "seeds")["shown"]


def test_no_evidence_would_show_a_score_that_is_on_the_threshold(tmp_path):
    row = results(tmp_path, on_seeds("m", [1], [0.96])).readiness().iloc[0]
    assert row["status"] == "ready"
    assert row["more_seeds"] is row["more_repeats"] is pd.NA


def test_the_longest_chain_is_the_last_that_the_share_survived(tmp_path):
    found = results(tmp_path, on_seeds("m", [0.5, 1, 1, 1], [1, 1, 0.5, 1], *[[1, 1, 1, 0.5]] * 8))
    longest = {share: found.safe_length(share=share)["longest"].item() for share in (100, 90, 0.9, 80, 10)}
    assert longest == {100: 0, 90: 4, 0.9: 4, 80: 6, 10: 6}
    assert found.safe_length()["median"].item() == 8
    with pytest.raises(InputError, match="above 0"):
        found.safe_length(share=0)


def test_a_chain_is_shown_to_be_safe_only_as_far_as_the_interval_goes(tmp_path):
    made = [*repeated(5, "m", *[[1, 1, 1]] * 8), Relay("m", "s0", [1, 1, 0], repeat=5)]
    found = results(tmp_path, made)
    assert found.safe_length()[["longest", "longest_shown"]].iloc[0].tolist() == [6, 0]
    assert found.safe_length(over="repeats")[["longest", "longest_shown"]].iloc[0].tolist() == [6, 4]
