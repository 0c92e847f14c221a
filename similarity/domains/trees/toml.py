"""TOML."""

import re
import tomllib
from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains._comments import empty_comment, hash_comments
from similarity.domains._values import quantity
from similarity.domains.trees._tree import tree_records
from similarity.limits import check_depth
from similarity.spellings import OUTER_BLANK_LINES

# Each matches even when it is not closed, which keeps the search linear.
_STRINGS = "|".join(
    (
        r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
# Python refuses to print such a number, so a difference in it could not be shown.
_ENDLESS_INTEGER = re.compile(r"[\s\[]*+0[xob]\w{3001}")


@domain(
    "toml",
    extensions=[".toml"],
    order="counts in arrays",
    free=[OUTER_BLANK_LINES],
    ignores=[empty_comment("#")],
)
def parse(text: str) -> Iterator[Record]:
    """Values by path, however the tables are written; array elements; comments."""
    # tomllib takes quadratic time and memory over a dotted key, so its depth is checked first.
    for run in re.split(r"[=,\n]", re.sub(rf"{_STRINGS}|#[^\n]*", "", text, flags=re.DOTALL)):
        check_depth(run.count("."))
        if _ENDLESS_INTEGER.match(run):
            raise ValueError("an integer has more than 3,000 digits, which is the limit")
    if table := tomllib.loads(text, parse_float=_float):
        yield from tree_records(table)
    yield from hash_comments(text, _STRINGS)


def _float(text: str) -> object:
    return float(text) if text.endswith(("inf", "nan")) else quantity(text.replace("_", ""))
