"""ADIF (ADI) logs of amateur radio contacts."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import never_closed
from similarity.domains._values import quantity
from similarity.spellings import replacing

_TAG = re.compile(r"<(?:(eor|eoh)|([^<>:,{}\n]++):([0-9]{1,9})(?::([a-z]))?)>", re.IGNORECASE)
_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(
    r"(?:MY_)?(?:FREQ(?:_RX)?|[TR]X_PWR|DISTANCE|DXCC|CQZ|ITUZ|(?:CQ|ITU)_ZONE|[AK]_INDEX|SFI|AGE|S[RT]X|ANT_AZ|ANT_EL|ALTITUDE)"
)
_ANY_CASE = re.compile(
    r"(?:MY_)?(?:CALL|OPERATOR|\w+_CALLSIGN|BAND(?:_RX)?|(?:SUB|PROP_)?MODE|GRIDSQUARE|STATE|CONT|IOTA|[SP]OTA_REF"
    r"|\w*QSL_(?:SENT|RCVD)(?:_VIA)?)"
)
_PROSE = {"COMMENT", "NOTES", "QSLMSG"}
_CONTACT_KEY = ("CALL", "QSO_DATE", "TIME_ON", "BAND")
_DATA_TYPES = frozenset("BNDTSIMGEL")
_NOTE_WEIGHT = 0.25


@domain(
    "hamradio",
    version="2",
    extensions=[".adi", ".adif"],
    free=[
        replacing("lower-case field names", r"<\w+(?=:\d+[:>])", lambda tag: tag.group().lower()),
        replacing("blank lines between contacts", r"(?i)<eor>", "<EOR>\n\n"),
    ],
    ignores=[
        Ignored("empty field", r"<\w+:0(?::\w)?>", "ADIF reads it as an absent one"),
        Ignored(
            "length of text beyond ASCII",
            r":(\d+)(?::\w)?>[^<]*?[^\x00-\x7f]",
            "loggers count either characters or bytes",
        ),
        Ignored("length of several lines", r":(\d+)(?::\w)?>[^<\n]*\n[^<\s]", "a line end is one character or two"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Contacts by call, date, time and band, with every field and whether its length is right; the header."""
    fields: dict[str, object] = {}
    position, line, start = 0, 1, 1
    following = _TAG.search(text)
    while tag := following:
        if between := text[position : tag.start()]:
            yield from _remarks(between, line)
            line += between.count("\n")
        position = tag.end()
        following = _TAG.search(text, position)
        ending, name, length, data_type = tag.groups("")
        if ending:
            yield _contact(fields, start if fields else line) if ending.upper() == "EOR" else _header(fields, start)
            fields = {}
            continue
        name = name.upper()
        value, position = _value(text, position, int(length), following)
        if following and position > following.start():  # that tag is part of the value
            following = _TAG.search(text, position)
        if isinstance(value, _Misfit):
            yield Record.error("a field's length is wrong", line)
        if value and name in fields:  # the <EOR> was lost, and another contact begins
            yield from (_contact(fields, start), never_closed("a contact", start))
            fields = {}
        start = start if fields else line
        if value:
            fields[name] = _meaning(name, value, data_type.upper())
        line += text.count("\n", tag.end(), position)
    if fields:
        yield from (_contact(fields, start), never_closed("a contact", start))
    if not position and text.strip():
        yield Record.error("has no ADIF field, such as <CALL:4>W1AW", fatal=True)
    yield from _remarks(text[position:], line)


def _value(text: str, start: int, length: int, following: re.Match[str] | None) -> tuple[str, int]:
    """A field's value and where it ends. A wrong length is not repaired, but spoils only its own field."""
    stop, end = following.start() if following else len(text), start + length
    written = text[start:stop].rstrip()
    if len(written) == length:
        return written, stop
    # Line ends were normalised after the logger counted them.
    line_ends = written.count("\n")
    if length in {
        size + extra for size in (len(written), len(written.encode(errors="replace"))) for extra in (0, line_ends)
    }:
        return written, stop
    if end <= stop:
        fits = len(written) <= length or text[end].isspace()  # padded, or followed by a remark
    else:
        gap = _SPACE.match(text, end) if end <= len(text) else None
        fits = bool(gap and _TAG.match(text, gap.end())) and not (following and following[1])  # holds a tag
    return (text[start:end], end) if fits else (_Misfit(f"{written} (length given as {length})"), stop)


class _Misfit(str):
    """A value whose length is wrong, which other programs will misread."""


def _meaning(name: str, value: str, data_type: str) -> object:
    if isinstance(value, _Misfit):
        return str(value)
    # A standard field has its type whether or not the tag repeats it.
    if data_type and (name.startswith(("APP_", "USERDEF")) or data_type not in _DATA_TYPES):
        return f"{value} (type {data_type})"
    if name in _PROSE and value == value.strip():
        return Prose(value)
    if name in ("TIME_ON", "TIME_OFF") and len(value) == 4:
        return value + "00"
    return _reader(name)(value)


@lru_cache(maxsize=256)
def _reader(name: str) -> Callable[[str], object]:
    return quantity if _NUMBER.fullmatch(name) else str.upper if _ANY_CASE.fullmatch(name) else str


def _contact(fields: dict[str, object], line: int) -> Record:
    return Record("contact", fields, " ".join(str(fields.get(name, "?")) for name in _CONTACT_KEY), line=line)


def _header(fields: dict[str, object], line: int) -> Record:
    return Record("header", fields, "header", 0.5, line)


def _remarks(text: str, line: int) -> Iterator[Record]:
    if text and not text.isspace():
        for number, remark in enumerate(text.split("\n"), line):
            if remark.strip():
                yield Record.comment(remark, number, weight=_NOTE_WEIGHT)
