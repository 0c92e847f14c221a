"""TOML."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from similarity import Record, domain
from similarity.domains._comments import empty_comment, hash_comments
from similarity.domains._statements import statements
from similarity.domains._values import quantity
from similarity.domains.trees._tree import tree_records
from similarity.limits import MAX_NESTING, check_depth
from similarity.spellings import OUTER_BLANK_LINES

# Each matches even when it is not closed, which keeps the search linear.
_STRINGS = "|".join(
    (
        r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
_STRING_OR_COMMENT = re.compile(rf"{_STRINGS}|#[^\n]*", re.DOTALL)
# Python refuses to print such a number, so a difference in it could not be shown.
_ENDLESS_INTEGER = re.compile(r"[\s\[]*+0[xob]\w{3001}")


@domain(
    "toml",
    extensions=[".toml"],
    version="2",
    order="counts in arrays",
    free=[OUTER_BLANK_LINES],
    ignores=[empty_comment("#")],
)
def parse(text: str) -> Iterator[Record]:
    """Values by path, however the tables are written; array elements; comments."""
    _check_limits(text)
    try:
        table, others = tomllib.loads(text, parse_float=_float), list(hash_comments(text, _STRINGS))
    except tomllib.TOMLDecodeError as error:
        yield Record.error(str(error), fatal=True)
        table, others = _salvage(text)
    if table:
        yield from tree_records(table)
    yield from others


def _salvage(text: str) -> tuple[dict[str, Any], list[Record]]:
    """The table that the sound statements make, and records for the comments and the other lines."""
    root: dict[str, Any] = {}
    current, others = root, []
    for piece in statements(text, _STRINGS, lambda code: bool(_alone(code))):
        if isinstance(piece, Record):
            others.append(piece)
        elif piece.code.startswith("["):
            current = _open_table(root, _alone(piece.code))
        elif not _merge(current, _alone(piece.code)):
            others.append(Record.opaque(piece.code, piece.line))
    return root, others


def _alone(code: str) -> dict[str, Any]:
    """What one statement says, or nothing if it is malformed."""
    try:
        _check_limits(code)
        return tomllib.loads(code, parse_float=_float)
    except ValueError:
        return {}


def _open_table(table: dict[str, Any], header: Any) -> dict[str, Any]:
    """Follow a header, which parses as tables inside each other, to the table that it names."""
    while header and isinstance(header, dict):
        [(name, header)] = header.items()
        adds_element = isinstance(header, list)
        inner = table.setdefault(name, [] if adds_element else {})
        if adds_element and isinstance(inner, dict):  # its first header is lost, and a table under it came first
            inner = table[name] = [inner]
        if adds_element and isinstance(inner, list):
            inner.append({})
        inner = inner[-1] if inner and isinstance(inner, list) else inner
        if not isinstance(inner, dict):
            inner = table.setdefault(f"{name} (again)", {})
        table = inner if isinstance(inner, dict) else {}
    return table


def _merge(table: dict[str, Any], assignment: dict[str, Any]) -> bool:
    """Returns False if the key has a value already."""
    for name, value in assignment.items():
        if name not in table:
            table[name] = value
        elif not (isinstance(value, dict) and isinstance(table[name], dict) and _merge(table[name], value)):
            return False
    return bool(assignment)


def _float(text: str) -> object:
    return float(text) if text.endswith(("inf", "nan")) else quantity(text.replace("_", ""))


def _check_limits(text: str) -> None:
    # tomllib takes quadratic time and memory over a dotted key, so its depth is checked first.
    code = _STRING_OR_COMMENT.sub("", text)
    runs = code.replace("=", "\n").replace(",", "\n").split("\n")
    for run in [run for run in runs if len(run) > MAX_NESTING]:  # a shorter one is within both limits
        check_depth(run.count("."))
        if _ENDLESS_INTEGER.match(run):
            raise ValueError("an integer has more than 3,000 digits, which is the limit")
