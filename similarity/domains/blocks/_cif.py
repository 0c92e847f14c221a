"""The syntax of CIF 1.1: headings, items and loops. What breaks it is handed on as stray text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

# A quote closes only before white space. One that never closes takes the rest of its line.
_TOKEN = re.compile(
    r"""\s*+(?:^;(?P<text>(?s:.*?))\n;
    |\#(?P<comment>.*)
    |(?P<tag>_\S+)
    |(?P<heading>(?i:data_|save_)\S*)
    |(?P<loop>(?i:loop_))(?!\S)
    |'(?P<single>.*?)'(?!\S)
    |"(?P<double>.*?)"(?!\S)
    |(?P<bare>['"].*|\S+))""",
    re.MULTILINE | re.VERBOSE,
)
_STRUCTURE = re.compile(r"^(?:_\w|(?i:loop_|data_))", re.MULTILINE)
_QUOTED = ("text", "single", "double")


@dataclass(slots=True)
class Token:
    kind: str
    """comment, tag, heading, loop, quoted, bare, stray, or unclosed, whose text says what is."""
    text: str
    line: int


@dataclass(slots=True)
class Loop:
    """Tags and their rows of values. An item outside a loop is one tag with one row."""

    tags: list[Token]
    rows: list[list[Token]]


def read_cif(text: str) -> Iterator[Token | Loop]:
    """Comments, headings, loops, stray text, and what is never closed."""
    opener: Token | None = None
    tags: list[Token] = []
    values: list[Token] = []
    for token in _tokens(text):
        if token.kind in ("bare", "quoted"):
            values.append(token)
        elif token.kind in ("comment", "unclosed"):
            yield token
        elif token.kind == "tag" and opener and not values:
            tags.append(token)
        else:
            yield from _statement(opener, tags, values)
            opener, tags, values = token if token.kind == "loop" else None, [token] if token.kind == "tag" else [], []
            if token.kind == "heading":
                yield token
    yield from _statement(opener, tags, values)


def _tokens(text: str) -> Iterator[Token]:
    line, counted, end = 1, 0, 0
    lost_semicolon = (text.count("\n;") + text.startswith(";")) % 2 == 1
    while match := _TOKEN.match(text, end):
        group = match.lastgroup or "bare"
        start, end, value = match.start(group), match.end(), match[group]
        line, counted = line + text.count("\n", counted, start), start
        if group == "bare":
            if value[0] in "'\"":
                yield Token("unclosed", "a quoted value", line)
            elif value[0] == ";" and text[start - 1] == "\n":
                yield Token("unclosed", "a text field", line)
        elif group == "text" and lost_semicolon and (structure := _STRUCTURE.search(text, start, end)):
            # The semicolon that seems to close this field opens another.
            lost_semicolon, end = False, structure.start()
            value = text[start:end]
            yield Token("unclosed", "a text field", line)
        yield Token("quoted" if group in _QUOTED else group, value, line)


def _statement(opener: Token | None, tags: list[Token], values: list[Token]) -> Iterator[Token | Loop]:
    if not tags or not values:
        rest = [*([opener] if opener else []), *tags, *values]
    elif opener:
        rows, rest = _rows(values, len(tags))
        if rows:
            yield Loop(tags, rows)
        else:
            rest = [opener, *tags, *rest]
    else:
        yield Loop(tags, [values[:1]])
        rest = values[1:]
    for line, tokens in groupby(rest, lambda token: token.line) if rest else ():
        yield Token("stray", " ".join(token.text for token in tokens), line)


def _rows(values: list[Token], width: int) -> tuple[list[list[Token]], list[Token]]:
    """The rows, and the values left over. If the count is wrong, line ends show which row is the bad one."""
    if len(values) % width == 0:
        return [values[start : start + width] for start in range(0, len(values), width)], []
    rows: list[list[Token]] = []
    rest: list[Token] = []
    pending: list[Token] = []
    for _, tokens in groupby(values, lambda token: token.line):
        line = list(tokens)
        if len(pending) + len(line) > width:
            rest += pending
            pending = []
        pending += line
        if len(pending) == width:
            rows.append(pending)
            pending = []
    return rows, rest + pending
