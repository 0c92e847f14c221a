"""Tokens and statements, for any language that regular expressions can describe.

    code, comments = without_comments(Lexer(comment=f"{HASH_COMMENT}|{BLOCK_COMMENT}").tokens(text))
    for statement in split(nest(code), ";"):
        ...

No character but white space is dropped, and any input is read. A string or comment that is never closed is marked,
and does not take the lines after it along.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from functools import lru_cache
from itertools import chain

from similarity import Record, Spelling
from similarity.domains._errors import never_closed, rejected
from similarity.domains._values import quantity

# A pattern that can fail after reading far is quadratic, so each matches even when it is not closed. It then takes
# this branch in place of its closer, as in `"[^"]*+(?:"|{UNCLOSED})`.
UNCLOSED = "(?#unclosed)"

HASH_COMMENT = r"#[^\n]*"
SLASH_COMMENT = r"//[^\n]*"
DASH_COMMENT = r"--[^\n]*"
BLOCK_COMMENT = rf"/\*.*?(?:\*/|\Z{UNCLOSED})"
C_COMMENT = f"{SLASH_COMMENT}|{BLOCK_COMMENT}"
STRING = rf'"(?:[^"\\]++|\\.)*+(?:"|{UNCLOSED})'
ONE_LINE_STRING = rf'"(?:[^"\\\n]++|\\[^\n])*+(?:"|{UNCLOSED})'
NUMBER = r"(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?(?!\w)"

_QUOTE = re.compile("[\"']")
_AFTER_STRING = re.compile(r"[\s,;:)\]}|+=>]|\Z")
_REOPENED = re.compile(r"(/\*|\{).*?\s\1", re.DOTALL)
_APOSTROPHE = re.compile(r"(?:(?<=[^\W\d_][a-z])|(?<=\bI))'")
# Text after an unclosed token is read again. This bounds how often, so that the work stays linear.
_MOST_READINGS = 20
_BLOCK_MARKERS = {"/*": "*/", "/-": "-/", "%{": "%}", "(*": "*)", "{": "}"}


@dataclass(slots=True)
class Token:
    """`kind` is comment, string, number, word, symbol, newline, group, or one of a lexer's `special` kinds.

    A group's `text` is its opening bracket, and its `closer` is empty if the bracket was never closed.
    `indent` is that of the token's line. An `unclosed` string is its opening quote alone, and any other unclosed
    token ends with its line. A parser may respell the tokens that it has just read by setting their `text`.
    """

    kind: str
    text: str
    line: int
    start: int
    end: int
    items: Sequence["Token"] = ()
    closer: str = ""
    indent: int = 0
    starts_line: bool = False
    unclosed: bool = False

    def but(self, *, kind: str = "", text: str | None = None, items: Sequence["Token"] | None = None) -> "Token":
        """A copy with some parts changed. `dataclasses.replace` takes several times as long."""
        kind, text = kind or self.kind, self.text if text is None else text
        items = self.items if items is None else items
        line, start, end = self.line, self.start, self.end
        return Token(kind, text, line, start, end, items, self.closer, self.indent, self.starts_line, self.unclosed)

    def symbol(self, text: str) -> "Token":
        """A symbol that stands where this token starts."""
        end = self.start + len(text)
        return Token("symbol", text, self.line, self.start, end, (), "", self.indent, self.starts_line, self.unclosed)


class Lexer:
    """A language's tokens, as patterns in which `.` matches a line end and `^` and `$` match at every line.

    They are tried in this order: `special` (a mapping of kind to pattern), comment, string, number, word,
    symbol. Any other character is a symbol by itself. Patterns may have named groups and look behind.

    Args:
        newlines: Yield a token for each line end, for a language in which it ends a statement.
        nested: The two markers of a block comment that can hold others.
    """

    def __init__(
        self,
        *,
        comment: str = "",
        string: str = ONE_LINE_STRING,
        number: str = NUMBER,
        word: str = r"\w+",
        symbol: str = "",
        special: Mapping[str, str] | None = None,
        newlines: bool = False,
        nested: tuple[str, str] | None = None,
    ) -> None:
        patterns = {
            "newline": r"\n" if newlines else "",
            **(special or {}),
            "nested": re.escape(nested[0]) if nested else "",
            "comment": comment,
            "string": string,
            "number": number,
            "word": word,
            "symbol": rf"{symbol}|\S" if symbol else r"\S",
        }
        # The empty group that names the kind comes last, so that `re` can rule a choice out by its first character.
        choices = "|".join(f"(?:{pattern})(?P<{kind}>)" for kind, pattern in patterns.items() if pattern)
        self._marks = {kind: [f"{kind}{at}" for at in range(each.count(UNCLOSED))] for kind, each in patterns.items()}
        self._need_closers = {"nested", "comment", "string", *(kind for kind, marks in self._marks.items() if marks)}
        for name in chain.from_iterable(self._marks.values()):
            choices = choices.replace(UNCLOSED, f"(?P<{name}>)", 1)
        space = r"[^\S\n]*+" if newlines else r"\s*+"
        self._pattern = re.compile(rf"{space}()(?:{choices}|\Z(?P<end>))", re.DOTALL | re.MULTILINE)
        self._markers = re.compile("({})|{}".format(*map(re.escape, nested))) if nested else None

    def tokens(self, text: str, line: int = 1) -> list[Token]:
        """Every token, comments included. `line` is the number of the text's first line."""
        tokens: list[Token] = []
        ended, line, line_end, end, indent = text + "\n", line - 1, -1, 0, 0
        rereading = _MOST_READINGS * len(text)
        matches = self._pattern.finditer(text)
        while (kind := (match := next(matches)).lastgroup or "") != "end":
            previous_end, start, end = end, match.end(1), match.end()
            unclosed = starts_line = False
            if kind in self._need_closers:
                kind, end, unclosed = self._closing(match, kind)
                if unclosed and (rereading := rereading - (end - start)) > 0:
                    end = _unclosed_end(text, kind, start, end)
                if end != match.end():
                    matches = self._pattern.finditer(text, end)
            if start > line_end:
                line += 1 + text.count("\n", line_end + 1, start)
                line_start, line_end = text.rfind("\n", 0, start) + 1, ended.find("\n", start)
                if starts_line := kind != "newline" and line_start >= previous_end:
                    indent = len(text[line_start:start].expandtabs())
            tokens.append(Token(kind, text[start:end], line, start, end, (), "", indent, starts_line, unclosed))
        return tokens

    @property
    def spacing(self) -> Spelling:
        """The spelling with more white space wherever there is some between tokens."""

        def rewrite(text: str) -> str:
            parts, end = [], 0
            for token in self.tokens(text):
                parts += [text[end : token.start] * 2, token.text]
                end = token.end
            return "".join(parts) + text[end:]

        return Spelling("spacing", rewrite)

    def _closing(self, match: re.Match[str], kind: str) -> tuple[str, int, bool]:
        """The kind and the end of a token that needs a closer, and whether it lacks one."""
        text, start, end = match.string, match.end(1), match.end()
        if kind == "nested":
            closed_at = self._nested_end(text, start)
            return "comment", closed_at or len(text), not closed_at
        for name in self._marks[kind]:
            if match[name] is not None:
                return kind, end, True
        return kind, end, kind in ("string", "comment") and _pairs_by_accident(text, kind, start, end)

    def _nested_end(self, text: str, start: int) -> int | None:
        depth = 0
        for marker in self._markers.finditer(text, start) if self._markers else ():
            depth += 1 if marker[1] else -1
            if not depth:
                return marker.end()
        return None


