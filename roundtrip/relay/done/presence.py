"""Whether a record's content is in a text of any format, going by the record's rarest words and numbers."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass

from roundtrip.library.measures import Measure
from roundtrip.relay.done.places import Input, is_among, values_in
from similarity import Record

# Chinese, Japanese and Thai have no spaces, so each of their characters is a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\d+(?:\.\d+)?")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
_LONG_REFERENCE = re.compile(r"&#\d{9,}")
# With fewer, one word that an edit rightly changes would make a record look missing.
_FEWEST_MARKS = 3


@dataclass(frozen=True, slots=True)
class Marks:
    """The words by which a record is recognised."""

    rarest: frozenset[str]
    own: frozenset[str]
    """Those that no other record has."""

    def are_missing_from(self, words: Set[str]) -> bool:
        return 2 * len(self.rarest - words) > len(self.rarest)

    def are_surely_in(self, words: Set[str]) -> bool:
        return bool(self.own) and self.own <= words and not self.are_missing_from(words)


def marks_of(given: Input, measure: Measure) -> dict[int, Marks]:
    """The marks of the records that a measure counts, by index. A record without any cannot be counted."""
    # A parser works some values out, such as the amount that balances a transaction. No output need hold those.
    written = vocabulary(given.texts.values())
    words = [_words_of(record, measure) & written for _, record in given.records]
    uses = Counter(word for each in words for word in each)
    marks = {}
    for place in given.of_kinds(measure.records):
        if place.record is not None and (held := words[place.record]):
            most = sorted(uses[word] for word in held)[:_FEWEST_MARKS][-1]
            rarest = frozenset(word for word in held if uses[word] <= most)
            marks[place.record] = Marks(rarest, frozenset(word for word in held if uses[word] == 1))
    return marks


def vocabulary(texts: Iterable[str]) -> set[str]:
    """Every word that the texts can be read to hold, with or without the escapes of JSON and XML."""
    words = {word for text in texts for reading in {text, _unescaped(text)} for word in _split(reading)}
    parts = {part for word in words for part in word.split(".")}
    return set(map(_plain, words | parts))


def _words_of(record: Record, measure: Measure) -> set[str]:
    values = tuple(
        value
        for name, value in record.fields.items()
        if (not measure.fields or is_among(str(name), measure.fields))
        and not is_among(str(name), measure.except_fields)
    )
    words = _split(_unescaped(" ".join(values_in(values))))
    return {_plain(word) for word in words if not (measure.words_only and word[0].isdigit())}


def _split(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _unescaped(text: str) -> str:
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", text)
    # No character has so long a number, and Python refuses to read a very long one.
    return html.unescape(_LONG_REFERENCE.sub(" ", text))


def _plain(word: str) -> str:
    """A number loses the zeros that do not change its value."""
    if not word[0].isdigit():
        return word
    whole, _, fraction = word.partition(".")
    return f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
