import pytest
from pydantic import ValidationError

from roundtrip.library.edits import Edit
from roundtrip.library.seeds import make_seed
from roundtrip.relay.checks import check_forward
from roundtrip.relay.done import has_enough_to_do, measure_step
from similarity.registry import find_domain

ACCOUNTING = find_domain("accounting")
DATES = {"what": "dates", "new_form": r"^@", "per_record": "transaction"}
DATE_LINES = {"new_form": r"^@", "per": r"^\d"}
RECORDS = {"records": "all", "except_fields": "date"}


def edit_with(*measures, **more):
    return Edit(name="e", forward="f", inverse="i", measures=measures, **more)


def journal(count=20, converted=0, without=()):
    entries = (
        f"{'@' if n < converted else ''}2024/01/{n + 1:02} Shop{x} Street{x}{x}\n  Food  $1{n}.25\n  Cash\n"
        for n, x in zip(range(count), "abcdefghijklmnopqrstuvwxyz", strict=False)
        if n not in without
    )
    return {"a.ledger": "\n".join(entries)}


def done(measure, before, after):
    return measure_step(edit_with(measure), {"a": before}, {"a": after}, None).done


@pytest.mark.parametrize(
    ("count", "converted", "share"), [(20, 20, 1), (20, 19, 1), (20, 18, 0.9), (10, 9, 1), (9, 8, 8 / 9), (20, 0, 0)]
)
def test_only_one_missed_place_in_ten_or_more_is_forgiven(count, converted, share):
    measured = measure_step(edit_with(DATES), journal(count), journal(count, converted), ACCOUNTING)
    assert measured.done == pytest.approx(share)


def test_the_lowest_measure_decides_and_each_says_what_is_undone():
    edit = edit_with(DATES, {"old_form": r"\$\d+", "what": "amounts"}, RECORDS)
    measured = check_forward(edit, journal(), journal(converted=5), {}, ACCOUNTING)
    assert measured.done == 0
    assert measured.undone == (
        "20 of 20 amounts are still in the old form, such as '$10'",
        "15 of 20 dates are without the new form, such as '2024/01/20 Shopt Streettt'",
    )


@pytest.mark.parametrize(
    ("measure", "before", "after", "share"),
    [
        ({"old_form": r"\d+"}, "1 3 5 7", "2 6 5 7", 0.5),
        ({"old_form": r"\d+", "skip": "#.*"}, "1 3 # 9\r\n", "2 6 # 9\n", 1),
        ({"old_form": r"\d+", "within": r"\[.*?\]"}, "[1 3] 9", "[2 3] 9", 0.5),
        ({"old_form": r"\d+", "slack": 0.5}, "1 3 5 7", "2 3 5 7", 0.5),
        ({"old_form": r"\d+", "spare": 1}, "1 3 5", "1 6 10", 1),
        ({"old_form": r"\d+"}, "none", "none", None),
        ({"verbatim": r"^.*\S"}, "a = 1\nb = 2\n", '["a=1", "b is 2"]', 0.5),
        ({"verbatim": r"^.*\S"}, "a b c d e f g h i j", "a b c d e f g h i k", 1),
        ({"new_form": r"#(\d)", "per": r"\w", "distinct": True}, "a b a", "#1 #1 #1", 0.5),
        ({"in_order": r"^.+", "per": r"^.+"}, "c\nb\na", "b\nc\na", 0.5),
        ({"in_order": r"^.+", "per": r"^.+"}, "a\nb\nc", "a\nb\nc", None),
        ({"in_order": r"^.+"}, "", "apple\n'Éclair'\nThe fig\nrow 9\nRow 10", 1),
        ({"in_order": r"^.+"}, "", "1  9\n1 10\n1 2", 1),
        ({"in_order": r"^.+", "by": "number", "descending": True}, "", "1,200.5\n90\nnone\n-3", 1),
        ({"in_order": r"^\w+", "restart": "^#"}, "", "#\nb\nc\n#\na\nd", 1),
    ],
)
def test_each_kind_of_measure(measure, before, after, share):
    assert done(measure, before, after) == share


