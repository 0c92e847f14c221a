"""JSON."""

import json
import re
from collections.abc import Callable, Iterator

from similarity import Record, Spelling, domain
from similarity.domains._comments import empty_comment
from similarity.domains._values import quantity
from similarity.domains.trees._tree import Members, tree_records
from similarity.domains.trees._yaml import YAML_IGNORES, yaml_records
from similarity.spellings import BLANK_LINES, INDENTATION, replacing

_ESCAPES = Spelling(
    "escapes", lambda text: "".join(each if each.isascii() else json.dumps(each)[1:-1] for each in text)
)
_POINT_ZERO = replacing("2.0 for 2", r'^( *"\w+": -?\d+)(?=,?$)', r"\1.0")


def load_json(text: str) -> object:
    """Read JSON without losing anything: numbers keep every digit, and a repeated member is kept."""
    return json.loads(text, parse_float=quantity, parse_int=quantity, object_pairs_hook=Members)


def data_records(name: str, text: str) -> Iterator[Record]:
    """The name decides, not the content: much broken JSON is valid YAML."""
    return yaml_records(text) if name.lower().endswith((".yaml", ".yml")) else tree_records(load_json(text))


def _unless_yaml(rewrite: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: rewrite(text) if re.match(r"\s*[\[{]", text) else text


@domain(
    "json",
    extensions=[".json"],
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
