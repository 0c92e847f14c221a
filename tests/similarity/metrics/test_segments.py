from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.metrics.segments import LONGEST_SEGMENT, aligned, weighted_means
from tests.support.prose import SENTENCES

TEXTS = st.lists(st.sampled_from([*SENTENCES[:6], "\n\n", "\n", "word " * 300, "字" * 1500, "..."]), max_size=8)


@settings(max_examples=60)
@given(TEXTS.map(" ".join), TEXTS.map(" ".join))
def test_segments_are_short_and_hold_all_of_both_texts_in_order(original, candidate):
    segments = aligned(original, candidate)
    for side, text in enumerate((original, candidate)):
        assert "".join("".join(each[side] for each in segments).split()) == "".join(text.split())
        assert all(len(each[side]) <= LONGEST_SEGMENT for each in segments)


def test_a_split_sentence_stays_with_its_original():
    split = SENTENCES[0].replace(", but", ". But")
    assert aligned(" ".join(SENTENCES[:2]), f"{split} {SENTENCES[1]}") == [(SENTENCES[0], split), (SENTENCES[1],) * 2]


def test_a_paraphrase_is_paired_by_its_place():
    reworded = "Keep it cosy till twice as big."
    segments = aligned(" ".join(SENTENCES[:3]), " ".join([SENTENCES[0], reworded, SENTENCES[2]]))
    assert segments[1] == (SENTENCES[1], reworded)


def test_lost_and_invented_segments_score_nothing_by_their_length():
    text = [("aaaa", "aaaa"), ("bbb", ""), ("", "c")]
    assert weighted_means([text, [("a", "")]], lambda segments: [1.0] * len(segments)) == [0.5, 0]
