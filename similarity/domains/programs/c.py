"""C, as it is written: the preprocessor is never run."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from similarity import Record, domain
from similarity.domains.programs._language import END, Language, Parts, text_of
from similarity.domains.programs._reader import read_program, syntax_errors
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.records import ErrorRecord
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from tree_sitter import Node

_MACRO_TOKEN = re.compile(
    r"""//.*|\w*"(?:\\.|[^"\\])*+"?|\w*'(?:\\.|[^'\\])*+'?|\w+|->|\+\+|--|<<=?|>>=?|&&|\|\||##|[-+*/%&|^<>=!]=|\S"""
)


def _respell(node: "Node", parent: "Node") -> Parts:
    if node.type == "preproc_arg":  # the grammar leaves a macro's body as text
        tokens = _MACRO_TOKEN.findall(text_of(node).replace("\\\n", ""))
        mark = ["→"] if parent.type == "preproc_def" and tokens[:1] == ["("] else []  # `F (x)` is not `F(x)`
        return [*mark, *(" ".join(token.split()) if token.startswith("//") else token for token in tokens)]
    if node.type == "preproc_directive" or (node.type.startswith("#") and not node.is_named):
        return [END, "".join(text_of(node).split())]
    return None


C = Language(
    ("tree_sitter_c", "language"),
    literals={"string_literal", "char_literal", "system_lib_string"},
    declarations={"function_definition": "declarator", "init_declarator": "declarator", "type_definition": "declarator"}
    | dict.fromkeys(["struct_specifier", "union_specifier", "enum_specifier"], "name"),
    respell=_respell,
    ends_statement=lambda tokens, _around: tokens[0].startswith("#"),
    trailing_commas={"}"},
)


@domain("c", extensions=[".c", ".h"], ordered=True, free=[OUTER_BLANK_LINES], ignores=[COMMENT_FRAME])
def parse(text: str) -> Iterator[Record]:
    """Statements and declarations; preprocessor directives; comments."""
    records = list(read_program(C, text))
    rejections = [each for each in records if isinstance(each, ErrorRecord) and "never closed" not in each.message]
    yield from (each for each in records if not isinstance(each, ErrorRecord) or "never closed" in each.message)
    if rejections:
        yield from _errors([record for record in records if record.kind == "statement"])


def _errors(statements: list[Record]) -> Iterator[Record]:
    """Macros make the grammar reject much valid C, in places that shift with the layout, so one layout is judged."""
    codes = [str(each.fields["code"]).replace(" → ", " ").replace("\\↵", "") for each in statements]
    lines = [each.line for each, code in zip(statements, codes, strict=True) if not code.endswith(",")] or [1]
    for error in syntax_errors(C, "".join(code + (" " if code.endswith(",") else "\n") for code in codes)):
        yield replace(error, line=lines[min(error.line or 1, len(lines)) - 1])
