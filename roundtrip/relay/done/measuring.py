"""Putting an edit's measures together, and charging each missing record once."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from roundtrip.library.edits import Edit
from roundtrip.library.measures import Measure
from roundtrip.relay.done.places import Input, texts_of
from roundtrip.relay.done.presence import Marks, marks_of, vocabulary
from roundtrip.relay.done.tallies import Tally, looked_at, tally
from similarity.comparison import compare_parsed
from similarity.documents import AnyDocument
from similarity.registry import Domain

FEWEST_PLACES = 3


@dataclass(frozen=True)
class Measured:
    done: float | None = None
    """The lowest share that a measure found, since each is a view of the same work. None if none had a place."""
    undone: tuple[str, ...] = ()
    """What was left undone, in plain words."""
    nothing_to_do: bool = False
    """Whether the input had no place for the edit to change."""


def measure_step(
    edit: Edit, before: AnyDocument, after: AnyDocument, domain: Domain | None, restored: AnyDocument | None = None
) -> Measured:
    """Measure a forward step, given what its inverse `restored`. Without `domain`, no records are counted.

    A missing record that came back is undone work. One that stayed lost is damage, which the score charges already,
    and so is every missing record until the inverse is known.
    """
    step = _Step(edit, before, after, domain)
    measured = step.measured(lost=step.missing)
    if restored is None or not (step.missing or measured.undone):
        return measured
    back = Input(edit, restored, domain)
    deleted, altered = _damaged(step.given, back)
    words = vocabulary(back.texts.values())
    # A record that was replaced by a guess is altered rather than deleted, and is lost all the same.
    guessed = {
        index
        for _, marks, _ in step.counted
        for index in marks.keys() & altered & step.missing
        if marks[index].are_missing_from(words)
    }
    return step.measured(lost=(deleted - step.present) | guessed)


def has_enough_to_do(edit: Edit, document: AnyDocument, domain: Domain) -> bool:
    """Goes by the first measure that counts work in the input. An edit without one always has enough."""
    main = next((measure for measure in edit.measures if measure.counts_work), None)
    return main is None or tally(main, Input(edit, document, domain), {}).places - main.spare >= FEWEST_PLACES


def tallies_of(edit: Edit, before: AnyDocument, after: AnyDocument, domain: Domain) -> list[Tally]:
    """What each measure finds, if every record comes back."""
    return list(_Step(edit, before, after, domain).tallies(lost=set()))


class _Step:
    def __init__(self, edit: Edit, before: AnyDocument, after: AnyDocument, domain: Domain | None) -> None:
        self.measures = edit.measures
        self.given = Input(edit, before, domain)
        self.output = texts_of(edit, after)
        self.counted: list[tuple[Measure, Mapping[int, Marks], Set[int]]] = []
        """Each measure of records, with their marks and those of them that it misses."""
        self.missing: set[int] = set()
        self.present: set[int] = set()
        for measure in (measure for measure in edit.measures if measure.records):
            marks, words = marks_of(self.given, measure), vocabulary(looked_at(measure, self.output).values())
            missing = {index for index, each in marks.items() if each.are_missing_from(words)}
            self.counted.append((measure, marks, missing))
            self.missing |= missing
            self.present |= {index for index, each in marks.items() if each.are_surely_in(words)}
        self.present -= self.missing

    def measured(self, lost: Set[int]) -> Measured:
        nothing_to_do = self._has_nothing_to_do()
        shares = [(each.done, each) for each in self.tallies(lost) if each.done is not None]
        if nothing_to_do:
            # That every record is still there does not show that any work was done.
            shares = [(share, each) for share, each in shares if share < 1]
        shares.sort(key=lambda pair: pair[0])
        return Measured(
            shares[0][0] if shares else None,
            tuple(str(each) for share, each in shares if share < 1),
            nothing_to_do,
        )

    def tallies(self, lost: Set[int]) -> Iterator[Tally]:
        yield from (tally(each, self.given, self.output, lost) for each in self.measures if not each.records)
        for measure, marks, missing in self.counted:
            kept, back = marks.keys() - lost, missing - lost
            share = self._weight(back) / self._weight(kept) if back else 0.0
            example = self.given.place_of(min(back)).text if back else ""
            yield Tally(measure, len(kept), len(back), "missing from the output", example, weight=share)

    def _has_nothing_to_do(self) -> bool:
        work = [measure for measure in self.measures if measure.counts_work]
        if self.given.domain is None and any(measure.needs_parser for measure in work):
            return False
        return bool(work) and all(tally(measure, self.given, {}).places <= measure.spare for measure in work)

    def _weight(self, indices: Set[int]) -> float:
        return sum(self.given.records[index][1].weight for index in sorted(indices))


def _damaged(given: Input, restored: Input) -> tuple[set[int], set[int]]:
    """The indices of the input's records that the round trip deleted, and of those that it altered."""
    if given.domain is None or not given.records:
        return set(), set()
    if not restored.records:
        # A later step may mend the file, so its records are not known to be deleted. Their words must tell.
        return set(), set(range(len(given.records)))
    result = compare_parsed(given.domain, *([record for _, record in side.records] for side in (given, restored)))
    found: dict[str, set[int]] = {"deleted": set(), "altered": set()}
    for change, indices in found.items():
        left = Counter(
            (each.original.identity, each.original.line)
            for each in result.differences
            if each.change == change and each.original
        )
        for index, (_, record) in enumerate(given.records):
            if left[record.identity, record.line]:
                left[record.identity, record.line] -= 1
                indices.add(index)
    return found["deleted"], found["altered"]
