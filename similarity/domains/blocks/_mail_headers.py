"""What the headers of a message or of a MIME part mean, whatever their spelling."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parsedate_to_datetime

from similarity import Prose
from similarity.domains.blocks._repeats import gather

_ADDRESS_HEADERS = {"from", "to", "cc", "bcc", "reply-to", "sender"}
_TRANSFER_ENCODINGS = {"7bit", "8bit", "binary", "base64", "quoted-printable"}
_ADDRESS = re.compile(r'(?:"[^"]*+"?|[^",])++')
_MIME_PARAMETER = re.compile(r'(?:"[^"]*+"?|[^";])++')
# Stricter than the standard library, which passes over whatever it does not expect.
_DATE = re.compile(r"(?:(\w{3}), ?)?\d\d? \w{3} \d{4} \d\d:\d\d(?::\d\d)? (?:[+-]\d{4}|GMT|UTC?|[ECMP][SD]T)( \(.*)?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def header_fields(message: Message) -> dict[str, object]:
    return gather(_pairs(message), ordered=True)


def _pairs(message: Message) -> Iterator[tuple[str, object]]:
    for raw_name, raw in message.raw_items():
        name, value = raw_name.lower(), " ".join(raw.split())
        if name in _ADDRESS_HEADERS:
            yield name, ", ".join(sorted(_address(each) for each in _ADDRESS.findall(value) if each.strip()))
        elif name == "subject":
            yield name, Prose(_decoded(value))
        elif name == "date":
            yield name, _date(value)
        elif name in ("content-type", "content-disposition"):
            yield name, "; ".join(sorted(_mime_parameters(value), key=lambda each: ("=" in each, each)))
        elif name != "content-transfer-encoding" or value.lower() not in _TRANSFER_ENCODINGS:
            yield name, _decoded(value)
    # The reader recovers from these, sometimes by skipping a line.
    for defect in message.defects:
        yield "malformed", f"{type(defect).__name__} {getattr(defect, 'line', '')}".strip()


def _decoded(value: str) -> str:
    if "=?" not in value or len(value) > 2_000:  # the decoder is quadratic
        return value
    try:
        return str(make_header(decode_header(value)))
    except (ValueError, LookupError, HeaderParseError):
        return value


def _address(text: str) -> str:
    name, _, mailbox = text.strip().removesuffix(">").rpartition("<")
    local, at, host = mailbox.rpartition("@")
    name = _decoded(name.strip().strip('"'))
    return f"{name} <{local}{at}{host.lower() if at else host}>".strip()


def _date(value: str) -> str:
    if not (match := _DATE.fullmatch(value)):
        return value
    try:
        moment = parsedate_to_datetime(value.removesuffix(match[2] or ""))
    except ValueError:
        return value
    if match[1] and match[1].lower() != _WEEKDAYS[moment.weekday()]:
        return value
    return moment.isoformat(" ") + (match[2] or "")


def _mime_parameters(value: str) -> Iterator[str]:
    for parameter in _MIME_PARAMETER.findall(value):
        name, equals, setting = (part.strip() for part in parameter.partition("="))
        name, setting = name.lower(), setting.strip('"')
        if name and name != "boundary":  # any string will do, and a wrong one loses the parts
            yield f"{name}{equals}{setting.lower() if name == 'charset' else setting}"
