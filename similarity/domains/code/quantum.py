"""OpenQASM 2 and 3."""

from collections.abc import Sequence

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains.code import _tokens
from similarity.domains.code._brackets import nest, syntax_errors
from similarity.domains.code._tokens import Lexer, Token, index_of, spell, text_at
from similarity.limits import check_depth

_LEXER = Lexer(
    comment=_tokens.C_COMMENT,
    number=r"(?!0[xXbBo])(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?(?![0-9_])",
    word=r"\$?\w+",
    symbol=r"->|\*\*=?|\+\+|<<=?|>>=?|&&|\|\||[-+*/%&|^~=!<>]=",
    special={"directive": r"(?:#?pragma\b|(?<!\S)@(?=[a-z]))[^\n]*"},
)
_CONSTANTS = {"π": "pi", "τ": "tau", "ℇ": "euler"}
_DEFINITIONS = ("gate", "def", "defcal")
_BLOCKS = (*_DEFINITIONS, "cal", "box", "switch", "case", "default")
_CONTROL = ("if", "else", "while", "for")
_OPENERS = (*_DEFINITIONS, *_CONTROL, "qreg", "creg", "include", "OPENQASM")
_REGISTERS = {"qreg": "qubit", "creg": "bit"}
_TYPES = {
    *("qubit", "bit", "int", "uint", "float", "angle", "bool", "complex", "duration", "stretch", "array"),
    *("const", "input", "output", "let"),
}
_KEYWORDS = ("OPENQASM", "include", "defcalgrammar", "extern", "opaque", "return", "break", "continue", "end")
_ASSIGNMENTS = {f"{operator}=" for operator in ("", "**", "<<", ">>", *"+-*/%&|^~")}


@domain(
    "quantum", version="2", extensions=[".qasm"], ordered=True, free=[_LEXER.spacing], ignores=[empty_comment("//")]
)
def parse(text: str) -> list[Record]:
    """Gates, measurements, declarations and other statements, each with the block that it is in; comments."""
    code, comments = _tokens.without_comments(_LEXER.tokens(text))
    records: list[Record] = []
    for token in code:
        if token.kind == "number":
            token.text = _tokens.plain_number(token.text)
        elif token.text in _CONSTANTS:
            token.text = _CONSTANTS[token.text]
    tokens = nest(code)
    _read_block(tokens, (), records)
    return [*syntax_errors(tokens), *_tokens.with_comments(records, comments)]


def _read_block(tokens: Sequence[Token], scope: tuple[str, ...], records: list[Record]) -> None:
    at = 0
    while at < len(tokens):
        at = _read_statement(tokens, at, scope, records)


def _read_statement(tokens: Sequence[Token], at: int, scope: tuple[str, ...], records: list[Record]) -> int:
    """Add the records of one statement, and return the index after it."""
    check_depth(len(scope))
    first = tokens[at]
    place = {"in": scope} if scope else {}
    if first.text == ";":
        return at + 1
    if first.kind == "directive":
        records.append(Record("directive", {"text": " ".join(first.text.lstrip("#").split())}, line=first.line))
        return at + 1
    end = _header_end(tokens, at)
    if end is not None and end < len(tokens):
        header = spell(tokens[at:end])
        name = spell(tokens[at : at + 2]) if first.text in _DEFINITIONS else None
        records.append(Record("block", {"keyword": first.text, "header": header, **place}, name, line=first.line))
        inner = (*scope, name or header)
        if tokens[end].text != "{":
            return _read_statement(tokens, end, inner, records)
        _read_block(tokens[end].items, inner, records)
        return end + 1
    end = _statement_end(tokens, at)
    terminated = text_at(tokens, end) == ";"
    if not terminated or first.kind != "word":
        records += _tokens.reject(tokens[at:end], "a statement that ends with a semicolon")
    else:
        kind, fields = _simple(tokens[at:end])
        records.append(Record(kind, {**fields, **place}, fields.get("name"), line=first.line))
    return end + terminated


def _statement_end(tokens: Sequence[Token], start: int) -> int:
    """A semicolon ends it. So does a line that cannot go on with the statement, which is then all that is lost."""
    for end in range(start + 1, len(tokens)):
        token = tokens[end]
        if token.text == ";" or (token.starts_line and token.kind == "word" and _starts_another(tokens, start, end)):
            return end
    return len(tokens)


def _starts_another(tokens: Sequence[Token], start: int, end: int) -> bool:
    if tokens[start].kind != "word" or tokens[end - 1].text in (".", ":", "!") or tokens[end].text in _OPENERS:
        return True
    if tokens[end - 1].kind == "group" and not tokens[end - 1].closer:
        return True
    last = end - 1 - (tokens[end - 1].text == "[")
    is_operand = last > start and tokens[last].kind in ("word", "number", "string")
    return is_operand and tokens[last].text not in (*_TYPES, "measure") and tokens[last - 1].text not in ("@", "opaque")


def _header_end(tokens: Sequence[Token], at: int) -> int | None:
    """Where the body starts, if this statement has one."""
    keyword = tokens[at].text
    if keyword in _CONTROL and keyword != "for":
        return at + (1 if keyword == "else" else 2)
    if keyword != "for" and keyword not in _BLOCKS:
        return None
    wanted = "in" if keyword == "for" else "{"
    end = index_of(tokens, wanted, ";", start=at)
    if text_at(tokens, end) != wanted:
        return None
    return end + 2 + (text_at(tokens, end + 2) == "[") if keyword == "for" else end


def _simple(tokens: Sequence[Token]) -> tuple[str, dict[str, str]]:
    words = [token.text for token in tokens]
    equals = len(words) if _ASSIGNMENTS.isdisjoint(words) else index_of(tokens, *_ASSIGNMENTS)
    left, right = tokens[:equals], tokens[equals + 1 :]
    if words[0] in _KEYWORDS:
        return "statement", {"keyword": words[0], "argument": spell(tokens[1:])}
    if words[0] in _REGISTERS and len(words) > 1:
        return "declaration", {"name": words[1], "type": f"{_REGISTERS[words[0]]} {spell(tokens[2:])}".strip()}
    if words[0] in _TYPES:
        value = {"value": spell(tokens[equals:])} if equals < len(words) else {}
        return "declaration", {"name": spell(left[-1:]), "type": spell(left[:-1]), **value}
    if words[0] == "measure":
        arrow = index_of(tokens, "->")
        return "measurement", {"qubits": spell(tokens[1:arrow]), "into": spell(tokens[arrow + 1 :])}
    if words[equals : equals + 2] == ["=", "measure"]:
        return "measurement", {"qubits": spell(right[1:]), "into": spell(left)}
    if equals < len(words):
        return "assignment", {"target": spell(left), "value": spell(tokens[equals:])}
    name = len(words) - words[::-1].index("@") if "@" in words else 0
    operands = name + 1 + (text_at(tokens, name + 1) in ("(", "["))
    return "operation", {"gate": spell(tokens[:operands]), "operands": spell(tokens[operands:])}
