"""Cutting two long texts into aligned segments, so that every part of both counts."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from similarity.alignment import align
from similarity.records import Prose, Record
from similarity.sentences import split_sentences
from similarity.sequences import longest_ascending

Segment = tuple[str, ...]
"""The same stretch of each of several texts. It is empty in a text that lacks it."""

LONGEST_SEGMENT = 1_000
LONGEST_TOKEN = 50  # characters; a text that cannot fit need not be tokenized to find that out
# Text that runs on for longer than this without a full stop is a listing, and is taken line by line.
_LONGEST_SENTENCE = 400


def sentences(text: str) -> list[str]:
    found = []
    for paragraph in re.split(r"\n[^\S\n]*\n", text):
        for _, sentence in split_sentences(paragraph):
            lines = sentence.split("\n") if len(sentence) > _LONGEST_SENTENCE else [sentence]
            found += [" ".join(line.split()) for line in lines if line.strip()]
    return [piece for sentence in found for (piece,) in fitted((sentence,), _is_short)]


def aligned(original: str, candidate: str) -> list[Segment]:
    """Pairs of sentences or runs of them, in order, that together hold every word of both texts."""
    left, right = sentences(original), sentences(candidate)
    records = ([Record("sentence", {"text": Prose(each)}) for each in side] for side in (left, right))
    links = sorted(align(next(records), next(records), True).items())
    anchors = [links[index] for index in longest_ascending([j for _, j in links])]
    runs = [([left[i]], [right[j]]) for i, j in anchors]
    segments: list[Segment] = []
    for at, ((last_i, last_j), (i, j)) in enumerate(pairwise([(-1, -1), *anchors, (len(left), len(right))])):
        gap = (left[last_i + 1 : i], right[last_j + 1 : j])
        if at:
            _absorb(runs[at - 1], gap, 0)
            segments.append(tuple(map(" ".join, runs[at - 1])))
        if at < len(runs):
            _absorb(runs[at], gap, -1)
        is_run = len(gap[0]) != len(gap[1])
        segments += [piece for each in in_step(*gap) for piece in (fitted(each, _is_sentence) if is_run else [each])]
    return [piece for segment in segments for piece in fitted(segment, _is_short)]


def _absorb(pair: tuple[list[str], list[str]], gap: tuple[list[str], list[str]], edge: int) -> None:
    """Move sentences from one edge of a gap into the pair beside it while that makes the pair more alike."""
    for side in (0, 1):
        other = " ".join(pair[1 - side])
        while gap[side]:
            longer = [*pair[side], gap[side][0]] if edge == 0 else [gap[side][-1], *pair[side]]
            before, after = (Indel.distance(" ".join(run), other) for run in (pair[side], longer))
            if after >= before:
                break
            pair[side][:] = longer
            gap[side].pop(edge)


def in_step(left: Sequence[str], right: Sequence[str]) -> list[Segment]:
    """Pair sentences by place alone: one for one if the counts agree, and otherwise as a single run."""
    if len(left) == len(right):
        return list(zip(left, right, strict=True))
    if left and right:
        return [(" ".join(left), " ".join(right))]
    return [*((each, "") for each in left), *(("", each) for each in right)]


def fitted(segment: Segment, fits: Callable[[Segment], bool]) -> Iterator[Segment]:
    """Halve every text of a segment until the halves fit."""
    if fits(segment) or max(map(len, segment)) < 2:
        yield segment
        return
    for half in zip(*map(_halves, segment), strict=True):
        yield from fitted(half, fits)


def _halves(text: str) -> tuple[str, str]:
    """Cut near the middle: between sentences if that can be done, else between words."""
    middle, reach = len(text) // 2, min(len(text) // 4, LONGEST_SEGMENT)
    start, near = middle - reach, text[middle - reach : middle + reach]
    between_sentences = [start + offset for offset, _ in split_sentences(near) if offset]
    between_words = [start + space.start() for space in re.finditer(r"\s", near)]
    cut = min(between_sentences or between_words or [middle], key=lambda at: abs(at - middle))
    return text[:cut].strip(), text[cut:].strip()


def _is_sentence(segment: Segment) -> bool:
    """TER takes seconds over a longer stretch of unlike text."""
    return max(map(len, segment)) <= _LONGEST_SENTENCE


def _is_short(segment: Segment) -> bool:
    return max(map(len, segment)) <= LONGEST_SEGMENT


def weighted_means(
    texts: Sequence[Sequence[Segment]], score: Callable[[list[Segment]], Sequence[float]]
) -> list[float]:
    """For each text, the mean score of its segments by length. One whose first or second part is empty scores 0."""
    whole = list(dict.fromkeys(segment for text in texts for segment in text if segment[0] and segment[1]))
    scores = dict(zip(whole, score(whole), strict=True)) if whole else {}
    means = []
    for text in texts:
        weights = [max(len(segment[0]), len(segment[1])) for segment in text]
        credit = sum(weight * scores.get(segment, 0.0) for weight, segment in zip(weights, text, strict=True))
        means.append(credit / (sum(weights) or 1))
    return means
