"""A block comment that lost one of its ends would be read as code, so the end is put back."""

import re
from collections.abc import Sequence

_ONLY_CLOSES = re.compile(r"\s*(?:\*.*)?\*/\s*")


def with_whole_comments(text: str, error_lines: Sequence[int]) -> str:
    """`error_lines` are where the syntax errors start, from 0. Every line keeps its number."""
    lines = text.split("\n")
    opened: int | None = None
    closed = -1
    for number, line in enumerate(lines):
        if opened is None and "/*" not in line and _ONLY_CLOSES.fullmatch(line):
            start = number
            while start - 1 > closed and _is_starred(lines[start - 1]):
                start -= 1
            if start == number:
                start = next((each for each in error_lines if closed < each < number), number)
            lines[start] = "/** " + lines[start].lstrip().removeprefix("* ")
        if "*/" in line:
            opened, closed = None, number
        if opened is None and "/*" in line.rpartition("*/")[2]:
            opened = number
    if opened is not None and lines[opened].lstrip().startswith("/*"):
        end = next((at - 1 for at in range(opened + 1, len(lines)) if not _is_starred(lines[at])), -1)
        # Where no comment has a star on each line, nothing shows where this one ended.
        lines[end if any(line.lstrip().startswith("* ") for line in lines) else -1] += " */"
    return "\n".join(lines)


def _is_starred(line: str) -> bool:
    return line.lstrip().startswith("*")
