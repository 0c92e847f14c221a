"""RFC 5322 messages: one, several parted by lines of dashes, or an mbox."""

import binascii
import hashlib
import re
from collections.abc import Iterator
from email import message_from_string
from email.errors import CloseBoundaryNotFoundDefect, StartBoundaryNotFoundDefect
from email.message import Message
from itertools import groupby

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import rejected
from similarity.domains.blocks._mail_headers import header_fields
from similarity.limits import check_depth
from similarity.spellings import replacing

_HEADER = r"[A-Za-z][\w-]*+:"
_ENVELOPE = re.compile(rf"^From (\S++ .*)\n(?={_HEADER})", re.MULTILINE)
# A line of dashes that no header follows is part of a body.
_DASHES = re.compile(rf"^-{{50,}}+[ \t]*+$(?=\s*+(?:{_HEADER}|\Z))", re.MULTILINE)
_FIRST_HEADER = re.compile(rf"^{_HEADER}.*\n(?:{_HEADER}|[ \t]++\S)|^(?:From|To|Subject|Date):", re.MULTILINE)
_QUOTED = re.compile(r"((?:> ?)*+)(.*)")
_LOST_BOUNDARY = (StartBoundaryNotFoundDefect, CloseBoundaryNotFoundDefect)

# Text weighs its length in characters, and these are on the same scale.
_HEADER_WEIGHT = 30
_ATTACHMENT_WEIGHT = 300


@domain(
    "emails",
    version="2",
    extensions=[".eml", ".mbox"],
    order="paragraphs within a message",
    free=[
        replacing("lower-case header names", r"\A(From|To|Date|Subject):", lambda name: name.group().lower()),
        replacing("more dashes between messages", rf"^-{{60}}(?=\n+{_HEADER})", "-" * 72),
    ],
    ignores=[
        Ignored("empty quoted line", r"^>[> ]*$", "it is a blank line"),
        Ignored(
            "outer dashes", r"\A\s*-{50,}|^-{50,}\s*\Z", "before the first or after the last message they part nothing"
        ),
        Ignored(
            "transfer encoding",
            r"(?i)^Content-Transfer-Encoding: *(?:[78]bit|binary|quoted-printable)",
            "the decoded text counts",
        ),
        Ignored("end of base64 text", r"([A-Za-z]+|\d+)==?$", "the last character has spare bits"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Messages by Message-ID, with every header; the paragraphs of their bodies; attachments."""
    for line, envelope, chunk in _split(text):
        first = _FIRST_HEADER.search(chunk)
        start = first.start() if first else len(chunk)
        if loose := chunk[:start].strip():
            yield from rejected(loose, line, "the headers of a message", len(loose))
        if envelope:
            sender, *delivered = envelope.split()
            yield Record("envelope", {"sender": sender, "time": " ".join(delivered)}, weight=_HEADER_WEIGHT, line=line)
        if first:
            yield from _message_records(message_from_string(chunk[start:]), line + chunk.count("\n", 0, start), 0)


def _split(text: str) -> Iterator[tuple[int, str, str]]:
    """Each message's line, its mbox envelope if it has one, and its text."""
    mbox = bool(_ENVELOPE.match(text.lstrip()) or (_ENVELOPE.search(text) and not _DASHES.search(text)))
    line, start, envelope = 1, 0, ""
    for separator in (*(_ENVELOPE if mbox else _DASHES).finditer(text), None):
        chunk = text[start : separator.start() if separator else None]
        yield line, envelope, re.sub(r"(?m)^>(>*+From )", r"\1", chunk) if mbox else chunk
        if separator:
            line += text.count("\n", start, separator.end())
            start, envelope = separator.end(), separator[1] if mbox else ""


def _message_records(message: Message, line: int, depth: int) -> Iterator[Record]:
    fields = header_fields(message)
    name = str(fields.get("message-id") or f"{fields.get('from')} at {fields.get('date')}")
    yield Record("message", fields, name, _HEADER_WEIGHT * max(len(fields), 1), line)
    yield from _content_records(message, name, line, depth)


def _content_records(part: Message, owner: str, line: int, depth: int) -> Iterator[Record]:
    check_depth(depth)
    if any(isinstance(defect, _LOST_BOUNDARY) for defect in part.defects):
        yield Record.error("a multipart message lacks its first or last boundary", line)
    payload = part.get_payload()
    if isinstance(payload, str):
        yield from _paragraphs(_decoded(part, payload), owner, line)
        return
    for outside in (part.preamble, part.epilogue):
        yield from _paragraphs(outside or "", f"{owner} outside its parts", line)
    for child in payload if isinstance(payload, list) else ():
        if not isinstance(child, Message):
            continue
        if part.get_content_maintype() == "message":
            yield from _message_records(child, line, depth + 1)
            continue
        fields, content = {**header_fields(child), "of": owner}, child.get_payload()
        if isinstance(content, str) and (child.get_content_maintype() != "text" or "filename=" in str(fields)):
            # Data, so one wrong character spoils it.
            data = _decoded(child, content).strip("\n").encode(errors="backslashreplace")
            fields["content"] = f"SHA-256 {hashlib.sha256(data).hexdigest()[:16]}"
            yield Record("attachment", fields, owner, _ATTACHMENT_WEIGHT, line)
        else:
            yield Record("part", fields, owner, _HEADER_WEIGHT, line)
            yield from _content_records(child, f"{owner} {child.get_content_type()}", line, depth + 1)


def _decoded(part: Message, payload: str) -> str:
    """The content behind a transfer encoding, with bytes that are not text escaped. A broken encoding stays."""
    encoding = str(part.get("content-transfer-encoding", "")).strip().lower()
    if encoding not in ("base64", "quoted-printable"):
        return payload
    try:
        charset = part.get_content_charset() or "utf-8"
        if encoding == "base64":
            data = binascii.a2b_base64("".join(payload.split()), strict_mode=True)
        else:
            data = binascii.a2b_qp(payload.encode(charset))
        text = data.decode(charset, errors="backslashreplace")
        return text.replace("\r\n", "\n") if part.get_content_maintype() == "text" else text
    except (ValueError, LookupError, TypeError):
        return payload


def _paragraphs(body: str, owner: str, line: int) -> Iterator[Record]:
    """Wrapping is free, also inside a quotation, but the depth of quoting is not."""
    lines = [
        (marks.count(">"), words.strip())
        for marks, words in _QUOTED.findall(body.replace("\n", " \n"))
        if marks or words
    ]
    for (depth, has_words), run in groupby(lines, lambda each: (each[0], bool(each[1]))):
        if has_words:
            words = Prose(" ".join([">" * depth, *(words for _, words in run)]))
            yield Record("paragraph", {"text": words}, weight=len(words), line=line, sequence=owner)
