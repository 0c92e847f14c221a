"""Naming a place as a person would: by its key, or by words that the document has only there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roundtrip.relay.done.places import values_in
from roundtrip.relay.targeted.reading import MARKS, Reading, atoms, flat, values_of
from similarity import Record
from similarity.records import OPAQUE

WORD = re.compile(rf"[\w{MARKS}]+")
# A date, a time or an address is one token, so that no quote or value begins in the middle of it.
TOKEN_PATTERN = rf"{WORD.pattern}(?:[.:/'’-]{WORD.pattern}|(?<=[0-9]),[0-9]{{3}}(?!\w))*"
# A quote takes along the brackets and stops that stand between a token and the next space.
_TOKEN = re.compile(rf"(?:(?<!\S)[^\w\s“”]{{1,4}})?{TOKEN_PATTERN}(?:[^\w\s“”]{{1,4}}(?!\S))?")
_LONGEST_QUOTE = 80
_SHORTEST_QUOTE = 3
_LONGEST_KIND = 40
_QUOTED_TOKENS = (4, 8)
_MOST_STARTS = 30


@dataclass(frozen=True)
class Name:
    phrase: str
    quotes: tuple[str, ...]


def quoted(text: str) -> str:
    return f"“{text}”"


def noun_for(record: Record) -> str:
    if len(record.kind) > _LONGEST_KIND:
        return "item"
    if record.kind.endswith("[]"):
        return f"item of {record.kind.removesuffix('[]')}"
    return "line" if record.kind == OPAQUE else record.kind


def is_unique(quote: str, *readings: Reading) -> bool:
    """Whether it can be quoted, and then points to one place in each of them."""
    is_quotable = _SHORTEST_QUOTE <= len(quote) <= _LONGEST_QUOTE and not {"“", "”"} & set(quote)
    return is_quotable and bool(WORD.search(quote)) and all(each.occurrences(quote) == 1 for each in readings)


def name_of_record(record: Record, text: str, readings: Sequence[Reading], avoid: str = "") -> Name | None:
    """By a key such as a JSON path, or by a value that `text`, which holds the record, spells out.

    The name must hold in all `readings`, and must not rest on the value to `avoid`.
    """
    key, noun = _readable_key(record, readings), noun_for(record)
    if key and key.startswith("$"):
        return Name(f"the {noun} at {quoted(key)}", (key,))
    if value := telling_value(record, text, readings, avoid):
        return Name(f"the {noun} with {quoted(value)}", (value,))
    return Name(f"the {noun} {quoted(key)}", (key,)) if key else None


def telling_value(record: Record, text: str, readings: Sequence[Reading], avoid: str = "") -> str | None:
    """One that only this record has. Its key comes first, and words come before numbers."""
    text = flat(text)
    values = sorted(values_of(record), key=lambda value: not any(map(str.isalpha, value)))
    for value in map(flat, (*values_in(record.key), *values)):
        is_usable = not (avoid and avoid in value) and is_unique(value, *readings)
        is_written = is_usable and re.search(rf"(?<![\w.]){re.escape(value)}(?!\.?\w)", text)
        if is_written and _holders(value, record, readings[0]) == 1:
            return value
    return None


def _holders(value: str, like: Record, reading: Reading) -> int:
    """Text that stands once may still govern many records, as a molecule's name does its atoms."""
    alike = (record for record in reading.records if record.kind == like.kind)
    return sum(value in map(flat, (*values_in(record.key), *values_of(record))) for record in alike)


def _readable_key(record: Record, readings: Sequence[Reading]) -> str | None:
    """A parser's key is of no use to a reader unless it is a name or a path, made of the document's own words."""
    key = record.key
    if not isinstance(key, str) or len(key) > _LONGEST_QUOTE or re.search(r"[\s“”]", key):
        return None
    words = list(atoms(key))
    is_written = any(map(str.isalpha, words)) and all(map(readings[0].occurrences, words))
    is_alone = all(sum(each.key == key for each in reading.records) == 1 for reading in readings)
    return key if is_written and is_alone else None


def quote_from(text: str, readings: Sequence[Reading], opening: bool = False) -> str | None:
    """A few words of the text that are nowhere else. They are its first words if possible, or if `opening` is set."""
    tokens = list(_TOKEN.finditer(text))
    for first in range(min(len(tokens), 1 if opening else _MOST_STARTS)):
        for size in _QUOTED_TOKENS:
            start = 0 if opening else tokens[first].start()
            end = tokens[first + size - 1].end() if first + size < len(tokens) else len(text)
            if is_unique(quote := flat(text[start:end]), *readings):
                return quote
    return None


def surroundings(text: str, start: int, end: int) -> Iterator[tuple[str, str]]:
    """Ever more of what stands before and after a stretch of text, within its line."""
    left = text[max(start - _LONGEST_QUOTE, 0) : start].rpartition("\n")[2]
    right = text[end : end + _LONGEST_QUOTE].partition("\n")[0]
    starts, ends = [each.start() for each in _TOKEN.finditer(left)], [each.end() for each in _TOKEN.finditer(right)]
    for before, after in ((2, 2), (4, 1), (1, 4), (4, 4), (8, 0), (1, 0), (0, 1)):
        yield (
            left[starts[-before:][0] :] if starts and before else "",
            right[: ends[:after][-1]] if ends and after else "",
        )
