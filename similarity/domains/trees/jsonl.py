"""JSON Lines."""

from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains.trees._tree import Elements, tree_records
from similarity.domains.trees.json import load_json
from similarity.spellings import BLANK_LINES, INDENTATION, TRAILING_SPACES


@domain("jsonl", extensions=[".jsonl", ".ndjson"], order="counts", free=[INDENTATION, TRAILING_SPACES, BLANK_LINES])
def parse(text: str) -> Iterator[Record]:
    """Each line's value, read as an element of a JSON array."""
    values = Elements()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                values.add(load_json(line), number)
        except ValueError:
            yield Record.error(f"line {number} is not one JSON value", number, fatal=True)
            yield Record.opaque(line, number)
    if values:
        yield from tree_records(values)
