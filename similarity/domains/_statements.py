"""Splitting a broken file into statements that the format's own parser accepts one at a time.

It suits Python and TOML, where a statement ends with its line unless a bracket or a long string is open.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from similarity import Record
from similarity.domains._recovery import Budget, Layout

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NOT_BLANK = re.compile(r"\S")
_LONE_QUOTES = ('"""', "'''")


class Statement(NamedTuple):
    code: str
    line: int
    indent: int


class _Stretch(NamedTuple):
    """The text up to a line end at which no bracket is open, or up to where the search stopped."""

    code: str
    end: int
    closers: str
    comments: list[Record]


def statements(text: str, strings: str, accepts: Callable[[str], bool]) -> Iterator[Statement | Record]:
    """The accepted statements, with a record for each comment and an opaque one for each other line.

    `strings` matches a string literal, even one that is never closed.
    """
    return _Splitter(text, strings, accepts).split()


class _Splitter:
    def __init__(self, text: str, strings: str, accepts: Callable[[str], bool]) -> None:
        self.text, self.layout, self.budget = text, Layout(text), Budget(text)
        self.tokens = re.compile(rf"{strings}|#[^\n]*|\\\n|[][(){{}}\n]", re.DOTALL)
        self.parses = accepts
        self.position = 0

    def split(self) -> Iterator[Statement | Record]:
        after_bad_line = False
        while (start := self._next_start()) is not None:
            whole, first_line = self._scan(start), self._scan(start, one_line=True)
            # Lone quotes after unreadable text end a string whose start is lost, and would swallow the code below.
            ends_a_string = after_bad_line and first_line.code in _LONE_QUOTES
            after_bad_line = False
            if not whole.code or (not ends_a_string and not whole.closers and self._accepts(whole.code)):
                yield from self._take(whole)
                if whole.code:
                    yield self._statement(whole.code, start)
            elif ending := self._ending(first_line):
                yield from self._take(first_line)
                yield from self._bracketed(start, first_line.code, ending, 0 if whole.closers else whole.end)
            else:
                after_bad_line = True
                yield from self._skip_line(start)

    def _bracketed(self, start: int, head: str, ending: str, closed_at: int) -> Iterator[Statement | Record]:
        """Keep the sound items of a list, table or call that runs over several lines, and close it if need be."""
        indent, parts, last_line = self.layout.indent(start), [head], self.layout.line(start)
        tail = ending
        while (at := self._next_start()) is not None and not self.budget.spent:
            item, outside = self._scan(at), self.layout.indent(at) <= indent
            if not item.code:
                yield from self._take(item)
                continue
            if outside and at >= closed_at and self._accepts(item.code):
                break
            line_ends = "\n" * (self.layout.line(at) - last_line)
            if self._accepts(f"{head}\n{item.code}\n{ending}"):
                parts.append(line_ends + item.code.removesuffix(",") + ",")
                last_line = self.layout.line(at) + item.code.count("\n")
                yield from self._take(item)
            elif (outside or item.code[0] not in ")]}") and self._accepts(f"{head}\n{item.code}"):
                tail = line_ends + item.code
                yield from self._take(item)
                break
            else:
                yield from self._skip_line(at)
        code = "".join(parts) + tail
        yield self._statement(code if self._accepts(code) else head + ending, start)

    def _ending(self, first_line: _Stretch) -> str | None:
        """What would complete a line that leaves brackets open."""
        endings = (first_line.closers, first_line.closers + ":") if first_line.closers else ()
        return next((each for each in endings if self._accepts(first_line.code + each)), None)

    def _scan(self, start: int, one_line: bool = False) -> _Stretch:
        end = self._line_end(start) if one_line or self.budget.spent else len(self.text)
        code, closers, comments, copied = [], [], [], start
        for match in self.tokens.finditer(self.text, start, end):
            token = match.group()
            if token in _CLOSERS:
                closers.append(_CLOSERS[token])
            elif token in (")", "]", "}"):
                del closers[-1:]
            elif token == "\n" and not closers:
                end = match.start()
                break
            elif token[0] == "#":
                code.append(self.text[copied : match.start()])
                copied = match.end()
                if token[1:].strip():
                    comments.append(Record.comment(token[1:], self.layout.line(copied)))
        self.budget.spend(end - start)
        return _Stretch(("".join(code) + self.text[copied:end]).strip(), end, "".join(reversed(closers)), comments)

    def _accepts(self, code: str) -> bool:
        self.budget.spend(len(code))
        return self.parses(code)

    def _next_start(self) -> int | None:
        match = _NOT_BLANK.search(self.text, self.position)
        return match.start() if match else None

    def _line_end(self, start: int) -> int:
        end = self.text.find("\n", start)
        return len(self.text) if end < 0 else end

    def _take(self, stretch: _Stretch) -> list[Record]:
        self.position = stretch.end
        return stretch.comments

    def _skip_line(self, start: int) -> Iterator[Record]:
        self.position = self._line_end(start)
        return self.layout.opaque(start, self.position)

    def _statement(self, code: str, start: int) -> Statement:
        return Statement(code, self.layout.line(start), self.layout.indent(start))
