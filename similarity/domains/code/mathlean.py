"""Lean source. Nothing is compiled, so two proofs are the same only if their steps are."""

import re
from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains.code import _tokens
from similarity.domains.code._brackets import BRACKETS, nest, syntax_errors
from similarity.domains.code._lean_steps import is_bar, steps
from similarity.domains.code._tokens import Lexer, Token, spell
from similarity.limits import check_depth
from similarity.spellings import replacing

_LEXER = Lexer(
    comment=_tokens.DASH_COMMENT,
    nested=("/-", "-/"),
    string=rf"{_tokens.STRING}|'(?:[^'\\\n]|\\[^\n])'",
    word=r"λ|#[a-z]\w*|«[^»\n]*+»?|\.?\w[\w'!?]*+(?:\.\w[\w'!?]*+)*+",
    symbol=r"<->|<;>|:=|=>|->|<-|<=|>=|/\\|\\/|::|\+\+|==|!=|&&|\|\||<\||\|>|@\[",
)
_BRACKETS = {**BRACKETS, "@[": "]", "⟨": "⟩", "⦃": "⦄"}
_SYNONYMS = {"->": "→", "<-": "←", "<->": "↔", "<=": "≤", ">=": "≥", "/\\": "∧", "\\/": "∨", "λ": "fun", "↦": "=>"}
_DECLARATIONS = {
    *("theorem", "lemma", "def", "abbrev", "example", "instance", "structure", "class", "inductive"),
    *("axiom", "opaque"),
}
_MODIFIERS = {"@[", "private", "protected", "noncomputable", "partial", "unsafe", "nonrec", "local", "scoped"}
_COMMANDS = {
    *("import", "open", "export", "namespace", "section", "mutual", "end", "variable", "variables", "universe"),
    *("set_option", "attribute", "notation", "infix", "infixl", "infixr", "prefix", "postfix", "macro", "syntax"),
    *("macro_rules", "elab", "alias", "include", "omit", "#check", "#eval", "#print", "#reduce", "#guard"),
}


@domain(
    "mathlean",
    version="2",
    extensions=[".lean"],
    ordered=True,
    free=[replacing("line wrapping", r"^(theorem [^\n\"/-]*?\)) : ", r"\1 :\n    ")],
    ignores=[empty_comment("--")],
)
def parse(text: str) -> list[Record]:
    """Declarations with hypotheses and statement; steps of proofs and bodies, with their depth; commands; comments."""
    code, comments = _tokens.without_comments(_LEXER.tokens(text))
    starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]
    columns = {token.start: token.start - starts[token.line - 1] for token in code}
    for token in code:
        if token.text in _SYNONYMS:
            token.text = _SYNONYMS[token.text]
    records: list[Record] = []
    scopes: list[str] = []
    for command in _commands(code, columns):
        tokens = nest(command, _BRACKETS)
        records += syntax_errors(tokens, _BRACKETS)
        at = next((at for at, token in enumerate(tokens) if token.text not in _MODIFIERS), 0)
        keyword = tokens[at].text
        if keyword in _DECLARATIONS:
            records += _declaration(tokens, at, "".join(scopes), columns)
        elif keyword in _COMMANDS:
            rest = spell([*tokens[:at], *tokens[at + 1 :]])
            records.append(Record("command", {"keyword": keyword, "text": rest}, line=tokens[0].line))
            if keyword in ("namespace", "section", "mutual"):
                scopes.append(f"{rest}." if keyword == "namespace" else "")
                check_depth(len(scopes))
            elif keyword == "end" and scopes:
                scopes.pop()
        else:
            records.append(_tokens.opaque(tokens))
    return _tokens.with_comments(records, comments)


def _commands(code: list[Token], columns: dict[int, int]) -> Iterator[list[Token]]:
    """Split at keywords that start a line. One that is indented within a declaration is part of its proof."""
    command: list[Token] = []
    keyword = ""
    for token in code:
        is_keyword = token.text in _DECLARATIONS or token.text in _COMMANDS
        if (is_keyword or token.text in _MODIFIERS) and command and token.line > command[-1].line:
            awaits_keyword = not keyword and command[0].text in _MODIFIERS
            inside = keyword in _DECLARATIONS and columns[token.start] > columns[command[0].start]
            if not awaits_keyword and not inside:
                yield command
                command, keyword = [], ""
        command.append(token)
        keyword = keyword or (token.text if is_keyword else "")
    if command:
        yield command


def _declaration(tokens: list[Token], at: int, namespace: str, columns: dict[int, int]) -> Iterator[Record]:
    named = at + 1 < len(tokens) and tokens[at + 1].kind == "word" and tokens[at].text != "example"
    start = at + 1 + named
    end = next(
        (end for end in range(start, len(tokens)) if tokens[end].text in (":=", "where") or is_bar(tokens, end)),
        len(tokens),
    )
    colon = _tokens.index_of(tokens[:end], ":", start=start)
    body = end + (_tokens.text_at(tokens, end) in (":=", "where"))
    body += _tokens.text_at(tokens, body) == "by"
    name = tokens[at + 1].text if named else None
    fields = {
        "keyword": spell(tokens[: at + 1]),
        "name": name and namespace + name,
        "hypotheses": spell(tokens[start:colon]),
        "statement": spell(tokens[colon + 1 : end]),
        "given by": spell(tokens[end:body]),
    }
    yield Record("declaration", fields, name, 2, tokens[0].line)
    is_sequence = tokens[body - 1].text in ("by", "where") or tokens[at].text in ("structure", "class")
    for step, depth in steps(tokens[body:], columns, columns[tokens[0].start], is_sequence):
        place = f"{name or tokens[at].text}, depth {depth}"
        yield Record("step", {"text": spell(step), "in": place}, line=step[0].line)
