"""Notices to air missions (NOTAMs), in the ICAO format and the domestic one of the United States."""

import re
from collections.abc import Iterator
from itertools import pairwise

from similarity import Prose, Record, domain
from similarity.domains._values import quantity
from similarity.domains.blocks._banners import LONGER_RULES, RULES, banner_records, is_rule
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_ID = r"[A-Z]?\d{1,5}/\d\d"
_ICAO = re.compile(rf"(?P<bracket>\()?(?P<id>{_ID}) NOTAM(?P<type>[NRC])\b(?: (?P<refers>{_ID})\b)?")
_DOMESTIC = re.compile(r"!(?P<id>[A-Z0-9]{3,4} \d{1,2}/\d{3,4}) (?P<location>\S+)")
_PERIOD = re.compile(r" (\d{10})-(\d{10}(?: ?EST)?|PERM)$")
_MARKER = re.compile(r" (?:([QA-G])\)|(CREATED|SOURCE):)")
_FIGURE = re.compile(r"[A-Z]*\d+(?:\.\d+)?[A-Z]*")

_TYPES = {"N": "new", "R": "replacement", "C": "cancellation"}
_ITEMS = {
    "Q": "qualifiers",
    "A": "location",
    "B": "from",
    "C": "until",
    "D": "schedule",
    "E": "text",
    "F": "lower limit",
    "G": "upper limit",
    "CREATED": "created",
    "SOURCE": "source",
}
_QUALIFIERS = ("region", "code", "traffic", "purpose", "scope", "lowest level", "highest level", "area")


@domain(
    "aviation",
    extensions=[".notam"],
    free=[
        INDENTATION,
        TRAILING_SPACES,
        LONGER_RULES,
        replacing("an item on each line", r" (?=[BC]\) \d{10})", "\n"),
    ],
    ignores=[RULES],
)
def parse(text: str) -> Iterator[Record]:
    """NOTAMs by id: type, each part of the Q line, location, validity, schedule, text, limits, created, source."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    openings = {
        at: match
        for at, line in enumerate(lines)
        if "/" in line and (match := _ICAO.match(line) or _DOMESTIC.match(line))
    }
    for start, stop in pairwise(sorted({0, *openings, len(lines)})):
        end = start
        if opening := openings.get(start):
            end += _length(lines[start:stop])
            body = " ".join(filter(None, lines[start:end]))[opening.end() :]
            fields = (_icao if opening.re is _ICAO else _domestic)(opening, body)
            yield Record("NOTAM", {"id": opening["id"], **fields}, key=opening["id"], line=start + 1)
        for at in range(end, stop):
            if lines[at]:
                yield from banner_records(lines[at], at + 1)


def _length(lines: list[str]) -> int:
    """How many lines the NOTAM takes. A blank line ends it unless another item follows, and a rule always does."""
    length = 1
    for at, line in enumerate(lines[1:], 1):
        if not line:
            continue
        if is_rule(line):
            break
        if at == length or _MARKER.match(f" {line}"):
            length = at + 1
    return length


def _icao(opening: re.Match[str], body: str) -> dict[str, object]:
    if opening["bracket"]:
        body = _unbracketed(body)
    items = _items(f" {body}")
    fields: dict[str, object] = {"type": _TYPES[opening["type"]]}
    if opening["refers"]:
        fields["refers to"] = opening["refers"]
    for name, value in items.items():
        if name == "qualifiers":
            parts = value.replace(" ", "").split("/", len(_QUALIFIERS) - 1)
            for qualifier, part in zip(_QUALIFIERS, parts, strict=False):
                fields[qualifier] = quantity(part) if qualifier.endswith("level") else part
        elif name == "text":
            fields |= _text(value)
        elif name in ("from", "until", "lower limit", "upper limit"):
            fields[name] = value.replace(" ", "")
        else:
            fields[name] = value
    return fields


def _unbracketed(body: str) -> str:
    """Drop the bracket that closes the message. A database may have stamped the message after it."""
    message, marker, stamp = body.partition(" CREATED:")
    return message.removesuffix(")") + marker + stamp if message.endswith(")") else body.removesuffix(")")


def _items(body: str) -> dict[str, str]:
    """Items come in a fixed order, so an A) or B) inside item E is part of its text."""
    items, name, start = {}, "other", 0
    expected = list(_ITEMS)
    for marker in _MARKER.finditer(body):
        letter = marker[1] or marker[2]
        if letter in expected:
            items[name] = body[start : marker.start()].strip()
            name, start = _ITEMS[letter], marker.end()
            del expected[: expected.index(letter) + 1]
    items[name] = body[start:].strip()
    if not items["other"]:
        del items["other"]
    return items


def _domestic(opening: re.Match[str], body: str) -> dict[str, object]:
    fields: dict[str, object] = {"location": opening["location"]}
    if period := _PERIOD.search(body):
        fields |= {"from": period[1], "until": period[2].replace(" ", "")}
        body = body[: period.start()]
    return fields | _text(body)


def _text(words: str) -> dict[str, object]:
    """The wording is graded, but runway 09L is not nearly 09R."""
    figures = _FIGURE.findall(" ".join([word[:80] for word in words.split() if not word.isalpha()]))
    return {"text": Prose(words), "figures in text": " ".join(figures)}
