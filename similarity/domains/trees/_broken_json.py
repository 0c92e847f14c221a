"""Reading what is left of broken JSON. Where a bracket is lost, the indentation shows the nesting."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from similarity import Record
from similarity.domains._recovery import Layout
from similarity.domains.trees._tree import UNNAMED, Members
from similarity.limits import check_depth

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_SCALAR = rf"(?:{_STRING}|(?:-?[0-9][0-9.eE+-]*+|true|false|null|NaN|-?Infinity)(?=[ \t]*+(?:[],}}\n/#]|\Z)))"
# Unreadable text ends before a bracket that plainly opens data.
_NOT_AN_OPENER = r'(?![\[{][ \t]*+(?:["\[{0-9]|$))'
_TOKEN = re.compile(
    rf"""(?P<name>{_STRING})\s*+:|(?P<scalar>{_SCALAR})
    |(?P<aside>\[[ \t]*+(?!{_SCALAR})[^][{{}}"\s][^][{{}}"\n]*+\]|\{{[ \t]*+[^][{{}}"\s][^][{{}}"\n]*+\}})
    |(?P<opener>[\[{{])|(?P<closer>[]}}])|(?P<comma>,)
    |(?P<junk>"(?:[^"\\\n]|\\.)*+|\S(?:{_NOT_AN_OPENER}[^],}}\n])*+)""",
    re.VERBOSE | re.MULTILINE,
)
_REST_OF_PROSE = re.compile(rf"(?:{_NOT_AN_OPENER}.)*+", re.MULTILINE)
_INVALID = object()


@dataclass
class _Open:
    """An object or array that is being read. `inner` is the least indentation of the lines inside it."""

    value: Members | list[object]
    indent: int
    inner: int | None = None

    @property
    def closer(self) -> str:
        return "]" if isinstance(self.value, list) else "}"


@dataclass
class _TopValue:
    value: object
    start: int
    end: int = 0
    unread: list[Record] = field(default_factory=list)


def salvage_json(text: str, load: Callable[[str], object]) -> tuple[list[object], list[Record]]:
    """The document's value, in a list that is empty if there is none, and opaque records for all other text."""
    return _Reader(text, load).read()


class _Reader:
    def __init__(self, text: str, load: Callable[[str], object]) -> None:
        self.text, self.layout = text, Layout(text)
        self.load = lru_cache(maxsize=1024)(load)  # it is given only names and scalars, which repeat
        self.open: list[_Open] = []
        self.tops: list[_TopValue] = []
        self.name: re.Match[str] | None = None
        self.unread: list[Record] = []
        self.continues = False

    def read(self) -> tuple[list[object], list[Record]]:
        position = 0
        while token := _TOKEN.search(self.text, position):
            position = self._read_token(token)
        self._drop_name()
        if not self.tops:
            return [], self.unread
        # Chatter may quote a value, so the longest one is the document.
        root = max(self.tops, key=lambda top: top.end - top.start)
        for top in self.tops:
            self.unread += top.unread if top is root else self.layout.opaque(top.start, top.end)
        return [root.value], self.unread

    def _read_token(self, token: re.Match[str]) -> int:
        kind, (start, end) = token.lastgroup, token.span()
        leads, inside = self.layout.leads(start), bool(self.open)
        value = self._decoded(token[kind]) if kind in ("name", "scalar") else None
        if kind in ("junk", "aside") or value is _INVALID:
            if kind == "junk" and leads and (rest := _REST_OF_PROSE.match(self.text, end)):
                end = rest.end()
            self._skip(self.name.start() if self.name else start, end)
            self.name, self.continues = None, False
            return end
        if leads and kind != "comma":
            self._follow_indentation(self.layout.indent(start), kind == "closer")
        if kind == "name":
            self._start_member(token)
        elif kind == "scalar":
            self._add(value, start)
        elif kind == "opener":
            self._push([] if token[kind] == "[" else Members(), start, self.layout.indent(start))
        elif kind == "closer":
            self._close(token[kind], start, leads)
        if self.tops and (inside or kind not in ("comma", "closer")):
            self.tops[-1].end = end
        self.continues = kind in ("name", "opener", "comma")
        return end

    def _decoded(self, scalar: str) -> object:
        try:
            return self.load(scalar)
        except json.JSONDecodeError:
            return _INVALID

    def _follow_indentation(self, indent: int, closes: bool) -> None:
        """Close whatever a line of this indentation cannot be inside."""
        while len(self.open) > 1:
            last = self.open[-1]
            if last.inner is None:  # all that it holds is on its first line
                is_indented = closes or (not self.continues and bool(last.value or last.indent))
            else:
                is_indented = last.inner > last.indent or indent < min(last.indent, last.inner)
            if not is_indented or indent > last.indent or (closes and indent == last.indent):
                break
            self._drop_name()
            self.open.pop()
        if self.open and not closes:
            last = self.open[-1]
            last.inner = indent if last.inner is None else min(last.inner, indent)

    def _start_member(self, token: re.Match[str]) -> None:
        self._drop_name()
        indent = self.layout.indent(token.start())
        if not self.open and self.tops and isinstance(closed_early := self.tops[-1].value, Members) and self.continues:
            self.open.append(_Open(closed_early, 0))
        elif not self.open:
            self._push(Members(), token.start(), 0)
        elif self.open[-1].closer == "]":
            array = self.open[-1]
            if len(self.open) > 1 and self.open[-2].closer == "}" and indent <= array.indent:
                self.open.pop()
            else:
                self._push(Members(), token.start(), max(indent - 1, 0))
        self.name = token

    def _add(self, value: object, start: int) -> None:
        is_unnamed_object = isinstance(value, Members) and not self.name
        is_next_element = is_unnamed_object and [each.closer for each in self.open[-2:]] == ["]", "}"]
        if is_next_element and self.layout.indent(start) <= self.open[-1].indent:
            self.open.pop()  # the element before it has lost its end
        if not self.open:
            self.tops.append(_TopValue(value, start))
        elif isinstance(holder := self.open[-1].value, list):
            holder.append(value)
        elif self.name:
            holder.add(str(self.load(self.name["name"])), value)
        elif isinstance(unnamed := holder.setdefault(UNNAMED, []), list):
            unnamed.append(value)
        self.name = None

    def _push(self, value: Members | list[object], start: int, indent: int) -> None:
        self._add(value, start)
        self.open.append(_Open(value, indent))
        check_depth(len(self.open) - 1)

    def _close(self, closer: str, start: int, leads: bool) -> None:
        self._drop_name()
        if not self.open:
            if closer == "]" and len(self.tops) > 1:  # the outermost array has lost its start
                unread = [record for top in self.tops for record in top.unread]
                self.tops = [_TopValue([top.value for top in self.tops], self.tops[0].start, start, unread)]
            return
        last = self.open[-1]
        if leads and self.layout.indent(start) > last.indent and (last.inner is None or last.inner > last.indent):
            return  # it belongs to a bracket that is lost
        if last.closer == closer:
            self.open.pop()
        elif len(self.open) > 1 and self.open[-2].closer == closer:
            del self.open[-2:]

    def _drop_name(self) -> None:
        if self.name:
            self._skip(*self.name.span())
            self.name = None

    def _skip(self, start: int, end: int) -> None:
        (self.tops[-1].unread if self.open else self.unread).extend(self.layout.opaque(start, end))
