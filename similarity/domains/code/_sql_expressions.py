"""One spelling for the expressions that SQL lets people write in several ways."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from similarity.domains.code._sql_tables import type_name
from similarity.domains.code._tokens import Token, index_of, text_at

_FUNCTIONS = {"substr": "substring", "ucase": "upper", "lcase": "lower"}
_CLOCKS = {"now": "current_timestamp"} | {each: each for each in ("current_timestamp", "current_date", "current_time")}
_REST_OF_TYPE = {"varying", "precision", "with", "without", "time", "zone"}
_JOINS_AN_OPERAND = (".", "::")


def respelt(tokens: Sequence[Token]) -> list[Token]:
    """Nested tokens, with each cast written with `::`, and one name for each function."""
    result: list[Token] = []
    for token in tokens:
        if token.kind != "group":
            result.append(token)
            continue
        group = token.but(items=respelt(token.items))
        if group.text == "(" and group.closer and result and result[-1].kind == "word":
            result[-1:] = _call(result[-1], group)
        else:
            result.append(group)
    return list(_with_plain_types(result)) if index_of(result, "::") < len(result) else result


def _call(name: Token, arguments: Token) -> list[Token]:
    items = arguments.items
    if name.text in _CLOCKS and not items:
        return [name.but(text=_CLOCKS[name.text])]
    if name.text == "cast" and 0 < (at := index_of(items, "as")) < len(items) - 1:
        operand = items[:at] if _is_one_operand(items[:at]) else [arguments.but(items=items[:at])]
        return [*operand, items[at].but(kind="symbol", text="::"), *items[at + 1 :]]
    if name.text in _FUNCTIONS:
        name = name.but(text=_FUNCTIONS[name.text])
    if name.text == "substring" and index_of(items, "from") < len(items):
        items = [each.but(kind="symbol", text=",") if each.text in ("from", "for") else each for each in items]
        arguments = arguments.but(items=items)
    return [name, arguments]


def _is_one_operand(tokens: Sequence[Token]) -> bool:
    """Whether `::` after these tokens would apply to them all."""
    has_operator = any(token.kind == "symbol" and token.text not in _JOINS_AN_OPERAND for token in tokens)
    return not has_operator and all(
        left.text in _JOINS_AN_OPERAND or right.text in _JOINS_AN_OPERAND or right.kind == "group"
        for left, right in pairwise(tokens)
    )


def _with_plain_types(tokens: Sequence[Token]) -> Iterator[Token]:
    at = 0
    while at < len(tokens):
        end = at + 1
        if at and tokens[at - 1].text == "::" and tokens[at].kind == "word":
            while text_at(tokens, end) in _REST_OF_TYPE:
                end += 1
            yield tokens[at].but(text=type_name(tokens[at:end]))
        else:
            yield tokens[at]
        at = end


def without_alias_words(tokens: Sequence[Token]) -> list[Token]:
    """A query without the optional AS before each alias."""
    return [
        token.but(items=without_alias_words(token.items)) if token.kind == "group" else token
        for at, token in enumerate(tokens)
        if not (token.text == "as" and at + 1 < len(tokens) and _is_alias(tokens[at + 1]))
    ]


def _is_alias(token: Token) -> bool:
    return token.kind in ("word", "name") and token.text not in ("select", "with", "values", "table")
