"""What the strict formats share in reading a broken file."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from similarity import Record

_LEADING_SPACE = re.compile(r"^[ \t]*", re.MULTILINE)


class Budget:
    """How many more characters may be parsed. It keeps trial and error linear in the length of the file."""

    def __init__(self, text: str) -> None:
        self.left = 12 * len(text) + 1_000_000

    def spend(self, characters: int) -> None:
        self.left -= characters

    @property
    def spent(self) -> bool:
        return self.left < 0


class Layout:
    """The lines of a text and their indentation, which shows the nesting where a bracket or a tag is lost."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._margins = [match.span() for match in _LEADING_SPACE.finditer(text)]
        self._starts = [start for start, _ in self._margins]

    def line(self, position: int) -> int:
        return bisect_right(self._starts, position)

    def indent(self, position: int) -> int:
        """The indentation of the line that holds this position."""
        start, end = self._margins[self.line(position) - 1]
        return end - start

    def leads(self, position: int) -> bool:
        """Whether only indentation stands before this position in its line."""
        return position == self._margins[self.line(position) - 1][1]

    def opaque(self, start: int, end: int) -> Iterator[Record]:
        """A record for each line of a stretch that could not be read."""
        for number, line in enumerate(self.text[start:end].split("\n"), self.line(start)):
            if line.strip():
                yield Record.opaque(line, number)
