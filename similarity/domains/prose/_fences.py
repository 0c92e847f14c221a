"""Code fences that have lost their partner. CommonMark would read all the text that follows one as code."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

# One hash also opens a comment in many languages.
_HEADING = re.compile(r"\n\n#{2,6} \S.*\n\n")
# Each stray fence has the text below it read again, so their number is bounded.
_MOST_STRAYS = 20


def confine_stray_fences(reader: "MarkdownIt") -> None:
    reader.block.ruler.at("fence", _fence, {"alt": ["paragraph", "reference", "blockquote", "list"]})


def _fence(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """The library's rule, except that a stray fence ends at the first blank line."""
    if not state.src.startswith(("```", "~~~"), state.bMarks[start] + state.tShift[start]):
        return False
    from markdown_it.rules_block import fence

    if not fence(state, start, end, silent):
        return False
    strays = state.env.get("stray fences", 0)
    if not silent and strays < _MOST_STRAYS and _is_stray(state.tokens[-1], state.line - start):
        state.env["stray fences"] = strays + 1
        blank = next((at for at in range(start, state.line) if state.isEmpty(at)), None)
        if blank is not None:
            state.tokens.pop()
            fence(state, start, blank, False)
    return True


def _is_stray(block: "Token", lines: int) -> bool:
    """Whether the block holds the opening fence of another, or is never closed and holds a heading."""
    if re.search(rf"^ {{0,3}}{block.markup} ?[\w{{]", block.content, re.MULTILINE):
        return True
    return lines - 1 == block.content.count("\n") and _HEADING.search("\n" + block.content) is not None
