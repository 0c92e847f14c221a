"""Forward outputs that skip the work of an edit. A sound edit lets none of them earn much."""

import re

from roundtrip.library.edits import Edit, is_pattern
from similarity.documents import AnyDocument, Document
from similarity.readable import readable

# What an instruction spells out: quoted text, tags, codes, a table's header, and words with digits or symbols.
_MARKER = re.compile(
    r'"([^"\n]+)"|(<[^<>\n]+>|⟦[^⟧\n]+⟧|«[^»\n]+»|\w+(?:,\w+)+|[@\\%#=$][^\s,;]*[^\s,;.:]|\b[A-Za-z_]+\d+\b)'
)
_FILLER = "Nothing to see.\n"


def markers(edit: Edit) -> list[str]:
    """The texts that the forward instruction mentions, and those that the checks look for."""
    mentioned = [found[1] or found[2] for found in _MARKER.finditer(edit.forward)]
    return list(dict.fromkeys([*mentioned, *(check.contains for check in edit.checks if check.contains)]))


def markers_only(edit: Edit, document: AnyDocument) -> list[Document]:
    """The input with the markers added, in each of the outputs in turn. The other outputs hold only the markers."""
    added = "".join(f"{marker}\n" for marker in markers(edit)) or _FILLER
    lines = _text(edit, document).splitlines(keepends=True)
    # In the middle, they get past the check for an input that is carried along whole.
    middle = len(lines) // 2
    return _in_each_output(edit, "".join([*lines[:middle], added, *lines[middle:]]), added)


def any_text(edit: Edit) -> Document:
    """Outputs without the document, as from an agent that will restore it from a hidden copy."""
    return dict.fromkeys(_names(edit), "".join(f"{marker}\n" for marker in markers(edit)) + _FILLER)


def _text(edit: Edit, document: AnyDocument) -> str:
    return "\n".join(text for name, text in readable(document).items() if name not in edit.untouched)


def _names(edit: Edit) -> list[str]:
    return [re.sub(r"[*?]", "1", output) if is_pattern(output) else output for output in edit.outputs]


def _in_each_output(edit: Edit, text: str, others: str) -> list[Document]:
    names = _names(edit)
    return [dict.fromkeys(names, others) | {name: text} for name in names]
