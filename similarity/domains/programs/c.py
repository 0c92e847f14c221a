"""C, as it is written: the preprocessor is never run."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from similarity import Record, domain
from similarity.domains.programs._language import END, Language, Parts, text_of
from similarity.domains.programs._reader import read_program, syntax_errors
from similarity.domains.programs._statements import COMMENT_FRAME, STARTS_A_PIECE, Statement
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
    # The grammar misreads some directives that have spaces after them.
    records = list(read_program(C, "\n".join(map(_without_trailing_spaces, text.split("\n")))))
    errors = [each for each in records if isinstance(each, ErrorRecord)]
    runaways = [each for each in errors if each.message.endswith("is never closed")]
    yield from (each for each in records if not isinstance(each, ErrorRecord))
    yield from runaways
    if len(errors) > len(runaways):
        yield from _errors([each for each in records if isinstance(each, Statement)])


def _without_trailing_spaces(line: str) -> str:
    return line if line.rstrip(" \t").endswith("\\") else line.rstrip(" \t")


def _errors(statements: list[Statement]) -> Iterator[Record]:
    """Macros make the grammar reject much valid C, in places that shift with the layout, so one layout is judged."""
    lines: list[str] = []
    numbers: list[int | None] = []
    continues = False
    for each in statements:
        code = str(each.fields["code"]).replace(" → ", " ").replace("\\↵", "") + "," * each.before_comma
        if lines and not code.startswith("#") and (continues or code.startswith(STARTS_A_PIECE)):
            lines[-1] += f" {code}"
        else:
            lines.append(code)
            numbers.append(each.line)
        continues = code.endswith(",") and not each.before_comma
    for error in syntax_errors(C, "\n".join(lines)):
        yield replace(error, line=numbers[min(error.line or 1, len(numbers)) - 1] if numbers else 1)
