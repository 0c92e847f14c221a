"""Removing, swapping and moving whole records."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from roundtrip.relay.targeted.edits import Change, Splice, Wording
from roundtrip.relay.targeted.naming import Name, name_of_record, noun_for, quote_from, quoted, telling_value
from roundtrip.relay.targeted.passages import Passage, Siblings, siblings_in
from roundtrip.relay.targeted.reading import Reading, flat
from roundtrip.relay.targeted.source import Source
from similarity import Record
from similarity.records import COMMENT, OPAQUE
from similarity.sentences import SENTENCE

_LONGEST_PASSAGE = 1500
_FURTHEST_MOVE = 8
# A list or a heading may parse as sentences, but a reader would not call it a paragraph.
_MARKED_LINE = re.compile(r"""^\s*(?:[^\w\s"'“‘«]|\d+[.)]\s)|\n\s*\n""", re.MULTILINE)
_OPEN_TO_DOUBT = re.compile(r"""[.!?:]\s|["“”«»]|(?<!\w)['‘]|\A\W|\w\Z""")


@dataclass(frozen=True)
class _Spot:
    """A passage among its siblings."""

    source: Source
    siblings: Siblings
    index: int

    @property
    def passage(self) -> Passage:
        return self.siblings.passages[self.index]

    def at(self, index: int) -> "_Spot | None":
        return _Spot(self.source, self.siblings, index) if 0 <= index < len(self.siblings.passages) else None

    @property
    def removal(self) -> Splice:
        """It takes along the white space on one side."""
        own, all_of_them = self.passage, self.siblings.passages
        start, end = (all_of_them[self.index - 1].end, own.end) if self.index else (own.start, all_of_them[1].start)
        return Splice(file=own.file, start=start, end=end, text="")

    def records(self) -> list[Record]:
        """Those that go if the passage is removed. There are none if that changes any other record."""
        changed = self.source.tried([self.removal])
        if changed is None or changed.without(self.source.now):
            return []
        return [record for record in self.source.now.without(changed) if record.fields]

    def name_as_target(self) -> Name | None:
        """None unless it holds intact records, of which one is unlike any other in the document."""
        records, source = self.records(), self.source
        is_distinct = any(source.now.counts[record.identity] == 1 for record in records)
        return self._name(records) if is_distinct and all(map(source.is_intact, records)) else None

    def name(self) -> Name | None:
        return self._name(self.records())

    def _name(self, records: Sequence[Record]) -> Name | None:
        """It must leave no doubt where the passage ends: a parser's "comment" may be one line of a reader's."""
        passage, readings = self.passage, [self.source.now]
        is_prose = bool(records) and all(record.kind == SENTENCE for record in records)
        only = records[0] if len(records) == 1 and not is_prose else None
        if passage.shape == "sentence":
            noun = "sentence" if is_prose and len(records) == 1 and _is_plain_sentence(passage.text) else None
        elif is_prose and self.siblings.are_set_apart and not _MARKED_LINE.search(passage.text):
            noun = "paragraph"
        elif passage.shape == "line":
            noun = "line"
        elif only and only.kind not in (COMMENT, OPAQUE):
            if name := name_of_record(only, passage.text, readings):
                return name
            noun = noun_for(only)
        elif passage.shape == "block":
            opening = quote_from(passage.text.partition("\n")[0], readings, opening=True)
            return Name(f"the whole block that begins {quoted(opening)}", (opening,)) if opening else None
        else:
            return self._name_by_its_ends()
        value = telling_value(only, passage.text, readings) if only else None
        texts = [passage.text] if is_prose else passage.text.split("\n")
        quotes = filter(None, (quote_from(text, readings) for text in texts))
        quote = value if value and any(map(str.isalpha, value)) else next(quotes, None)
        return Name(f"the {noun} with {quoted(quote)}", (quote,)) if noun and quote else None

    def _name_by_its_ends(self) -> Name | None:
        lines = self.passage.text.split("\n")
        first, last = (quote_from(line, [self.source.now]) for line in (lines[0], lines[-1]))
        if first is None or last is None:
            return None
        return Name(f"the lines from the one with {quoted(first)} to the one with {quoted(last)}", (first, last))

    def ways_back(self) -> list[Name]:
        """Where it belongs, by each of its neighbours that has a name."""
        neighbours = (("after", self.at(self.index - 1)), ("before", self.at(self.index + 1)))
        return [self.beside(side, name) for side, spot in neighbours if spot and (name := spot.name())]

    def beside(self, side: str, other: Name) -> Name:
        layout = ", with a blank line between them" if self.siblings.are_set_apart else ""
        if self.passage.shape == "sentence":
            layout = ", in the same paragraph"
        return Name(f"directly {side} {other.phrase}{layout}", other.quotes)

    def reordered(self, order: Sequence[int]) -> Splice | None:
        """Puts those siblings in that order. None if any record changes, or if the order has no meaning."""
        passages, now = self.siblings.passages, self.source.now
        slots, text = [passages[index] for index in sorted(order)], now.files[self.passage.file]
        gaps = [*(text[a.end : b.start] for a, b in pairwise(slots)), ""]
        joined = "".join(passages[index].text + gap for index, gap in zip(order, gaps, strict=True))
        splice = Splice(file=self.passage.file, start=slots[0].start, end=slots[-1].end, text=joined)
        changed = self.source.tried([splice])
        return splice if changed and changed.counts == now.counts and now.compared_with(changed).score < 1 else None

    def partner(self) -> "_Spot":
        """Another of the siblings, not too far away."""
        near = filter(None, map(self.at, range(self.index - _FURTHEST_MOVE, self.index + _FURTHEST_MOVE + 1)))
        others = (spot for spot in near if spot.index != self.index)
        return self.source.chance.ranked(others, lambda spot: flat(self.passage.text + spot.passage.text))[0]


def _is_plain_sentence(text: str) -> bool:
    """Readers differ on where a sentence ends if it has quotation marks, a label or a stop inside it."""
    return not _OPEN_TO_DOUBT.search(text) and text.count("(") == text.count(")")


def removals(source: Source) -> Iterator[Change]:
    return _changes(source, _removal)


def swaps(source: Source) -> Iterator[Change]:
    return _changes(source, _swap) if _may_have_order(source.now) else iter(())


def moves(source: Source) -> Iterator[Change]:
    return _changes(source, _move) if _may_have_order(source.now) else iter(())


def _may_have_order(reading: Reading) -> bool:
    domain = reading.domain
    return domain.ordered or bool(domain.compare) or any(each.sequence is not None for each in reading.records)


def _changes(source: Source, make: Callable[[_Spot, Name], Change | None]) -> Iterator[Change]:
    spots: dict[tuple[str, int, int], _Spot] = {}
    for siblings in siblings_in(source):
        for index, passage in enumerate(siblings.passages):
            if len(passage.text) <= _LONGEST_PASSAGE:
                spots.setdefault((passage.file, passage.start, passage.end), _Spot(source, siblings, index))
    ranked = source.chance.ranked(spots.values(), lambda spot: flat(spot.passage.text))
    quotable = (spot for spot in ranked if source.now.occurrences(spot.passage.text) == 1)
    for spot in islice(quotable, source.tries):
        if (name := spot.name_as_target()) and (change := make(spot, name)):
            yield change


def _removal(spot: _Spot, name: Name) -> Change | None:
    if not (ways := spot.ways_back()):
        return None
    inverses = tuple(
        Wording(text=f"Put the text below {way.phrase}.", quotes=way.quotes, passage=spot.passage.text)
        for way in (*ways, Name("where it fits best", ()))
    )
    return Change(splices=(spot.removal,), forward=_wording("Remove {}.", name), inverses=inverses)


def _swap(spot: _Spot, name: Name) -> Change | None:
    other = spot.partner()
    first, last = sorted((spot.index, other.index))
    if (splice := spot.reordered([last, *range(first + 1, last), first])) and (other_name := other.name_as_target()):
        wording = _wording("Swap {} and {}, so that each stands where the other stood.", name, other_name)
        return Change(splices=(splice,), forward=wording, inverses=(wording,))
    return None


def _move(spot: _Spot, name: Name) -> Change | None:
    other = spot.partner()
    if other.index > spot.index:
        side, order = "after", [*range(spot.index + 1, other.index + 1), spot.index]
    else:
        side, order = "before", [spot.index, *range(other.index, spot.index)]
    if (splice := spot.reordered(order)) and (other_name := other.name_as_target()) and (ways := spot.ways_back()):
        forward, *inverses = (_wording("Move {} to {}.", name, way) for way in (spot.beside(side, other_name), *ways))
        return Change(splices=(splice,), forward=forward, inverses=tuple(inverses))
    return None


def _wording(template: str, *names: Name) -> Wording:
    quotes = tuple(quote for name in names for quote in name.quotes)
    return Wording(text=template.format(*(name.phrase for name in names)), quotes=quotes)
