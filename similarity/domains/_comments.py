"""Comments that run from a marker to the end of the line."""

import re
from collections.abc import Iterator

from similarity import Ignored, Record


def empty_comment(marker: str) -> Ignored:
    """Declares that a line with nothing but this pattern, which opens a comment, is only formatting."""
    return Ignored("empty comment", rf"^[ \t]*(?:{marker})[ \t]*$", "it only spaces other comments")


def hash_comments(text: str, strings: str) -> Iterator[Record]:
    """A record for each comment that says anything. `strings` matches the literals in which # is no comment."""
    line, counted = 1, 0
    for match in re.finditer(rf"{strings}|#(?P<comment>[^\n]*)", text, re.DOTALL):
        if (match["comment"] or "").strip():
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            yield Record.comment(match["comment"], line)
