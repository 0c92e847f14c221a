"""A document with its records, and the words by which text and records are related."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property

from roundtrip.relay.done.places import values_in
from roundtrip.relay.targeted.edits import Splice, spliced
from similarity import InputError, Record, Result, limits
from similarity.comparison import compare_in, compare_parsed
from similarity.documents import Document
from similarity.registry import Domain, Parsed

# Python's \w leaves out the vowel signs and accents that many scripts put inside a word.
MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0e4e"
SIGN = r"(?:(?<![\w)-])-(?=[0-9]))?"
_ATOM = re.compile(rf"{SIGN}[0-9]+(?:\.[0-9]+)?|(?:[^\W0-9_]|[{MARKS}])+")


class Reading:
    """A damaged file has the records that can still be read. Raises ParserError if the parser has a bug."""

    def __init__(self, domain: Domain, files: Document, like: "Reading | None" = None) -> None:
        """The files that are as in `like` are not parsed again."""
        self.domain, self.files = domain, files
        units = [tuple(files.items())] if domain.together else [(each,) for each in files.items()]
        known = like._parsed if like else {}
        self._parsed: dict[tuple[tuple[str, str], ...], Parsed] = {
            unit: known.get(unit) or _parse(domain, dict(unit)) for unit in units if unit
        }
        self.placed = [
            (record.file or unit[0][0], record) for unit, parsed in self._parsed.items() for record in parsed.records
        ]
        self.records = [record for _, record in self.placed]
        self.errors = Counter(error.fields["reason"] for each in self._parsed.values() for error in each.errors)

    def after(self, splices: Iterable[Splice]) -> "Reading":
        return Reading(self.domain, spliced(self.files, splices), self)

    @cached_property
    def counts(self) -> Counter[Hashable]:
        return Counter(record.identity for record in self.records)

    def without(self, other: "Reading") -> list[Record]:
        """Its records that the other lacks."""
        return among(self.records, self.counts - other.counts)

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(word.casefold() for record in self.records for word in words_of(record).elements())

    @cached_property
    def _flat(self) -> str:
        return "\0".join(map(flat, self.files.values())).casefold()

    def occurrences(self, quote: str) -> int:
        """How often its text holds the quote, in any letter case and spacing. It counts no further than 2."""
        quote = flat(quote).casefold()
        first = self._flat.find(quote)
        return 0 if first < 0 else 1 + (self._flat.find(quote, first + 1) >= 0)

    def compared_with(self, other: "Reading") -> Result:
        """How much of it survives in the other."""
        try:
            return compare_in(self.domain, self.files, other.files)
        except InputError:  # an earlier step broke it, so it would be refused as a seed
            return compare_parsed(self.domain, self.records, other.records)


def _parse(domain: Domain, files: Document) -> Parsed:
    try:
        limits.check_document(files)
        return domain.read(files, recover=True)
    except (ValueError, InputError):
        return Parsed([], [Record.error("unreadable")])  # type: ignore[list-item]


def among(records: Iterable[Record], identities: Counter[Hashable]) -> list[Record]:
    """The first records that make up those counts."""
    left, found = identities.copy(), []
    for record in records:
        if left[record.identity] > 0:
            left[record.identity] -= 1
            found.append(record)
    return found


def flat(text: str) -> str:
    return " ".join(text.split())


def atoms(text: str) -> Iterator[str]:
    """Its words and numbers. A number loses the zeros that do not change its value, as a parser may drop them."""
    for atom in _ATOM.findall(text):
        if atom[-1] in "0123456789":
            whole, _, fraction = atom.removeprefix("-").partition(".")
            atom = f"{'-' * atom.startswith('-')}{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
        yield atom


def values_of(record: Record) -> list[str]:
    return list(values_in(tuple(record.fields.values())))


def words_of(record: Record) -> Counter[str]:
    """Those of its key and of its fields' names too, since a name from the document can end up in either."""
    texts = (*values_of(record), *map(str, record.fields), *values_in(record.key))
    return Counter(atoms(" ".join(texts)))
