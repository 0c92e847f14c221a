"""The one formula: credit / (weight of the seed's records + weight of invented records)."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence

from similarity.agreement import agreement
from similarity.alignment import align, sequence_of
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
        if i not in pairs:
            differences.append(Difference("deleted", before.weight, before, file=before.file))
            continue
        after, credit = candidate[pairs[i]], 1.0
        if before.identity != after.identity:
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
    return settle(differences, math.fsum(record.weight for record in (*original, *invented)))


def _moved(original: Sequence[Record], candidate: Sequence[Record], pairs: dict[int, int], ordered: bool) -> set[int]:
    """The paired records outside the longest in-order subsequence of their sequence."""
    before, after = _places(original, ordered), _places(candidate, ordered)
    moved = set()
    sequences: dict[Hashable, list[tuple[int, int, int]]] = defaultdict(list)
    for i, j in pairs.items():
        sequence = sequence_of(original[i], ordered)
        if sequence != sequence_of(candidate[j], ordered):
            moved.add(i)
        elif sequence is not None:
            sequences[sequence].append((before[i], after[j], i))
    for members in sequences.values():
        members.sort()
        in_order = set(longest_ascending([place for _, place, _ in members]))
        moved.update(i for index, (_, _, i) in enumerate(members) if index not in in_order)
    return moved


def _places(records: Sequence[Record], ordered: bool) -> list[int]:
    """Each record's position, which tied neighbours in a sequence share."""
    places: list[int] = []
    latest: dict[Hashable, tuple[Hashable, int]] = {}
    for index, record in enumerate(records):
        sequence = sequence_of(record, ordered)
        tie, place = latest.get(sequence, (None, index))
        if record.tie is None or record.tie != tie:
            place = index
        latest[sequence] = (record.tie, place)
        places.append(place)
    return places
