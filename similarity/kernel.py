"""The one formula: credit / (weight of the seed's records + weight of invented records)."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence

from similarity.agreement import agreement
from similarity.alignment import align, sequences_of
from similarity.meaning.fields import with_changed_meaning
from similarity.records import Record
from similarity.result import Difference, Result, settle
from similarity.sequences import longest_ascending

MOVED_KEEPS = 0.75


def compare_records(original: Sequence[Record], candidate: Sequence[Record], *, ordered: bool = False) -> Result:
    """Align two lists of records and score them."""
    return score_pairs(original, candidate, align(original, candidate, ordered), ordered)


def score_pairs(
    original: Sequence[Record], candidate: Sequence[Record], pairs: dict[int, int], ordered: bool
) -> Result:
    """Score records that are already aligned; `pairs` maps an original's index to its partner's."""
    moved = _moved(original, candidate, pairs, ordered)
    differences = []
    for i, before in enumerate(original):
        if (j := pairs.get(i)) is None:
            differences.append(Difference("deleted", before.weight, before, file=before.file))
            continue
        after, credit = candidate[j], 1.0
        if not before.says_the_same(after):
            before, after = with_changed_meaning(before, after)
            agreed = agreement(before, after)
            credit = agreed.credit
            differences.append(
                Difference("altered", before.weight * (1 - credit), before, after, agreed.fields, before.file)
            )
        if i in moved and credit:
            loss = before.weight * credit * (1 - MOVED_KEEPS)
            differences.append(Difference("moved", loss, before, after, file=before.file))
    taken = set(pairs.values())
    invented = [record for j, record in enumerate(candidate) if j not in taken]
    differences += [Difference("invented", each.weight, candidate=each, file=each.file) for each in invented]
    return settle(differences, math.fsum([record.weight for record in (*original, *invented)]))


def _moved(original: Sequence[Record], candidate: Sequence[Record], pairs: dict[int, int], ordered: bool) -> set[int]:
    """The paired records outside the longest in-order subsequence of their sequence."""
    ours, theirs = sequences_of(original, ordered), sequences_of(candidate, ordered)
    moved = set()
    sequences: dict[Hashable, list[int]] = defaultdict(list)
    for i, j in pairs.items():
        if (sequence := ours[i]) != theirs[j]:
            moved.add(i)
        elif sequence is not None:
            sequences[sequence].append(i)
    before, after = _places(original, ours), _places(candidate, theirs)
    for members in sequences.values():
        members.sort(key=None if isinstance(before, range) else lambda i: (before[i], after[pairs[i]], i))
        in_order = longest_ascending([after[pairs[i]] for i in members])
        if len(in_order) < len(members):
            moved |= set(members).difference([members[index] for index in in_order])
    return moved


def _places(records: Sequence[Record], sequences: list[Hashable]) -> Sequence[int]:
    """Each record's position, which tied neighbours in a sequence share."""
    if [record.tie for record in records].count(None) == len(records):
        return range(len(records))
    places: list[int] = []
    latest: dict[Hashable, tuple[Hashable, int]] = {}
    for index, (record, sequence) in enumerate(zip(records, sequences, strict=True)):
        tie, place = latest.get(sequence, (None, index))
        if record.tie is None or record.tie != tie:
            place = index
        latest[sequence] = (record.tie, place)
        places.append(place)
    return places
