import numpy as np
import pytest
from pytest import approx

from roundtrip.analysis.intervals import mean_interval
from tests.roundtrip.analysis.stored import GONE, Relay, on_seeds, results


def warns(found, words):
    return any(words in warning for warning in found.warnings)


def test_repeats_are_averaged_within_their_seed(tmp_path):
    made = [Relay("m", "a", [1.0]), Relay("m", "a", [0.8], 1), Relay("m", "a", [0.6], 2), Relay("m", "b", [0.2])]
    [row] = results(tmp_path, made).curve().to_dict("records")
    assert (row["n"], row["seeds"], row["score"]) == (4, 2, approx(0.5))
    assert (row["low"], row["high"]) == approx(mean_interval(np.array([0.8, 0.2])))


def test_one_seed_uses_its_repeats_and_says_so(tmp_path):
    found = results(tmp_path, [Relay("m", "a", [score], repeat) for repeat, score in enumerate([1, 0.8, 0.3])])
    assert found.curve()[["low", "high"]].iloc[0].tolist() == approx(mean_interval(np.array([1, 0.8, 0.3])))
    assert warns(found, "rest on its repeats")


def test_an_edit_not_done_forfeits_the_earned_score_and_lowers_compliance(tmp_path):
    made = [Relay("m", "a", [1, 1, 0.9], not_done=(3,)), Relay("m", "b", [0.5, 0, GONE])]
    curve = results(tmp_path, made).curve()
    assert curve["score"].tolist() == approx([0.75, 0.5, 0.45])
    assert curve["earned"].tolist() == approx([0.75, 0, 0])
    assert curve["compliance"].tolist() == approx([2 / 2, 3 / 4, 4 / 5])


@pytest.mark.parametrize("short", [{"scores": [0.1], "error": "Step 3: 400"}, {"scores": [0.1, None, 0.1]}])
def test_an_incomplete_or_unscored_relay_is_left_out_at_every_k(tmp_path, short):
    found = results(tmp_path, [Relay("m", "a", [1, 0.9, 0.8]), Relay("m", "b", trips=3, **short)])
    assert found.curve()[["n", "score"]].to_numpy().tolist() == [[1, 1], [1, 0.9], [1, 0.8]]
    assert warns(found, "1 of 2 relays")


@pytest.mark.parametrize("error", [None, "Step 5: the cost cap was reached"])
def test_an_unfinished_run_does_not_show_only_the_relays_that_collapsed(tmp_path, error):
    made = [*on_seeds("m", [1, 1], [1, 1, 1], [1, 1], trips=5, error=error), Relay("m", "z", [0, *[GONE] * 4])]
    found = results(tmp_path, [*made, Relay("m", "not begun", [], trips=5)])
    assert found.curve()[["k", "n", "score"]].to_numpy().tolist() == [[2, 4, 0.75], [4, 4, 0.75]]
    assert warns(found, "to k = 4 of 10")


def test_nothing_is_shown_while_only_collapsed_relays_have_scores(tmp_path):
    found = results(tmp_path, [Relay("m", "a", [0, GONE]), Relay("m", "b", [], trips=2)])
    assert found.curve().empty
    assert warns(found, "Too few round trips")


@pytest.mark.parametrize("planned", [1, 3])
def test_one_straggler_or_short_log_does_not_cut_the_curve_short(tmp_path, planned):
    found = results(tmp_path, [Relay("m", "slow", [0.1], trips=planned), *on_seeds("m", *[[1, 1, 1]] * 9)])
    assert found.curve()[["k", "n", "score"]].to_numpy().tolist() == [[2, 9, 1], [4, 9, 1], [6, 9, 1]]


def test_systems_are_ranked_by_what_they_earned_at_the_depth_that_all_reach(tmp_path):
    made = [Relay("copier", "a", [1, 1], not_done=(1,)), Relay("short", "a", [0.7]), Relay("long", "a", [0.9, 0.1])]
    found = results(tmp_path, made)
    assert found.curve()["system"].unique().tolist() == ["long", "short", "copier"]
    assert warns(found, "ranked at k = 2")


def test_other_metrics_have_curves_on_their_own_scale(tmp_path):
    made = [Relay("m", "a", [1, 1], metrics={"chrf": [90, 70]}), Relay("m", "b", [1, 1], metrics={"chrf": [80, 30]})]
    chrf = results(tmp_path, made).curve().query("metric == 'chrf'")
    assert chrf["score"].tolist() == [85, 50]
    assert chrf["low"].iloc[0] == approx(100 * mean_interval(np.array([0.9, 0.8]))[0])
    assert chrf["earned"].isna().all()


def test_a_pair_is_compared_over_its_shared_relays_at_the_depth_that_both_reach(tmp_path):
    made = [*on_seeds("a", [1, 0.9, 0], [1, 0.7, 0], [1, 1, 0]), *on_seeds("b", [1, 0.5], [1, 0.6])]
    found = results(tmp_path, made)
    [pair] = found.pairs().to_dict("records")
    assert (pair["a"], pair["k"], pair["n"], pair["difference"], pair["p"]) == ("a", 4, 2, approx(0.25), 0.5)
    assert warns(found, "different seeds")


@pytest.mark.parametrize(
    ("seeds", "score", "p", "verdict"),
    [
        (8, 0.4, 2 / 256, "a is better"),
        (8, 0.98, 2 / 256, "a is usually ahead"),
        (8, 1.0, 1, "no clear difference"),
        (5, 0.0, 2 / 32, "no clear difference"),
    ],
)
def test_the_verdict_agrees_with_the_interval_and_p(tmp_path, seeds, score, p, verdict):
    found = results(tmp_path, [*on_seeds("a", *[[1]] * seeds), *on_seeds("b", *[[score]] * seeds)])
    [pair] = found.pairs().to_dict("records")
    assert (pair["p"], pair["verdict"]) == (p, verdict)
    assert pair["low"] <= pair["difference"] <= pair["high"]
    assert (pair["low"] > 0) == (verdict == "a is better")
    assert warns(found, "cannot reach p < 0.05 with fewer than 6") == (seeds < 6)


def test_p_is_corrected_for_the_number_of_pairs(tmp_path):
    found = results(tmp_path, [each for n in (1, 2, 4) for each in on_seeds(f"m{n}", *[[1 / n]] * 6)])
    assert found.pairs()["p"].tolist() == [3 * 2 / 64] * 3
    assert warns(found, "3 comparisons need 7")