@pytest.mark.parametrize("work", [DATES, DATE_LINES])
def test_a_missing_record_is_charged_once(work):
    edit, gone = edit_with(work, RECORDS), range(5, 10)
    after = journal(converted=20, without=gone)
    measured = measure_step(edit, journal(), after, ACCOUNTING)
    assert measured.done == 1
    assert measure_step(edit, journal(), after, ACCOUNTING, journal(without=gone)) == measured
    came_back = measure_step(edit, journal(), after, ACCOUNTING, journal())
    assert came_back.done == 0.75
    assert any("5 of 20 records are missing from the output" in line for line in came_back.undone)


def test_a_lost_record_needs_no_new_form_even_where_records_are_not_counted():
    after, restored = journal(converted=20, without=range(5)), journal(without=range(5))
    assert measure_step(edit_with(DATES), journal(), after, ACCOUNTING).done == 0.75
    assert measure_step(edit_with(DATES), journal(), after, ACCOUNTING, restored).done == 1


def test_skipped_work_is_not_excused_by_what_the_inverse_loses():
    edit, restored = edit_with(DATES, RECORDS), journal(without=range(10, 20))
    assert measure_step(edit, journal(), journal(converted=10), ACCOUNTING, restored).done == 0.5


def test_records_are_found_through_escapes_and_other_spellings_of_numbers():
    before = {"a.ledger": "2024/01/05 Zoë Müller\n  Café  $7.50\n  Thé\n"}
    after = {"a.json": r'["Zo\u00eb\nM&#252;ller", "CAF\u00c9", 7.5, "Th\u00e9"]'}
    assert measure_step(edit_with(RECORDS), before, after, ACCOUNTING, before).done == 1


def test_with_no_places_left_an_unchanged_output_passes():
    edit = edit_with(DATES, RECORDS, outputs=["b.days"], checks=[{"contains": "@"}])
    damaged = {"a.ledger": "; All that is left of this journal is a comment.\n"}
    checked = check_forward(edit, damaged, damaged, {}, ACCOUNTING)
    assert (checked.passed, checked.done) == (True, None)
    assert not check_forward(edit, journal(), journal(), {}, ACCOUNTING).passed
    assert not check_forward(edit, journal(), journal(), {}).passed


def test_places_are_counted_in_every_file_that_the_edit_works_on():
    before = {name: journal(4)["a.ledger"] for name in ("a.ledger", "b.ledger", "c.ledger")}
    edit = edit_with(DATES, untouched=["c.ledger"])
    assert measure_step(edit, before, before | journal(4, converted=4), ACCOUNTING).done == 0.5


def test_the_first_measure_says_whether_there_is_enough_to_do():
    assert has_enough_to_do(edit_with(DATES), journal(3), ACCOUNTING)
    assert not has_enough_to_do(edit_with(DATES, RECORDS), journal(2), ACCOUNTING)
    assert not has_enough_to_do(edit_with({"in_order": r"^\d.*", "per": r"^\d.*"}, DATES), journal(), ACCOUNTING)
    assert has_enough_to_do(edit_with(), journal(1), ACCOUNTING)


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        ({"what": "dates"}, "exactly one of"),
        ({"old_form": "a", "verbatim": "b"}, "exactly one of"),
        ({"old_form": "("}, "not a regular expression"),
        ({"new_form": "a"}, "either 'per' or 'per_record'"),
        ({"old_form": "a", "descending": True}, "'descending' does not go with 'old_form'"),
    ],
)
def test_a_malformed_measure_is_refused(measure, message):
    with pytest.raises(ValidationError, match=message):
        edit_with(measure)


def test_an_edit_without_measures_keeps_its_identity():
    [edit] = make_seed("s", journal(), "accounting", [edit_with()]).identity["edits"]
    assert edit == {"name": "e", "forward": "f", "inverse": "i", "outputs": ["a.ledger"]}
