"""The figures are sacreBLEU's own."""

import pytest
import sacrebleu
from sacrebleu.metrics import BLEU, CHRF, TER

from similarity import Pair
from similarity.metrics.registry import find_metric
from tests.support.prose import PARAGRAPHS, SENTENCES

SCORERS = {"chrf": CHRF(), "chrf++": CHRF(word_order=2), "bleu": BLEU(effective_order=True), "ter": TER()}
LONG = "\n\n".join(PARAGRAPHS)


def score(name, *pair):
    [value] = find_metric(name).measure([Pair(*pair)])
    return value


def damaged(sentence):
    return sentence.replace(" the ", " a ").replace(" not ", " ")


@pytest.mark.parametrize("name", SCORERS)
def test_a_sentence_gets_the_sentence_score_and_signature(name):
    values = find_metric(name).measure([Pair(each, damaged(each)) for each in SENTENCES])
    assert values == pytest.approx([SCORERS[name].sentence_score(damaged(each), [each]).score for each in SENTENCES])
    assert find_metric(name).settings_for("English")["signature"] == str(SCORERS[name].get_signature())


@pytest.mark.parametrize("name", SCORERS)
def test_a_file_of_sentences_gets_the_corpus_score(name):
    changed = [damaged(each) for each in SENTENCES]
    expected = SCORERS[name].corpus_score(changed, [SENTENCES]).score
    assert score(name, "\n".join(SENTENCES), "\n".join(changed)) == pytest.approx(expected)


@pytest.mark.parametrize("name", SCORERS)
def test_a_dropped_first_sentence_does_not_shift_the_rest(name):
    expected = SCORERS[name].corpus_score(["", *SENTENCES[1:]], [SENTENCES]).score
    assert score(name, "\n".join(SENTENCES), "\n".join(SENTENCES[1:])) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "best", "worst"),
    [("chrf", 100, 0), ("chrf++", 100, 0), ("bleu", 100, 0), ("ter", 0, 100), ("edit-distance", 0, 1)],
)
@pytest.mark.parametrize("text", ["Thank you", LONG], ids=["short", "long"])
def test_identical_is_best_and_empty_is_worst_and_late_damage_counts(name, best, worst, text):
    assert (score(name, text, text), score(name, text, "")) == (best, worst)
    for candidate in (text[: -len(text) // 5], f"{text}\n\n{SENTENCES[0]}", f"{SENTENCES[0]}\n\n{text}"):
        assert abs(score(name, text, candidate) - best) > 0.005 * abs(worst - best)


def test_chinese_is_cut_into_characters():
    original, candidate = "我们沿着河边走，直到开始下雨。", "我们沿着河走，一直到下雨。"
    assert score("bleu", original, candidate, "Chinese") == pytest.approx(
        sacrebleu.sentence_bleu(candidate, [original], tokenize="zh").score
    )
    assert score("ter", original, candidate, "zh-TW") == pytest.approx(
        sacrebleu.sentence_ter(candidate, [original], normalized=True, asian_support=True).score
    )


@pytest.mark.parametrize(
    ("language", "original", "candidate"),
    [
        ("Japanese", "雨が降り出すまで川沿いを歩いた。", "雨が降るまで川沿いを歩いた。"),
        ("Thai", "เราเดินไปตามแม่น้ำ", "เราวิ่งไปตามแม่น้ำ"),
    ],
)
def test_a_script_without_spaces_is_not_one_word(language, original, candidate):
    assert 30 < score("bleu", original, candidate, language) < 100
    assert 0 < score("ter", original, candidate, language) < 50
    assert "tok:13a" not in find_metric("bleu").settings_for(language)["signature"]


def test_edit_distance_is_a_share_of_the_longer_text():
    assert score("edit-distance", "kitten", "sitting") == 3 / 7
    lines = [f"Line {number} of a very long listing ends here." for number in range(6000)]
    assert score("edit_distance", "\n".join(lines), "\n".join(lines[:3000])) == pytest.approx(0.5, abs=0.01)
