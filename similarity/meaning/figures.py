"""Telling when one figure has certainly been replaced by another, and not respelt or converted."""

import re
from collections import Counter
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from similarity.meaning.quantities import Figure, figures

_FIGURE = "#"
# A word, a character of a script without spaces, or a sign that says what a figure measures.
_TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+|[%‰°$€£¥₹₩₽¢′″℃℉]")
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th)\b")
_SAME_WORD = {"percent": "%", "euro": "€", "euros": "€", "eur": "€", "dollar": "$", "dollars": "$", "usd": "$"}
_CURRENCIES = frozenset("$€£¥₹₩₽")
# These only begin a unit: degrees Celsius, square feet, 公里.
_UNIT_BEGINNINGS = re.compile(
    r"°|degr\w+|grad[oi]?s?|graus|градус\w*|square|sq|cubic|fluid|fl|metric|imperial|us|long|short|light|nautical"
    r"|[公英千毫平立海小分摄华个個か\u30a0-\u30ff]"
)
_JOINING_WORDS = frozenset({_FIGURE, "and", "or", "x", "by", "und", "oder", "et", "ou", "y", "e", "o", "и", "和", "或"})
_SHORTEST_UNIT_WORD = 5  # shorter ones are mostly prepositions
_MOST_COMPARED = 40


class _Placed(NamedTuple):
    figure: Figure
    written: str
    quoted: str
    """As it is shown, which includes the last full stop of a.m. or p.m."""
    before: str
    """The word before it, or nothing at the start."""
    unit: tuple[str, ...]
    """Its currency, or else the word or words after it."""
    is_compound: bool
    """Whether it may be a part of one amount with its neighbour, as in 1 hour 30 minutes."""


def replaced_figure(original: str, candidate: str) -> tuple[str, str] | None:
    """The first figure that was replaced, and the one in its place."""
    original, candidate = original.lower(), candidate.lower()
    before = figures(original)
    after = figures(candidate) if before else []
    if not after or _readings(original, before) == _readings(candidate, after):
        return None
    (ours, our_words), (theirs, their_words) = _read(original, before), _read(candidate, after)
    if our_words == their_words:
        return _replaced_in_place(ours, theirs)
    lost, new = _unmatched(ours, theirs), _unmatched(theirs, ours)
    if max(len(lost), len(new)) > _MOST_COMPARED:
        return None
    pairs = list(product(lost, new))
    respelt = {each for pair in pairs if pair[0].figure.may_equal(pair[1].figure) for each in pair}
    for old, other in pairs:
        if old not in respelt and other not in respelt and _is_same_place(old, other):
            return old.quoted, other.quoted
    return None


def _readings(text: str, found: list[Figure]) -> list[tuple[object, ...]]:
    """All that is known of each figure, apart from its place."""
    return [(text[start:end], *meaning) for start, end, *meaning in found]


def _read(text: str, found: list[Figure]) -> tuple[list[_Placed], list[str]]:
    """The figures, and the words with a mark in the place of each figure."""
    words: list[str] = []
    places, done = [], 0
    for figure in found:
        words += _words(text[done : figure.start])
        places.append(len(words))
        words.append(_FIGURE)
        ending = _ORDINAL_ENDING.match(text, figure.end)
        done = ending.end() if ending else figure.end
    words += _words(text[done:])
    return [_placed(text, figure, words, at) for figure, at in zip(found, places, strict=True)], words


def _words(text: str) -> list[str]:
    return [_SAME_WORD.get(word, word) for word in _TOKEN.findall(text)]


def _placed(text: str, figure: Figure, words: list[str], at: int) -> _Placed:
    before, after = ["", "", *words[max(at - 2, 0) : at]], words[at + 1 : at + 5]
    length = next((count for count, word in enumerate(after, 1) if not _UNIT_BEGINNINGS.fullmatch(word)), len(after))
    unit = after[:length]
    if before[-1] in _CURRENCIES and text[: figure.start][-2:].strip()[-1:] == before[-1]:
        unit = [before.pop()]
    is_compound = _FIGURE in (*before[-2:], *after[:2])
    written = text[figure.start : figure.end]
    has_stop = written.endswith((".m", ". m")) and text.startswith(".", figure.end)
    return _Placed(figure, written, written + "." * has_stop, before[-1], tuple(unit), is_compound)


def _replaced_in_place(ours: list[_Placed], theirs: list[_Placed]) -> tuple[str, str] | None:
    """With every word the same, a figure also counts when it has changed places with another."""
    is_reordered = Counter(each.written for each in ours) == Counter(each.written for each in theirs)
    for old, new in zip(ours, theirs, strict=True):
        is_listed = old.before in _JOINING_WORDS or bool(_JOINING_WORDS.intersection(old.unit))
        if _differ(old.figure, new.figure) and not (is_reordered and is_listed):
            return old.quoted, new.quoted
    return None


def _unmatched(ours: list[_Placed], theirs: list[_Placed]) -> list[_Placed]:
    spare = Counter(each.written for each in theirs)
    unmatched = []
    for each in ours:
        spare[each.written] -= 1
        if spare[each.written] < 0:
            unmatched.append(each)
    return unmatched


def _differ(one: Figure, other: Figure) -> bool:
    """A date or a fraction is not compared with a plain number, which may be a part of it or a rounding."""
    return (one.form == "parts") == (other.form == "parts") and not one.may_equal(other)


def _is_same_place(old: _Placed, new: _Placed) -> bool:
    """Whether the two measure the same thing in the same unit, although other words have changed."""
    if old.unit != new.unit or not _differ(old.figure, new.figure) or _may_be_restated(old, new):
        return False
    if old.before == new.before:
        return old.is_compound == new.is_compound
    unit = "".join(old.unit)
    is_named = len(unit) >= _SHORTEST_UNIT_WORD or unit in ("%", *_CURRENCIES)
    return is_named and all(each.figure.form == "digits" and not each.is_compound for each in (old, new))


def _may_be_restated(old: _Placed, new: _Placed) -> bool:
    """30% failed is 70% passed, over 4 is at least 5, and $5 grand is $5,000."""
    amounts = ([value for value in each.figure.values if isinstance(value, Decimal)] for each in (old, new))
    return any(
        (old.unit == ("%",) and one + other == 100)
        or (old.before != new.before and abs(one - other) == 1)
        or ("".join(old.unit) in _CURRENCIES and max(one, other) in [min(one, other) * 1000**n for n in (1, 2, 3)])
        for one, other in product(*amounts)
        if max(one, other).adjusted() < 20
    )
