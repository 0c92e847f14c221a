"""Which items of a list are out of order. Of the usual ways to sort, the one that suits the list best is taken."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from roundtrip.library.measures import Measure
from roundtrip.relay.done.places import compiled
from similarity.sequences import longest_ascending

_ARTICLE = re.compile(r"^\W*(?:the|an?)\s+", re.IGNORECASE)
_NUMBER = re.compile(r"-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?")


def lists_in(texts: Mapping[str, str], restart: str | None) -> Iterator[dict[str, str]]:
    """Each file is sorted by itself, and so is each stretch from one match of `restart` to the next."""
    for name, text in texts.items():
        cuts = [found.start() for found in compiled(restart).finditer(text)] if restart else []
        for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
            yield {name: text[start:end]}


def out_of_order(lists: Sequence[Sequence[str]], measure: Measure) -> list[str]:
    """The fewest items that would have to move."""
    if measure.by == "number":
        lists = [[item for item in items if _NUMBER.search(item)] for items in lists]
    fewest: list[str] | None = None
    for key in _BY_NUMBER if measure.by == "number" else _BY_TEXT:
        strays = [item for items in lists for item in _strays(items, key, measure.descending)]
        if fewest is None or len(strays) < len(fewest):
            fewest = strays
        if not fewest:
            break
    return fewest or []


def _strays(items: Sequence[str], key: Callable[[str], Any], descending: bool) -> list[str]:
    keys = list(map(key, items))
    ranks = {each: rank for rank, each in enumerate(sorted(set(keys), reverse=descending))}
    in_order = set(longest_ascending([ranks[each] for each in keys]))
    return [item for index, item in enumerate(items) if index not in in_order]


def _number(text: str) -> float:
    found = _NUMBER.search(text.replace("−", "-"))
    return float(found[0]) if found else 0.0


def _alphabetical(ignored: str, articles: bool, by_value: bool) -> Callable[[str], str]:
    def key(text: str) -> str:
        text = unicodedata.normalize("NFKD", text if articles else _ARTICLE.sub("", text)).casefold()
        text = re.sub(rf"{ignored}|[\u0300-\u036f]", "", " ".join(text.split())).strip()
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text) if by_value else text

    return key


_BY_NUMBER: list[Callable[[str], Any]] = [
    lambda text: _number(text.replace(",", "")),
    lambda text: _number(text.replace(".", "").replace(",", ".")),
]
# People differ on letter case, punctuation, spaces, a leading article, and whether 10 comes after 9.
_BY_TEXT: list[Callable[[str], Any]] = [
    str.casefold,
    str.upper,
    str,
    lambda text: " ".join(text.casefold().split()),
    lambda text: tuple((character.isalnum(), character) for character in text.casefold()),
    *(_alphabetical(*way) for way in product((r"^\W+", r"[^\w\s]", r"[\W_]"), (True, False), (False, True))),
]
