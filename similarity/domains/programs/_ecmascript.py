"""The spellings that JavaScript and TypeScript leave free, and that their formatters change."""

import re
from decimal import Decimal
from typing import TYPE_CHECKING

from similarity.domains._values import quantity
from similarity.domains.programs._language import END, Language, Parts, code_in, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_MEMBERS = ("field_definition", "public_field_definition", "method_definition", "class_static_block", "switch_case")
_STATEMENTS = ("_statement", "_declaration", "_signature")
_FLAT_BRACES = ("jsx_expression", "named_imports", "export_clause", "object_pattern", "template_substitution")
_KEYED = ("pair", "pair_pattern", "property_signature", "enum_assignment", "method_definition")
_CONDITIONS = ("if_statement", "while_statement", "do_statement", "switch_statement", "with_statement")
_QUOTE_OR_ESCAPE = re.compile(r"""\\.|["']""", re.DOTALL)

# From the loosest binding to the tightest. Any other expression is an operand.
_PRECEDENCE = [
    "sequence_expression",
    "assignment_expression augmented_assignment_expression arrow_function yield_expression spread_element",
    "ternary_expression",
    *("|| ??", "&&", "|", "^", "&", "== != === !==", "< > <= >= in instanceof as_expression satisfies_expression"),
    *("<< >> >>>", "+ -", "* / %", "**", "unary_expression await_expression type_assertion", "update_expression"),
    "member_expression subscript_expression call_expression new_expression non_null_expression class_heritage",
]
_RANKS = {name: rank for rank, names in enumerate(_PRECEDENCE) for name in names.split()}
_ASSIGNMENT, _TERNARY, _OPERAND = 1, 2, len(_PRECEDENCE) - 1


def _respell(node: "Node", parent: "Node") -> Parts:
    match kind := node.type:
        case ";" if parent.type != "for_statement":
            return [END]
        case ":" if parent.type in ("switch_case", "switch_default"):
            return [":", END]
        case "{" | "}" | "," if parent.type in _FLAT_BRACES:
            return [kind]
        case "|" | "&" if parent.type in ("union_type", "intersection_type") and parent.child(0) == node:
            return []
        case "string" if node.is_named:
            return [_string(node, parent)]
        case "number" if node.is_named:
            return [_number(text_of(node))]
        case "identifier" if parent.type == "arrow_function" and parent.child_by_field_name("parameter") == node:
            return ["(", text_of(node), ")"]
        case "new_expression" if not node.child_by_field_name("arguments"):
            return [*node.children, "(", ")"]
        case "parenthesized_expression" if _is_redundant(node, parent):
            return node.children[1:-1]
        case "parenthesized_type" if [each.type for each in code_in(node)] == ["type_query"]:
            return node.children[1:-1]
        case "jsx_element" if not node.has_error:
            return _jsx(node)
    if node.is_named and (kind.endswith(_STATEMENTS) or kind in _MEMBERS) and not node.has_error:
        return [*node.children, END]  # where a semicolon may be left out
    return None


def _string(node: "Node", parent: "Node") -> str:
    content = text_of(node)[1:-1]
    if parent.type in _KEYED and parent.child(0) == node and content.isidentifier():
        return content
    if parent.type == "jsx_attribute":  # which has entities in place of escapes
        return '"' + content.replace('"', "&quot;").replace("&apos;", "'") + '"'
    return '"' + _QUOTE_OR_ESCAPE.sub(lambda found: {'"': r"\"", r"\'": "'"}.get(found[0], found[0]), content) + '"'


def _number(text: str) -> str:
    value = quantity(text) if not re.match(r"0\d", text) and len(text) < 28 else text
    if not isinstance(value, Decimal):
        return text.lower()
    return f"{value.normalize():f}" if abs(value.adjusted()) < 21 else f"{value.normalize():e}"


def _rank(node: "Node", default: int) -> int:
    operator = node.child_by_field_name("operator") if node.type == "binary_expression" else node
    return _RANKS.get(operator.type, default) if operator else default


def _is_redundant(brackets: "Node", parent: "Node") -> bool:
    inner = code_in(brackets)
    if len(inner) != 1 or brackets.has_error or (parent.type in _CONDITIONS):
        return False
    node = inner[0]
    inside, outside = _rank(node, _OPERAND), _rank(parent, _ASSIGNMENT)
    if node.type == "object":  # without them, it could be a block
        return parent.type not in ("arrow_function", "expression_statement")
    if inside == 0:
        return parent.type in ("expression_statement", "return_statement", "for_statement")
    is_first = parent.child(0) == brackets
    if outside == _OPERAND and (is_first or parent.type != "subscript_expression"):
        return inside == _OPERAND and parent.type != "new_expression" and "?." not in text_of(node)
    if outside in (_ASSIGNMENT, _OPERAND) or (outside == _TERNARY and not is_first):
        return True
    return inside > outside or (inside == outside and is_first and outside not in (_TERNARY, _RANKS["**"]))


def _jsx(element: "Node") -> Parts:
    """Text as JSX reads it: white space that holds a line break is dropped beside a tag, and {" "} is a space."""
    source, parts, text = element.text or b"", list["Node | str"](), ""
    start = element.start_byte
    for child in element.children:
        if child.type in ("jsx_text", "html_character_reference"):
            continue
        between = source[start - element.start_byte : child.start_byte - element.start_byte].decode(errors="replace")
        first, *later = between.split("\n")
        lines = [first.rstrip(), *map(str.strip, later[:-1]), later[-1].lstrip()] if later else [first]
        text += " ".join(filter(None, lines))
        start = child.end_byte
        if text_of(child) in ('{" "}', "{' '}"):
            text += " "
            continue
        parts += [f"“{re.sub(' +', ' ', text)}”"] if text else []
        parts += [END, child] if child.type in ("jsx_element", "jsx_self_closing_element") else [child]
        text = ""
    return parts


def ecmascript(module: str, function: str) -> Language:
    named = "function_declaration generator_function_declaration class_declaration abstract_class_declaration"
    named += " method_definition interface_declaration enum_declaration type_alias_declaration variable_declarator"
    return Language(
        (module, function),
        literals={"template_string", "regex"},
        declarations=dict.fromkeys(named.split(), "name") | {"assignment_expression": "left", "pair": "key"},
        respell=_respell,
        trailing_commas={")", "]", "}", ">"},
        substitutions={"template_substitution"},
    )
