"""Which step lost it."""

import json

import pytest

import roundtrip
from roundtrip.library.edits import Edit
from roundtrip.relay.scoring import ForwardStep, Job, Parser
from roundtrip.relay.targeted.drawing import draw_edit
from roundtrip.relay.targeted.edits import VALUE, spliced
from similarity.registry import find_domain
from tests.support.talk import edited, write_seeds

CROPS = ("barley", "chard", "fennel", "garlic", "kohlrabi", "lovage", "marrow", "parsnip")
SEED = "crop,grams,sown\n" + "".join(f"{crop},{1010 + 17 * n},2024-03-1{n}\n" for n, crop in enumerate(CROPS))
FENNEL = "fennel,1044,2024-03-12\n"
EDIT = Edit(name="list", forward="Make a list.", inverse="Make a table.", outputs=("*",))


def as_list(table):
    """Keeps the crops and the grams word for word, and rewrites the dates."""
    rows = (line.split(",") for line in table.splitlines()[1:])
    return "".join(f"- {crop}: {grams} g, day {sown[-2:]}\n" for crop, grams, sown in rows)


def lost(forward, restored, before=SEED, edit=EDIT):
    step = ForwardStep(edit, {"a.csv": before}, {"a.csv": forward}, {})
    score = Job(Parser.named("spreadsheet"), {"a.csv": SEED}, step, {"a.csv": restored}).run().score
    listed = json.loads(score.differences)["listed"]
    assert sum(score.lost_at.values()) == pytest.approx(sum(each["loss"] for each in listed if "lost" in each))
    return [each.get("lost") for each in listed]


@pytest.mark.parametrize("damaged", [SEED.replace(FENNEL, ""), SEED.replace("1044", "1440")])
def test_a_value_that_is_carried_word_for_word_tells_the_step(damaged):
    assert lost(as_list(damaged), damaged) == ["forward"]
    assert lost(as_list(SEED), damaged) == ["back"]


def test_a_field_that_the_edit_rewrites_tells_nothing():
    damaged = SEED.replace("03-12", "03-22")
    assert lost(as_list(damaged), damaged) == lost(as_list(SEED), damaged) == ["unknown"]


def test_an_output_in_another_code_tells_nothing():
    assert lost(SEED.encode().hex(), SEED.replace(FENNEL, "")) == ["unknown"]


def test_a_value_that_is_only_spelt_otherwise_is_not_taken_for_lost():
    assert lost(as_list(SEED).replace("1044", "1,044"), SEED.replace("1044", "1440")) == ["unknown"]


def test_what_the_edit_asked_for_is_not_blamed_on_the_forward_step():
    rewritten = SEED.replace("fennel", "finocchio")
    measured = Edit(**EDIT.model_dump() | {"measures": [{"old_form": "fennel"}]})
    assert lost(as_list(rewritten), rewritten, edit=measured) == lost(rewritten, rewritten) == ["unknown"]


def test_values_that_changed_places_and_records_that_moved_are_unknown():
    swapped = SEED.replace("1044", "X").replace("1061", "1044").replace("X", "1061")
    assert lost(as_list(swapped), swapped) == ["unknown"] * 2
    assert lost(as_list(SEED), SEED.replace(FENNEL, "") + FENNEL) == ["unknown"]


def test_an_invention_is_the_inverse_s_only_if_the_forward_output_lacks_it():
    more = SEED + "turnip,7777,2025-01-01\n"
    assert (lost(as_list(SEED), more), lost(as_list(more), more)) == (["back"], ["unknown"])


def test_only_new_differences_are_marked():
    before = SEED.replace(FENNEL, "")
    assert lost(as_list(before), before.replace("1095", "1059"), before) == ["back", None]


def test_an_empty_forward_output_lost_everything():
    assert set(lost("", "")) == {"forward"}


def test_a_targeted_edit_s_output_is_parsed_so_that_any_field_tells():
    drawn = (draw_edit(find_domain("spreadsheet"), *[{"a.csv": SEED}] * 2, [VALUE], (place,)) for place in range(20))
    edit = next(each for each in drawn if "lovage" in each.forward)
    expected, damaged = spliced({"a.csv": SEED}, edit.splices)["a.csv"], SEED.replace("03-12", "03-22")
    assert lost(expected.replace("03-12", "03-22"), damaged, edit=edit) == ["forward"]
    assert lost(expected, damaged, edit=edit) == lost(expected, expected, edit=edit) == ["back"]
    assert lost(expected.replace("03-12", "03-30"), damaged, edit=edit) == ["unknown"]


def test_show_compare_and_export_say_which_step(cli):
    def editor(instruction, files):
        is_forward = "Delay" in instruction
        spoilt = "Line 3 of" if is_forward else "Line 7 of"
        return {"talk.srt": edited(files["talk.srt"], is_forward).replace(spoilt, f"{spoilt} all")}

    roundtrip.run(write_seeds(), editors=editor, round_trips=1, out="run", progress=False)
    shown = cli("show", "run", "--step", 2).out
    assert "): lost going forward" in shown
    assert "): lost coming back" in shown
    [row] = cli("compare", "run", "--show", "losses", "--format", "json").json["losses"]
    assert (row["lost_forward"], row["lost_back"], row["lost_unknown"]) == pytest.approx((0.5, 0.5, 0))
    assert "Which step lost it" in cli("compare", "run", "--show", "losses").out
    assert "Which step lost it" in roundtrip.write_report("run").read_text()
    assert json.loads(cli("export", "run").out.splitlines()[1])["lost_back"] > 0
