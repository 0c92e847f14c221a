"""Gathering a program's tokens and comments into records."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from similarity import Ignored, Prose, Record
from similarity.intact import SpanningRecord
from similarity.records import COMMENT

COMMENT_FRAME = Ignored("empty comment", r"^[ \t/*#!]+$", "it only frames or spaces other comments")

LINE_LENGTH = 60
_LEAST_WEIGHT = 0.2
# An embedded picture must not outweigh the code.
_MOST_WEIGHT = 10
# A longer statement is cut into its entries, terms and chained calls, so that a wrong one does not cost them all.
_LONGEST_STATEMENT = 240
STARTS_A_PIECE = ("||", "&&", "|", "+")

_NO_SPACE_AFTER = frozenset(["(", "[", ".", "::", "?.", "!", "@", "#", "${", "$(", "</"])
_NO_SPACE_BEFORE = frozenset([")", "]", ".", "::", "?.", ",", ";", ":"])
_KEYWORDS = frozenset(["if", "for", "while", "switch", "catch", "return", "in", "import", "const", "var"])
_AFTER_BRACE = frozenset([")", "]", "(", ",", ";", "else", "catch", "finally", "from"])
_SUBJECT = re.compile(r"[\w$@#.*&<>, -]{1,80}?(?:::\w+)*(?= ?[(=:{])|[\w$@#.-]+|.?")

# Tools read these comments, so they are code.
_DIRECTIVE = re.compile(r"#!|//go:|//export |//line |// ?\+build|/// ?<reference|// ?@ts-")
_DOCUMENTATION = re.compile(r"/\*[*!](?![*/])|//[/!](?!/)")
# Graded with the words, so that documentation that becomes a plain comment loses a little and not everything.
_DOCUMENTATION_MARK = "(doc) "
_OPENING = re.compile(r"/\*+!?|//+!?|#+")


class Position(NamedTuple):
    line: int
    last_line: int
    place: str
    unordered: bool


@dataclass(slots=True, kw_only=True)
class Statement(SpanningRecord):
    before_comma: bool = False
    """The comma after an entry is no part of its code, since the last entry may lack it."""


class _Comment(NamedTuple):
    kind: str
    lines: list[str]
    position: Position


class Statements:
    """A comment follows the statement that it interrupts, so moving a brace or a comma past it changes nothing."""

    def __init__(self, trailing_commas: Collection[str]) -> None:
        self.trailing_commas = trailing_commas
        self.tokens: list[str] = []
        self.spelled: list[str] = []
        self.positions: list[Position] = []
        self.found: list[Record | _Comment] = []
        self.held: list[Record | _Comment] = []
        self.open_brackets = 0

    def add(self, token: str, space: bool | None, position: Position) -> None:
        """`space` says whether a space that counts comes before it, and is None where no space counts."""
        *lines, last = token.split("\n")
        for offset, line in enumerate(lines):
            self._append(line + "↵", space, position._replace(line=position.line + offset))
            self.end()
        if last:
            self._append(last, space, position._replace(line=position.line + len(lines)) if lines else position)

    def _append(self, token: str, space: bool | None, position: Position) -> None:
        if self.tokens == ["}"] and space is not False and token not in _AFTER_BRACE:
            self.end()
        if token in self.trailing_commas and self.tokens[-1:] == [","] and self.tokens[-2:-1] != ["["]:
            del self.tokens[-1], self.spelled[-1], self.positions[-1]
        if not self.tokens:
            space = False
        elif space is None or self.tokens[-1] in ("(", "$(") or token == ")":
            space = _is_usually_spaced(self.tokens[-1], token)
        self.open_brackets += (token in ("(", "[")) - (token in (")", "]"))
        self.tokens.append(token)
        self.positions.append(position)
        self.spelled.append(" " * space + token)

    def is_balanced(self) -> bool:
        return self.open_brackets <= 0

    def end(self) -> None:
        if sum(map(len, self.spelled)) > _LONGEST_STATEMENT:
            self.found += self._pieces()
        elif self.tokens:
            self.found.append(_statement("".join(self.spelled), _spanning(self.positions)))
        self.found += self.held
        self.tokens, self.spelled, self.positions, self.held, self.open_brackets = [], [], [], [], 0

    def end_entry(self) -> None:
        held, self.held = self.held, []
        self.end()
        if self.found and isinstance(last := self.found[-1], Statement):
            last.before_comma = True
        self.found += held

    def _pieces(self) -> Iterator[Record]:
        cuts = [at for at, neighbours in enumerate(pairwise(self.tokens), 1) if _is_cut_between(*neighbours)]
        for start, end in pairwise([0, *cuts, len(self.tokens)]):
            position = _spanning(self.positions[start:end])
            # A list may also lie inside one token, as a style sheet's values do.
            for code in re.split("(?<=,) ", "".join(self.spelled[start:end]).lstrip()):
                yield _statement(code, position)

    def comment(self, text: str, position: Position) -> None:
        into = self.held if self.tokens else self.found
        if _DIRECTIVE.match(text):
            into.append(_statement(" ".join(text.split()), position))
            return
        kind = "documentation" if _DOCUMENTATION.match(text) else COMMENT
        body = _OPENING.sub("", text, count=1).strip("\r")
        if text.startswith("/*"):
            lines = [line.strip().lstrip("*") for line in body.removesuffix("*/").rstrip("*").split("\n")]
        else:
            lines = [body]
        into.append(_Comment(kind, [line.strip() for line in lines], position))

    def finish(self) -> list[Record]:
        self.end()
        return list(_with_paragraphs(self.found))


def _is_cut_between(before: str, token: str) -> bool:
    return before == "," or token in STARTS_A_PIECE or (before, token) == (")", ".")


def _spanning(positions: list[Position]) -> Position:
    """The position of a statement, given those of its tokens."""
    first, last = positions[0], positions[-1]
    place = first.place
    for each in positions:  # a modifier may stand before the named node
        place = each.place if each.place.startswith(place) else place
    return Position(first.line, max(last.line, last.last_line), place, first.unordered)


def _is_usually_spaced(before: str, token: str) -> bool:
    if before in _NO_SPACE_AFTER or token in _NO_SPACE_BEFORE:
        return False
    is_call = token in ("(", "[") and (before[-1].isalnum() or before[-1] in "_)]") and before not in _KEYWORDS
    return not is_call


def _weight(text: str) -> float:
    return min(max(len(text) / LINE_LENGTH, _LEAST_WEIGHT), _MOST_WEIGHT)


def _statement(code: str, position: Position) -> Record:
    """The subject is what a statement defines, assigns or calls, by which a changed one is recognised."""
    fields = {"code": code, "subject": "".join(_SUBJECT.findall(code, endpos=200)[:1])}
    tie = "import" if position.unordered else None
    line, last_line, place, _ = position
    return Statement("statement", fields, None, _weight(code), line, tie=tie, place=place, last_line=last_line)


def _with_paragraphs(found: list[Record | _Comment]) -> Iterator[Record]:
    """Comments on neighbouring lines are one paragraph, so that wrapping them elsewhere is free."""
    words: list[str] = []
    kind, start, next_line = COMMENT, Position(0, 0, "", False), 0

    def paragraph() -> Iterator[Record]:
        if text := Prose(" ".join(words)):
            text = text if kind == COMMENT else Prose(_DOCUMENTATION_MARK + text)
            yield SpanningRecord(
                COMMENT, {"text": text}, None, _weight(text), start.line, place=start.place, last_line=next_line - 1
            )
        words.clear()

    for each in found:
        if isinstance(each, Record):
            yield from paragraph()
            yield each
            continue
        for number, line in enumerate(each.lines, each.position.line):
            if not line or each.kind != kind or number > next_line:
                yield from paragraph()
            if not words:
                kind, start = each.kind, each.position._replace(line=number)
            words += [line] if line else []
            next_line = number + 1
    yield from paragraph()
