"""Graphviz DOT."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from similarity import Difference, Ignored, Record, Result, compare_records, domain
from similarity.agreement import agreement
from similarity.domains._comments import empty_comment
from similarity.domains.code import _tokens
from similarity.domains.code._brackets import nest, syntax_errors
from similarity.domains.code._dot_reader import Drawn, Graph, Scope, defaults_in, name_of, values_of
from similarity.domains.code._tokens import Lexer, Token, is_closed_string, text_at
from similarity.result import settle

_GRAPHS = ("graph", "digraph")
_LEXER = Lexer(
    comment=rf"{_tokens.C_COMMENT}|{_tokens.HASH_COMMENT}",
    string=_tokens.STRING,
    number=r"-?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?!\w)",
    word=r"[\w\x80-\U0010ffff]+",
    symbol="->|--",
    special={"HTML": rf"<(?:[^<>]++|<[^<>]*+>)*+(?:>|{_tokens.UNCLOSED})"},
)


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel, except that a changed default, which is one line, does not halve every record that it reaches."""
    result = compare_records(original, candidate)
    weight = result.weight or 0.0

    def loss(difference: Difference) -> float:
        before, after = difference.original, difference.candidate
        if isinstance(before, Drawn) and after and before.defaults.issuperset(difference.fields):
            return before.weight * (1 - agreement(before, after).mean)
        return difference.loss * weight

    return settle((replace(each, loss=loss(each)) for each in result.differences), weight)


@domain(
    "graphviz",
    compare=_compare,
    version="2",
    extensions=[".dot", ".gv"],
    free=[_LEXER.spacing],
    ignores=[
        empty_comment("//|#"),
        Ignored("bare node", r'^[ \t]*(?:\w+|"[^"\n]*");?[ \t]*$', "an edge may declare the same node"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Nodes and edges, with the defaults that reach them; subgraphs; graph settings; comments."""
    code, comments = _tokens.without_comments(_LEXER.tokens(text))
    header: list[Token] = []
    tokens = nest(_joined_strings(code) if "+" in text else code)
    yield from syntax_errors(tokens)
    if (
        not _has_header(tokens)
        and tokens[-1:]
        and tokens[-1].text == "}"
        and (arrows := [each.text for each in code if each.text in ("->", "--")])
    ):
        # The first line was lost, but the statements are still there.
        yield Record.error("a graph has no header", tokens[0].line)
        yield from _content_records(tokens[0].but(items=tokens), arrows[0])
        tokens = []
    for at, token in enumerate(tokens):
        header.append(token)
        if token.text == "{" and not token.closer and any(each.text.lower() in _GRAPHS for each in header[-3:]):
            # However the rest is indented, it can only be in this graph.
            yield from _graph_records(header[:-1], token.but(items=[*token.items, *tokens[at + 1 :]]))
            header = []
            break
        if token.text == "{":
            yield from _graph_records(header[:-1], token)
            header = []
    if header := [token for token in header if token.text != ";"]:
        yield from _tokens.reject(header, "a graph")
    yield from comments


def _has_header(tokens: list[Token]) -> bool:
    return any(token.text.lower() in _GRAPHS and text_at(tokens, at + 1) != "[" for at, token in enumerate(tokens))


def _graph_records(header: list[Token], body: Token) -> Iterator[Record]:
    words = [token.text.lower() for token in header]
    at = next((at for at in reversed(range(len(words))) if words[at] in _GRAPHS), None)
    if at is None:
        yield from _tokens.reject([*header, body], "a graph")
        return
    start = at - 1 if words[at - 1 : at] == ["strict"] else at
    if start:
        yield from _tokens.reject(header[:start], "a graph")
    fields = {"type": " ".join(words[start : at + 1]), "name": " ".join(map(name_of, header[at + 1 :]))}
    yield Record("graph", fields, line=header[at].line)
    yield from _content_records(body, "->" if words[at] == "digraph" else "--")


def _content_records(body: Token, arrow: str) -> Iterator[Record]:
    graph, root = Graph(arrow), Scope("graph", body.line, {"node": {}, "edge": {}})
    graph.read(body, root)
    for name, value in values_of(root.settings).items():
        yield Record("graph setting", {name: value}, name, line=root.settings[name].line)
    for name, scope in graph.named.items():
        yield Record("subgraph", {**values_of(scope.settings), "subgraph path": scope.path}, name, line=scope.line)
    for scope in graph.anonymous:
        if scope.settings:
            yield Record("group", {**values_of(scope.settings), "its nodes": set(scope.members)}, line=scope.line)
    for name, node in graph.nodes.items():
        fields = {**values_of(node.settings), "node name": name}
        if node.subgraphs:
            fields["in subgraphs"] = node.subgraphs
        yield Drawn("node", fields, name, line=node.line, defaults=defaults_in(node.settings))
    yield from graph.edges
    for each in graph.written:
        if not each.used:
            yield Record("idle setting", {each.name: each.value}, (each.owner, each.name), 0.25, each.line)
    yield from graph.faults


def _joined_strings(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        if len(joined) > 1 and joined[-1].text == "+" and is_closed_string(token) and is_closed_string(joined[-2]):
            joined[-2:] = [joined[-2].but(text=joined[-2].text[:-1] + token.text[1:])]
        else:
            joined.append(token)
    return joined
