"""A step's input and output as measures read them, and the places that an edit must change."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from roundtrip.library.edits import Edit, matches
from roundtrip.library.measures import ALL_KINDS, Measure
from similarity import InputError, Record, limits
from similarity.documents import AnyDocument, normalise
from similarity.readable import readable_text
from similarity.registry import Domain


@dataclass(frozen=True, slots=True)
class Place:
    written: str
    """What the pattern's first group matched, or else all of the match."""
    file: str
    line: int | None
    record: int | None = None
    """Its index among the input's records, if the place is a record."""

    @property
    def text(self) -> str:
        return " ".join(self.written.split())


def texts_of(edit: Edit, document: AnyDocument) -> dict[str, str]:
    """The text of the files that an edit works on. Measures read a document's text only through this."""
    return {
        name: unicodedata.normalize("NFC", normalise(readable_text(content)))
        for name, content in document.items()
        if name not in edit.untouched
    }


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(unicodedata.normalize("NFC", pattern), re.MULTILINE)


def without(skip: str | None, text: str) -> str:
    """Line ends stay, so that line numbers still hold."""
    return compiled(skip).sub(lambda found: "\n" * found[0].count("\n"), text) if skip else text


def find(pattern: str, texts: Mapping[str, str], skip: str | None = None, within: str | None = None) -> Iterator[Place]:
    search = compiled(pattern).finditer
    for name, whole in texts.items():
        text = without(skip, whole)
        spans = (found.span() for found in compiled(within).finditer(text)) if within else [(0, len(text))]
        line, counted = 1, 0
        for found in (found for span in spans for found in search(text, *span)):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            matched = next((group for group in found.groups() if group is not None), found[0])
            yield Place(matched.strip(), name, line)


def is_among(name: str, patterns: Sequence[str]) -> bool:
    return any(matches(name, pattern) for pattern in patterns)


class Input:
    """The document that a forward step was given. A damaged file has the records that can still be read."""

    def __init__(self, edit: Edit, document: AnyDocument, domain: Domain | None) -> None:
        self.domain = domain
        self.files = {name: text for name, text in document.items() if name not in edit.untouched}
        self.texts = texts_of(edit, document)

    @cached_property
    def records(self) -> list[tuple[str, Record]]:
        """Each record with the name of its file."""
        if self.domain is None:
            return []
        units = [self.files] if self.domain.together else [{name: text} for name, text in self.files.items()]
        records = []
        for unit in filter(None, units):
            with suppress(ValueError, InputError):
                limits.check_document(unit)
                parsed = self.domain.read(unit, recover=True).records
                records += [(record.file or next(iter(unit)), record) for record in parsed]
        return records

    def place_of(self, index: int) -> Place:
        name, record = self.records[index]
        return Place(" ".join(values_in(tuple(record.fields.values()))), name, record.line, index)

    def of_kinds(self, kinds: Sequence[str]) -> list[Place]:
        return [
            self.place_of(index)
            for index, (_, record) in enumerate(self.records)
            if ALL_KINDS in kinds or is_among(record.kind, kinds)
        ]

    def places(self, measure: Measure) -> list[Place]:
        if measure.needs_parser:
            places = self.of_kinds(measure.records or measure.per_record)
        elif pattern := measure.old_form or measure.verbatim or measure.per:
            places = list(find(pattern, self.texts, measure.skip, measure.within))
        else:
            return []
        if measure.old_form or measure.verbatim:
            return [place for place in places if place.text]
        return list({place.text: place for place in places}.values()) if measure.distinct else places

    def count_in(self, places: Sequence[Place], chosen: Set[int]) -> float:
        """How many of the places lie in the chosen records. Where lines cannot tell, they are spread evenly."""
        if not chosen:
            return 0
        on_line: dict[tuple[str, int], list[bool]] = defaultdict(list)
        for index, (name, record) in enumerate(self.records):
            if record.line is not None and record.fields:
                on_line[name, record.line].append(index in chosen)
        starts = sorted(on_line)
        shares = [sum(on_line[start]) / len(on_line[start]) for start in starts]
        by_line = 2 * sum(map(len, on_line.values())) >= len(self.records)

        def share(place: Place) -> float:
            if place.record is not None:
                return place.record in chosen
            if not by_line:
                return len(chosen) / len(self.records)
            return shares[max(bisect_right(starts, (place.file, place.line or 0)) - 1, 0)]

        return sum(map(share, places))


def values_in(value: object) -> Iterator[str]:
    if isinstance(value, tuple | frozenset):
        # A set is sorted, so that messages are the same in every process.
        for item in sorted(value, key=str) if isinstance(value, frozenset) else value:
            yield from values_in(item)
    elif value is not None:
        yield str(value)
