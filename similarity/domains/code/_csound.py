"""Csound's two languages: the orchestra and the score."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest

from similarity import Record
from similarity.domains._errors import closes_nothing, never_closed
from similarity.domains._values import quantity
from similarity.domains.code._brackets import nest, syntax_errors
from similarity.domains.code._tokens import (
    C_COMMENT,
    UNCLOSED,
    Lexer,
    Token,
    opaque,
    plain_number,
    spell,
    split,
    unclosed_error,
    without_comments,
)

_COMMENT = rf";[^\n]*|{C_COMMENT}"
_NUMBER = r"(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]{1,4})?(?!\w)"
_MACRO = {"macro": rf"#[ \t]*define\b[^#]*+(?:#(?:\\.|[^#\\])*+)?(?:#|{UNCLOSED})"}
_ORCHESTRA = Lexer(
    comment=_COMMENT,
    number=_NUMBER,
    word=r"\$\w+\.?|\w+",
    symbol=r"[-+*/<>=!]=|&&|\|\||<<|>>",
    special={**_MACRO, "block": rf"\{{\{{.*?(?:\}}\}}|\Z{UNCLOSED})"},
    newlines=True,
)
# A p-field ends at white space, except in a string or a bracketed sum.
_SCORE = Lexer(
    comment=_COMMENT,
    number="",
    word=r'(?:[^\s;"\[/]|/(?![/*]))++',
    special={**_MACRO, "sum": rf"\[(?:[^\[\]\n]|\[[^\[\]\n]*+\]?)*+(?:\]|{UNCLOSED})"},
    newlines=True,
)

# One line that sets the pitch, length or level of everything.
_SETTING_WEIGHT = 3
_SETTINGS = frozenset({"sr", "kr", "ksmps", "nchnls", "nchnls_i", "0dbfs", "A4"})
_ASSIGNMENTS = frozenset({"=", "+=", "-=", "*=", "/="})
_KEYWORDS = frozenset({"if", "igoto", "kgoto", "while", "alwayson", "schedule", "seed", "strset"})
_VARIABLE = re.compile(r"g?[aikSfw]\w*|p\d+")
_DEFINITION = re.compile(r"#\s*define([^#]*)(.*)", re.DOTALL)

_STATEMENT = re.compile(r"([abdefimnqrstvxyBC{}])(?![^\W\d])(.*)")
_CONTINUATION = re.compile(r'[-+\d["<>^~!]|\.(?!\.)|[np]p\d')
_NAMES = {"i": ("instrument", "start", "duration"), "f": ("table", "start", "size", "routine")}
_KINDS = {"i": "note", "f": "f-table"}
_MOST_CARRIED = 100  # p-fields left off the end of a line; keeps the work linear


def orchestra_records(text: str, first_line: int) -> Iterator[Record]:
    code, comments = without_comments(_ORCHESTRA.tokens(text, first_line))
    yield from comments
    yield from syntax_errors(nest(code))
    owner, opened = "global", 0
    for tokens in split(_joined(code), "\n"):
        first, line = tokens[0].text, tokens[0].line
        if tokens[0].kind == "macro":
            yield from _macro_records(tokens, owner)
        elif first in ("instr", "opcode"):
            if owner != "global":
                yield never_closed("an instrument or opcode", opened)
            owner, opened = spell(tokens if first == "instr" else tokens[:2]), line
            yield Record("definition", {"name": owner, "header": spell(tokens)}, owner, line=line)
        elif owner == "global" and first in _SETTINGS and len(tokens) > 2 and tokens[1].text == "=":
            yield Record("setting", {"name": first, "value": _code(tokens[2:])}, first, _SETTING_WEIGHT, line)
        elif tokens[0].kind == "word" or first == "#":
            yield _statement(tokens, owner)
            if first in ("endin", "endop"):
                if owner == "global":
                    yield closes_nothing(first, line)
                owner = "global"
        else:
            yield opaque(tokens)
    if owner != "global":
        yield never_closed("an instrument or opcode", opened)


def _joined(tokens: list[Token]) -> Iterator[Token]:
    """Drop the line ends that a backslash or a comma carries a statement over."""
    continued = False
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.text == "\\" and following and following.kind == "newline":
            continued = True
        elif not (continued and token.kind == "newline"):
            continued = token.text == ","
            yield token


def _statement(tokens: list[Token], owner: str) -> Record:
    at = _opcode_place(tokens)
    results, opcode = spell(tokens[:at]), tokens[at].text
    parts = {"in": owner, "results": results, "opcode": opcode, "arguments": _code(tokens[at + 1 :])}
    fields = {name: part for name, part in parts.items() if part}
    return Record("statement", fields, f"{owner}: {results or opcode}", line=tokens[0].line, sequence=owner)


def _opcode_place(tokens: list[Token]) -> int:
    """Where the opcode stands: after the variables that take its results, if there are any."""
    if tokens[0].text in _KEYWORDS or not _VARIABLE.fullmatch(tokens[0].text):
        return 0
    depth = 0
    for at, token in enumerate(tokens[1:], 1):
        depth += (token.text == "[") - (token.text == "]")
        if not depth and token.text not in (",", "]") and tokens[at - 1].text != ",":
            return at if token.kind == "word" or token.text in _ASSIGNMENTS else 0
    return 0


def _code(tokens: list[Token]) -> str:
    """Csound has one type of number, so 1, 1. and 1.0 are spelt alike."""
    for token in tokens:
        if token.kind == "number":
            token.text = plain_number(token.text)
    return spell(tokens)


def _macro_records(tokens: list[Token], sequence: str) -> Iterator[Record]:
    name, body = _DEFINITION.findall(tokens[0].text)[0]
    fields = {"name": name.strip(), "body": " ".join(body.split()).replace("# ", "#", 1).replace(" #", "#")}
    yield Record("macro", fields, fields["name"], line=tokens[0].line, sequence=sequence)
    if tokens[1:]:
        yield opaque(tokens[1:])


def score_records(text: str, first_line: int) -> Iterator[Record]:
    code, comments = without_comments(_SCORE.tokens(text, first_line))
    yield from comments
    yield from (unclosed_error(token) for token in code if token.unclosed)
    section: list[tuple[str, list[object], int]] = []
    for tokens in _score_statements(code):
        first = tokens[0]
        if first.kind == "macro":
            yield from _macro_records(tokens, "score macros")
        elif statement := _STATEMENT.fullmatch(first.text):
            values = [*map(_p_field, filter(None, [statement[2], *[each.text for each in tokens[1:]]]))]
            section.append((statement[1], values, first.line))
            if statement[1] in "ser":
                yield from _section_records(section)
                section = []
        elif first.text[0] in "$#":
            section.append((first.text, [each.text for each in tokens[1:]], first.line))
        else:
            yield opaque(tokens)
    yield from _section_records(section)


@lru_cache(maxsize=1024)
def _p_field(text: str) -> object:
    return text.replace(" ", "") if text[0] == "[" else quantity(text)


def _score_statements(code: list[Token]) -> list[list[Token]]:
    """A line that starts with a p-field goes on with the statement before it."""
    statements: list[list[Token]] = []
    for tokens in split(code, "\n"):
        if statements and _CONTINUATION.match(tokens[0].text):
            statements[-1] += tokens
        else:
            statements.append(tokens)
    return statements


def _section_records(section: list[tuple[str, list[object], int]]) -> Iterator[Record]:
    """Csound sorts a section's events, so their order is free. Its tempo and clock belong to each note."""
    tempo = tuple(value for letter, values, _ in section if letter == "t" for value in values)
    context = {"tempo": tempo} if tempo else {}
    written: list[object] = []
    played: list[object] = []
    for letter, values, line in section:
        if letter == "i":
            written = _carried(values, written)
            values = played = _timed(written, played)
        else:
            written, played = [], []
        if letter in ("b", "v"):
            context["clock" if letter == "b" else "warp"] = tuple(values)
        if letter not in _KINDS:
            yield Record("directive", {"statement": letter, "values": values}, letter, line=line, sequence="score")
            continue
        names = _NAMES[letter]
        fields = {names[at] if at < len(names) else f"p{at + 1}": value for at, value in enumerate(values)}
        key = fields.get("table")
        tie = "events" if isinstance(fields.get("start"), Decimal) else None
        yield Record(
            _KINDS[letter], fields | (context if letter == "i" else {}), key, 1, line, sequence="score", tie=tie
        )


def _carried(values: list[object], previous: list[object]) -> list[object]:
    """A point, or a p-field left off, repeats the note before if that is for the same instrument."""
    if not values or not previous or (values[0] != "." and _instrument(values[0]) != _instrument(previous[0])):
        return values
    filled = [previous[at] if value == "." and at < len(previous) else value for at, value in enumerate(values)]
    return filled[:-1] if filled[-1] == "!" else filled + previous[len(filled) : _MOST_CARRIED]


def _instrument(value: object) -> object:
    return value.to_integral_value("ROUND_DOWN") if isinstance(value, Decimal) else value


def _timed(values: list[object], previous: Sequence[object]) -> list[object]:
    """Work out a start of `+` (when the note before ends) or `^+x` (x beats after it starts)."""
    match values[1:2], previous[1:3]:
        case ["+"], [Decimal() as start, Decimal() as duration]:
            return [values[0], start + abs(duration), *values[2:]]
        case [str(offset)], [Decimal() as start, _] if offset[0] == "^" and isinstance(
            beats := quantity(offset[1:]), Decimal
        ):
            return [values[0], start + beats, *values[2:]]
    return values
