"""Go."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from similarity import Record, domain
from similarity.domains.programs._language import END, Language, Parts
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from tree_sitter import Node

_GROUPS = ("import_spec_list", "var_spec_list", "const_declaration", "type_declaration")
_CASES = ("expression_case", "default_case", "type_case", "communication_case")


def _respell(node: "Node", parent: "Node") -> Parts:
    if node.type == ";" and parent.type != "for_clause":
        return [END]
    if (node.type == "(" and parent.type in _GROUPS) or (node.type == ":" and parent.type in _CASES):
        return [node.type, END]
    return [END, ")"] if node.type == ")" and parent.type in _GROUPS else None


def _ends_statement(tokens: Sequence[str], _around: str) -> bool:
    """The language's own rule for where a semicolon is understood."""
    return tokens[-1][-1].isalnum() or tokens[-1].endswith((*"_\"'`)]}", "++", "--"))


GO = Language(
    ("tree_sitter_go", "language"),
    literals={"interpreted_string_literal", "raw_string_literal", "rune_literal"},
    declarations=dict.fromkeys(["function_declaration", "method_declaration", "type_spec", "var_spec"], "name"),
    respell=_respell,
    ends_statement=_ends_statement,
    trailing_commas={")", "]", "}"},
    unordered={"import_spec", "import_declaration"},
)


@domain(
    "go",
    extensions=[".go"],
    ordered=True,
    order="counts, except among imports",
    free=[OUTER_BLANK_LINES],
    ignores=[COMMENT_FRAME],
)
def parse(text: str) -> Iterator[Record]:
    """Statements, fields and the entries of literals; build directives; comments."""
    return read_program(GO, text)
