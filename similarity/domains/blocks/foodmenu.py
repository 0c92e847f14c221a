"""Restaurant menus: `--- SECTION ---` headings over lines of `Dish  $price  (diet) [allergens]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from similarity import Prose, Record, domain
from similarity.domains._values import quantity
from similarity.domains.blocks._banners import (
    BANNER_WEIGHT,
    LONGER_RULES,
    RULES,
    banner_records,
    indentation,
    is_rule,
)
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_SECTION = re.compile(r"[-=]{2,}+ ?([^-= ].*?) ?(?<![-=])[-=]{2,}+")
_MONEY = r"(?:[A-Z]{0,2}[$€£¥₹] ?(?:\d[\d,]*)?\.?\d+|\d[\d.,]* ?[$€£¥₹¢]|\d+[.,]\d\d)"
_PRICE = re.compile(rf"(?: |\.(?<=\.\.))({_MONEY}(?: ?/ ?{_MONEY})*|MP|(?i:market price))$")
_NUMBER = re.compile(r"((?:\d[\d,]*)?\.?\d+)")
_DECIMAL_COMMA = re.compile(r",(?=\d\d?$)")
_MARK = re.compile(r"(?:\(([^()]*)\)|\[([^\[\]]*)\])$")
_CODES = re.compile(r"[A-Z][A-Za-z]{0,2}(?:[ ,/]+[A-Z][A-Za-z]{0,2})*")
# Prices and marks close a line, so only its end is searched.
_TAIL = 80


@dataclass
class _Dish:
    fields: dict[str, object]
    line: int
    margin: int
    description: list[str] = field(default_factory=list)


@domain(
    "foodmenu",
    free=[INDENTATION, TRAILING_SPACES, LONGER_RULES, replacing("dot leaders", r"(?<=\w) {3,}(?=[$€£]\d)", " ..... ")],
    ignores=[RULES],
)
def parse(text: str) -> Iterator[Record]:
    """Dishes: name, section, price, currency, description, diet flags and allergens; sections; the header."""
    dishes: list[_Dish] = []
    section, section_margin, dish, listing = None, 0, None, False
    for number, raw in enumerate(text.split("\n"), 1):
        line, margin = " ".join(raw.split()), indentation(raw)
        if not line or is_rule(line):
            dish, listing = None, listing and not line
        elif heading := _SECTION.fullmatch(line):
            section, section_margin, dish, listing = heading[1], margin, None, True
            yield Record("section", {"name": section}, weight=BANNER_WEIGHT, line=number)
        elif dish and margin > dish.margin:
            dish.description.append(line)
        # Without a price, only its indentation under a heading tells a dish from a note.
        elif "price" in (fields := _dish_fields(line)) or (listing and margin > section_margin):
            dish = _Dish({**fields, "section": section}, number, margin)
            dishes.append(dish)
        elif dish and margin == dish.margin:
            dish.description.append(line)
        else:
            yield from banner_records(line, number)
    for each in dishes:
        description = {"description": Prose(" ".join(each.description))} if each.description else {}
        yield Record("dish", each.fields | description, key=each.fields["name"], line=each.line)


def _dish_fields(line: str) -> dict[str, object]:
    marks: dict[str, list[str]] = {}
    end = len(line)
    while line.endswith((")", "]"), 0, end) and (mark := _MARK.search(line, max(end - _TAIL, 0), end)):
        if mark[1] is not None and not _CODES.fullmatch(mark[1]) and not _price_before(line, mark.start()):
            break  # "Oysters (half dozen)" is a name
        name, codes = ("allergens", mark[2]) if mark[1] is None else ("diet", mark[1])
        marks.setdefault(name, []).extend(map(str.strip, codes.split(",")))
        end = mark.start() - (line[mark.start() - 1 : mark.start()] == " ")
    fields: dict[str, object] = {"name": line[:end]}
    if price := _price_before(line, end):
        pieces = _NUMBER.split(price[1])
        fields["name"] = _without_leader(line[: price.start(1)])
        fields["price"] = tuple(map(_amount, pieces[1::2])) or "market price"
        fields["currency"] = "".join(pieces[::2]).replace(" ", "") if len(pieces) > 1 else ""
    for name, listed in marks.items():
        fields[name] = sorted(listed)
    return fields


def _amount(text: str) -> object:
    return quantity(_DECIMAL_COMMA.sub(".", text).replace(",", "") if "," in text else text)


def _price_before(line: str, end: int) -> re.Match[str] | None:
    return _PRICE.search(line, max(end - _TAIL - 1, 0), end - (line[end - 1 : end] == " "))


def _without_leader(name: str) -> str:
    """Drop the dots that lead to the price, but not the one of "12 oz."."""
    name = name.rstrip()
    return name.rstrip(".").rstrip() if name.endswith("..") else name
