"""What the prose domains share. Every weight is in characters."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from similarity import Prose, Record
from similarity.sentences import PARAGRAPH, PARAGRAPH_BREAK, sentence_records
from similarity.spellings import replacing

EXTRA_BLANK_LINES = replacing("extra blank lines", r"\n\n", "\n\n\n")
# A rule or a scene break has no text, but counts about as much as a few words.
MARK_WEIGHT = 15


def paragraphs(text: str, line: int = 1) -> Iterator[tuple[int, str]]:
    """Each run of lines between blank ones, with the number of its first."""
    counted = 0
    for found in PARAGRAPH.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        yield line, found.group().rstrip()


def paragraph(text: str, line: int, exact: re.Pattern[str] | None = None, **context: str) -> Iterator[Record]:
    """A break, then the sentences that follow it."""
    if text.strip():
        yield Record(PARAGRAPH_BREAK, {}, line=line)
        yield from sentence_records(text, line, exact, **context)


def without_first_break(records: Iterable[Record]) -> Iterator[Record]:
    return dropwhile(lambda record: record.kind == PARAGRAPH_BREAK, records)


def heading(text: str, line: int, kind: str = "heading", **fields: object) -> Record:
    words = Prose(text)
    return Record(kind, {"text": words, **fields}, key=words, weight=len(words) + 2, line=line)


def comment(text: str, line: int) -> Record:
    return Record.comment(text, line, weight=len(Prose(text)) or 1)


def opaque(text: str, line: int) -> Record:
    return Record.opaque(text, line, weight=len(text.strip()) or 1)


def code_lines(text: str, first_line: int) -> Iterator[Record]:
    for line, code in enumerate(text.removesuffix("\n").split("\n"), first_line):
        yield Record("code", {"code": code.rstrip()}, weight=len(code.strip()) or 1, line=line)


def table_row(cells: list[str], line: int) -> Record:
    """A cell with a digit is a value, and any other is words."""
    fields = {f"column {n}": cell if re.search(r"\d", cell) else Prose(cell) for n, cell in enumerate(cells, 1)}
    return Record("table row", fields, weight=sum(map(len, cells)) + len(cells) or 1, line=line)
