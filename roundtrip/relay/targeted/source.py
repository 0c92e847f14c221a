"""The document that an edit is drawn from, and which of its records may be targets."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable
from functools import cached_property

from roundtrip.relay.targeted.chance import Chance
from roundtrip.relay.targeted.edits import Splice
from roundtrip.relay.targeted.reading import Reading, values_of
from similarity import ParserError, Record

# Each candidate is parsed, so a larger document gets fewer.
_CHARACTERS_PARSED = 2_000_000
_FEWEST_TRIES, _MOST_TRIES = 12, 60


class Source:
    def __init__(self, now: Reading, seed: Reading, chance: Chance) -> None:
        self.now, self.chance = now, chance
        self._seed_contents = set(map(_content, seed.records))
        size = sum(map(len, now.files.values())) or 1
        self.tries = min(max(_CHARACTERS_PARSED // size, _FEWEST_TRIES), _MOST_TRIES)

    def is_intact(self, record: Record) -> bool:
        return _content(record) in self._seed_contents

    def tried(self, splices: Iterable[Splice]) -> Reading | None:
        """The document after these splices, unless they break it."""
        try:
            changed = self.now.after(splices)
        except ParserError:
            return None
        return changed if changed.records and changed.errors <= self.now.errors else None

    @cached_property
    def lines(self) -> dict[str, list[str]]:
        return {name: text.split("\n") for name, text in self.now.files.items()}

    @cached_property
    def first_lines(self) -> dict[str, list[int]]:
        """For each file, the lines on which a record starts, in order."""
        found: dict[str, set[int]] = {name: set() for name in self.now.files}
        for name, record in self.now.placed:
            if record.fields and name in found and isinstance(record.line, int):
                found[name].add(record.line)
        return {name: sorted(n for n in lines if 0 < n <= len(self.lines[name])) for name, lines in found.items()}

    def text_of(self, file: str, record: Record, line: int) -> str | None:
        """The lines from the record's first to the next record's, if `line` is among them."""
        starts = self.first_lines[file]
        following = bisect_right(starts, line)
        if not following or starts[following - 1] != record.line:
            return None
        end = starts[following] - 1 if following < len(starts) else None
        return "\n".join(self.lines[file][starts[following - 1] - 1 : end])


def _content(record: Record) -> Hashable:
    """Without the names of its fields, since one altered column header does not damage every row."""
    return record.kind, record.key, tuple(sorted(values_of(record)))
