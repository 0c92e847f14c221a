"""Graphviz DOT."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from similarity import Ignored, Record, domain
from similarity.domains._values import number_or_text
from similarity.domains.code import _tokens
from similarity.domains.code._tokens import Lexer, Token, is_closed_string, line_end, text_at

# Groups joined by an edge multiply, and so do defaults, so a short file could ask for a vast graph.
MAX_EDGES = 500_000
MAX_ATTRIBUTES = 200

_LEXER = Lexer(
    comment=rf"{_tokens.C_COMMENT}|{_tokens.HASH_COMMENT}",
    string=_tokens.STRING,
    number=r"-?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?!\w)",
    word=r"[\w\x80-\U0010ffff]+",
    symbol="->|--",
    special={"html": r"<(?:[^<>]|<[^<>]*+>)*+>?"},
)
_SHOWN_AS_TEXT = re.compile(r"label$|tooltip$|^(?:id|group|comment|URL|href|lhead|ltail)$")
_NEEDS_A_DIRECTION = re.compile("^dir$|head|tail")


@dataclass
class _Setting:
    owner: str
    name: str
    value: object
    line: int
    used: bool = False


_Settings = dict[str, _Setting]


@dataclass
class _Scope:
    """A graph or subgraph, with the defaults that are in force in it."""

    name: str
    line: int
    defaults: dict[str, _Settings]
    path: tuple[str, ...] = ()
    settings: _Settings = field(default_factory=dict)
    members: dict[str, None] = field(default_factory=dict)


@dataclass
class _Node:
    line: int
    settings: _Settings
    subgraphs: set[str] = field(default_factory=set)


@domain(
    "graphviz",
    extensions=[".dot", ".gv"],
    free=[_LEXER.spacing],
    ignores=[
        _tokens.empty_comment("//|#"),
        Ignored("bare node", r'^[ \t]*(?:\w+|"[^"\n]*");?[ \t]*$', "an edge may declare the same node"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Nodes and edges, with the defaults that reach them; subgraphs; graph settings; comments."""
    code, comments = _tokens.without_comments(_LEXER.tokens(text))
    header: list[Token] = []
    for token in _tokens.nest(_joined_strings(code)):
        header.append(token)
        if token.text == "{":
            yield from _graph_records(header[:-1], token)
            header = []
    if header := [token for token in header if token.text != ";"]:
        yield _tokens.opaque(header)
    yield from comments


def _graph_records(header: list[Token], body: Token) -> Iterator[Record]:
    words = [token.text.lower() for token in header]
    at = next((at for at in reversed(range(len(words))) if words[at] in ("graph", "digraph")), None)
    if at is None:
        yield _tokens.opaque([*header, body])
        return
    start = at - 1 if words[at - 1 : at] == ["strict"] else at
    if start:
        yield _tokens.opaque(header[:start])
    fields = {"type": " ".join(words[start : at + 1]), "name": " ".join(map(_name, header[at + 1 :]))}
    yield Record("graph", fields, line=header[at].line)
    graph = _Graph("->" if words[at] == "digraph" else "--")
    root = _Scope("graph", body.line, {"node": {}, "edge": {}})
    graph.read(body, root)
    yield from graph.records(root)


