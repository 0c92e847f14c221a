"""Metrics of surface overlap: sacreBLEU's chrF, BLEU and TER, and edit distance."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from rapidfuzz.distance import Levenshtein

from similarity.languages import find_language
from similarity.metrics.registry import Metric, Pair, metric
from similarity.metrics.segments import LONGEST_SEGMENT, Segment, aligned

_WITHOUT_SPACES = {"th", "lo", "km", "my", "bo", "dz"}
_CHINESE = {"zh", "yue", "wuu", "nan", "hak", "lzh"}
# Han characters, kana, Thai, Lao, Tibetan, Burmese and Khmer.
_UNSPACED = re.compile("[\u3400-\u9fff\u3041-\u30ff\u0e00-\u109f\u1780-\u17ff]")
_CHARACTERS_SAMPLED = 10_000
# Edit distance is quadratic, so past this it is summed over aligned segments.
_LONGEST_EXACT_DISTANCE = 200_000


def _code(language: str) -> str | None:
    found = find_language(language)
    return found.code if found else None


def tokenizer_warning(used: Metric, pair: Pair) -> str | None:
    """A warning if the metric splits words at spaces, and the text has none."""
    if not used.built_in or used.name not in ("bleu", "ter"):
        return None
    if _code(pair.language) in {*_CHINESE, *_WITHOUT_SPACES, "ja"}:
        return None
    letters = "".join(filter(str.isalpha, pair.original[:_CHARACTERS_SAMPLED]))
    if 2 * len(_UNSPACED.findall(letters)) <= len(letters):
        return None
    return (
        f"{used.name} is far off: the text is written without spaces, as Chinese, Japanese and Thai are, but it was "
        f"split into words as {pair.language}. Give its language with --language, or `language` in its seed."
    )


@cache
def _scorer(name: str, language: str) -> Any:
    from sacrebleu.metrics.chrf import CHRF
    from sacrebleu.metrics.ter import TER

    # Until it has seen a reference, a scorer has no signature.
    references = [["."]]
    if name == "bleu":
        return _bleu_scorer(_code(language), references)
    if name == "ter":
        asian = _code(language) in {*_CHINESE, "ja"}
        return TER(normalized=asian, asian_support=asian, references=references)
    return CHRF(word_order=2 if name == "chrf++" else 0, references=references)


def _bleu_scorer(code: str | None, references: list[list[str]]) -> Any:
    from sacrebleu.metrics.bleu import BLEU

    # Without the effective order, identical texts of under four words score 0.
    make = partial(BLEU, effective_order=True, force=True, references=references)
    if code in ("ja", "ko"):
        try:
            return make(tokenize=f"{code}-mecab")
        except RuntimeError:  # MeCab is not installed, which the signature then shows
            return make(tokenize="char")
    return make(tokenize="zh" if code in _CHINESE else "char" if code in _WITHOUT_SPACES else "13a")


def _splits_characters(name: str, language: str) -> bool:
    """TER has no tokenizer for these, and would take a whole clause for a word."""
    return name == "ter" and _code(language) in _WITHOUT_SPACES


def _settings(name: str) -> Callable[[str], dict[str, object]]:
    def settings(language: str) -> dict[str, object]:
        words = {"words": "characters"} if _splits_characters(name, language) else {}
        return {"signature": str(_scorer(name, language).get_signature()), **words}

    return settings


def _score(name: str, pair: Pair) -> float:
    texts = pair.original.strip(), pair.candidate.strip()
    is_one_segment = all("\n" not in text and len(text) <= LONGEST_SEGMENT for text in texts)
    segments: Sequence[Segment] = [texts] if is_one_segment else aligned(*texts)
    if name.startswith("chrf"):
        segments = _with_inventions_attached(segments)
    if _splits_characters(name, pair.language):
        segments = [tuple(map(" ".join, segment)) for segment in segments]
    references, hypotheses = zip(*segments, strict=True)
    score = _scorer(name, pair.language).corpus_score(hypotheses, [references]).score
    return float(round(score, 12))  # BLEU of identical texts comes out a hair over 100


def _with_inventions_attached(segments: Sequence[Segment]) -> list[Segment]:
    """chrF does not count text that has no reference, so an invented segment joins its neighbour."""
    runs: list[list[Segment]] = [[]]
    has_reference = False
    for segment in segments:
        if segment[0] and has_reference:
            runs.append([])
        runs[-1].append(segment)
        has_reference = has_reference or bool(segment[0])
    return [tuple(" ".join(filter(None, side)) for side in zip(*run, strict=True)) for run in runs]


@metric("chrf", range=(0, 100), settings=_settings("chrf"))
def chrf(pairs: Sequence[Pair]) -> list[float]:
    """sacreBLEU's chrF: overlap of character n-grams."""
    return [_score("chrf", pair) for pair in pairs]


@metric("chrf++", range=(0, 100), settings=_settings("chrf++"))
def chrf_with_words(pairs: Sequence[Pair]) -> list[float]:
    """sacreBLEU's chrF++: chrF with words and pairs of words."""
    return [_score("chrf++", pair) for pair in pairs]


@metric("bleu", range=(0, 100), settings=_settings("bleu"))
def bleu(pairs: Sequence[Pair]) -> list[float]:
    """sacreBLEU's BLEU, with the tokenizer for the language."""
    return [_score("bleu", pair) for pair in pairs]


@metric("ter", higher_is_better=False, range=(0, None), settings=_settings("ter"))
def ter(pairs: Sequence[Pair]) -> list[float]:
    """sacreBLEU's TER: word edits for every 100 words. Lower is better."""
    return [_score("ter", pair) for pair in pairs]


@metric("edit-distance", higher_is_better=False, range=(0, 1))
def edit_distance(pairs: Sequence[Pair]) -> list[float]:
    """Character edits as a share of the longer text. Lower is better."""
    return [_edit_distance(pair.original.strip(), pair.candidate.strip()) for pair in pairs]


def _edit_distance(*texts: str) -> float:
    segments = [texts] if max(map(len, texts)) <= _LONGEST_EXACT_DISTANCE else aligned(*texts)
    edits = sum(Levenshtein.distance(original, candidate, score_hint=64) for original, candidate in segments)
    return edits / (sum(max(map(len, segment)) for segment in segments) or 1)
