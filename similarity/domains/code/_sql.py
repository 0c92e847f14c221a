"""SQL's tokens and statements, in the dialects of PostgreSQL, MySQL, SQLite and SQL Server."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from similarity import Record
from similarity.domains._errors import never_closed
from similarity.domains._values import quantity
from similarity.domains.code._tokens import (
    BLOCK_COMMENT,
    DASH_COMMENT,
    HASH_COMMENT,
    UNCLOSED,
    Lexer,
    Token,
    text_at,
    without_comments,
)

_INDENT = r"^[ \t]*+"
_PLAIN_NAME = re.compile(r'"[a-z_][a-z0-9_]*"|`\w+`|\[\w+\]')


def _lexer(mysql: bool) -> Lexer:
    escaped = rf"'(?:[^'\\]++|''|\\.)*+(?:'|{UNCLOSED})"
    return Lexer(
        special={
            "delimiter": r"(?i:delimiter)[ \t]++(?P<mark>[^\w\s]{1,3})[ \t]*+$",
            "rows": r"(?<=\n)(?<=(?i:from stdin;)\n)(?!\Z).*?(?:^\\\.$|\Z)",
            "hint": rf"/\*!.*?(?:\*/|\Z{UNCLOSED})",  # MySQL runs these
            "client": r"^(?:\\[a-z][^\n]*+|(?i:go)(?=[ \t]*+$))",  # for psql or sqlcmd, and ended by the line
            # Where a value stands, dollar quotes hold text. Elsewhere they hold code.
            "quoted": r"\$(?:(?<=[(,=].)|(?<=[(,=] .)|(?<=(?i: is ).))(?P<tag>(?!\d)\w*+)\$"
            rf".*?(?:\$(?P=tag)\$|\Z{UNCLOSED})",
            "dollars": r"\$(?:[A-Za-z_]\w*+)?\$",
            "name": r'"(?:[^"\n]++|"")*+"|`[^`\n]*+`|(?<![\w\])])\[[A-Za-z_][\w ]*+\]',
            "quotation": rf'["`]{UNCLOSED}',
        },
        comment=rf"{DASH_COMMENT}|{BLOCK_COMMENT}|{'' if mysql else _INDENT}{HASH_COMMENT}",
        string=escaped if mysql else rf"[eE]{escaped}|'(?:[^']++|'')*+(?:'|{UNCLOSED})",
        symbol=r"::|:=|<>|[!<>]=|\|\||->>?|;;|//",
    )


_STANDARD, _MYSQL = _lexer(False), _lexer(True)
_SHOW_A_DIALECT = frozenset({"create", "alter", "drop", "insert", "replace", "update", "lock", "use"})
_ROUTINES = frozenset({"trigger", "procedure", "function", "event"})
_OPENINGS = frozenset({"create", "alter table", "insert into", "drop table"})
_VERBS_THAT_HOLD_OTHERS = frozenset({"with", "explain", "prepare", "grant", "revoke", "if", "do"})
_VERBS = frozenset({*_SHOW_A_DIALECT, *_VERBS_THAT_HOLD_OTHERS, "select", "delete", "begin", "declare", "set"})
_NESTING_WORDS = frozenset({"begin", "case", "end"})
_PLAIN_KINDS = frozenset({"word", "symbol", "name", "number", "string"})
_CLOSED_BY_NAME = frozenset({"if", "loop", "while", "repeat"})


def read(text: str) -> tuple[list[list[Token]], list[Record]]:
    """The statements, with one spelling for each word, name and number, and the records of comments and errors."""
    tokens, mysql = _tokens(text)
    for token in tokens:
        token.text = token.text.lower() if token.kind == "word" else _respelt(token, mysql)
    code, others = without_comments(tokens)
    statements = list(_statements(code, others))
    return statements, others


def _tokens(text: str) -> tuple[list[Token], bool]:
    """The tokens, and whether they are MySQL's, in which a backslash escapes a quote and # opens a comment.

    The reading with fewer faults wins. In a tie the code decides, and never a comment, a string or chatter.
    """
    standard = _STANDARD.tokens(text)
    if "\\'" not in text and "#" not in text:
        return standard, False
    mysql = _MYSQL.tokens(text)
    if difference := _faults(standard) - _faults(mysql):
        return (mysql, True) if difference > 0 else (standard, False)
    return (mysql, True) if _has_mysql_code(mysql) else (standard, False)


def _faults(tokens: list[Token]) -> int:
    runs_on = (a.kind == "string" and b.kind == "word" and a.end == b.start for a, b in pairwise(tokens))
    return sum(runs_on) + sum(token.unclosed or token.text == "\\" for token in tokens)


def _has_mysql_code(tokens: list[Token]) -> bool:
    code = [token.but(text=token.text.lower()) for token in tokens if token.kind != "comment"]
    return any(
        token.text == "auto_increment"
        or (token.kind == "name" and token.text[0] == "`")
        or (previous.text, token.text) == (")", "engine")
        for statement in _statements(code, [])
        if statement[0].text in _SHOW_A_DIALECT
        for previous, token in pairwise(statement)
    )


def _respelt(token: Token, mysql: bool) -> str:
    text = token.text
    if token.kind == "symbol":
        text = "<>" if text == "!=" else text
    elif token.kind == "comment":
        text = text.lstrip()
    elif token.kind == "name" and _PLAIN_NAME.fullmatch(text):
        text = text[1:-1].lower()  # double quotes keep a name's capitals, and so must stay on one that has any
    elif token.kind == "number" and "." in text and "e" not in text.lower():
        text = str(quantity(text.rstrip("0").removesuffix(".") or "0"))
    elif token.kind == "string" and mysql and "\\" in text:
        text = re.sub(r"\\.", lambda escape: "''" if escape[0] == "\\'" else escape[0], text)
    elif token.kind == "quoted" and (closed := re.fullmatch(r"(\$\w*\$)(.*)\1", text, re.DOTALL)):
        text = "'" + closed[2].replace("'", "''") + "'"
    elif token.kind == "client":
        text = "go" if text.lower() == "go" else " ".join(text.split())
    return text


def _statements(tokens: list[Token], errors: list[Record]) -> Iterator[list[Token]]:
    """A semicolon ends a statement, except in a dollar-quoted body or a routine's BEGIN ... END.

    So does a line that can only begin another, which keeps one fault from spoiling the statements after it.
    """
    statement: list[Token] = []
    delimiter, dollars, depth = ";", "", 0
    last_dollars = {token.text: index for index, token in enumerate(tokens) if token.kind == "dollars"}
    for index, token in enumerate(tokens):
        is_plain = token.kind in _PLAIN_KINDS and token.text not in _NESTING_WORDS and delimiter not in token.text
        if is_plain and statement and token.line == statement[-1].line and not token.starts_line:
            statement.append(token)
            continue
        following = text_at(tokens, index + 1)
        if depth > 0 and not dollars and _begins_routine(statement, token, following):
            errors.append(never_closed("BEGIN", statement[0].line))
            yield statement
            statement, depth = [], 0
        elif statement and not dollars and _begins_another(statement, token, following):
            yield statement
            yield [replace(statement[-1], kind="fault", text="no semicolon", unclosed=False)]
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
            if token.kind == "dollars" and not dollars and _opens_nothing(tokens, index, last_dollars):
                errors.append(never_closed("a dollar quote", token.line))
            elif token.kind == "dollars" and dollars in ("", token.text):
                dollars, token = "" if dollars else token.text, token.but(text="$$")
            elif token.kind == "word" and not dollars and token.text in _NESTING_WORDS:
                depth += _nesting(statement, token.text, following)
            statement.append(token)
    if depth > 0:
        errors.append(never_closed("BEGIN", statement[0].line))
    if statement:
        yield statement


def _opens_nothing(tokens: list[Token], index: int, last_dollars: dict[str, int]) -> bool:
    """Whether no partner follows this dollar quote, or only one that opens the body of the next routine."""
    if last_dollars[tokens[index].text] == index:
        return True
    partner = next(at for at in range(index + 1, len(tokens)) if tokens[at].text == tokens[index].text)
    return tokens[partner - 1].text in ("as", "do")


def _begins_routine(statement: list[Token], token: Token, following: str) -> bool:
    """Routines do not nest, so one that starts inside another shows that an END was lost."""
    is_outside = token.starts_line and token.indent <= statement[0].indent
    return is_outside and token.text == "create" and (following in _ROUTINES or following == "or")


def _begins_another(statement: list[Token], token: Token, following: str) -> bool:
    if token.starts_line and is_chatter(statement):
        return True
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


def is_chatter(statement: Sequence[Token]) -> bool:
    """Whether these tokens are certainly no SQL: a code fence, an ellipsis, or words that end as a sentence does."""
    opening = "".join([token.text for token in statement[:3]])
    is_sentence = len(statement) > 3 and statement[-1].text in (".", ":", "!") and statement[0].text not in _VERBS
    return is_sentence or opening.startswith(("```", "...", "…"))


def _nesting(statement: list[Token], word: str, following: str) -> int:
    if not statement or statement[0].text != "create" or _ROUTINES.isdisjoint(each.text for each in statement[:10]):
        return 0
    if word == "end":
        return 0 if following in _CLOSED_BY_NAME else -1
    return 0 if statement[-1].text == "end" or following in ("tran", "transaction") else 1
