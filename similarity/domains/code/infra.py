"""Terraform's configuration language, HCL. No expression is evaluated and no module is fetched."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains._values import quantity
from similarity.domains.code._brackets import nest, syntax_errors
from similarity.domains.code._tokens import (
    C_COMMENT,
    HASH_COMMENT,
    UNCLOSED,
    Lexer,
    Token,
    opaque,
    reject,
    spell,
    split,
    without_comments,
)
from similarity.domains.trees._tree import Elements, Members, tree_records
from similarity.spellings import OUTER_BLANK_LINES


def _open_string(depth: int) -> str:
    """A quoted template without its closing quote. Its ${...} can hold other strings, and line ends."""
    inner = rf'{_open_string(depth - 1)}"?|' if depth else ""
    code = rf'(?:{inner}\{{[^{{}}"]*+\}}|[^}}])*+'
    return rf'"(?:[^"\\\n$%]++|\\[^\n]|\$\$\{{|%%\{{|[$%]\{{{code}\}}?|[^"\\\n])*+'


_LEXER = Lexer(
    special={"heredoc": rf"<<-?(?P<marker>\w[\w-]*+)\n.*?(?:^[ \t]*+(?P=marker)[ \t]*+$|\Z{UNCLOSED})"},
    comment=f"{HASH_COMMENT}|{C_COMMENT}",
    string=f'{_open_string(3)}(?:"|{UNCLOSED})',
    word=r"\w[\w-]*+(?:\.(?:[\w-]++|\*))*+",
    symbol=r"[=!<>]=|=>|&&|\|\||\.\.\.",
    newlines=True,
)
_SIMPLE_STRING = re.compile(r'"[\w-]+"')
_MERGED = ("locals", "terraform")  # Terraform reads several of these as one


@domain(
    "infra",
    version="2",
    extensions=[".tf", ".tfvars", ".hcl"],
    order="counts in lists and among repeated nested blocks",
    free=[OUTER_BLANK_LINES],
    ignores=[empty_comment("#|//")],
)
def parse(text: str) -> Iterator[Record]:
    """Blocks by address; their attributes by path, with expressions as written; nested blocks; comments."""
    code, comments = without_comments(_LEXER.tokens(text))
    strays: list[Record] = []
    tokens = nest(code)
    yield from syntax_errors(tokens)
    for item in split(tokens, "\n"):
        line = item[0].line
        if _is_attribute(item):
            yield from tree_records(_value(item[2:], strays), item[0].text, line=line)
        elif _is_block(item):
            names, body = [_name(token) for token in item[:-1]], _body(item[-1], strays)
            address = ".".join(names)
            if names[0] == "provider" and isinstance(alias := body.get("alias"), str):
                address += f".{alias.strip(chr(34))}"
            if len(names) == 1 and address not in _MERGED:  # moved, import and their like have no name
                yield from tree_records([body], address, line=line)
                continue
            if address not in _MERGED or not body:
                yield Record("block", {"address": address, "type": names[:2]}, line=line)
            if body:
                yield from tree_records(body, address, line=line)
        else:
            strays += reject(item, "an attribute or a block")
    yield from strays
    yield from comments


def _is_attribute(item: Sequence[Token]) -> bool:
    return len(item) > 2 and item[0].kind == "word" and item[1].text == "="


def _is_block(item: Sequence[Token]) -> bool:
    return len(item) > 1 and item[-1].text == "{" and all(token.kind in ("word", "string") for token in item[:-1])


def _name(token: Token) -> str:
    return token.text[1:-1] if _SIMPLE_STRING.fullmatch(token.text) else token.text


def _body(group: Token, strays: list[Record]) -> Members:
    members = Members()
    for item in split(group.items, "\n"):
        if _is_attribute(item):
            members.add(item[0].text, _value(item[2:], strays), item[0].line)
        elif _is_block(item):
            blocks = members.setdefault(" ".join([*map(_name, item[:-1]), "{}"]), Elements())
            assert isinstance(blocks, Elements)
            blocks.add(_body(item[-1], strays), item[0].line)
        else:
            strays += reject(item, "an attribute or a block")
    return members


def _value(tokens: Sequence[Token], strays: list[Record]) -> object:
    """Lists, objects and the calls that wrap them are trees. Any other expression is its text."""
    tokens = [token for token in tokens if token.kind != "newline"]
    if not tokens:
        return None
    first, last = tokens[0], tokens[-1]
    if len(tokens) == 1 and first.kind in ("string", "word"):
        return first.text
    if len(tokens) == 1 and first.kind == "number":
        return quantity(first.text)
    if len(tokens) == 1 and first.kind == "heredoc":
        opening, _, rest = first.text.partition("\n")
        lines, _, closing = rest.rpartition("\n")
        if closing.strip() == opening.lstrip("<-"):
            return {"<<": (textwrap.dedent(lines) if opening.startswith("<<-") else lines).split("\n")}
    if len(tokens) == 1 and first.text == "[" and not _is_loop(first):
        return _elements(first, strays)
    if len(tokens) == 1 and first.text == "{" and not _is_loop(first):
        return _object(first, strays)
    if len(tokens) == 2 and last.text == "(" and any(each.text in ("[", "{") for each in last.items):
        return {f"{spell([first])}()": _elements(last, strays)}
    return spell(_regular(tokens))


def _is_loop(group: Token) -> bool:
    return next((token.text for token in group.items if token.kind != "newline"), "") == "for"


def _elements(group: Token, strays: list[Record]) -> Elements:
    elements = Elements()
    for item in split((token for token in group.items if token.kind != "newline"), ","):
        elements.add(_value(item, strays), item[0].line)
    return elements


def _object(group: Token, strays: list[Record]) -> Members:
    members = Members()
    for item in split(group.items, "\n", ","):
        if len(item) > 2 and item[1].text in ("=", ":"):
            name = _name(item[0]) if item[0].kind == "string" else spell(item[:1])
            members.add(name, _value(item[2:], strays), item[0].line)
        else:
            strays.append(opaque(item))  # its key may be an expression
    return members


def _regular(tokens: Sequence[Token]) -> Iterator[Token]:
    """An expression without trailing commas, and with commas where line ends part an object's members."""
    for token in tokens:
        if token.kind != "group":
            yield token
            continue
        by_line = token.text == "{" and not _is_loop(token)
        comma, items = token.symbol(","), []
        for part in split((each for each in token.items if by_line or each.kind != "newline"), "\n", ","):
            items += [*_regular(part), comma]
        yield token.but(items=items[:-1])
