"""Reading the statements of one DOT graph into its nodes, edges and subgraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from similarity import Record
from similarity.domains._values import number_or_text
from similarity.domains.code import _tokens
from similarity.domains.code._tokens import Token, is_closed_string, line_end, text_at

# Groups joined by an edge multiply, and so do defaults, so a short file could ask for a vast graph.
MAX_EDGES = 500_000
MAX_ATTRIBUTES = 200

_SHOWN_AS_TEXT = re.compile(r"label$|tooltip$|^(?:id|group|comment|URL|href|lhead|ltail)$")
_NEEDS_A_DIRECTION = re.compile("^dir$|head|tail")


@dataclass(slots=True)
class Setting:
    owner: str
    name: str
    value: object
    line: int
    used: bool = False


Settings = dict[str, Setting]


@dataclass(slots=True, kw_only=True)
class Drawn(Record):
    """A node or an edge. `defaults` names the attributes that it does not set itself."""

    defaults: frozenset[str] = field(repr=False, compare=False)


@dataclass
class Scope:
    """A graph or subgraph, with the defaults that are in force in it."""

    name: str
    line: int
    defaults: dict[str, Settings]
    path: tuple[str, ...] = ()
    settings: Settings = field(default_factory=dict)
    members: dict[str, None] = field(default_factory=dict)


@dataclass
class _Node:
    line: int
    settings: Settings
    subgraphs: set[str] = field(default_factory=set)


def _is_name(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and (tokens[at].kind in ("word", "number", "HTML") or is_closed_string(tokens[at]))


def name_of(token: Token) -> str:
    if token.kind == "word":
        return token.text
    if is_closed_string(token):
        return token.text[1:-1].replace("\\\n", "").replace('\\"', '"')
    if token.kind == "HTML":
        return "HTML " + " ".join(token.text.split()).replace("> <", "><")
    return _tokens.spelling(token)


def _value(name: str, text: str) -> object:
    value = number_or_text(text)
    return text if value is text or _SHOWN_AS_TEXT.search(name) else value


def values_of(settings: Settings) -> dict[str, object]:
    for setting in settings.values():
        setting.used = True
    return {name: setting.value for name, setting in settings.items()}


def defaults_in(settings: Settings) -> frozenset[str]:
    return frozenset(name for name, each in settings.items() if each.owner in ("node defaults", "edge defaults"))


class Graph:
    def __init__(self, arrow: str) -> None:
        self.arrow = arrow
        self.nodes: dict[str, _Node] = {}
        self.edges: list[Record] = []
        self.named: dict[str, Scope] = {}
        self.anonymous: list[Scope] = []
        self.written: list[Setting] = []
        self.faults: list[Record] = []

    def read(self, body: Token, scope: Scope) -> None:
        tokens, at = body.items, 0
        while at < len(tokens):
            end = self._statement(tokens, at, scope)
            if end == at:
                end = line_end(tokens, at)
                self.faults += _tokens.reject(tokens[at:end], "a node, an edge or an attribute")
            at = end

    def _statement(self, tokens: Sequence[Token], at: int, scope: Scope) -> int:
        """Read one statement, and return the index after it."""
        word = tokens[at].text.lower()
        if word in (";", ","):
            return at + 1
        if word in ("graph", "node", "edge"):
            target = scope.settings if word == "graph" else scope.defaults[word]
            end = self._attribute_lists(tokens, at + 1, f"{word} defaults", target)
            return end if end > at + 1 else at
        if text_at(tokens, at + 1) == "=":
            return self._attribute(tokens, at, scope.name, scope.settings)
        ends, end = self._ends(tokens, at, scope)
        if end == at:
            return at
        chain = [ends]
        while text_at(tokens, end) == self.arrow:
            ends, after = self._ends(tokens, end + 1, scope)
            if after == end + 1:
                break
            chain.append(ends)
            end = after
        if len(chain) > 1:
            settings = dict(scope.defaults["edge"])
            end = self._attribute_lists(tokens, end, "edge", settings, repeats_are_idle=False)
            self._connect(chain, settings, tokens[at].line)
        elif word not in ("{", "subgraph"):
            own: Settings = {}
            end = self._attribute_lists(tokens, end, chain[0][0][0], own)
            for name, _ in chain[0]:
                self.nodes[name].settings.update(own)
        return end

    def _ends(self, tokens: Sequence[Token], at: int, scope: Scope) -> tuple[list[tuple[str, str]], int]:
        """The nodes, each with its port, of a subgraph or of a list with commas."""
        named = text_at(tokens, at).lower() == "subgraph"
        body = at + named + (named and _is_name(tokens, at + 1))
        if text_at(tokens, body) == "{":
            inner = self._subgraph(name_of(tokens[at + 1]) if body == at + 2 else "", tokens[body], scope)
            return [(name, "") for name in inner.members], body + 1
        ends: list[tuple[str, str]] = []
        while not named and _is_name(tokens, at):
            name, port = name_of(tokens[at]), ""
            if name not in self.nodes:
                self.nodes[name] = _Node(tokens[at].line, dict(scope.defaults["node"]))
            self.nodes[name].subgraphs.update(scope.path)
            scope.members[name] = None
            at += 1
            while text_at(tokens, at) == ":" and _is_name(tokens, at + 1):
                port += ":" + name_of(tokens[at + 1])
                at += 2
            ends.append((name, port))
            if text_at(tokens, at) != ",":
                break
            at += 1
        return ends, at

    def _subgraph(self, name: str, body: Token, outer: Scope) -> Scope:
        defaults = {kind: dict(settings) for kind, settings in outer.defaults.items()}
        scope = Scope(name or "subgraph", body.line, defaults, (*outer.path, name) if name else outer.path)
        if name:
            scope = self.named.setdefault(name, scope)
        else:
            self.anonymous.append(scope)
        self.read(body, scope)
        outer.members.update(scope.members)
        return scope

    def _attribute_lists(
        self, tokens: Sequence[Token], at: int, owner: str, target: Settings, repeats_are_idle: bool = True
    ) -> int:
        while text_at(tokens, at) == "[":
            for run in _tokens.split(tokens[at].items, ",", ";"):
                index = 0
                while (end := self._attribute(run, index, owner, target, repeats_are_idle)) > index:
                    index = end
                if index < len(run):
                    self.faults += _tokens.reject(run[index:], "a name, = and a value")
            at += 1
        return at

    def _attribute(
        self, tokens: Sequence[Token], at: int, owner: str, target: Settings, repeats_are_idle: bool = True
    ) -> int:
        if not (_is_name(tokens, at + 2) and tokens[at + 1].text == "=" and _is_name(tokens, at)):
            return at
        name, text = name_of(tokens[at]), name_of(tokens[at + 2])
        setting = Setting(owner, name, _value(name, text), tokens[at].line)
        self.written.append(setting)
        if not (repeats_are_idle and name in target and target[name].value == setting.value):
            target[name] = setting
        if len(target) > MAX_ATTRIBUTES:
            raise ValueError(f"line {setting.line} sets more than {MAX_ATTRIBUTES} attributes, which is the limit")
        return at + 3

    def _connect(self, chain: list[list[tuple[str, str]]], settings: Settings, line: int) -> None:
        values, defaults = values_of(settings), defaults_in(settings)
        for tails, heads in pairwise(chain):
            if len(self.edges) + len(tails) * len(heads) > MAX_EDGES:
                raise ValueError(f"has more than {MAX_EDGES:,} edges, which is the limit")
            for tail, head in product(tails, heads):
                fields = dict(values)
                for name, (_, port) in (("tailport", tail), ("headport", head)):
                    if port:
                        fields[name] = port[1:]
                ends = [tail[0], head[0]]
                if self.arrow == "--" and not any(map(_NEEDS_A_DIRECTION.search, fields)):
                    ends.sort()
                fields |= {"from node": ends[0], "to node": ends[1]}
                self.edges.append(Drawn("edge", fields, tuple(ends), line=line, defaults=defaults))
