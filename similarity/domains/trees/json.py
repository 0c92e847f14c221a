"""JSON."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache

from similarity import Record, Spelling, domain
from similarity.domains._comments import empty_comment
from similarity.domains._values import quantity
from similarity.domains.trees._broken_json import salvage_json
from similarity.domains.trees._lost_parents import compare_trees
from similarity.domains.trees._tree import json_object, tree_records
from similarity.domains.trees._yaml import YAML_IGNORES, yaml_records
from similarity.spellings import BLANK_LINES, INDENTATION, replacing

_ESCAPES = Spelling(
    "escapes", lambda text: "".join(each if each.isascii() else json.dumps(each)[1:-1] for each in text)
)
_number = lru_cache(maxsize=1024)(quantity)  # small numbers repeat, and each would take a hundred bytes
_DECODER = json.JSONDecoder(parse_float=_number, parse_int=_number, object_pairs_hook=json_object)
_POINT_ZERO = replacing("2.0 for 2", r'^( *"\w+": -?\d+)(?=,?$)', r"\1.0")


def load_json(text: str) -> object:
    """Read JSON without losing anything: numbers keep every digit, and a repeated member is kept."""
    return _DECODER.decode(text)


def recover_json(text: str, load: Callable[[str], object] = load_json) -> Generator[Record, None, object]:
    """Returns the value. For a broken text it first yields the error and the unreadable lines."""
    try:
        return load(text)
    except json.JSONDecodeError as error:
        yield Record.error(str(error), error.lineno, fatal=True)
        values, unread = salvage_json(text, load)
        if not values:
            raise
    yield from unread
    return values[0]


def data_records(name: str, text: str) -> Iterator[Record]:
    """The name decides, not the content: much broken JSON is valid YAML."""
    if name.lower().endswith((".yaml", ".yml")):
        yield from yaml_records(text)
    else:
        yield from tree_records((yield from recover_json(text)))


def _unless_yaml(rewrite: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: rewrite(text) if re.match(r"\s*[\[{]", text) else text


@domain(
    "json",
    extensions=[".json"],
    version="2",
    compare=compare_trees,
    named=True,
    order="counts in arrays",
    free=[
        Spelling(each.name, _unless_yaml(each.rewrite)) for each in (INDENTATION, BLANK_LINES, _ESCAPES, _POINT_ZERO)
    ],
    ignores=[empty_comment("#"), *YAML_IGNORES],
)
def parse(text: str, name: str) -> Iterator[Record]:
    """Values by path; array elements, with an object's scalar members as its fields. A .yaml file is read as YAML."""
    return data_records(name, text)
