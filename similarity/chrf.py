"""chrF (Popović, 2015) with sacreBLEU's defaults. A test holds it to sacreBLEU's own figure, to the last bit.

sacreBLEU counts every n-gram of both texts. Most damaged texts differ in one short stretch, which is all that has to
be counted.
"""

from collections import Counter
from operator import add

from rapidfuzz.distance import Postfix, Prefix

_LONGEST_GRAM = 6
_RECALL_WEIGHT = 4  # beta squared


def chrf(reference: str, hypothesis: str) -> float:
    """From 0 to 100. White space is ignored."""
    reference, hypothesis = "".join(reference.split()), "".join(hypothesis.split())
    orders = min(_LONGEST_GRAM, len(reference), len(hypothesis))
    precision = recall = 0.0
    for shorter_by, shared in enumerate(_shared_grams(reference, hypothesis, orders)):
        precision += shared / (len(hypothesis) - shorter_by)
        recall += shared / (len(reference) - shorter_by)
    if not precision:
        return 0.0
    precision, recall = precision / orders, recall / orders
    return 100 * ((1 + _RECALL_WEIGHT) * precision * recall / (_RECALL_WEIGHT * precision + recall))


def _shared_grams(one: str, other: str, orders: int) -> list[int]:
    """How many n-grams the texts share, for each n from 1 to `orders`."""
    # Each character of a common beginning or ending adds one shared n-gram, unless that reaches the part that differs.
    start = max(Prefix.similarity(one, other) - _LONGEST_GRAM + 1, 0)
    one, other = one[start:], other[start:]
    end = max(Postfix.similarity(one, other) - _LONGEST_GRAM + 1, 0)
    one, other = one[: len(one) - end], other[: len(other) - end]
    ours, theirs, counts = list(one), list(other), []
    for order in range(1, orders + 1):
        counts.append(start + end + _shared(ours, theirs))
        ours, theirs = list(map(add, ours, one[order:])), list(map(add, theirs, other[order:]))
    return counts


def _shared(ours: list[str], theirs: list[str]) -> int:
    if len(distinct := set(ours)) == len(ours):
        return len(distinct.intersection(theirs))
    our_counts, their_counts = Counter(ours), Counter(theirs)
    return sum(map(min, our_counts.values(), map(their_counts.__getitem__, our_counts)))
