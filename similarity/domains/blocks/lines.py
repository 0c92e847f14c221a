"""Any text, exactly, line by line. It reads the files that no other domain claims."""

import re
from collections.abc import Iterator

from similarity import Record, domain

_BLANK_LINE_WEIGHT = 0.1
_FIRST_WORD = re.compile(r"\w[\w.-]*")


@domain("lines", ordered=True)
def parse(text: str) -> Iterator[Record]:
    """Lines, exactly, with their spaces and blank lines. It reads any text file that no other domain claims."""
    for number, line in enumerate(text.rstrip("\n").split("\n") if text.strip() else (), 1):
        if not line.strip():
            yield Record("blank line", {"text": line}, weight=_BLANK_LINE_WEIGHT, line=number)
            continue
        # Known by its first word, so that a changed line is altered, and not deleted and invented.
        first_word = _FIRST_WORD.search(line)
        yield Record("line", {"text": line}, first_word and first_word[0], line=number)
