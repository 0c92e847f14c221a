"""UN/EDIFACT interchanges."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import closes_nothing, never_closed, rejected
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
_ENVELOPES = {"UNH": "UNT", "UNG": "UNE", "UNB": "UNZ"}
_ENVELOPE_TAGS = {*_ENVELOPES, *_ENVELOPES.values()}
_QUALIFIED = {"DTM", "NAD", "RFF", "MOA", "QTY", "PRI", "LOC", "FTX", "PIA", "TAX", "ALC", "CTA", "PCD", "CNT"}

_Segment = tuple[int, str, dict[str, str]]


class _Marks(NamedTuple):
    component: str = ":"
    element: str = "+"
    decimal: str = "."
    release: str = "?"
    repetition: str = " "
    terminator: str = "'"


@domain(
    "edifact",
    version="2",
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
    segments = list(_segments(text))
    yield from _envelope_errors([each for each in segments if isinstance(each, tuple) and each[1] in _ENVELOPE_TAGS])
    for segment in segments:
        if isinstance(segment, Record):
            yield segment
            continue
        line, tag, values = segment
        if tag == "UNH":
            message_currency = ""
        if tag in _ITEM_NAMES or tag in _ENDS_ITEMS:
            item = values.get(_ITEM_NAMES[tag]) or values.get("1.1", tag) if tag in _ITEM_NAMES else ""
            currency = message_currency
        if tag == "CUX":
            currency = values.get("1.2", "")
            message_currency = message_currency if item else currency
        fields = _meanings(tag, values)
        if item and tag not in _ITEM_NAMES:
            fields["item"] = item
        if currency and tag in ("MOA", "PRI"):
            fields["currency"] = values.get("1.3", currency) if tag == "MOA" else currency
            if tag == "MOA":
                fields.pop("1.3", None)
        key = f"{tag} {values['1.1']}" if tag in _QUALIFIED and values.get("1.1") else tag
        yield Record(tag, fields, f"{item} {key}" if item else key, line=line)


def _envelope_errors(segments: list[_Segment]) -> Iterator[Record]:
    for header, trailer in _ENVELOPES.items():
        opened = 0
        for line, tag, _ in segments:
            if tag == header and opened:
                yield never_closed(header, opened)
            elif tag == trailer and not opened:
                yield closes_nothing(trailer, line)
            if tag in (header, trailer):
                opened = line if tag == header else 0
        if opened:
            yield never_closed(header, opened)


def _meanings(tag: str, values: dict[str, str]) -> dict[str, object]:
    fields: dict[str, object] = {**values}
    for place in _NUMBERS.get(tag, ()):
        if place in values:
            fields[place] = quantity(values[place].replace(",", "."))  # the syntax allows either decimal mark
    for place in _PROSE.get(tag, ()):
        if place in values:
            fields[place] = Prose(values[place])
    return fields


def _segments(text: str) -> Iterator[_Segment | Record]:
    """Each segment's line, tag and values, and the records for text that is no segment."""
    marks = _Marks()
    if advice := _ADVICE.search(text):
        marks = _Marks(*advice[1])
        text = text[: advice.start()] + "\n" * advice[1].count("\n") + text[advice.end() :]
    # A space in place of the release character means that there is none.
    marks = marks._replace(release=marks.release.strip() or "\0")
    component, element, release, end = map(re.escape, (*marks[:2], marks.release, marks.terminator))
    segment = re.compile(rf"(?=.)((?:[^{release}{end}]++|{release}.?)*+)({end}?)", re.DOTALL)
    opening = re.compile(rf"^[ \t]*+([A-Z][A-Z0-9]{{2}})(?=[{element}{component}]|\Z)", re.MULTILINE)
    token = re.compile(rf"{release}(.?)|([{element}{component}])|([^{release}{element}{component}]+)")
    # Where each segment has a line of its own, a tag at the start of a line shows that a terminator was lost.
    one_to_a_line = 2 * len(re.findall(rf"{end}[ \t]*+\n", text)) > text.count(marks.terminator)
    next_tag = re.compile(rf"(?<=\n)(?=[ \t]*+[A-Z]{{3}}{element})")
    line = 1
    for written, terminator in segment.findall(text):
        run = written.lstrip("\n")
        line += len(written) - len(run)
        if terminator and "\n" not in run and (tag := opening.match(run)):  # nearly every segment
            yield line, tag[1], _values(run[tag.end() :], token, marks)
            line += terminator == "\n"
            continue
        bodies = next_tag.split(run) if one_to_a_line else [run]
        for at, body in enumerate(bodies, 1):
            tag = opening.search(body) if terminator else None
            start = tag.start() if tag else len(body)
            for number, loose in enumerate(body[:start].split("\n"), line):
                if loose.strip():
                    yield from rejected(loose, number, "a segment with its terminator")
            if tag:
                number = line + body.count("\n", 0, start)
                if at < len(bodies):
                    yield never_closed("a segment", number)
                # Some networks wrap the stream at a fixed width, even inside a value.
                yield number, tag[1], _values(body[tag.end() :].replace("\n", ""), token, marks)
            line += body.count("\n")
        line += terminator.count("\n")


def _values(text: str, token: re.Pattern[str], marks: _Marks) -> dict[str, str]:
    """The values by place. An empty one is absent, so separators at the end are free."""
    if marks.release not in text:
        return {
            f"{element}.{component}": value
            for element, composite in enumerate(text.split(marks.element))
            if composite
            for component, value in enumerate(composite.split(marks.component), 1)
            if value
        }
    pieces: dict[str, list[str]] = {}
    element, component = 0, 1
    for released, separator, plain in token.findall(text):
        if separator == marks.element:
            element, component = element + 1, 1
        elif separator:
            component += 1
        else:
            pieces.setdefault(f"{element}.{component}", []).append(released or plain)
    return {place: "".join(parts) for place, parts in pieces.items()}
