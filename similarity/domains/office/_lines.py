"""The lines in which a person would read an Office file. Checks and measures match them, so their form is fixed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

_MARKER = re.compile(r"(?:#+|-|\|) |\[[a-z ]+\]|\\")


class _Line(NamedTuple):
    text: str
    is_aside: bool


class Lines:
    def __init__(self) -> None:
        self._lines: list[_Line] = []

    def __iter__(self) -> Iterator[str]:
        return (line.text for line in self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, text: str, within: str = "", at: int | None = None) -> None:
        """`within` names what the text is, such as a footnote, unless it is the body's own."""
        text = f"[{within}] {text}" if within else text
        self._lines.insert(len(self) if at is None else at, _Line(text.replace("\n", " ").rstrip(), bool(within)))

    def add_paragraph(self, marker: str, text: str, within: str = "") -> None:
        """A text that only looks as if it had a marker, such as a typed dash, gains a backslash."""
        is_ambiguous = not within and not marker.strip() and _MARKER.match(text)
        self.add(marker + "\\" * bool(is_ambiguous) + text, within)

    @contextmanager
    def cell(self, cells: list[str], within: str = "") -> Iterator[None]:
        """Move the text that is added meanwhile into `cells`. Its footnotes and the like keep lines of their own."""
        start, own, others = len(self), [], []
        yield
        for line in self._lines[start:]:
            if not line.is_aside:
                own.append(line.text.strip().removeprefix("\\"))
            elif within and line.text.startswith(f"[{within}] "):
                own.append(line.text.removeprefix(f"[{within}] "))
            else:
                others.append(line)
        self._lines[start:] = others
        cells.append(" ".join(own))

    @contextmanager
    def row(self, within: str = "") -> Iterator[list[str]]:
        start, cells = len(self), list[str]()
        yield cells
        self.add(f"| {' | '.join(cells)} |", within, start)
