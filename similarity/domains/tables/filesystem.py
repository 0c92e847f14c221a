"""Listings of files: a mode, a size and a path on each line, or the output of `git ls-tree -l`."""

import re
from collections.abc import Iterator
from decimal import Decimal

from similarity import Record, domain
from similarity.spellings import BLANK_LINES, INDENTATION, TRAILING_SPACES, replacing

_ENTRY = re.compile(
    r"(?P<mode>[0-7]{3,7}|[-dlbcps][-rwxsStT]{9})\s+"
    r"(?:(?P<type>blob|tree|commit)\s+(?P<object>[0-9a-f]{4,64})\s+)?"
    r"(?P<size>-|[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)\s+(?P<path>\S.*)"
)
_DIRECTORY_MODES = ("040", "d")


@domain(
    "filesystem",
    free=[INDENTATION, TRAILING_SPACES, BLANK_LINES, replacing("tabs", r"^(\d{6}) +(\d+|-) ", r"\1\t\2\t")],
)
def parse(text: str) -> Iterator[Record]:
    """Entries by path: mode and size; comments."""
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if entry := _ENTRY.fullmatch(line):
            yield _entry(entry, number)
        elif line.startswith("#"):
            yield Record.comment(line[1:], number)
        elif line:
            yield Record.opaque(line, number)


def _entry(entry: re.Match[str], line: int) -> Record:
    mode, object_type, object_id, size, path = entry.groups()
    if mode.isdigit():
        mode = mode.lstrip("0").zfill(6)  # git itself writes both 40000 and 040000
    if mode.startswith(_DIRECTORY_MODES):
        path = path.removesuffix("/") or path
    fields = {"path": path, "mode": mode, "size": size if size == "-" else Decimal(size.replace(",", ""))}
    if object_id:
        fields["object"] = f"{object_type} {object_id}"
    return Record("entry", fields, key=path, line=line)
