"""Shell scripts, in the syntax of bash. They are never run."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from similarity import Ignored, Record, domain
from similarity.domains.programs._language import END, Language, Parts, text_of
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from tree_sitter import Node

_CONTINUED_BY = ("|", "|&", "&&", "||", "(", "$(")
_SPANNING_LINES = ("array", "function_definition", "binary_expression", "test_command", "arithmetic_expansion")
_LAST_CASE = Ignored("last ;;", r"(;;)\s*esac", "the last item of a case needs none")
_OPERATORS = "| |& && || & ;; ;& ;;& < > >> >& <& &> &>> >| << <<- <<< { }"


def _respell(node: "Node", parent: "Node") -> Parts:
    match kind := node.type:
        case ";" if parent.type != "c_style_for_statement":
            return [END]
        case ";;" if (following := parent.next_sibling) and following.type == "esac":  # the last one is optional
            return [END]
        case "then" | "do" | "else" | ";;" | ";&" | ";;&":
            return [END, kind, END]
        case "&" if parent.type != "binary_expression":
            return [kind, END]
        case "in" if parent.type == "case_statement":
            return [END]
        case ")" if parent.type == "case_item":
            return [kind, END]
        case "`" if parent.type == "command_substitution":
            return ["$(" if parent.child(0) == node else ")"]
        case "file_descriptor":  # the mark tells `2>file` from `2 >file`
            return [f"&{text_of(node)}"]
        case "heredoc_body":
            return [END, _here_document(node, parent), END]
    return None


def _here_document(body: "Node", redirect: "Node") -> str:
    """The grammar leaves the white space that a body starts with out of its node."""
    start = body.prev_sibling.end_byte if body.prev_sibling else body.start_byte
    source = (redirect.text or b"")[start - redirect.start_byte : body.end_byte - redirect.start_byte]
    text = source.decode(errors="replace")
    text = text.partition("\n")[2] if start < body.start_byte else text
    return re.sub(r"(?m)^\t+", "", text) if any(child.type == "<<-" for child in redirect.children[:2]) else text


SHELL = Language(
    ("tree_sitter_bash", "language"),
    literals={"string", "raw_string", "ansi_c_string", "expansion", "brace_expression"},
    declarations={"function_definition": "name"},
    respell=_respell,
    ends_statement=lambda tokens, around: tokens[-1] not in _CONTINUED_BY and around not in _SPANNING_LINES,
    spacing={
        "": True,
        "command": True,
        "arithmetic_expansion": False,
        "c_style_for_statement": False,
        "do_group": True,
    },
    loose={*_OPERATORS.split(), "function_definition ("},
    substitutions={"command_substitution", "arithmetic_expansion"},
    has_block_comments=False,
)


@domain(
    "shell", extensions=[".sh", ".bash"], ordered=True, free=[OUTER_BLANK_LINES], ignores=[COMMENT_FRAME, _LAST_CASE]
)
def parse(text: str) -> Iterator[Record]:
    """Commands, word for word; the lines of here-documents; comments."""
    return read_program(SHELL, text)
