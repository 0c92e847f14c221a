"""SQL's tokens and statements, in the dialects of PostgreSQL, MySQL, SQLite and SQL Server."""

import re
from collections.abc import Iterator

from similarity import Record
from similarity.domains._values import quantity
from similarity.domains.code._tokens import (
    BLOCK_COMMENT,
    DASH_COMMENT,
    HASH_COMMENT,
    Lexer,
    Token,
    comment_records,
    text_at,
)

_INDENT = r"^[ \t]*+"


def _lexer(mysql: bool) -> Lexer:
    escaped = r"'(?:[^'\\]|''|\\.)*+'?"
    return Lexer(
        special={
            "delimiter": r"(?i:delimiter)[ \t]++(?P<mark>[^\w\s]{1,3})[ \t]*+$",
            "rows": r"(?<=(?i:from stdin;)\n).*?(?:^\\\.$|\Z)",
            "hint": r"/\*!.*?(?:\*/|\Z)",  # MySQL runs these
            "client": r"^(?:\\[a-z][^\n]*+|(?i:go)(?=[ \t]*+$))",  # for psql or sqlcmd, and ended by the line
            # Where a value stands, dollar quotes hold text. Elsewhere they hold code.
            "quoted": r"(?:(?<=[(,=])|(?<=[(,=] )|(?<=(?i: is )))\$(?P<tag>(?!\d)\w*+)\$.*?(?:\$(?P=tag)\$|\Z)",
            "dollars": r"\$(?:[A-Za-z_]\w*+)?\$",
            "name": r'"(?:[^"\n]|"")*+"?|`[^`\n]*+`?|(?<![\w\])])\[[A-Za-z_][\w ]*+\]',
        },
        comment=rf"{DASH_COMMENT}|{BLOCK_COMMENT}|{'' if mysql else _INDENT}{HASH_COMMENT}",
        string=escaped if mysql else rf"[eE]{escaped}|'(?:[^']|'')*+'?",
        symbol=r"::|:=|<>|[!<>]=|\|\||->>?|;;|//",
    )


_STANDARD, _MYSQL = _lexer(False), _lexer(True)
_MYSQL_SIGNS = re.compile(r"`\w+`[ ,)]|\) ?ENGINE ?=|AUTO_INCREMENT", re.IGNORECASE)
_ROUTINES = frozenset({"trigger", "procedure", "function", "event"})
_OPENINGS = frozenset({"create", "alter table", "insert into", "drop table"})
_VERBS_THAT_HOLD_OTHERS = frozenset({"with", "explain", "prepare", "grant", "revoke", "if", "do"})
_CLOSED_BY_NAME = frozenset({"if", "loop", "while", "repeat"})


def read(text: str) -> tuple[list[list[Token]], list[Record]]:
    """The statements, with one spelling for each word, name and number, and the comments."""
    code, comments = [], []
    mysql = _MYSQL_SIGNS.search(text) is not None
    for token in (_MYSQL if mysql else _STANDARD).tokens(text):
        if token.kind == "comment":
            comments += comment_records(token._replace(text=token.text.lstrip()))
        else:
            code.append(_regular(token, mysql))
    return list(_statements(code)), comments


def _regular(token: Token, mysql: bool) -> Token:
    text = token.text
    if token.kind == "word":
        text = text.lower()
    elif token.kind == "name" and re.fullmatch(r'"[a-z_][a-z0-9_]*"|`\w+`|\[\w+\]', text):
        text = text[1:-1].lower()  # double quotes keep a name's capitals, and so must stay on one that has any
    elif token.kind == "number" and "." in text and "e" not in text.lower():
        text = str(quantity(text.rstrip("0").removesuffix(".") or "0"))
    elif token.kind == "string" and mysql:
        text = re.sub(r"\\.", lambda escape: "''" if escape[0] == "\\'" else escape[0], text)
    elif token.kind == "quoted" and (closed := re.fullmatch(r"(\$\w*\$)(.*)\1", text, re.DOTALL)):
        text = "'" + closed[2].replace("'", "''") + "'"
    elif token.kind == "client":
        text = "go" if text.lower() == "go" else " ".join(text.split())
    elif text == "!=":
        text = "<>"
    return token if text == token.text else Token(token.kind, text, token.line, token.start, token.end)


def _statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """A semicolon ends a statement, except in a dollar-quoted body or a routine's BEGIN ... END.

    So does a line that can only begin another, which keeps one fault from spoiling the statements after it.
    """
    statement: list[Token] = []
    delimiter, dollars, depth = ";", "", 0
    for index, token in enumerate(tokens):
        if statement and not dollars and _begins_another(statement, token, text_at(tokens, index + 1)):
            yield statement
            yield [statement[-1]._replace(kind="fault", text="no semicolon")]
            statement, depth = [], 0
        if token.kind == "client" and not dollars:
            yield from filter(None, [statement, [token]])
            statement, depth = [], 0
        elif token.kind == "delimiter" and not statement:
            delimiter = token.text.split()[1]
        elif token.kind == "rows":
            yield [token]
        elif not dollars and token.text in (delimiter, delimiter * 2) and (delimiter != ";" or depth <= 0):
            if statement:
                yield statement
            statement, depth = [], 0
        else:
            if token.kind == "dollars" and dollars in ("", token.text):
                dollars, token = "" if dollars else token.text, token._replace(text="$$")
            elif token.kind == "word" and not dollars and token.text in ("begin", "case", "end"):
                depth += _nesting(statement, token.text, text_at(tokens, index + 1))
            statement.append(token)
    if statement:
        yield statement


def _begins_another(statement: list[Token], token: Token, following: str) -> bool:
    if (
        token.kind != "word"
        or token.line == statement[-1].line
        or _OPENINGS.isdisjoint((token.text, f"{token.text} {following}"))
    ):
        return False
    opening = [each.text for each in statement[:10]]
    if opening[0] in ("create", "alter"):
        return "table" in opening[:2] or {*_ROUTINES, "rule", "schema"}.isdisjoint(opening)
    return opening[0] not in _VERBS_THAT_HOLD_OTHERS


def _nesting(statement: list[Token], word: str, following: str) -> int:
    if not statement or statement[0].text != "create" or _ROUTINES.isdisjoint(each.text for each in statement[:10]):
        return 0
    if word == "end":
        return 0 if following in _CLOSED_BY_NAME else -1
    return 0 if statement[-1].text == "end" else 1
