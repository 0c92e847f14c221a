import pytest

from roundtrip.analysis.results import Results
from roundtrip.store.database import writing
from tests.roundtrip.analysis.stored import Relay, on_seeds, write_run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def both(first, second, **settings_of_second):
    found = Results([write_run("one", first), write_run("two", second, **settings_of_second)])
    return found, " ".join(found.warnings), found.curve().set_index("system")["score"].to_dict()


def test_like_runs_are_paired_without_complaint():
    found, warnings, _ = both(on_seeds("a", *[[1]] * 6), on_seeds("b", *[[0.5]] * 6))
    assert (found.pairs()["difference"].tolist(), warnings) == ([0.5], "")


def test_one_system_on_other_seeds_is_pooled():
    _, warnings, scores = both([Relay("m", "a", [1])], [Relay("m", "b", [0.5])])
    assert scores == {"m": 0.75}
    assert "Pooled" in warnings


def test_one_label_with_other_settings_is_two_systems():
    _, warnings, scores = both([Relay("m", "a", [1])], [Relay("m", "b", [0.5])], systems={"m": {"temperature": 1}})
    assert scores == {"m [one]": 1, "m [two]": 0.5}
    assert "different settings (temperature)" in warnings


def test_a_run_made_again_is_compared_with_the_first():
    found, _, _ = both([Relay("m", "a", [1])], [Relay("m", "a", [0.5])])
    assert found.pairs()[["a", "b", "difference"]].to_numpy().tolist() == [["m [one]", "m [two]", 0.5]]


def test_a_seed_of_one_name_with_other_content_is_not_paired():
    other = {"s1": {"files": {"a.txt": "rewritten"}}}
    found, warnings, _ = both(on_seeds("a", [1], [1]), on_seeds("b", [0.75], [0]), seeds=other)
    assert found.pairs()[["n", "difference"]].to_numpy().tolist() == [[1, 0.25]]
    assert "different content or edits in the runs, so they are not paired: s1." in warnings


@pytest.mark.parametrize("unlike", [{"version": "2"}, {"seeds": {"s0": {"domain": "markdown"}}}])
def test_scores_from_unlike_scorers_are_not_paired(unlike):
    found, warnings, _ = both(on_seeds("a", [1]), on_seeds("b", [0.5]), **unlike)
    assert found.pairs().empty
    assert "different scorers" in warnings


def test_scores_from_unlike_scorers_are_not_pooled():
    _, warnings, scores = both([Relay("m", "a", [1])], [Relay("m", "b", [0.5])], version="2")
    assert len(scores) == 2
    assert "roundtrip rescore" in warnings


def test_a_metric_with_unlike_scorers_is_two_metrics():
    first, second = (on_seeds(system, [1], metrics={"chrf": [50]}) for system in "ab")
    found, _, _ = both(first, second, metric_version="2")
    assert set(found.curve()["metric"]) == {"reconstruction", "chrf [one]", "chrf [two]"}


def test_other_random_seeds_are_mentioned():
    assert "different random seeds" in both(on_seeds("a", [1]), on_seeds("b", [1]), random_seed=7)[1]


def test_a_folder_named_twice_counts_once(tmp_path):
    run = write_run("one", on_seeds("m", [1]))
    assert Results([run, tmp_path / run]).curve()[["system", "n"]].to_numpy().tolist() == [["m", 1]]


def test_runs_with_the_prompts_of_different_releases_are_warned_of():
    old, new = (write_run(name, on_seeds("m", [1], [1])) for name in ("old", "new"))
    assert "earlier release" not in " ".join(Results([old, new]).warnings)
    with writing(old, "relay") as store:
        store.entries.put("run", "kind", {"kind": "relay", "edition": 1})
    for warnings in (Results([new, old]).warnings, Results([new]).against(old).warnings):
        assert "old began under an earlier release, with its prompts, defaults and stock edits." in " ".join(warnings)
