import pytest

from roundtrip.analysis.cohort import form_cohort
from roundtrip.analysis.frames import load_frames
from roundtrip.report.sections import RelaySections
from tests.roundtrip.analysis.stored import Relay, on_seeds, write_run


def findings(folder, made):
    return RelaySections(form_cohort(load_frames([write_run(folder, made)])), 0.8).findings()


@pytest.mark.parametrize(
    ("rival", "relation"),
    [
        (on_seeds("b", *[[0.4]] * 8), "clearly ahead of b at 40.0."),
        (on_seeds("b", *[[0.98]] * 8), "and is usually ahead of b at 98.0."),
        (on_seeds("b", *[[1]] * 7, [0.2]), "with no clear difference from b at 90.0."),
        (on_seeds("b", [0.4]), "with too little data to test it against b at 40.0."),
        ([Relay("b", "other", [0.4])], "on other seeds than b at 40.0."),
    ],
)
def test_the_finding_claims_no_more_than_the_test_does(tmp_path, rival, relation):
    finding, *_ = findings(tmp_path, [*on_seeds("a", *[[1]] * 8), *rival])
    assert finding.startswith("After 2 steps, a earns 100.0 out of 100 (")
    assert finding.endswith(relation)


def test_the_explanation_says_when_and_how_the_best_system_fails(tmp_path):
    causes = [["altered", "cue", "start", 0.375], ["deleted", "cue", "", 0.125]]
    _, explanation, damage = findings(tmp_path, [Relay("m", "a", [0.95, 0.5], not_done=(3,), causes=causes)])
    assert damage == "1 of 1 round trip did damage. Not counted: 1 that began damaged."
    assert explanation == (
        "By step 4, at least half of its relays have fallen under 80. It did 50% of the forward edits in full, "
        "and the rest cost it 50.0 points. Of the damage, "
        "75% is altered content, and 90% comes in drops of 10 points or more."
    )
