"""Subsequences, in near-linear time."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, repeat

from rapidfuzz.distance import LCSseq, Levenshtein

# Exact alignment takes time and a bit of memory for each cell, so longer inputs are cut into blocks.
_MOST_CELLS = 25_000_000
_QUICK_CELLS = 1_000_000
_DENSE_SHARE = 0.05
_FEWEST_LANDMARKS = 8


def longest_ascending(values: Sequence[int]) -> list[int]:
    """The indices of a longest subsequence that never descends."""
    if sorted(values) == values:
        return list(range(len(values)))
    tails: list[int] = []
    tail_indices: list[int] = []
    previous = []
    for index, value in enumerate(values):
        length = bisect_right(tails, value)
        previous.append(tail_indices[length - 1] if length else -1)
        if length == len(tails):
            tails.append(value)
            tail_indices.append(index)
        else:
            tails[length], tail_indices[length] = value, index
    chain = []
    index = tail_indices[-1] if tail_indices else -1
    while index >= 0:
        chain.append(index)
        index = previous[index]
    return chain[::-1]


def common_subsequence(left: list[int], right: list[int]) -> list[tuple[int, int]]:
    """Index pairs of equal items, in order on both sides."""
    cuts = _cuts(left, right)
    if not cuts:
        return _best_alignment(left, right)
    pairs: list[tuple[int, int]] = []
    for (i, j), (end_i, end_j) in pairwise([(0, 0), *cuts, (len(left), len(right))]):
        pairs += [(i + a, j + b) for a, b in _best_alignment(left[i:end_i], right[j:end_j])]
    return pairs


def _best_alignment(left: list[int], right: list[int]) -> list[tuple[int, int]]:
    if left == right:
        return list(zip(range(len(left)), range(len(right)), strict=True))
    ours, theirs = Counter(left), Counter(right)
    shared = {item: min(count, theirs[item]) for item, count in ours.items() if item in theirs}
    # rapidfuzz is several times faster on numbers under 256. Items with no equal need no number of their own.
    numbers = {item: number for number, item in enumerate(sorted(shared, key=shared.__getitem__, reverse=True), 2)}
    left, right = list(map(numbers.get, left, repeat(0))), list(map(numbers.get, right, repeat(1)))
    best: list[tuple[int, int]] = []
    # Levenshtein goes first and wins ties: among equal items it keeps a replaced one in its place.
    for measure in (Levenshtein, LCSseq):
        if len(best) < sum(shared.values()):
            pairs: list[tuple[int, int]] = []
            for i, j, size in measure.editops(left, right).as_matching_blocks():
                pairs += zip(range(i, i + size), range(j, j + size), strict=True)
            best = max(best, pairs, key=len)
    return best


def _cuts(left: list[int], right: list[int]) -> list[tuple[int, int]]:
    """Where to cut both sides into blocks: at landmarks, and evenly between those that are too far apart."""
    if len(left) * len(right) <= _MOST_CELLS:
        return []
    landmarks, cuts = _landmarks(left, right), [(0, 0)]
    # Sparse landmarks may be chance, so they are used as seldom as possible.
    block = _QUICK_CELLS if len(landmarks) >= _DENSE_SHARE * len(left) else _MOST_CELLS
    for end_i, end_j in (*landmarks, (len(left), len(right))):
        i, j = cuts[-1]
        if (cells := (end_i - i) * (end_j - j)) > block:
            blocks = round(math.sqrt(cells / _MOST_CELLS)) or 1
            cuts += [(i + (end_i - i) * n // blocks, j + (end_j - j) * n // blocks) for n in range(1, blocks + 1)]
    return cuts[1:]


def _landmarks(left: list[int], right: list[int]) -> list[tuple[int, int]]:
    """The places, in order, of items or else runs of items that each side holds once."""
    for width in (1, 16):
        left_runs, right_runs = (
            list(map(hash, zip(*(side[offset:] for offset in range(width)), strict=False))) for side in (left, right)
        )
        left_counts, right_counts = Counter(left_runs), Counter(right_runs)
        places = {run: j for j, run in enumerate(right_runs) if right_counts[run] == 1}
        found = [(i, places[run]) for i, run in enumerate(left_runs) if left_counts[run] == 1 and run in places]
        chain = [found[index] for index in longest_ascending([j for _, j in found])]
        # A few that lie together may be a passage that was moved.
        if len(chain) >= _FEWEST_LANDMARKS and 2 * (chain[-1][1] - chain[0][1]) >= min(len(left), len(right)):
            return chain
    return chain if len(chain) >= _FEWEST_LANDMARKS else []