def _pairs_by_accident(text: str, kind: str, start: int, end: int) -> bool:
    """Whether a string or comment of several lines has taken its closer from a later one."""
    if text.find("\n", start, end) < 0:
        return False
    if kind == "comment":
        return _REOPENED.match(text, start, end) is not None
    return bool(_APOSTROPHE.match(text, start) or not _AFTER_STRING.match(text, end))


def _unclosed_end(text: str, kind: str, start: int, end: int) -> int:
    if kind == "string" and (quote := _QUOTE.search(text, start, end)):
        return quote.end()
    return start + len(text[start:end].partition("\n")[0].rstrip())


def unclosed_error(token: Token) -> Record:
    return never_closed(f"the {token.kind}", token.line)


def without_comments(tokens: Iterable[Token]) -> tuple[list[Token], list[Record]]:
    """The code, and a record for each line of comment that says anything."""
    code, comments = [], []
    for token in tokens:
        if token.kind == "comment":
            comments += comment_records(token)
        else:
            code.append(token)
    return code, comments


def with_comments(records: Iterable[Record], comments: Iterable[Record]) -> list[Record]:
    """Each comment back in its place among the records, for a domain whose order counts."""
    return sorted([*records, *comments], key=lambda record: record.line or 0)


def comment_records(token: Token) -> list[Record]:
    """A record for each line, so that one block and several line comments are the same."""
    lines = enumerate(comment_text(token).split("\n"), token.line)
    records = [Record.comment(line, number) for number, line in lines if line.strip()]
    return [*records, unclosed_error(token)] if token.unclosed else records


