import pytest
from hypothesis import given
from hypothesis import strategies as st

import similarity
from similarity.describe import as_data
from similarity.word_changes import word_changes


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("Pay 15 euros by Friday.", "Pay 75 euros by Monday.", [("15", "75"), ("Friday", "Monday")]),
        ("the old red door", "the new blue door", [("old red", "new blue")]),
        ("会議は十時から本社で", "会議は九時から支社で", [("十", "九"), ("本", "支")]),
        ("यह किताब अच्छी है", "यह किताबें अच्छी है", [("किताब", "किताबें")]),
        ("المبلغ 4500 دينار", "المبلغ 5400 دينار", [("4500", "5400")]),
        ("a,b,c", "a,c", [("b,", "")]),
    ],
)
def test_only_what_changed_is_marked(old, new, changes):
    assert [piece for piece in word_changes(old, new) if piece.changed] == changes


@given(*[st.text("ab 日\n,\u202e", max_size=60)] * 2)
def test_the_pieces_join_up_to_both_texts(old, new):
    pieces = word_changes(old, new)
    assert ("".join(piece.old for piece in pieces), "".join(piece.new for piece in pieces)) == (old, new)


def described(old, new):
    [difference] = similarity.compare(f'{{"a": "{old}"}}', f'{{"a": "{new}"}}', "json").differences
    data = as_data(difference)
    return [" ".join(data[side].values()) for side in ("before", "after")]


@pytest.mark.parametrize("filler", ["word " * 200, "x" * 1000, "語" * 1000])
def test_a_long_value_is_cut_around_each_change(filler):
    before, after = described(f"{filler}15{filler}Friday{filler}", f"{filler}75{filler}Monday{filler}")
    assert all(word in before for word in ("15", "Friday"))
    assert all(word in after for word in ("75", "Monday"))
    assert len(before) < 400


def test_changes_beyond_the_twentieth_are_counted():
    before, _ = described(("kept " * 20 + "old ") * 21, ("kept " * 20 + "new ") * 21)
    assert before.count("old") == 20
    assert before.endswith("(1 more change)")
