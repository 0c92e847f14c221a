"""What stands around the entries of a plain-text board, bulletin or menu: rules, titles and labelled lines."""

import re
from collections.abc import Iterator

from similarity import Ignored, Record
from similarity.spellings import replacing

# A line of a banner says about as much as one or two fields of an entry.
BANNER_WEIGHT = 0.25

_RULE = r"[-=_*~─═]{3,}"
_RULE_LINE = re.compile(rf"\s*+{_RULE}+\s*+")
_LABELLED = re.compile(r"([^\W\d][\w /&'().-]{0,39}+):(?: (.*))?")

RULES = Ignored("rule", rf"^[ \t]*({_RULE})[ \t]*$", "a row of dashes or equals signs is decoration")
LONGER_RULES = replacing("longer rules", r"^(={3,}|-{3,})$", r"\1\1")


def is_rule(line: str) -> bool:
    return _RULE_LINE.fullmatch(line) is not None


def indentation(line: str) -> int:
    width = len(line) - len(line.lstrip())
    return len(line[:width].expandtabs()) if "\t" in line else width


def labelled(line: str) -> tuple[str, str] | None:
    """The label, in lower case, and the value of a line such as `Region: North`, which has only single spaces."""
    match = _LABELLED.fullmatch(line)
    return (match[1].strip().lower(), match[2] or "") if match else None


def banner_records(line: str, number: int) -> Iterator[Record]:
    """The record, if any, for a line outside every entry."""
    line = " ".join(line.split())
    if pair := labelled(line):
        label, value = pair
        yield Record("header", {"label": label, "value": value}, key=label, weight=BANNER_WEIGHT, line=number)
    elif line and not is_rule(line):
        yield Record.opaque(line, number, weight=BANNER_WEIGHT)
