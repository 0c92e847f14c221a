"""What counts as done, what as damage, and what an inverse may say."""

import re

import pytest

from roundtrip.relay.scoring import ForwardStep, Job, Parser
from roundtrip.relay.targeted.chance import Chance
from roundtrip.relay.targeted.drawing import draw_edit, word_inverse
from roundtrip.relay.targeted.edits import (
    KINDS,
    MOVE,
    REMOVE,
    RENAME,
    SWAP,
    VALUE,
    VALUES,
    Change,
    Splice,
    Wording,
    spliced,
)
from roundtrip.relay.targeted.reading import Reading
from roundtrip.relay.targeted.replacements import other_number
from roundtrip.relay.targeted.targets import Targets
from similarity.registry import find_domain

CROPS = ("barley", "chard", "fennel", "garlic", "kohlrabi", "lovage", "marrow", "parsnip", "radish", "sorrel")
ROWS = [f"{crop},{'Ottoline' if n % 3 else 'Wendeline'},{101 + 17 * n}.50,bed {n}" for n, crop in enumerate(CROPS)]
TABLE = {"plots.csv": "\n".join(["crop,grower,grams,place", *ROWS, ""])}
SHEET = find_domain("spreadsheet")


def drawn(kind, place=0, document=TABLE):
    return draw_edit(SHEET, TABLE, document, [kind], (place,))


def text_after(splices):
    return spliced(TABLE, splices)["plots.csv"]


def checked(edit, text):
    return Job(Parser.named("spreadsheet"), TABLE, ForwardStep(edit, TABLE, {"plots.csv": text}, {}), None).run().checks


def inverse_after(edit, text):
    return word_inverse(SHEET, edit, TABLE, {"plots.csv": text}).inverse


def of_grams():
    return next(edit for place in range(50) if "grams" in (edit := drawn(VALUE, place)).forward)


def row_with(text, part):
    return next(line for line in text.splitlines(keepends=True) if part in line)


def test_the_same_place_draws_the_same_edit_and_other_places_others():
    assert drawn(VALUE) == drawn(VALUE)
    assert len({drawn(VALUE, place).forward for place in range(10)}) > 7


def test_damage_elsewhere_does_not_change_what_is_drawn():
    edit = of_grams()
    place = next(place for place in range(50) if drawn(VALUE, place) == edit)
    rows = TABLE["plots.csv"].splitlines(keepends=True)
    target = rows.index(row_with(TABLE["plots.csv"], edit.changes[0].forward.quotes[0]))
    del rows[1 if target > 3 else 8]
    assert drawn(VALUE, place, {"plots.csv": "".join(rows)}).forward == edit.forward


def test_each_of_several_values_is_an_equal_share_with_no_slack():
    edit = drawn(VALUES)
    checks = checked(edit, text_after(edit.splices[1:]))
    assert (checks.done, checks.collateral) == (pytest.approx(1 - 1 / len(edit.changes)), 0)
    assert checks.undone == [f"not done: {edit.changes[0].forward.text}"]


def test_a_name_that_is_left_in_one_place_is_undone_work_and_no_damage():
    edit = drawn(RENAME)
    checks = checked(edit, text_after(edit.splices[1:]))
    assert (checks.done, checks.collateral) == (pytest.approx(1 - 1 / len(edit.splices)), 0)


def test_a_wrong_value_is_not_done_and_the_inverse_does_not_give_the_old_one_back():
    edit = of_grams()
    wrong = text_after([edit.splices[0].model_copy(update={"text": "9.75"})])
    checks = checked(edit, wrong)
    assert checks.done == 0 < checks.collateral
    assert inverse_after(edit, wrong) == "Edit plots.csv. Leave everything exactly as it is."


def test_other_damage_to_the_target_s_record_is_only_damage_and_is_not_quoted_back():
    edit = of_grams()
    [crop] = edit.changes[0].forward.quotes
    text = text_after(edit.splices).replace(crop, "turnip")
    checks = checked(edit, text)
    assert checks.done == 1
    assert checks.collateral > 0
    assert crop in edit.inverse
    assert crop not in inverse_after(edit, text)
    assert edit.splices[0].text in inverse_after(edit, text)


def test_another_spelling_of_the_same_records_is_done_and_keeps_its_inverse():
    for edit in map(drawn, KINDS):
        text = re.sub(r"[^,\n]+", r'"\g<0>"', text_after(edit.splices))
        checks = checked(edit, text)
        assert (checks.credit, checks.collateral, inverse_after(edit, text)) == (1, 0, edit.inverse)


