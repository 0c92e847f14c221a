"""Whether a candidate is broken, and what that costs."""

import math
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from similarity.records import ErrorRecord
from similarity.result import Difference, Result, settle_charges

# An error is still the seed's own if the text around it was edited but stays this similar.
_LEAST_SIMILARITY = 0.6
_MOST_EDITED_ERRORS = 100
# A short or minified seed is priced as if it had this many lines.
_FEWEST_LINES = 20


def first_new_error(known: Sequence[ErrorRecord], errors: Sequence[ErrorRecord]) -> ErrorRecord | None:
    """The first of a candidate's errors that the seed lacks. Line numbers and white space play no part."""
    unused = Counter(map(_signature, known))
    unmatched = []
    for error in errors:
        if unused[signature := _signature(error)] > 0:
            unused[signature] -= 1
        else:
            unmatched.append(error)
    spare = list(unused.elements())[:_MOST_EDITED_ERRORS]
    for error in unmatched:
        reason, text = _signature(error)
        alike = (
            each
            for each in spare
            if each[0] == reason and Indel.normalized_similarity(each[1], text) >= _LEAST_SIMILARITY
        )
        if (earlier := next(alike, None)) is None:
            return error
        spare.remove(earlier)
    return None


def _signature(error: ErrorRecord) -> tuple[object, str]:
    return error.fields["reason"], "".join(str(error.fields.get("text", "")).split())


def with_error(result: Result, error: ErrorRecord, lines: int) -> Result:
    """Charge a broken file for one more invented line, where the seed has `lines` of them.

    It is charged once, since one mistake can set off many errors and the damaged text has been charged already.
    """
    weight = result.weight or 1.0
    invented = weight * math.fsum(each.loss for each in result.differences if each.change == "invented")
    cost = ((weight - invented) or weight) / max(lines, _FEWEST_LINES)
    charges = [(each, each.loss * weight, None) for each in result.differences]
    charges.append((Difference("invented", cost, candidate=error, file=error.file), cost, None))
    return settle_charges(charges, weight + cost, error.message)
