"""Pairing the records of two documents: identical ones, then equal keys, then half of their fields."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import filterfalse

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
        self._lefts: Sequence[int] = range(len(original))
        self._rights: Sequence[int] = range(len(candidate))

    def pair(self, i: int, j: int) -> None:
        self.pairs[i] = j
        self.taken.add(j)

    def _unpaired(self) -> tuple[Sequence[int], Sequence[int]]:
        if len(self._lefts) + len(self.pairs) > len(self.original):
            self._lefts = list(filterfalse(self.pairs.__contains__, self._lefts))
            self._rights = list(filterfalse(self.taken.__contains__, self._rights))
        return self._lefts, self._rights

    def pair_identical(self, ordered: bool) -> None:
        left, right = _numbered(self.original, self.candidate)
        places = dict(zip(right, range(len(right)), strict=True))
        if len(places) == len(right) and len(set(left)) == len(left):
            self.pairs = {i: places[number] for i, number in enumerate(left) if number in places}
        else:
            self._pair_repeats_in_order(left, right, ordered)
        self.taken = set(self.pairs.values())
        self._pair_equal(left.__getitem__, right.__getitem__)
        kinds = {self.original[i].kind for i in self._unpaired()[0]}  # no other kind needs its identity made
        self._pair_equal(
            lambda i: self.original[i].identity,
            lambda j: self.candidate[j].identity if self.candidate[j].kind in kinds else None,
        )

    def _pair_repeats_in_order(self, left: list[int], right: list[int], ordered: bool) -> None:
        """Of several identical records, pair those that stand in the same order, so that none seems moved."""
        sequences = sequences_of(self.original, ordered), sequences_of(self.candidate, ordered)
        for lefts, rights in self._groups(*sequences):
            for a, b in common_subsequence([left[i] for i in lefts], [right[j] for j in rights]):
                self.pairs[lefts[a]] = rights[b]

    def _pair_equal(self, left: Callable[[int], Hashable], right: Callable[[int], Hashable]) -> None:
        lefts, rights = self._unpaired()
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for j in reversed(rights if lefts else ()):
            waiting[right(j)].append(j)
        for i in lefts if waiting else ():
            if partners := waiting.get(left(i)):
                self.pair(i, partners.pop())

    def _groups(self, ours: Iterable[Hashable], theirs: Iterable[Hashable]) -> list[tuple[list[int], list[int]]]:
        """The unpaired indices on either side of each group that both sides have.

        The arguments give the group of each unpaired record. None is no group.
        """
        lefts: dict[Hashable, list[int]] = defaultdict(list)
        rights: dict[Hashable, list[int]] = defaultdict(list)
        for members, indices, groups in zip((lefts, rights), self._unpaired(), (ours, theirs), strict=True):
            for index, group in zip(indices, groups, strict=True):
                if group is not None:
                    members[group].append(index)
        return [(indices, rights[group]) for group, indices in lefts.items() if group in rights]

    def pair_within(self, group_of: Callable[[Record], Hashable], least_agreement: float) -> None:
        ours, theirs = self._unpaired()
        groups = self._groups((group_of(self.original[i]) for i in ours), (group_of(self.candidate[j]) for j in theirs))
        contested = []
        for lefts, rights in groups:
            if len(lefts) == len(rights) == 1 and not least_agreement:
                self.pair(lefts[0], rights[0])
            else:
                contested.append((lefts, rights))
        expected = self._expected_places() if contested else {}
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
        expected: dict[int, int],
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

    def _proposals(self, lefts: list[int], rights: list[int], expected: dict[int, int]) -> Iterator[tuple[int, int]]:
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

    def _expected_places(self) -> dict[int, int]:
        """Where each unpaired original record would stand in the candidate, going by the pairs around it."""
        paired = sorted(self.pairs)
        anchors = [paired[index] for index in longest_ascending([self.pairs[i] for i in paired])]
        ours = [-1, *anchors, len(self.original)]
        theirs = [-1, *map(self.pairs.__getitem__, anchors), len(self.candidate)]
        expected = {}
        for i in self._unpaired()[0]:
            last = bisect_left(ours, i) - 1
            stretch = (theirs[last + 1] - theirs[last]) / (ours[last + 1] - ours[last])
            expected[i] = theirs[last] + round((i - ours[last]) * stretch)
        return expected


def sequences_of(records: Sequence[Record], ordered: bool) -> list[Hashable]:
    """The sequence in which each record's order counts, or None if it is free."""
    default = () if ordered else None
    return [default if record.sequence is None else record.sequence for record in records]


def _numbered(*sides: Sequence[Record]) -> list[list[int]]:
    """A number for each record, which it shares with those of the same identity and sequence.

    It is worked out from the values alone, since an identity for each record would double a large file's memory.
    """
    numbers: dict[Hashable, int] = {}
    first_orders: dict[frozenset[str], tuple[str, ...]] = {}
    usual_orders: dict[tuple[str, ...], tuple[str, ...]] = {}
    numbered = []
    for records in sides:
        side = []
        for record in records:
            fields = record.fields
            names = tuple(fields)
            if (usual := usual_orders.get(names)) is None:
                usual = usual_orders[names] = first_orders.setdefault(frozenset(names), names)
            values = fields.values() if usual == names else map(fields.__getitem__, usual)
            side.append(numbers.setdefault((record.kind, record.key, record.sequence, usual, *values), len(numbers)))
        numbered.append(side)
    return numbered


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
