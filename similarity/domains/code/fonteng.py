"""OpenType feature files."""

from collections.abc import Iterator, Sequence

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains.code import _tokens
from similarity.domains.code._brackets import BRACKETS, nest, syntax_errors
from similarity.domains.code._tokens import Lexer, Token, spell, text_at

_LEXER = Lexer(
    comment=_tokens.HASH_COMMENT,
    string=rf'"[^"]*+(?:"|{_tokens.UNCLOSED})',
    number=r"-?[0-9]++(?:\.[0-9]++)?(?![\w.])",
    word=r"[@\\]?[\w.][\w.*+:^|~/-]*",
)
_SYNONYMS = {
    "substitute": "sub",
    "position": "pos",
    "enumerate": "enum",
    "reversesub": "rsub",
    "excludeDFLT": "exclude_dflt",
    "includeDFLT": "include_dflt",
}
_RULES = {"sub": "substitution", "rsub": "substitution", "pos": "positioning", "enum": "positioning"}
# A backslash makes a glyph of these. Before any other name it says nothing.
_RESERVED = {*_SYNONYMS, *_RULES, "by", "from", "lookup", "ignore", "mark", "base", "ligature", "cursive", "NULL"}
_FLAGS = ("RightToLeft", "IgnoreBaseGlyphs", "IgnoreLigatures", "IgnoreMarks")
_FLAG_BITS = {str(bits): {flag for at, flag in enumerate(_FLAGS) if bits >> at & 1} for bits in range(16)}
_BRACKETS = {**BRACKETS, "<": ">"}
_NAMED_BLOCKS = ("feature", "lookup", "table")
_OPENERS = {*_RULES, "ignore", "languagesystem", "feature", "table", "script", "language", "lookupflag", "markClass"}
_TOKENS_IN_A_RECORD = 12


@domain("fonteng", version="2", extensions=[".fea"], ordered=True, free=[_LEXER.spacing], ignores=[empty_comment("#")])
def parse(text: str) -> list[Record]:
    """Glyph classes; blocks; rules, each with its block, script, language and lookup flags; comments."""
    code, comments = _tokens.without_comments(_LEXER.tokens(text))
    _respell(code)
    tokens = nest(code, _BRACKETS)
    return [*syntax_errors(tokens, _BRACKETS), *_tokens.with_comments(_block_records(tokens, {}), comments)]


def _respell(tokens: list[Token]) -> None:
    for token in tokens:
        text = token.text
        if text in _SYNONYMS:
            token.text = _SYNONYMS[text]
        elif text[0] == "\\" and text[1:2].isalpha() and text[1:] not in _RESERVED:
            token.text = text[1:]
        elif token.kind == "number" and "." in text:
            token.text = text.rstrip("0").rstrip(".")


def _block_records(tokens: Sequence[Token], outer: dict[str, str]) -> Iterator[Record]:
    context = dict(outer)
    for statement in _statements(tokens):
        first = statement[0]
        body = _tokens.index_of(statement, "{")
        if body < len(statement):
            header, name = spell(statement[:body]), spell(statement[: min(body, 2)])
            yield Record("block", {"header": header, "ending": spell(statement[body + 1 :])}, name, line=first.line)
            ending = f"{text_at(statement, 1)};"
            if first.text in _NAMED_BLOCKS and statement[body].closer and spell(statement[body + 1 :]) != ending:
                yield Record.error("a block must end with its name and a semicolon", first.line)
            inherited = {} if first.text == "feature" else context  # each feature starts with the defaults
            inner = {**inherited, "block": f"{context.get('block', '')} {name}".strip()}
            yield from _block_records(statement[body].items, inner)
        elif statement[-1].text != ";" or first.kind != "word" or first.text[0] == ".":
            yield from _tokens.reject(statement, "a statement that ends with a semicolon")
        else:
            yield _record(statement[:-1], context)


def _statements(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    for statement in (part for run in _tokens.split(tokens, ";", keep=True) for part in _parted(run)):
        # An include needs no semicolon.
        at = 0
        while text_at(statement, at) == "include" and text_at(statement, at + 1) == "(":
            yield [*statement[at : at + 2], statement[at].but(kind="symbol", text=";")]
            at += 2
        if text_at(statement, at) not in ("", ";"):
            yield statement[at:]


def _parted(run: list[Token]) -> Iterator[list[Token]]:
    """Split where a line can only begin a statement, so that a lost semicolon does not spoil the next one."""
    start = 0
    for at, token in enumerate(run):
        if not (at and token.starts_line):
            continue
        defines = text_at(run, at + 1) == "=" or (token.text == "lookup" and text_at(run, at + 2) == "{")
        if (token.text in _OPENERS or defines) and run[at - 1].text not in ("ignore", "enum"):
            yield run[start:at]
            start = at
    yield run[start:]


def _record(tokens: list[Token], context: dict[str, str]) -> Record:
    """The record of one statement, which may also change the context of those after it."""
    keyword, line = tokens[0].text, tokens[0].line
    words = [_tokens.spelling(token) for token in tokens]
    rest = " ".join(words[1:])
    if keyword == "lookupflag":
        flags = _FLAG_BITS.get(rest, {word for word in words if word in _FLAGS})
        others = [] if rest in _FLAG_BITS else [word for word in words[1:] if word not in _FLAGS]
        rest = context["flags"] = " ".join([*sorted(flags), *others])
    elif keyword == "script":
        context.update(script=rest, language="", flags="")
    elif keyword == "language":
        context["language"] = "" if words[1:2] == ["dflt"] else " ".join(words[1:2])
    place = ", ".join(filter(None, map(context.get, ("block", "script", "language", "flags"))))
    where = {"in": place} if place else {}
    weight = 1 + _tokens.flat_length(tokens) // _TOKENS_IN_A_RECORD
    if keyword[0] == "@" and words[1:2] == ["="]:
        return Record("class", {"name": keyword, "glyphs": " ".join(words[2:]), **where}, keyword, weight, line)
    if keyword in _RULES:
        at = next((at for at, word in enumerate(words) if word in ("by", "from")), max(len(words) - 1, 1))
        fields = {"match": " ".join(words[:at]), "result": " ".join(words[at:]), **where}
        return Record(_RULES[keyword], fields, (place, fields["match"]), weight, line)
    return Record("statement", {"keyword": keyword, "value": rest, **where}, weight=weight, line=line)
