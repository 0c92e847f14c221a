"""What stands around the entries of a plain-text board, bulletin or menu: rules, titles and labelled lines."""

import re
from collections.abc import Iterator

from similarity import Ignored, Record
from similarity.spellings import replacing

# A line of a banner says about as much as one or two fields of an entry.
BANNER_WEIGHT = 0.25

_RULE = r"[-=_*~─═]{3,}"
_LABELLED = re.compile(r"([^\W\d][\w /&'().-]{0,39}):(?: (.*))?")

RULES = Ignored("rule", rf"^[ \t]*({_RULE})[ \t]*$", "a row of dashes or equals signs is decoration")
LONGER_RULES = replacing("longer rules", r"^(={3,}|-{3,})$", r"\1\1")


def is_rule(line: str) -> bool:
    return re.fullmatch(_RULE, line.strip()) is not None


def indentation(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def labelled(line: str) -> tuple[str, str] | None:
    """The label, in lower case, and the value of a line such as `Region: North`."""
    match = _LABELLED.fullmatch(" ".join(line.split()))
    return (match[1].strip().lower(), match[2] or "") if match else None


def banner_records(line: str, number: int) -> Iterator[Record]:
    """The record, if any, for a line outside every entry."""
    if pair := labelled(line):
        label, value = pair
        yield Record("header", {"label": label, "value": value}, key=label, weight=BANNER_WEIGHT, line=number)
    elif line.strip() and not is_rule(line):
        yield Record.opaque(" ".join(line.split()), number, weight=BANNER_WEIGHT)
