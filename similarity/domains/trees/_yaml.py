"""Reading YAML from its parser's events, so that no tag is acted on and no scalar is guessed at."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from similarity import Ignored, Record
from similarity.domains._values import number_or_text
from similarity.domains.trees._broken_yaml import LOADER, events_until_error, without_bad_lines
from similarity.domains.trees._tree import Elements, Members, tree_records
from similarity.limits import check_depth

MAX_ALIASED_VALUES = 50_000

YAML_IGNORES = (
    Ignored("anchor name", r"(?<!\S)&[\w-]+", "An alias counts as the value that it stands for."),
    Ignored("outer markers", r"\A(?:[ \t]*(?:#.*)?\n)*(---) *$", "The first document needs no marker."),
    Ignored("empty document", r"^(?:\.\.\.|---(?=\s*(?:\Z|^---)))", "It holds nothing."),
)

_STANDARD_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {None, *(_STANDARD_TAG + name for name in ("int", "float", "bool", "null", "map", "seq"))}
# YAML 1.2's core schema, in which NO, on and 12:30 are text.
_CONSTANTS = {
    spelling: value
    for spellings, value in (
        ("null Null NULL ~", None),
        ("true True TRUE", True),
        ("false False FALSE", False),
        (".inf .Inf .INF +.inf +.Inf +.INF", math.inf),
        ("-.inf -.Inf -.INF", -math.inf),
        (".nan .NaN .NAN", math.nan),
    )
    for spelling in spellings.split()
} | {"": None}
_OTHER_BASE = re.compile(r"0x[0-9a-fA-F]{1,64}|0o[0-7]{1,64}")
_COMMENT_OR_DIRECTIVE = re.compile(r"#(.*)|^%[^#\n]*", re.MULTILINE)
_NUMBER_STARTS = "0123456789+-."
_BREAK_WEIGHT = 0.25


def yaml_records(text: str) -> Iterator[Record]:
    text = text.rstrip("\n") + "\n"  # a block scalar at the end must not depend on the last line end
    try:
        reader = _Reader(text)
        documents = list(reader.documents())
    except yaml.YAMLError as error:
        yield _error_record(error)
        text, unread = without_bad_lines(text)
        yield from unread
        reader = _Reader(text, recovers=True)
        documents = list(reader.documents())
    for index, (value, line) in enumerate(documents):
        records = list(tree_records(value, line=line))
        if index:
            yield from _breaks(records, line)
        for record in records:
            if record.sequence is None:
                record.sequence, record.tie = "documents", index
            yield record
    yield from _comments(text, reader.scalars)


def _error_record(error: yaml.YAMLError) -> Record:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        line = error.problem_mark.line + 1
        return Record.error(f"line {line}: {error.problem}", line, fatal=True)
    return Record.error(str(error).partition("\n")[0], fatal=True)


def _breaks(records: list[Record], line: int) -> Iterator[Record]:
    """Documents share their paths, so a break in each sequence is what keeps a value in its own."""
    arrays = list(dict.fromkeys(record.sequence for record in records if record.sequence is not None))
    yield Record("document", {"arrays": set(arrays)}, "---", _BREAK_WEIGHT, line, sequence="documents")
    for array in arrays:
        yield Record("array", {"path": array}, weight=_BREAK_WEIGHT, line=line, sequence=array)


def _comments(text: str, scalars: list[tuple[int, int]]) -> Iterator[Record]:
    """What lies between the scalars."""
    line, counted, start = 1, 0, 0
    for end, next_start in (*scalars, (len(text), len(text))):
        for match in _COMMENT_OR_DIRECTIVE.finditer(text, start, end):
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            if match[1] is None:
                yield Record("directive", {"text": " ".join(match[0].split())}, line=line)
            elif match[1].strip():
                yield Record.comment(match[1], line)
        start = next_start


class _Reader:
    def __init__(self, text: str, recovers: bool = False) -> None:
        self.text, self.recovers = text, recovers
        self.events: Iterator[Any] = events_until_error(text) if recovers else iter(LOADER(text).get_event, None)
        self.scalars: list[tuple[int, int]] = []
        self.anchors: dict[str, tuple[object, int]] = {}
        self.size = self.aliased = 0

    def documents(self) -> Iterator[tuple[object, int]]:
        for event in self.events:
            if hasattr(event, "anchor"):  # a node, not the start or end of a stream or document
                self.anchors.clear()
                value = self._node(event, 0)
                if value is not None or event.start_mark.index < event.end_mark.index:
                    yield value, event.start_mark.line + 1

    def _node(self, event: Any, depth: int) -> object:
        check_depth(depth)
        if isinstance(event, yaml.ScalarEvent) and event.tag is None and not event.anchor:  # most nodes
            self.size += 1
            return self._scalar(event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if isinstance(event, yaml.CollectionEndEvent):  # a broken text stops after a key
            return None
        size_before = self.size
        self.size += 1
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = elements = Elements()
            for child in self._children():
                elements.add(self._node(child, depth + 1), child.start_mark.line + 1)
        else:
            value = self._mapping(depth)
        if event.tag not in _PLAIN_TAGS and event.tag != f"{_STANDARD_TAG}str":
            value = {f"<{event.tag}>": value}
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size_before)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _alias(self, event: Any) -> object:
        line = event.start_mark.line + 1
        if event.anchor not in self.anchors:
            if self.recovers:
                return f"*{event.anchor}"
            problem = f"the alias *{event.anchor[:40]} has no finished anchor before it"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        value, size = self.anchors[event.anchor]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_VALUES:
            raise ValueError(f"line {line}: aliases repeat more than {MAX_ALIASED_VALUES:,} values, which is the limit")
        return value

    def _scalar(self, event: Any) -> object:
        start, end, text = event.start_mark.index, event.end_mark.index, event.value
        if event.style in ("|", ">"):  # its first line can end in a comment
            start = self.text.find("\n", start)
        self.scalars.append((start, end))
        self.size += len(text) // 100
        if event.tag not in _PLAIN_TAGS or (event.style and not event.tag):
            return text
        if text in _CONSTANTS:
            return _CONSTANTS[text]
        if text[0] not in _NUMBER_STARTS:
            return text
        return int(text, 0) if _OTHER_BASE.fullmatch(text) else number_or_text(text)

    def _mapping(self, depth: int) -> Members:
        members = Members()
        merged: list[Any] = []
        for event in self._children():
            key, value = self._node(event, depth + 1), self._node(next(self.events), depth + 1)
            if key == "<<" and not getattr(event, "style", ""):
                sources = value if isinstance(value, list) else [value]
                if all(isinstance(each, Mapping) for each in sources):
                    merged += sources
                    continue
            # A plain key is a name, so `200` and "200" are the same one.
            name = event.value if isinstance(event, yaml.ScalarEvent) and not event.tag else str(key)
            members.add(name, value, event.start_mark.line + 1)
        for source in merged:
            for name, value in source.items():
                members.setdefault(name, value)
        return members
