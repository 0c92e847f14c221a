"""Pairing the records of two documents: identical ones, then equal keys, then half of their fields."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from similarity.agreement import agreement, estimate
from similarity.records import Prose, Record
from similarity.sequences import common_subsequence, longest_ascending

MATCHING_AGREEMENT = 0.5

_EXHAUSTIVE_PAIRS = 900  # up to this many, every pair of leftovers is weighed
_RAREST_FEATURES = 3
_WORDS_INDEXED = 40
_HOPELESS_ESTIMATE = 0.3
_MOST_REJECTIONS = 2  # chrF is the costly part, so a record gets few tries at it
_MOST_ROUNDS = 4


def align(original: Sequence[Record], candidate: Sequence[Record], ordered: bool) -> dict[int, int]:
    """Map the index of each original record that has a partner to the index of that partner."""
    alignment = _Alignment(original, candidate)
    alignment.pair_identical(ordered)
    alignment.pair_within(lambda record: None if record.key is None else (record.kind, record.key), 0.0)
    alignment.pair_within(lambda record: record.kind, MATCHING_AGREEMENT)
    return alignment.pairs


class _Alignment:
    def __init__(self, original: Sequence[Record], candidate: Sequence[Record]) -> None:
        self.original, self.candidate = original, candidate
        self.pairs: dict[int, int] = {}
        self.taken: set[int] = set()

    def pair(self, i: int, j: int) -> None:
        self.pairs[i] = j
        self.taken.add(j)

    def pair_identical(self, ordered: bool) -> None:
        ids: dict[Hashable, int] = {}
        left, right = (
            [ids.setdefault((record.identity, record.sequence), len(ids)) for record in side]
            for side in (self.original, self.candidate)
        )
        if len(set(left)) < len(left) or len(set(right)) < len(right):
            self._pair_repeats_in_order(left, right, ordered)
        self._pair_equal(left.__getitem__, right.__getitem__)
        self._pair_equal(lambda i: self.original[i].identity, lambda j: self.candidate[j].identity)

    def _pair_repeats_in_order(self, left: list[int], right: list[int], ordered: bool) -> None:
        """Of several identical records, pair those that stand in the same order, so that none seems moved."""
        for lefts, rights in self._groups(lambda record: sequence_of(record, ordered)):
            for a, b in common_subsequence([left[i] for i in lefts], [right[j] for j in rights]):
                self.pair(lefts[a], rights[b])

    def _pair_equal(self, left: Callable[[int], Hashable], right: Callable[[int], Hashable]) -> None:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j in range(len(self.candidate)):
            if j not in self.taken:
                waiting[right(j)].append(j)
        for i in range(len(self.original)):
            if i not in self.pairs and (partners := waiting.get(left(i))):
                self.pair(i, partners.popleft())

    def _groups(self, group_of: Callable[[Record], Hashable]) -> list[tuple[list[int], list[int]]]:
        """The unpaired indices on either side of each group that both sides have. None is no group."""
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, records, done in ((0, self.original, self.pairs), (1, self.candidate, self.taken)):
            for index, record in enumerate(records):
                if index not in done and (group := group_of(record)) is not None:
                    groups[group][side].append(index)
        return [(lefts, rights) for lefts, rights in groups.values() if lefts and rights]

    def pair_within(self, group_of: Callable[[Record], Hashable], least_agreement: float) -> None:
        groups = self._groups(group_of)
        contested = []
        for lefts, rights in groups:
            if len(lefts) == len(rights) == 1 and not least_agreement:
                self.pair(lefts[0], rights[0])
            else:
                contested.append((lefts, rights))
        expected = self._expected_places() if contested else []
        for lefts, rights in contested:
            rejections: dict[int, int] = defaultdict(int)
            for _ in range(_MOST_ROUNDS):
                before = len(self.pairs)
                self._pair_best_first(self._proposals(lefts, rights, expected), expected, least_agreement, rejections)
                lefts = [i for i in lefts if i not in self.pairs]
                rights = [j for j in rights if j not in self.taken]
                if len(self.pairs) == before or not lefts or not rights:
                    break
            if not least_agreement:
                for i, j in zip(lefts, rights, strict=False):
                    self.pair(i, j)

    def _pair_best_first(
        self,
        proposals: Iterable[tuple[int, int]],
        expected: list[int],
        least_agreement: float,
        rejections: dict[int, int],
    ) -> None:
        ranked = sorted(
            (-likeness, abs(j - expected[i]), i, j)
            for i, j in proposals
            if (likeness := estimate(self.original[i], self.candidate[j])) >= _HOPELESS_ESTIMATE or not least_agreement
        )
        for *_, i, j in ranked:
            if i in self.pairs or j in self.taken or rejections[i] >= _MOST_REJECTIONS:
                continue
            if not least_agreement or agreement(self.original[i], self.candidate[j]).mean >= least_agreement:
                self.pair(i, j)
            else:
                rejections[i] += 1

    def _proposals(self, lefts: list[int], rights: list[int], expected: list[int]) -> Iterator[tuple[int, int]]:
        """A few likely partners for each record: those near its place, and those that share what is rare."""
        if len(lefts) * len(rights) <= _EXHAUSTIVE_PAIRS:
            yield from ((i, j) for i in lefts for j in rights)
            return
        surviving = {item for i in lefts for item in self.original[i].fields.items()}
        surviving &= {item for j in rights for item in self.candidate[j].fields.items()}
        holders: dict[Hashable, list[int]] = defaultdict(list)
        for j in rights:
            for feature in _features(self.candidate[j], surviving):
                holders[feature].append(j)
        for i in lefts:
            shared = [holders[feature] for feature in _features(self.original[i], surviving) if feature in holders]
            shared.sort(key=len)
            partners = set()
            for places in (rights, *shared[:_RAREST_FEATURES]):
                at = bisect_left(places, expected[i])
                partners.update(places[max(at - 1, 0) : at + 2])
            yield from ((i, j) for j in partners)

    def _expected_places(self) -> list[int]:
        """Where each original record would stand in the candidate, going by the pairs around it."""
        known = sorted(self.pairs.items())
        anchors = [known[index] for index in longest_ascending([j for _, j in known])]
        expected: list[int] = []
        last_i, last_j = -1, -1
        for i, j in (*anchors, (len(self.original), len(self.candidate))):
            stretch = (j - last_j) / (i - last_i)
            expected.extend(last_j + round(step * stretch) for step in range(1, i - last_i + 1))
            last_i, last_j = i, j
        return expected


def sequence_of(record: Record, ordered: bool) -> Hashable:
    """The sequence in which the record's order counts, or None if it is free."""
    return () if record.sequence is None and ordered else record.sequence


def _features(record: Record, surviving: set[tuple[str, object]]) -> list[Hashable]:
    """What a partner is likely to share, most telling first."""
    # Squared, since the hashes of similar tuples are so evenly spaced that their sums collide.
    hashes = [hash(item) ** 2 for item in record.fields.items() if item in surviving]
    # All of the values that both sides have, and all but one: these are rare even where each value is common.
    whole = sum(hashes)
    features: list[Hashable] = list(dict.fromkeys([whole, *(whole - each for each in hashes), *hashes]))
    for value in record.fields.values():
        if isinstance(value, Prose):
            words = value.split(" ", _WORDS_INDEXED)[:_WORDS_INDEXED]
            # Scripts that are written without spaces are indexed by short runs of characters.
            features += words if len(words) > 2 else [value[at : at + 3] for at in range(len(value[:60]) - 2)]
    return features
