"""UN/EDIFACT interchanges."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from similarity import Ignored, Prose, Record, domain
from similarity.domains._values import quantity
from similarity.spellings import replacing

_ADVICE = re.compile(r"^[ \t]*+UNA([^\w\s][^\w\s][.,][^\w\n][^\w\n][^\w])", re.MULTILINE)
# Places are (element, component), counted from 1 as the directories do.
_NUMBERS = {
    **{tag: {"1.2"} for tag in ("MOA", "QTY", "PCD", "CNT")},
    "PRI": {"1.2", "1.5"},
    "RTE": {"1.2", "1.3"},
    "MEA": {"3.2", "3.3", "3.4"},
    "TAX": {"5.4"},
    "CUX": {"3.1"},
    "QVR": {"1.1"},
    "UNT": {"1.1"},
    "UNZ": {"1.1"},
}
_PROSE = {"FTX": {"4.1", "4.2", "4.3", "4.4", "4.5"}, "IMD": {"3.4", "3.5"}}
_ITEM_NAMES = {"LIN": "3.1", "CNI": "2.1"}  # the segments that open an item, and where they name it
_ENDS_ITEMS = {"UNH", "UNS", "UNT", "UNZ"}
_QUALIFIED = {"DTM", "NAD", "RFF", "MOA", "QTY", "PRI", "LOC", "FTX", "PIA", "TAX", "ALC", "CTA", "PCD", "CNT"}


class _Marks(NamedTuple):
    component: str = ":"
    element: str = "+"
    decimal: str = "."
    release: str = "?"
    repetition: str = " "
    terminator: str = "'"


@domain(
    "edifact",
    extensions=[".edi"],
    ordered=True,
    free=[
        replacing("all on one line", r"(?<=')\n[ \t]*", ""),
        replacing("indented segments", r"(?<='\n)(?=.)", "  "),
    ],
    ignores=[Ignored("service string advice", r"^[ \t]*UNA.{6}", "it only names the separators")],
)
def parse(text: str) -> Iterator[Record]:
    """Segments, envelope included, each with its elements, its line item and, for money, its currency."""
    item = message_currency = currency = ""
    for line, tag, values in _segments(text):
        if values is None:
            yield Record.opaque(tag, line)
            continue
        if tag == "UNH":
            message_currency = ""
        if tag in _ITEM_NAMES or tag in _ENDS_ITEMS:
            item = values.get(_ITEM_NAMES[tag]) or values.get("1.1", tag) if tag in _ITEM_NAMES else ""
            currency = message_currency
        if tag == "CUX":
            currency = values.get("1.2", "")
            message_currency = message_currency if item else currency
        fields = {place: _meaning(tag, place, value) for place, value in values.items()}
        if item and tag not in _ITEM_NAMES:
            fields["item"] = item
        if currency and tag in ("MOA", "PRI"):
            fields["currency"] = values.get("1.3", currency) if tag == "MOA" else currency
            if tag == "MOA":
                fields.pop("1.3", None)
        qualifier = values.get("1.1", "") if tag in _QUALIFIED else ""
        yield Record(tag, fields, " ".join(filter(None, (item, tag, qualifier))), line=line)


def _meaning(tag: str, place: str, value: str) -> object:
    if place in _NUMBERS.get(tag, ()):
        return quantity(value.replace(",", "."))  # the syntax allows either decimal mark
    return Prose(value) if place in _PROSE.get(tag, ()) else value


def _segments(text: str) -> Iterator[tuple[int, str, dict[str, str] | None]]:
    """Each segment's line, tag and values. Text that is no segment comes in place of a tag, with no values."""
    marks = _Marks()
    if advice := _ADVICE.search(text):
        marks = _Marks(*advice[1])
        text = text[: advice.start()] + "\n" * advice[1].count("\n") + text[advice.end() :]
    # A space in place of the release character means that there is none.
    component, element, release, end = map(re.escape, (*marks[:2], marks.release.strip() or "\0", marks.terminator))
    segment = re.compile(rf"(?=.)((?:[^{release}{end}]++|{release}.?)*+)({end}?)", re.DOTALL)
    opening = re.compile(rf"^[ \t]*+([A-Z][A-Z0-9]{{2}})(?=[{element}{component}]|\Z)", re.MULTILINE)
    token = re.compile(rf"{release}(.?)|([{element}{component}])|([^{release}{element}{component}]+)")
    line = 1
    for body, terminator in segment.findall(text):
        tag = opening.search(body) if terminator else None
        start = tag.start() if tag else len(body)
        for number, loose in enumerate(body[:start].split("\n"), line):
            if loose.strip():
                yield number, loose, None
        if tag:
            # Some networks wrap the stream at a fixed width, even inside a value.
            tokens = token.findall(body[tag.end() :].replace("\n", ""))
            yield line + body.count("\n", 0, start), tag[1], _values(tokens, marks)
        line += (body + terminator).count("\n")


def _values(tokens: list[tuple[str, str, str]], marks: _Marks) -> dict[str, str]:
    """The values by place. An empty one is absent, so separators at the end are free."""
    pieces: dict[str, list[str]] = {}
    element, component = 0, 1
    for released, separator, plain in tokens:
        if separator == marks.element:
            element, component = element + 1, 1
        elif separator:
            component += 1
        else:
            pieces.setdefault(f"{element}.{component}", []).append(released or plain)
    return {place: "".join(parts) for place, parts in pieces.items()}