def comment_text(token: Token) -> str:
    """A comment without its markers."""
    for opener, closer in _BLOCK_MARKERS.items():
        if token.text.startswith(opener):
            return token.text.removeprefix(opener).removesuffix(closer)
    return token.text[2:] if token.text.startswith(("//", "--")) else token.text[1:]


def split(tokens: Iterable[Token], *separators: str, keep: bool = False) -> Iterator[list[Token]]:
    """The runs between separators (";", ",", "\\n"), none of them empty. With `keep`, each ends with its own."""
    run: list[Token] = []
    for token in tokens:
        if token.text not in separators:
            run.append(token)
        elif run:
            yield [*run, token] if keep else run
            run = []
    if run:
        yield run


def flatten(tokens: Iterable[Token]) -> list[Token]:
    """The reverse of `nest`."""
    flat = []
    for token in tokens:
        if token.kind != "group":
            flat.append(token)
            continue
        flat += [token.symbol(token.text), *flatten(token.items)]
        if token.closer:
            flat.append(Token("symbol", token.closer, token.line, token.end - len(token.closer), token.end))
    return flat


def flat_length(tokens: Sequence[Token]) -> int:
    """How many tokens there are, counting brackets and all that is inside them."""
    return len(tokens) + sum([flat_length(each.items) + bool(each.closer) for each in tokens if each.kind == "group"])


def spell(tokens: Iterable[Token]) -> str:
    """The tokens as one readable line, which is the same however they were spaced."""
    parts: list[str] = []
    for token in tokens:
        if token.kind == "newline":
            continue
        if parts and token.text not in (",", ";"):
            parts.append(" ")
        parts.append(spelling(token) if token.kind == "group" else token.text)
    return "".join(parts)


def spelling(token: Token) -> str:
    """One token's text, or a group's with all that is in it."""
    return f"{token.text}{spell(token.items)}{token.closer}" if token.kind == "group" else token.text


def opaque(tokens: Sequence[Token]) -> Record:
    """The record for a run of tokens that the parser does not understand."""
    return Record.opaque(spell(tokens), tokens[0].line)


def reject(tokens: Sequence[Token], expected: str) -> list[Record]:
    """The opaque record and the error for a run of tokens that the language has no place for."""
    return rejected(spell(tokens), tokens[0].line, expected)


def line_end(tokens: Sequence[Token], at: int) -> int:
    """The index after the last token on the line of `tokens[at]`: where to go on after a fault."""
    return next((end for end in range(at, len(tokens)) if tokens[end].line != tokens[at].line), len(tokens))


def index_of(tokens: Sequence[Token], *texts: str, start: int = 0) -> int:
    """The index of the first token with one of these texts, or the number of tokens if there is none."""
    for at in range(start, len(tokens)):
        if tokens[at].text in texts:
            return at
    return len(tokens)


@lru_cache(maxsize=1024)
def plain_number(text: str) -> str:
    """One spelling for 1, 1. and 1.0, in a language that has one type of number. Any other text stays."""
    if not isinstance(value := quantity(text), Decimal):
        return text
    value = value.normalize(Context(prec=len(text)))
    return f"{value:f}" if abs(value.adjusted()) < 20 else str(value)


def text_at(tokens: Sequence[Token], at: int) -> str:
    """The text of a token, or nothing past the end."""
    return tokens[at].text if at < len(tokens) else ""


def is_closed_string(token: Token) -> bool:
    return token.kind == "string" and not token.unclosed
