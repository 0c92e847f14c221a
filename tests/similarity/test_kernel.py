import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import sentence_chrf

from similarity import Prose, Record, compare_records

records = st.builds(
    Record,
    st.sampled_from(["a", "b"]),
    st.dictionaries(
        st.sampled_from("xyz"),
        st.integers(0, 2) | st.sampled_from(["p", True, Prose("one two three"), Prose("one two four")]),
    ),
    st.none() | st.integers(0, 3),
    st.sampled_from([0.5, 1, 3]),
)
documents = st.lists(records, min_size=1, max_size=12)


def rows(count):
    return [Record("row", {"id": n, "a": n * 7, "b": f"b{n}", "c": "same"}) for n in range(count)]


def changes(result):
    return [each.change for each in result.differences]


@given(documents, st.lists(records, max_size=12), st.booleans())
def test_losses_add_up_and_only_no_differences_scores_one(original, candidate, ordered):
    result = compare_records(original, candidate, ordered=ordered)
    assert 0 <= result.score <= 1
    assert sum(result.losses.values()) == pytest.approx(1 - result.score)
    assert all(each.loss > 0 for each in result.differences)
    assert (result.score == 1) == (not result.differences)
    if ordered:
        assert (result.score == 1) == ([r.identity for r in original] == [r.identity for r in candidate])


@given(documents, st.randoms())
def test_order_is_free_unless_it_has_meaning(original, chooser):
    shuffled = chooser.sample(original, len(original))
    assert compare_records(original, shuffled).score == 1
    result = compare_records(original, shuffled, ordered=True)
    assert set(changes(result)) <= {"moved"}
    assert result.score >= 0.75


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=1), st.booleans())
def test_deleting_costs_exactly_the_deleted_weight(plan, ordered):
    original = [Record("n", {"value": value}, weight=value + 1) for value, _ in plan]
    kept = [record for record, (_, keep) in zip(original, plan, strict=True) if keep]
    result = compare_records(original, kept, ordered=ordered)
    assert result.score == pytest.approx(sum(r.weight for r in kept) / sum(r.weight for r in original))
    assert set(changes(result)) <= {"deleted"}


@given(st.lists(st.integers(0, 4), min_size=1), st.booleans())
def test_doubling_every_record_scores_half(values, ordered):
    original = [Record("n", {"value": value}, weight=value + 1) for value in values]
    for doubled in (original * 2, [record for record in original for _ in range(2)]):
        assert compare_records(original, doubled, ordered=ordered).score == pytest.approx(0.5)


def test_an_exact_field_halves_the_mean_however_close():
    result = compare_records(rows(1), [Record("row", {"id": 0, "a": 0.0001, "b": "b0", "c": "same"})])
    assert result.score == pytest.approx(0.75 / 2)
    assert result.differences[0].fields == ("a",)


def test_prose_is_graded_and_does_not_halve():
    before, after = "water the tomatoes", "water the potatoes"
    result = compare_records(*([Record("t", {"who": "me", "task": Prose(text)})] for text in (before, after)))
    assert result.score == pytest.approx((1 + sentence_chrf(after, [before]).score / 100) / 2)


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        (2, 2.0, True),
        (float("nan"), float("nan"), True),
        ([1, 2], (1, 2.0), True),
        (True, 1, False),
        ("007", "7", False),
    ],
)
def test_values_compare_as_documents_mean_them(before, after, same):
    assert (compare_records([Record("v", {"v": before})], [Record("v", {"v": after})]).score == 1) == same


def test_matching_takes_a_key_or_half_of_the_fields():
    def outcome(fields, key=None):
        before = Record("r", {"a": 1, "b": 2, "c": 3, "d": 4}, key)
        return changes(compare_records([before], [Record("r", dict(zip("abcd", fields, strict=True)), key)]))

    assert outcome((1, 2, 0, 0)) == ["altered"]
    assert outcome((1, 0, 0, 0)) == ["deleted", "invented"]
    assert outcome((0, 0, 0, 0), key="k") == ["altered"]


@pytest.mark.parametrize("key", ["C1", 1])
def test_a_changed_key_costs_even_when_no_field_changes(key):
    [difference] = compare_records([Record("r", {"x": 1}, key)], [Record("r", {"x": 1}, "C2")]).differences
    assert (difference.change, difference.fields, difference.loss) == ("altered", ("key",), 0.75)


def test_a_moved_record_keeps_three_quarters():
    original = rows(4)
    assert compare_records(original, original[1:] + original[:1], ordered=True).score == 3.75 / 4


def test_tied_neighbours_may_swap():
    a, b, c = (Record("entry", {"name": name}, tie=day) for name, day in (("a", 1), ("b", 1), ("c", 2)))
    assert compare_records([a, b, c], [b, a, c], ordered=True).score == 1
    assert changes(compare_records([a, b, c], [c, a, b], ordered=True)) == ["moved"]


def test_one_change_among_identical_records_moves_nothing():
    def cells(values):
        return [Record("cell", {"path": "p", "value": value}) for value in values]

    result = compare_records(cells([0] * 9), cells([0, 0, 1, 0, 0, 0, 2, 0, 0]), ordered=True)
    assert changes(result) == ["altered", "altered"]


def test_a_large_shuffled_document_with_every_record_altered_is_still_aligned():
    def grid(unit):
        return [
            Record("p", {"x": x, "y": y, "z": z, "unit": unit}) for x in range(12) for y in range(12) for z in range(12)
        ]

    candidate = grid("cm")
    random.Random(1).shuffle(candidate)
    assert compare_records(grid("mm"), candidate).score == pytest.approx(0.375)


def test_a_long_repetitive_document_loses_only_what_was_deleted():
    chooser = random.Random(2)
    original = [Record("note", {"pitch": chooser.randrange(7)}) for _ in range(20_000)]
    result = compare_records(original, original[:3000] + original[5000:], ordered=True)
    assert result.score == pytest.approx(0.9)


def test_a_passage_moved_across_a_long_repetitive_document_is_all_that_moved():
    original = [Record("note", {"pitch": pitch}) for pitch in [*range(100, 140), *[1, 2, 3] * 2000]]
    assert changes(compare_records(original, original[40:] + original[:40], ordered=True)) == ["moved"] * 40
