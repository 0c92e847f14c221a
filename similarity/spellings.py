"""What a domain declares to be only formatting. `roundtrip audit` holds it to both kinds of claim."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Spelling:
    """Another way to write any valid document, which must score exactly 1."""

    name: str
    rewrite: Callable[[Any], Any]
    """From text to text, or from bytes to bytes in a domain that asks for bytes."""


@dataclass(frozen=True)
class Ignored:
    """Text that may change without cost, and why.

    `pattern` is a regular expression, searched with MULTILINE. If it has a group, only the first is ignored.
    """

    name: str
    pattern: str
    reason: str

    def __post_init__(self) -> None:
        re.compile(self.pattern, re.MULTILINE)  # now, so that a bad one is blamed on the plugin's line

    def spans(self, text: str) -> list[tuple[int, int]]:
        pattern = re.compile(self.pattern, re.MULTILINE)
        return [match.span(min(pattern.groups, 1)) for match in pattern.finditer(text)]


def replacing(name: str, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Spelling:
    """The spelling that one regular-expression substitution gives."""
    return Spelling(name, lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE))


ALWAYS_FREE = (
    replacing("CRLF line ends", r"\n", "\r\n"),
    Spelling("byte-order mark", lambda text: "\ufeff" + text),
    # A file comes back from a fenced block with a last line end, whether or not it had one.
    Spelling("last line end", lambda text: text.removesuffix("\n") if text.endswith("\n") else text + "\n"),
)
INDENTATION = replacing("indentation", r"^(?=.)", "  ")
TRAILING_SPACES = replacing("trailing spaces", r"(?<=.)$", "  ")
BLANK_LINES = replacing("blank lines", r"\n", "\n\n")
OUTER_BLANK_LINES = Spelling("blank lines at the ends", lambda text: f"\n{text}\n\n")
