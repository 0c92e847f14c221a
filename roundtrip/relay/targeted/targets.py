"""What became of an edit's targets in a forward step. Nothing else in the output is looked at."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from roundtrip.relay.targeted.edits import Change
from roundtrip.relay.targeted.reading import Reading, words_of
from similarity import Record

_LEAST_LIKENESS = 0.5


@dataclass(frozen=True)
class Progress:
    """Counts of one change's targets."""

    targets: int
    done: int


class Targets:
    def __init__(self, given: Reading, changes: Sequence[Change], output: Reading) -> None:
        self.given, self.changes, self.output = given, changes, output
        self.expected = given.after(splice for change in changes for splice in change.splices)

    @cached_property
    def progress(self) -> list[Progress]:
        """For each change."""
        alone = [self.given.after(each.splices) for each in self.changes] if self.changes[1:] else [self.expected]
        return list(map(self._progress, alone))

    @property
    def done(self) -> float | None:
        """None if the parser cannot see the edit, as after `rescore` with another one."""
        shares = [each.done / each.targets for each in self.progress if each.targets]
        return sum(shares) / len(shares) if shares else None

    def _progress(self, changed: Reading) -> Progress:
        old, new = self.given.without(changed), changed.without(self.given)
        if new:
            return self._of_replacing(old, new)
        return self._of_removing([each for each in old if each.fields]) if old else self._of_reordering()

    @cached_property
    def _missing(self) -> list[Record]:
        return self.expected.without(self.output)

    @cached_property
    def _strays(self) -> list[tuple[Record, Counter[str]]]:
        """The output's records that nobody expects. One that the input had is a target that was left alone."""
        unexpected = self.output.without(self.expected)
        return [(record, words_of(record)) for record in unexpected if record.identity not in self.given.counts]

    def _altered(self, record: Record) -> Record | None:
        """What the output made of a record that it does not hold exactly: a stray that is more like it than any."""
        words = words_of(record)
        stray, held = max(self._strays, key=lambda each: _likeness(words, each[1]), default=(None, Counter[str]()))
        if (likeness := _likeness(words, held)) < _LEAST_LIKENESS:
            return None
        return None if any(_likeness(words_of(other), held) > likeness for other in self._missing) else stray

    def _of_replacing(self, old: Sequence[Record], new: Sequence[Record]) -> Progress:
        before, after = (sum(map(words_of, side), Counter[str]()) for side in (old, new))
        changed_words = (before - after) + (after - before)
        left = _identities(old) & (self.output.counts - self.expected.counts)
        absent = _identities(new) & (self.expected.counts - self.output.counts)
        done = len(new) - absent.total()
        for record in (each for each in new if each.identity in absent and changed_words):
            # Damage to the rest of a target's record is charged as damage, and not a second time here.
            if altered := self._altered(record):
                wanted, found = words_of(record), words_of(altered)
                done += all(wanted[word] == found[word] for word in changed_words)
        return Progress(len(new), max(min(done, len(new) - left.total()), 0))

    def _of_removing(self, old: Sequence[Record]) -> Progress:
        left = _identities(old) & (self.output.counts - self.expected.counts)
        disguises = (self._altered(record) for record in old if record.identity not in left)
        disguised = {each.identity for each in disguises if each}
        return Progress(len(old), len(old) - left.total() - len(disguised))

    def _of_reordering(self) -> Progress:
        """The edit cuts the records into runs and joins them anew. It is done if every new joint is in the output."""
        was_at = {each.identity: at for at, each in enumerate(_distinct(self.given))}
        runs: list[list[Record]] = [[]]
        previous = -1
        for record in _distinct(self.expected):
            if was_at[record.identity] != previous + 1:
                runs.append([])
            runs[-1].append(record)
            previous = was_at[record.identity]
        if len(runs) == 1:
            return Progress(0, 0)
        if previous != len(was_at) - 1:
            runs.append([])
        ends = [self._ends_of(run) for run in runs]
        if not all(ends[1:-1]):
            return Progress(1, 0)
        places = [*ends[0][-1:], *(at for each in ends[1:-1] for at in dict.fromkeys(each)), *ends[-1][:1]]
        is_in_order = all(a < b for a, b in pairwise(places))
        return Progress(1, int(is_in_order))

    def _ends_of(self, run: Sequence[Record]) -> list[int]:
        """Where the output has the first and the last of those records that it has at all."""
        found = (next((at for at in map(self._place_of, side) if at is not None), None) for side in (run, run[::-1]))
        return [at for at in found if at is not None]

    def _place_of(self, record: Record) -> int | None:
        if self.output.counts[record.identity] > 1:  # copied rather than moved
            return None
        found = record if record.identity in self._places else self._altered(record)
        return self._places[found.identity] if found else None

    @cached_property
    def _places(self) -> dict[Hashable, int]:
        return {record.identity: at for at, record in enumerate(self.output.records)}


def _distinct(reading: Reading) -> list[Record]:
    return [record for record in reading.records if record.fields and reading.counts[record.identity] == 1]


def _identities(records: Sequence[Record]) -> Counter[Hashable]:
    return Counter(record.identity for record in records)


def _likeness(a: Counter[str], b: Counter[str]) -> float:
    return 2 * (a & b).total() / (a.total() + b.total() or 1)
