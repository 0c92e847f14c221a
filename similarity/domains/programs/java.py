"""Java."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from similarity import Record, domain
from similarity.domains.programs._language import Language, Parts, text_of
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARED = ["class", "interface", "enum", "record", "annotation_type", "method", "constructor"]


def _respell(node: "Node", _parent: "Node") -> Parts:
    if node.type != "string_literal" or not (text := text_of(node)).startswith('"""'):
        return None
    # A text block loses its common indentation and its trailing spaces when it is compiled.
    opening, _, block = text.partition("\n")
    return ["\n".join(map(str.rstrip, [opening, *textwrap.dedent(block).split("\n")]))]


JAVA = Language(
    ("tree_sitter_java", "language"),
    literals={"string_literal", "character_literal"},
    declarations={f"{kind}_declaration": "name" for kind in _DECLARED},
    respell=_respell,
    trailing_commas={"}"},
    unordered={"import_declaration"},
)


@domain(
    "java",
    extensions=[".java"],
    ordered=True,
    order="counts, except among imports",
    free=[OUTER_BLANK_LINES],
    ignores=[COMMENT_FRAME],
)
def parse(text: str) -> Iterator[Record]:
    """Statements and declarations, with their annotations; Javadoc and other comments."""
    return read_program(JAVA, text)
