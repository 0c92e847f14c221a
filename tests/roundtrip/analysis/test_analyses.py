"""Each statistic against a value worked out on paper, or by scipy."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from roundtrip.analysis.cohort import form_cohort
from roundtrip.analysis.frames import load_frames
from roundtrip.report.sections import RelaySections
from similarity import InputError
from tests.roundtrip.analysis.stored import GONE, Relay, on_seeds, results, write_run


def test_survival_is_kaplan_meiers_with_incomplete_relays_censored(tmp_path):
    whole = on_seeds("m", [0.5, 1, 1, 1], [1, 1, 0.7, 0.7], [1, 0.8, 0.8, 0.8], [1, 1, 1, 0.1])
    cut = [Relay("m", "x", [1], trips=4, error="400"), Relay("m", "y", [1, 0.2], trips=4, error="400")]
    found = results(tmp_path, [*whole, *cut])
    expected = stats.ecdf(stats.CensoredData(uncensored=[2, 6, 8, 4], right=[8, 2])).sf.evaluate([2, 4, 6, 8])
    assert found.survival()["survival"].tolist() == approx(expected)
    assert found.survival()["at_risk"].tolist() == [6, 4, 3, 2]
    assert found.safe_length()[["n", "fell", "median"]].iloc[0].tolist() == [6, 4, 6]
    assert found.safe_length(90).equals(found.safe_length(0.9))


def test_copying_is_not_safe_and_a_system_that_never_falls_has_no_median(tmp_path):
    found = results(tmp_path, [Relay("copier", "a", [1, 1], not_done=(1,)), Relay("good", "a", [1, 1])])
    assert found.safe_length()["median"].tolist() == [pd.NA, 2]


def test_critical_failures_and_their_share_of_all_loss(tmp_path):
    made = on_seeds("m", [0.9, 0.85, 0.95, 0.45], [1, 0.95, 0.95, 0.95])
    [row] = results(tmp_path, made).critical().to_dict("records")
    assert (row["failures"], row["share_of_relays"]) == (2, 0.5)
    assert row["share_of_loss"] == approx((0.1 + 0.5) / (0.1 + 0.05 + 0.5 + 0.05))


def test_losses_and_their_causes_weigh_seeds_equally_and_add_up(tmp_path):
    made = [
        Relay("m", "a", [0.6], causes=[["altered", "cue", "start", 0.3], ["moved", "cue", "", 0.1]]),
        Relay("m", "a", [1], repeat=1),
        Relay("m", "b", [0.5], causes=[["deleted", "cue", "", 0.4], ["invented", "note", "", 0.1]]),
    ]
    found = results(tmp_path, made)
    split = found.losses()[["score", "deleted", "altered", "invented", "moved"]].iloc[0]
    assert split.tolist() == approx([0.65, 0.2, 0.075, 0.05, 0.025])
    assert found.causes()["loss"].tolist() == approx([0.2, 0.075, 0.05, 0.025])
    assert found.causes()[["kind", "field", "change"]].iloc[1].tolist() == ["cue", "start", "altered"]


def test_readiness_uses_the_papers_thresholds(tmp_path):
    domains = {"s0": "chess", "s1": "chess", "s2": "dns", "s3": "json"}
    seeds = {seed: {"domain": domain} for seed, domain in domains.items()}
    rows = results(tmp_path, on_seeds("m", [1], [0.96], [0.97], [0.8]), seeds=seeds).readiness()
    assert rows.set_index("domain")["status"].to_dict() == {"chess": "ready", "dns": "damaged", "json": "catastrophic"}


def test_edits_and_operations_are_blamed_only_where_there_was_something_to_lose(tmp_path):
    found = results(tmp_path, on_seeds("m", [1, 0.6, 0.55, 0.55], [0.9, 0, GONE, GONE]))
    edits = found.breakdown("edit")
    assert edits["edit"].tolist() == ["split", "sort"]
    assert edits[["round_trips", "drop", "critical"]].to_numpy() == approx(
        np.array([[3, 1.3 / 3, 2 / 3], [3, 0.05, 1 / 3]])
    )
    operations = found.breakdown("operation").set_index("operation")["drop"].to_dict()
    assert operations == approx({"split and merge": 1.3 / 3, "sorting": 1.45 / 6})


def test_the_report_gives_each_edit_by_system(tmp_path):
    made = [*on_seeds("a", [0.9], [0.7], [1]), *on_seeds("b", [0.2], not_done=(1,))]
    sections = RelaySections(form_cohort(load_frames([write_run(tmp_path, made)])), 0.8).sections()
    [table] = [each for section in sections for each in section.blocks if "by edit" in str(getattr(each, "title", ""))]
    assert table.rows["system"].tolist() == ["a", "b"]
    assert table.rows[["trips", "mean drop", "done"]].iloc[1].tolist() == approx([1, 0.8, 0])


def test_breakdowns_by_size_distractors_and_editor(tmp_path):
    seeds = {"s1": {"files": {"a.txt": "word " * 20_000}, "distractors": {"b.txt": "noise"}}}
    systems = {"tools": {"model": "m", "editor": "tools", "distractors": False}}
    found = results(
        tmp_path, [*on_seeds("m", [1], [0.5]), *on_seeds("tools", [0.4], [0.2])], seeds=seeds, systems=systems
    )

    def scores(by):
        return found.breakdown(by).set_index(["system", by])["score"].to_dict()

    assert scores("size") == {
        ("m", "under 1k"): 1,
        ("m", "8k or more"): 0.5,
        ("tools", "under 1k"): 0.4,
        ("tools", "8k or more"): 0.2,
    }
    assert scores("distractors") == approx({("m", "with"): 0.5, ("m", "without"): 1, ("tools", "without"): 0.3})
    assert scores("editor") == approx({("m", "rewrite"): 0.75, ("tools", "tools"): 0.3})
    with pytest.raises(InputError, match="Did you mean 'editor'"):
        found.breakdown("editors")


def test_metrics_are_correlated_with_the_parsers_score(tmp_path):
    scores, chrf = [1, 0.9, 0.9, 0.4, 0.3, 0], [99, 97, 80, 85, 40, 20]
    made = [Relay("m", "a", [*scores, GONE], metrics={"chrf": [*chrf, 0], "flat": [5] * 7})]
    rows = results(tmp_path, made).metrics().set_index("metric")
    assert rows.loc["chrf"].tolist() == approx(
        [6, stats.pearsonr(scores, chrf)[0] ** 2, stats.spearmanr(scores, chrf)[0]]
    )
    assert rows.loc["flat", ["r_squared", "spearman"]].isna().all()


def test_a_relay_passes_only_if_every_rule_does_and_unjudged_is_neither(tmp_path):
    verdicts = [(1, 1), (1, 0), (0, 1), (1, None), (0, None)]
    made = [
        Relay("m", f"s{n}", [1], verdicts=[(2, "", fixed), (2, "j", judged)])
        for n, (fixed, judged) in enumerate(verdicts)
    ]
    [row] = results(tmp_path, made).rules().to_dict("records")
    assert [row[key] for key in ("judge", "k", "passed", "failed", "unjudged", "rate")] == ["j", 2, 1, 3, 1, 0.25]


def test_a_relay_that_its_judge_has_not_reached_does_not_pass_on_the_other_rules_alone(tmp_path):
    verdicts = {
        "judged": [(2, "", 1), (2, "j", 0)],
        "waiting": [(2, "", 1)],
        "waiting, but failed": [(2, "", 0)],
        "needs no judge": [(2, "", 1)],
    }
    seeds = {seed: {"rules": [{"contains": "a"}, *["It is polite."] * (seed != "needs no judge")]} for seed in verdicts}
    found = results(tmp_path, [Relay("m", seed, [1], verdicts=each) for seed, each in verdicts.items()], seeds=seeds)
    assert found.rules()[["passed", "failed", "unjudged"]].to_numpy().tolist() == [[1, 2, 1]]


def test_each_judge_has_its_own_pass_rate(tmp_path):
    made = [Relay("m", "a", [1], verdicts=[(2, "kind", 1), (2, "harsh", 0)])]
    assert results(tmp_path, made).rules().set_index("judge")["rate"].to_dict() == {"harsh": 0, "kind": 1}


def test_counts_of_what_went_wrong(tmp_path):
    made = [
        Relay("m", "a", [1, 0], outcomes={1: "truncated", 2: "truncated", 3: "refused", 4: "empty"}),
        Relay("m", "b", [0, GONE], outcomes={1: "failed", 2: "overflow"}),
        Relay("m", "c", [None, 1]),
        Relay("m", "d", [1], trips=2, error="400"),
    ]
    [row] = results(tmp_path, made).counts().to_dict("records")
    once = dict.fromkeys(["incomplete", "unscored", "refused", "empty", "overflow", "failed"], 1)
    never = dict.fromkeys(["oversized", "broken", "discarded", "surplus"], 0)
    assert row == {"system": "m", "relays": 4, "counted": 2, "truncated": 2, **never, **once}


def test_cost_covers_every_step_and_unknown_stays_unknown(tmp_path):
    cut = Relay("m", "x", [1], trips=2, error="400")
    made = [*on_seeds("m", [1, 1], [1, 0.5]), cut, *on_seeds("unpriced", [0, 0], cost=None)]
    priced, unpriced = results(tmp_path, made).cost().to_dict("records")
    figures = [priced[key] for key in ("input_tokens", "output_tokens", "cost", "relay_cost", "relay_tokens", "earned")]
    assert figures == approx([1000, 100, 0.1, 0.04, 440, 0.75])
    assert np.isnan([unpriced["cost"], unpriced["relay_cost"]]).all()
