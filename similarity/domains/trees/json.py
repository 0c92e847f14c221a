"""JSON."""

import json
from collections.abc import Iterator

from similarity import Record, Spelling, domain
from similarity.domains._values import quantity
from similarity.domains.trees._tree import tree_records
from similarity.spellings import BLANK_LINES, INDENTATION, replacing

_ESCAPES = Spelling(
    "escapes", lambda text: "".join(each if each.isascii() else json.dumps(each)[1:-1] for each in text)
)


def load_json(text: str) -> object:
    """Read JSON without losing anything: numbers keep every digit, and a repeated member is kept."""
    return json.loads(text, parse_float=quantity, parse_int=quantity, object_pairs_hook=_members)


def _members(pairs: list[tuple[str, object]]) -> dict[object, object]:
    members: dict[object, object] = {}
    for index, (name, value) in enumerate(pairs):
        members[(name, index) if name in members else name] = value
    return members


@domain(
    "json",
    extensions=[".json"],
    order="counts in arrays",
    free=[INDENTATION, BLANK_LINES, _ESCAPES, replacing("2.0 for 2", r'^( *"\w+": -?\d+)(?=,?$)', r"\1.0")],
)
def parse(text: str) -> Iterator[Record]:
    """Values by path; array elements, with an object's scalar members as its fields."""
    return tree_records(load_json(text))
