"""Rust."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from similarity import Record, domain
from similarity.domains.programs._language import END, Language, Parts, code_in, text_of
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from tree_sitter import Node

_JUMPS = ("return_expression", "break_expression", "continue_expression")
_ITEMS = ["function", "struct", "enum", "union", "trait", "mod", "const", "static"]


def _respell(node: "Node", parent: "Node") -> Parts:
    match node.type:
        case "match_arm" | "attribute_item" | "inner_attribute_item":
            return [*(child for child in node.children if child.type != ","), END]
        case "block" if parent.type in ("match_arm", "closure_expression") and _is_one_expression(node):
            return node.children[1:-1]
        case "expression_statement" if node.children[0].type in _JUMPS:  # its semicolon changes nothing
            return [*(child for child in node.children if child.type != ";"), END]
        case "tuple_expression" | "tuple_type" | "tuple_pattern" if len(code_in(node)) == 1:
            return [*node.children[:-1], ",)" if node.children[-2].type == "," else ")"]  # this comma makes a tuple
        case "," if parent.type == "where_clause" and not node.next_sibling:
            return []
        case "use_list" if not node.has_error and "/" not in text_of(node):
            return [_sorted_names(node)]
        case "string_literal":
            return [re.sub(r"(\\\\)|\\\n\s*", r"\1", text_of(node))]
    return None


def _is_one_expression(block: "Node") -> bool:
    inner = code_in(block)
    if len(inner) != 1 or block.has_error:
        return False
    if inner[0].type == "expression_statement":
        return inner[0].children[0].type in _JUMPS or inner[0].children[-1].type != ";"
    return not inner[0].type.endswith(("_declaration", "_item", "_statement"))


def _sorted_names(node: "Node") -> str:
    if node.type == "use_list":
        names = sorted(map(_sorted_names, node.named_children))
        return names[0] if len(names) == 1 and names != ["self"] else "{" + ", ".join(names) + "}"
    return "".join(map(_sorted_names, node.children)) or (" as " if node.type == "as" else text_of(node))


RUST = Language(
    ("tree_sitter_rust", "language"),
    literals={"raw_string_literal", "char_literal"},
    declarations={f"{kind}_item": "name" for kind in _ITEMS} | {"impl_item": "type", "macro_definition": "name"},
    respell=_respell,
    trailing_commas={")", "]", "}", ">"},
    unordered={"use_declaration", "extern_crate_declaration"},
)


@domain(
    "rust",
    extensions=[".rs"],
    ordered=True,
    order="counts, except among imports",
    free=[OUTER_BLANK_LINES],
    ignores=[COMMENT_FRAME],
)
def parse(text: str) -> Iterator[Record]:
    """Statements, fields, match arms and attributes; documentation and other comments."""
    return read_program(RUST, text)
