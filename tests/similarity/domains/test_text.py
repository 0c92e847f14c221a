import random
import re
import textwrap

import pytest
from sacrebleu import sentence_chrf

import similarity
from similarity.agreement import grade
from similarity.sentences import compare_prose, sentence_records
from tests.support.meaning import Meaning, both, cut_at, swap
from tests.support.samples import sample

DOCUMENT = """The ferry left at dawn, and Dr. Okafor watched the harbour shrink. Nobody spoke.
Gulls followed the wake for an hour.

By noon the wind had dropped to nothing at all. The engine coughed twice before it died.
They drifted until evening came.
"""


class TestText(Meaning):
    domain = "text"
    document = DOCUMENT
    half = cut_at("By noon")
    equivalent = {
        "rewrapped": swap("and Dr. ", "and Dr.\n"),
        "double spaces": swap(". ", ".  ", -1),
        "more blank lines": swap("\n\n", "\n \n\n"),
    }
    harmful = {
        "reworded": (swap("watched", "saw"), "altered"),
        "sentence split": (swap("dawn, and Dr.", "dawn. Dr."), "altered"),
        "sentences merged": (swap("all. The", "all, and the"), "altered"),
        "a no-break space": (swap("Dr. Okafor", "Dr.\u00a0Okafor"), "altered"),
        "a space lost": (swap("at dawn", "atdawn"), "altered"),
        "sentence dropped": (swap(" Nobody spoke.", ""), "deleted"),
        "paragraphs joined": (swap("\n\n", " "), "deleted"),
        "sentence moved": (both(swap(" Nobody spoke.", ""), swap("died.", "died. Nobody spoke.")), "moved"),
        "chatter": (lambda text: text + "I hope this helps!", "invented"),
        "summary": (cut_at("By noon", "[Summary: it stops.]"), "deleted invented"),
    }


@pytest.mark.parametrize("candidate", ["The cat sits on a mat.", "A dog lay by the door."])
def test_one_sentence_scores_its_chrf(candidate):
    original = "The cat sat on the mat."
    expected = sentence_chrf(candidate, [original]).score / 100
    assert similarity.compare(original, candidate, "text").score == pytest.approx(expected)


def test_a_split_costs_little():
    assert similarity.compare(DOCUMENT, DOCUMENT.replace("dawn, and Dr.", "dawn. Dr."), "text").score > 0.95


def test_unrelated_stories_score_almost_nothing():
    one, other = (similarity.read(path) for path in sorted(sample("documents/fiction").iterdir()))
    [one], [other] = one.values(), other.values()
    # Both end in the same licence text, which is related.
    assert similarity.compare(one[1500:11000], other[1500:11000], "text").score < 0.05


def test_text_without_sentence_ends_costs_in_proportion():
    vocabulary = re.findall("[a-z]+", DOCUMENT.lower())
    one, other = (" ".join(random.Random(seed).choices(vocabulary, k=1000)) for seed in (1, 2))
    assert similarity.compare(one, textwrap.fill(one)).score == 1
    assert similarity.compare(one, f"{one} {one}").score == pytest.approx(0.5, abs=0.02)
    assert similarity.compare(one, f"{one} {other}").losses["invented"] == pytest.approx(0.5, abs=0.02)
    assert similarity.compare(one, one[: len(one) // 2]).losses["deleted"] == pytest.approx(0.5, abs=0.02)


def spoken(text, speaker):
    return list(sentence_records(text, exact=re.compile(r"\d+"), speaker=speaker))


def test_a_shared_speaker_earns_nothing():
    original, candidate = "The cat sat on the mat.", "A dog lay by the door."
    score = compare_prose(spoken(original, "Ann"), spoken(candidate, "Ann")).score
    assert score == pytest.approx(sentence_chrf(candidate, [original]).score / 100)


def test_a_wrong_speaker_alters_the_sentence():
    [difference] = compare_prose(spoken("It rains.", "Ann"), spoken("It rains.", "Bo")).differences
    assert (difference.change, difference.loss) == ("altered", pytest.approx(0.75))


def test_exact_values_survive_a_split():
    whole = "We sold 12 boats in the spring, and we sold 30 more in the summer."
    assert compare_prose(spoken(whole, "Ann"), spoken(whole.replace(", and we", ". We"), "Ann")).score > 0.75


def test_one_huge_sentence_is_not_graded_against_every_other():
    grade.cache_clear()
    result = similarity.compare(" ".join(f"Boat {n} left." for n in range(50)), "Boat " * 4000, "text")
    assert result.score == 0
    assert grade.cache_info().misses < 10


def test_a_stand_in_for_a_whole_section_is_not_its_one_sentence_reworded():
    original = "Keep this.\n\n# Limits\n\nNever run the pump dry.\n"
    result = similarity.compare(original, "Keep this.\n\n... rest unchanged ...\n", "markdown")
    assert {each.change for each in result.differences} == {"deleted", "invented"}