def test_a_target_that_was_left_alone_does_not_pass_for_another_target():
    table = {"a.csv": "crop,grower,grams\nfennel,Marek,212\nsorrel,Marek,67\n"}
    at = table["a.csv"].index
    splices = [
        Splice(file="a.csv", start=at(old), end=at(old) + 6, text=new)
        for old, new in (("fennel", "sorrel"), ("sorrel", "fennel"))
    ]
    changes = [Change(splices=(each,), forward=Wording(text=""), inverses=()) for each in splices]
    output = {"a.csv": table["a.csv"].replace("212", "62")}
    assert Targets(Reading(SHEET, table), changes, Reading(SHEET, output)).done == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_change_that_was_not_made_is_not_undone(kind):
    assert inverse_after(drawn(kind), TABLE["plots.csv"]) == "Edit plots.csv. Leave everything exactly as it is."


def test_adding_the_new_record_beside_the_old_one_is_not_done():
    edit = of_grams()
    assert checked(edit, TABLE["plots.csv"] + row_with(text_after(edit.splices), edit.splices[0].text)).done == 0


def test_a_record_that_is_altered_instead_of_removed_is_not_done():
    edit = drawn(REMOVE)
    row = edit.changes[0].inverses[0].passage
    assert checked(edit, TABLE["plots.csv"].replace(row, f"{row} removed")).done == 0


def test_a_neighbour_that_was_lost_is_not_quoted_back():
    edit = next(edit for place in range(20) if len((edit := drawn(REMOVE, place)).changes[0].inverses) == 3)
    first, second, _ = (each.quotes for each in edit.changes[0].inverses)
    text = text_after(edit.splices)
    text = text.replace(row_with(text, first[0]), "")
    assert checked(edit, text).done == 1
    assert first[0] not in inverse_after(edit, text)
    assert second[0] in inverse_after(edit, text)


@pytest.mark.parametrize("kind", [SWAP, MOVE])
@pytest.mark.parametrize("place", range(4))
def test_a_record_in_any_other_place_is_not_done(kind, place):
    edit = drawn(kind, place)
    rows = text_after(edit.splices).splitlines(keepends=True)
    at = rows.index(row := row_with("".join(rows), edit.changes[0].forward.quotes[0]))
    others = rows[:at] + rows[at + 1 :]
    done = [checked(edit, "".join([*others[:to], row, *others[to:]])).done for to in range(1, len(rows))]
    assert done == [to == at for to in range(1, len(rows))]
    assert checked(edit, "".join(others)).done == 0


@pytest.mark.parametrize(
    ("old", "form"),
    [("2024-02-28", r"2024-02-2[4-7]"), ("23:59", r"23:[2-5]\d"), ("10", "1[12]"), ("-0.05", r"-0\.[01]\d")],
)
def test_a_new_number_keeps_the_old_one_s_width_and_range(old, form):
    new = {other_number(old, Chance((place,))) for place in range(40)}
    assert old not in new
    assert all(re.fullmatch(form, each) for each in new)


@pytest.mark.parametrize(
    "text",
    [
        "猫は庭で寝ている。犬は門の前で待っている。鳥は屋根の上で歌っている。\n",
        "बिल्ली बगीचे में सो रही है। कुत्ता दरवाज़े पर खड़ा है। चिड़िया छत पर गाती है।\n",
        "Кошка спит в саду. Собака ждёт у ворот. Птица поёт на крыше.\n",
    ],
)
def test_other_scripts_have_targets_too(text):
    assert draw_edit(find_domain("text"), {"a.txt": text}, {"a.txt": text}, [VALUE], (0,)).changes


def test_a_number_is_never_quoted_across_two_cells():
    rows = [f'{crop},{n + 1},{101 + 17 * n}.50,"paid 1,{300 + n}.25 in all"' for n, crop in enumerate(CROPS)]
    table = {"plots.csv": "\n".join(["crop,count,price,total", *rows, ""])}
    asked = [draw_edit(SHEET, table, table, [VALUE], (place,)).forward for place in range(40)]
    assert not [each for each in asked if re.search(r"“\d+,\d+\.50”", each)]
    assert [each for each in asked if re.search(r"“1,\d+\.25”", each)], "a true separator of thousands is no obstacle"
