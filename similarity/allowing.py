"""Setting aside the differences that were asked for."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from similarity.describe import as_data
from similarity.errors import InputError
from similarity.records import ErrorRecord
from similarity.result import Difference, Result, settle


def compile_patterns(patterns: Iterable[str]) -> list[re.Pattern[str]]:
    compiled = []
    for pattern in patterns:
        try:
            compiled.append(re.compile(pattern))
        except re.error as error:
            raise InputError(f"--allow '{pattern}' is not a regular expression: {error}.") from None
        if compiled[-1].fullmatch("") and not compiled[-1].fullmatch("any text"):
            raise InputError(f"--allow '{pattern}' matches empty text. Name what may change.")
    return compiled


def allowing(result: Result, patterns: Sequence[re.Pattern[str]]) -> tuple[Result, list[Difference]]:
    """The result without the differences that the patterns allow, and those differences."""
    kept: list[Difference] = []
    allowed: list[Difference] = []
    for difference in result.differences if patterns else ():
        (allowed if _is_allowed(difference, patterns) else kept).append(difference)
    if not allowed:
        return result, []
    # An addition that was asked for leaves the denominator, or a long one would make any damage look small.
    weight = 1 - math.fsum(each.loss for each in allowed if each.change == "invented")
    return replace(settle(kept, weight, result.error), weight=result.weight and result.weight * weight), allowed


def _is_allowed(difference: Difference, patterns: Sequence[re.Pattern[str]]) -> bool:
    """Every altered field must be allowed, so that one change which was asked for does not excuse another."""
    if isinstance(difference.candidate, ErrorRecord):
        return False
    return all(any(_has_words(pattern, line) for pattern in patterns) for line in _lines(difference))


def _lines(difference: Difference) -> list[str]:
    data, record = as_data(difference), difference.original or difference.candidate
    label = data["label"] if record and (record.place or record.key is not None) else ""
    heading = " ".join(filter(None, [data["change"], data["kind"], label]))
    before, after = data["before"] or {}, data["after"] or {}
    if not difference.fields:
        return [f"{heading}: {' | '.join((before or after).values())}"]
    names = map(str, difference.fields)
    return [f"{heading} {name}: {before.get(name, '')} -> {after.get(name, '')}" for name in names]


def _has_words(pattern: re.Pattern[str], line: str) -> bool:
    """A match inside a word does not count, so that "red" does not allow all that is "altered"."""

    def splits_a_word(at: int) -> bool:
        pair = line[max(at - 1, 0) : at + 1]
        return len(pair) == 2 and pair.isascii() and pair.isalnum()

    return any(found[0] and not any(map(splits_a_word, found.span())) for found in pattern.finditer(line))
