import pandas as pd
import pytest

from roundtrip.analysis.cohort import form_cohort
from roundtrip.analysis.frames import load_frames
from roundtrip.report.leaders import leader_findings
from roundtrip.report.sections import RelaySections
from roundtrip.report.terminal import points
from tests.roundtrip.analysis.stored import Relay, on_seeds, write_run


def findings(folder, made, **more):
    found = RelaySections(form_cohort(load_frames([write_run(folder, made, **more)])), 0.8).findings()
    return {each.topic: each.text for each in found}


@pytest.mark.parametrize(
    ("rival", "headline", "how_sure"),
    [
        (
            on_seeds("b", *[[0.4]] * 8),
            "a is clearly ahead of b, by 60.0 points out of 100 after 1 edit to the same 8 documents.",
            "too steady to be chance.",
        ),
        (on_seeds("b", *[[0.98]] * 8), "a is usually ahead of b, by 2.0 points", "“Usually ahead” means"),
        (on_seeds("b", *[[1]] * 7, [0.2]), "but that could be chance.", "do not show that either is better"),
        (on_seeds("b", [0.4]), "to the same document, which is too little data to be sure.", "too few relays"),
        ([Relay("b", "other", [0.4])], "a and b have no document in common", "a earns between"),
    ],
)
def test_the_finding_claims_no_more_than_the_test_does(tmp_path, rival, headline, how_sure):
    found = findings(tmp_path, [*on_seeds("a", *[[1]] * 8), *rival])
    assert headline in found["Finding"]
    assert how_sure in found["How sure"]


def test_an_incomplete_relay_does_not_part_two_identical_systems(tmp_path):
    shared = [[0.9, 0.8]] * 5
    cut_short = Relay("a", "s5", [0.9], trips=2, error="quota")
    found = findings(tmp_path, [*on_seeds("a", *shared), cut_short, *on_seeds("b", *shared, [0.9, 0.2])])
    assert found["Finding"] == "a and b are level after 2 edits to the same 5 documents."
    assert "70.0" not in " ".join(found.values())


def test_the_lead_is_the_paired_one_where_the_averages_say_otherwise(tmp_path):
    found = findings(tmp_path, [*on_seeds("a", [0.8], [0.8]), *on_seeds("b", [0.9], [0.9], [0.1])])
    assert found["Finding"].startswith("b is ahead of a by 10.0 points")


def test_the_first_screen_says_what_was_done_what_is_safe_and_how_the_best_fails(tmp_path):
    causes = [["altered", "cue", "start", 0.375], ["deleted", "cue", "", 0.125]]
    found = findings(tmp_path, [Relay("m", "a", [0.95, 0.5], not_done=(3,), causes=causes)])
    assert found["Finding"] == "m earns 0.0 out of 100 for keeping 1 document intact through 2 edits."
    assert found["What was done"].startswith("1 model edited 1 document (text).")
    assert found["Safe edits"].startswith("1 for m. That is how many edits in a row 90% of the relays got through")
    assert found["What goes wrong"] == (
        "Of the damage that m did, 75% is altered content, and 90% came in drops of 10 points or more. "
        "It did 50% of the edits in full, and the rest cost it 50.0 points."
    )


COMMAND = {"model": "command", "editor": "command"}


@pytest.mark.parametrize(
    ("systems", "who", "one"),
    [
        ({"a": COMMAND, "b": COMMAND}, "2 agents", "An agent"),
        ({"a": COMMAND}, "1 model and 1 agent", "A model or agent"),
        ({"a": {"model": "b", "editor": "command"}}, "1 model, set up as 2 systems,", "A model"),
    ],
)
def test_commands_are_not_taken_for_one_model(tmp_path, systems, who, one):
    found = findings(tmp_path, [*on_seeds("a", [1]), *on_seeds("b", [1])], systems=systems)
    assert found["What was done"].startswith(f"{who} edited 1 document (text). {one} made an edit")


@pytest.mark.parametrize(("high", "verdict"), [(0.6, "the lead is clear"), (0.8, "does not show that either")])
def test_without_a_paired_test_a_lead_is_clear_only_if_the_intervals_are_apart(high, verdict):
    ranked = pd.DataFrame({"system": ["a", "b"], "value": [0.8, 0.5], "low": [0.7, 0.4], "high": [0.9, high]})
    headline, how_sure = leader_findings(ranked, "Task", lambda row: f"scores {points(row['value'])}", points)
    assert headline.text == "a scores 80.0, against 50.0 for b."
    assert verdict in how_sure.text
