"""Subsequences, in near-linear time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq, Levenshtein

# Exact alignment takes a bit of memory for each cell, so longer inputs are cut into blocks.
_MOST_CELLS = 25_000_000


def longest_ascending(values: Sequence[int]) -> list[int]:
    """The indices of a longest subsequence that never descends."""
    tails: list[int] = []
    tail_indices: list[int] = []
    previous = []
    for index, value in enumerate(values):
        length = bisect_right(tails, value)
        previous.append(tail_indices[length - 1] if length else -1)
        tails[length : length + 1] = [value]
        tail_indices[length : length + 1] = [index]
    chain = []
    index = tail_indices[-1] if tail_indices else -1
    while index >= 0:
        chain.append(index)
        index = previous[index]
    return chain[::-1]


def common_subsequence(left: list[int], right: list[int]) -> list[tuple[int, int]]:
    """Index pairs of equal items, in order on both sides."""
    if len(left) * len(right) > _MOST_CELLS:
        i, j = _cut(left, right)
        tail = common_subsequence(left[i:], right[j:])
        return common_subsequence(left[:i], right[:j]) + [(i + a, j + b) for a, b in tail]
    # Levenshtein goes first and wins ties: among equal items it keeps a replaced one in its place.
    alignments = [
        [
            (block.a + offset, block.b + offset)
            for block in measure.editops(left, right).as_matching_blocks()
            for offset in range(block.size)
        ]
        for measure in (Levenshtein, LCSseq)
    ]
    return max(alignments, key=len)


def _cut(left: list[int], right: list[int]) -> tuple[int, int]:
    """Where to halve both sides: at a run of items that each holds once, or else in the middle."""
    for width in (1, 16):
        left_runs, right_runs = (
            list(zip(*(side[offset:] for offset in range(width)), strict=False)) for side in (left, right)
        )
        left_counts, right_counts = Counter(left_runs), Counter(right_runs)
        places = {run: j for j, run in enumerate(right_runs) if right_counts[run] == 1}
        landmarks = [(i, places[run]) for i, run in enumerate(left_runs) if left_counts[run] == 1 and run in places]
        chain = longest_ascending([j for _, j in landmarks])
        if len(chain) >= 8:
            return landmarks[chain[len(chain) // 2]]
    return len(left) // 2, len(right) // 2
