"""What the reader must be told about a language, beyond its grammar."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from tree_sitter import Node

END = ""
"""Ends a statement when it stands among the parts that `Language.respell` returns."""

Parts: TypeAlias = "Sequence[Node | str] | None"


@dataclass(frozen=True)
class Language:
    """The collections hold the grammar's names for kinds of node.

    Attributes:
        grammar: The module that holds it, and the function there that gives it.
        literals: Text in which every character counts.
        declarations: The nodes that name a place, each with the field that holds its name.
        respell: Given a node and its parent, returns the nodes and tokens that stand for it, or None to keep it.
        ends_statement: Whether a line break ends a statement, given its tokens and the kind of node around the break.
        trailing_commas: The closing brackets before which a comma is optional.
        unordered: Statements that formatters sort, since their order has no meaning.
        spacing: The nodes from which a space between tokens starts to count (True) or stops counting (False).
        loose: Tokens around which a space never counts. "parent token" names one under that parent only.
        substitutions: Code inside a literal.
        has_long_strings: False where the grammar lets a string span lines and the language does not.
    """

    grammar: tuple[str, str]
    literals: Collection[str]
    declarations: Mapping[str, str]
    respell: Callable[["Node", "Node"], Parts]
    ends_statement: Callable[[Sequence[str], str], bool] = lambda tokens, around: False
    trailing_commas: Collection[str] = ()
    unordered: Collection[str] = ()
    spacing: Mapping[str, bool] = field(default_factory=dict)
    loose: Collection[str] = ()
    substitutions: Collection[str] = ()
    has_block_comments: bool = True
    has_long_strings: bool = True


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def code_in(node: "Node") -> list["Node"]:
    """The node's named children, without comments."""
    return [child for child in node.named_children if not child.type.endswith("comment")]
