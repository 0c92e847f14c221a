"""The figures of a text, each with everything that it may stand for: amounts, clock times, dates and number words."""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from similarity.numerals import numerals

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_WORDS |= {sign: value for value, sign in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALES |= {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_ENGLISH = "(?:" + "|".join(word for word in (*_WORDS, *_SCALES) if word.isascii()) + r")\b"
_HAN = "[" + "".join(word for word in (*_WORDS, *_SCALES) if not word.isascii()) + "]"
# Han numerals are also parts of ordinary words, so they count only before a unit.
_SPELT = re.compile(
    rf"\b(?=[efnostzhmb]){_ENGLISH}(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and ){_ENGLISH}){{0,15}}"
    rf"|{_HAN}(?<!{_HAN}.){_HAN}{{0,14}}(?=[点點時时年月日天个個元円人名岁歲歳件])",
    re.ASCII,
)
# It looks behind only after a digit, since `re` searches several times faster for a pattern that begins with one.
_CLOCK = re.compile(
    r"(?P<hour>\d(?<![\d:.,].)\d?)(?:(?:[:.](?P<minute>\d\d))?\s?(?P<half>[ap])\.?\s?m\b"
    r"|[:h：](?P<past>\d\d)(?::00)?(?![:.,]?\d))"
)
_HOUR_WORD = re.compile(r"\s?(?:o['’]clock|uhr\b|uur\b|h\b|heures?\b|horas?\b|час|[点點時时시])")
_DATE_OR_FRACTION = re.compile(
    r"[\d¼-¾⅐-⅞](?:(?<!\d)|(?<![\d.,/].)"
    r"(?:\d{0,3}([-/.])\d\d?\1\d{1,4}|\d{0,3}[/⁄]\d{1,4}|\d?\.\d\d?\.(?= [a-z]))(?![.,/]?\d))"
)
_DIGIT_OR_FRACTION = re.compile(r"[\d¼-¾⅐-⅞]")
_AMBIGUOUS_MARK = re.compile(r"\d{1,3}[.,]\d{3}")
_DAY = 24 * 60


class Figure(NamedTuple):
    start: int
    end: int
    form: str
    """One of "digits", "words", "clock" and "parts", which is a date, a version or a fraction."""
    values: frozenset[Hashable]
    minutes: frozenset[int] = frozenset()
    """The times of day that it may be."""

    def may_equal(self, other: "Figure") -> bool:
        if self.values & other.values or ("clock" in (self.form, other.form) and self.minutes & other.minutes):
            return True
        return bool(self._short_years() & other.values or other._short_years() & self.values)

    def _short_years(self) -> set[Decimal]:
        """1918 may be written as 18."""
        is_year = self.form == "digits" and self.end - self.start == 4
        return {value % 100 for value in self.values if is_year and isinstance(value, Decimal) and 1000 < value < 2100}


def figures(text: str) -> list[Figure]:
    """The figures of a text in lower case, in order."""
    found: list[Figure] = []
    readers = (_clock_times, _dates_and_fractions, _amounts) if _DIGIT_OR_FRACTION.search(text) else ()
    for read in (*readers, _number_words):
        if new := list(read(text)):
            found += new
            pieces: list[str] = []
            done = 0
            for figure in new:
                pieces += text[done : figure.start], "\0" * (figure.end - figure.start)
                done = figure.end
            text = "".join(pieces) + text[done:]
    return sorted(found, key=lambda figure: figure.start)


def _clock_times(text: str) -> Iterator[Figure]:
    for time in _CLOCK.finditer(text):
        hour, minute = int(time["hour"]), int(time["minute"] or time["past"] or 0)
        if time["half"]:
            minutes = frozenset({(hour % 12 + 12 * (time["half"] == "p")) * 60 + minute})
            yield Figure(*time.span(), "clock", frozenset(), minutes)
        else:  # 1:30 may also be an hour and a half
            yield Figure(*time.span(), "clock", frozenset({hour + Fraction(minute, 60)}), _times(hour, minute))


def _times(hour: int, minute: int) -> frozenset[int]:
    return frozenset((each * 60 + minute) % _DAY for each in ((hour, hour + 12) if hour <= 12 else (hour,)))


def _dates_and_fractions(text: str) -> Iterator[Figure]:
    for found in _DATE_OR_FRACTION.finditer(text):
        parts = [int(part) for part in re.findall(r"\d+", unicodedata.normalize("NFKC", found[0]))]
        # Countries write a date's parts in different orders, and its year in two lengths.
        values: set[Hashable] = {tuple(sorted(part % 100 if part > 1900 else part for part in parts))}
        if len(parts) == 2 and parts[1]:
            values.add(Fraction(*parts))
        yield Figure(*found.span(), "parts", frozenset(values))


def _amounts(text: str) -> Iterator[Figure]:
    for numeral in numerals(text):
        values = set(numeral.values)
        if _AMBIGUOUS_MARK.fullmatch(text, numeral.start, numeral.end):
            values.add(numeral.bare / 1000)
        yield _figure(text, numeral.start, numeral.end, "digits", values)


def _number_words(text: str) -> Iterator[Figure]:
    for found in _SPELT.finditer(text):
        words = [word for word in re.findall(r"[a-z]+|[^ -]", found[0]) if word != "and"]
        if (value := _spelt_value(words)) is not None:
            yield _figure(text, *found.span(), "words", {Decimal(value)})


def _spelt_value(words: list[str]) -> int | None:
    """None for words that do not add up to one number, such as "seven thirty" or "nineteen eighty"."""
    parts: list[int] = []
    for word in words:
        if scale := _SCALES.get(word):
            scaled = 0
            while parts and parts[-1] < scale:
                scaled += parts.pop()
            parts.append((scaled or 1) * scale)
        elif parts and (parts[-1] % 10 or not parts[-1] or (parts[-1] % 100 and _WORDS[word] > 9)):
            return None
        else:
            parts.append(_WORDS[word])
    is_clipped = len(words) > 2 and words[-1] not in _SCALES and words[-2] in "百千万萬"  # 三万五 is 35,000
    return None if is_clipped else sum(parts)


def _figure(text: str, start: int, end: int, form: str, values: set[Decimal]) -> Figure:
    """A plain number may also be a time: 7, 7.30 or 1930."""
    minutes: frozenset[int] = frozenset()
    for value in values:
        if value < 2400:
            minutes |= _times(*divmod(int(value * 100 if value < 25 else value), 100))
    return Figure(start, end, "clock" if minutes and _HOUR_WORD.match(text, end) else form, frozenset(values), minutes)