def _joined_strings(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        if token.kind == "string" and len(joined) > 1 and joined[-1].text == "+" and joined[-2].kind == "string":
            joined[-2:] = [joined[-2]._replace(text=joined[-2].text[:-1] + token.text[1:])]
        else:
            joined.append(token)
    return joined


def _is_name(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and (tokens[at].kind in ("word", "number", "html") or is_closed_string(tokens[at]))


def _name(token: Token) -> str:
    if is_closed_string(token):
        return token.text[1:-1].replace("\\\n", "").replace('\\"', '"')
    if token.kind == "html":
        return "HTML " + " ".join(token.text.split()).replace("> <", "><")
    return _tokens.spell([token])


def _values(settings: _Settings) -> dict[str, object]:
    for setting in settings.values():
        setting.used = True
    return {name: setting.value for name, setting in settings.items()}


class _Graph:
    def __init__(self, arrow: str) -> None:
        self.arrow = arrow
        self.nodes: dict[str, _Node] = {}
        self.edges: list[Record] = []
        self.named: dict[str, _Scope] = {}
        self.anonymous: list[_Scope] = []
        self.written: list[_Setting] = []
        self.faults: list[Record] = []

    def read(self, body: Token, scope: _Scope) -> None:
        tokens, at = body.items, 0
        self.faults += _tokens.unclosed([body])
        while at < len(tokens):
            end = self._statement(tokens, at, scope)
            if end == at:
                end = line_end(tokens, at)
                self.faults.append(_tokens.opaque(tokens[at:end]))
            at = end

    def _statement(self, tokens: Sequence[Token], at: int, scope: _Scope) -> int:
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
            self._connect(chain, _values(settings), tokens[at].line)
        elif word not in ("{", "subgraph"):
            own: _Settings = {}
            end = self._attribute_lists(tokens, end, ends[0][0], own)
            for name, _ in ends:
                self.nodes[name].settings.update(own)
        return end

    def _ends(self, tokens: Sequence[Token], at: int, scope: _Scope) -> tuple[list[tuple[str, str]], int]:
        """The nodes, each with its port, of a subgraph or of a list with commas."""
        named = text_at(tokens, at).lower() == "subgraph"
        body = at + named + (named and _is_name(tokens, at + 1))
        if text_at(tokens, body) == "{":
            inner = self._subgraph(_name(tokens[at + 1]) if body == at + 2 else "", tokens[body], scope)
            return [(name, "") for name in inner.members], body + 1
        ends: list[tuple[str, str]] = []
        while not named and _is_name(tokens, at):
            name, port = _name(tokens[at]), ""
            if name not in self.nodes:
                self.nodes[name] = _Node(tokens[at].line, dict(scope.defaults["node"]))
            self.nodes[name].subgraphs.update(scope.path)
            scope.members[name] = None
            at += 1
            while text_at(tokens, at) == ":" and _is_name(tokens, at + 1):
                port += ":" + _name(tokens[at + 1])
                at += 2
            ends.append((name, port))
            if text_at(tokens, at) != ",":
                break
            at += 1
        return ends, at

    def _subgraph(self, name: str, body: Token, outer: _Scope) -> _Scope:
        defaults = {kind: dict(settings) for kind, settings in outer.defaults.items()}
        scope = _Scope(name or "subgraph", body.line, defaults, (*outer.path, name) if name else outer.path)
        if name:
            scope = self.named.setdefault(name, scope)
        else:
            self.anonymous.append(scope)
        self.read(body, scope)
        outer.members.update(scope.members)
        return scope

    def _attribute_lists(
        self, tokens: Sequence[Token], at: int, owner: str, target: _Settings, repeats_are_idle: bool = True
    ) -> int:
        while text_at(tokens, at) == "[":
            self.faults += _tokens.unclosed([tokens[at]])
            for run in _tokens.split(tokens[at].items, ",", ";"):
                index = 0
                while (end := self._attribute(run, index, owner, target, repeats_are_idle)) > index:
                    index = end
                if index < len(run):
                    self.faults.append(_tokens.opaque(run[index:]))
            at += 1
        return at

    def _attribute(
        self, tokens: Sequence[Token], at: int, owner: str, target: _Settings, repeats_are_idle: bool = True
    ) -> int:
        if not (_is_name(tokens, at) and text_at(tokens, at + 1) == "=" and _is_name(tokens, at + 2)):
            return at
        name, text = _name(tokens[at]), _name(tokens[at + 2])
        setting = _Setting(owner, name, text if _SHOWN_AS_TEXT.search(name) else number_or_text(text), tokens[at].line)
        self.written.append(setting)
        if not (repeats_are_idle and name in target and target[name].value == setting.value):
            target[name] = setting
        if len(target) > MAX_ATTRIBUTES:
            raise ValueError(f"line {setting.line} sets more than {MAX_ATTRIBUTES} attributes, which is the limit")
        return at + 3

    def _connect(self, chain: list[list[tuple[str, str]]], values: dict[str, object], line: int) -> None:
        for tails, heads in pairwise(chain):
            if len(self.edges) + len(tails) * len(heads) > MAX_EDGES:
                raise ValueError(f"has more than {MAX_EDGES:,} edges, which is the limit")
            for tail, head in product(tails, heads):
                fields = dict(values)
                fields.update((name, end[1][1:]) for name, end in (("tailport", tail), ("headport", head)) if end[1])
                ends = [tail[0], head[0]]
                if self.arrow == "--" and not any(map(_NEEDS_A_DIRECTION.search, fields)):
                    ends.sort()
                self.edges.append(
                    Record("edge", {**fields, "from node": ends[0], "to node": ends[1]}, tuple(ends), line=line)
                )

    def records(self, root: _Scope) -> Iterator[Record]:
        for name, value in _values(root.settings).items():
            yield Record("graph setting", {name: value}, name, line=root.settings[name].line)
        for name, scope in self.named.items():
            yield Record("subgraph", {**_values(scope.settings), "subgraph path": scope.path}, name, line=scope.line)
        for scope in self.anonymous:
            if scope.settings:
                yield Record("group", {**_values(scope.settings), "its nodes": set(scope.members)}, line=scope.line)
        for name, node in self.nodes.items():
            fields = {**_values(node.settings), "node name": name}
            if node.subgraphs:
                fields["in subgraphs"] = node.subgraphs
            yield Record("node", fields, name, line=node.line)
        yield from self.edges
        for each in self.written:
            if not each.used:
                yield Record("idle setting", {each.name: each.value}, (each.owner, each.name), 0.25, each.line)
        yield from self.faults
