"""SQL's tokens and statements, in the dialects of PostgreSQL, MySQL and SQLite."""

import re
from collections.abc import Iterator

from similarity import Record
from similarity.domains._values import quantity
from similarity.domains.code._tokens import BLOCK_COMMENT, DASH_COMMENT, Lexer, Token, comment_records


def _lexer(backslash_escapes: bool) -> Lexer:
    escaped = r"'(?:[^'\\]|''|\\.)*+'?"
    return Lexer(
        special={
            "delimiter": r"(?i:delimiter)[ \t]++(?P<mark>[^\w\s]{1,3})[ \t]*+$",
            "rows": r"(?<=(?i:from stdin;)\n).*?(?:^\\\.$|\Z)",
            "hint": r"/\*!.*?(?:\*/|\Z)",  # MySQL runs these
            "dollars": r"\$(?:[A-Za-z_]\w*+)?\$",
            "name": r'"(?:[^"\n]|"")*+"?|`[^`\n]*+`?|(?<![\w\])])\[[A-Za-z_][\w ]*+\]',
        },
        comment=rf"{DASH_COMMENT}|{BLOCK_COMMENT}|^[ \t]*+#[^\n]*",
        string=escaped if backslash_escapes else rf"[eE]{escaped}|'(?:[^']|'')*+'?",
        symbol=r"::|:=|<>|[!<>]=|\|\||->>?|;;|//",
    )


_STANDARD, _MYSQL = _lexer(False), _lexer(True)
_MYSQL_SIGNS = re.compile(r"`\w+`[ ,)]|\) ?ENGINE ?=|AUTO_INCREMENT", re.IGNORECASE)
_ROUTINES = frozenset({"trigger", "procedure", "function", "event"})
_CLOSED_BY_NAME = frozenset({"if", "loop", "while", "repeat"})


def read(text: str) -> tuple[list[list[Token]], list[Record]]:
    """The statements, with one spelling for each word, name and number, and the comments."""
    code, comments = [], []
    for token in (_MYSQL if _MYSQL_SIGNS.search(text) else _STANDARD).tokens(text):
        if token.kind == "comment":
            comments += comment_records(token._replace(text=token.text.lstrip()))
        else:
            code.append(_regular(token))
    return list(_statements(code)), comments


def _regular(token: Token) -> Token:
    text = token.text
    if token.kind == "word":
        text = text.lower()
    elif token.kind == "name" and re.fullmatch(r'"[a-z_][a-z0-9_]*"|`\w+`|\[\w+\]', text):
        text = text[1:-1].lower()  # double quotes keep a name's capitals, and so must stay on one that has any
    elif token.kind == "number" and "." in text and "e" not in text.lower():
        text = str(quantity(text.rstrip("0").removesuffix(".") or "0"))
    elif text == "!=":
        text = "<>"
    return token if text == token.text else Token(token.kind, text, token.line, token.start, token.end)


def _statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """A semicolon ends a statement, except in a dollar-quoted body or a routine's BEGIN ... END."""
    statement: list[Token] = []
    delimiter, dollars, depth = ";", "", 0
    for index, token in enumerate(tokens):
        if token.kind == "delimiter" and not statement:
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
                depth += _nesting(statement, token.text, tokens[index + 1].text if index + 1 < len(tokens) else "")
            statement.append(token)
    if statement:
        yield statement


def _nesting(statement: list[Token], word: str, following: str) -> int:
    if not statement or statement[0].text != "create" or _ROUTINES.isdisjoint(each.text for each in statement[:10]):
        return 0
    if word == "end":
        return 0 if following in _CLOSED_BY_NAME else -1
    return 0 if statement[-1].text == "end" else 1
