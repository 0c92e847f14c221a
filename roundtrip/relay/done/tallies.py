"""Counting the places that a step missed, for each kind of measure."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from roundtrip.library.measures import Measure
from roundtrip.relay.done.order import lists_in, out_of_order
from roundtrip.relay.done.places import Input, Place, find, is_among, without

_FEWEST_TO_FORGIVE_ONE = 10
_LONGEST_EXAMPLE = 60
_TOKEN = re.compile(r"\w+|[^\w\s]")
# A longer text survives if every run of this many of its words and signs does, which takes linear time to tell.
_RUN = 8


@dataclass(frozen=True)
class Tally:
    measure: Measure
    places: int
    missed: int
    fault: str
    """What is wrong with the missed places, such as "still in the old form"."""
    example: str = ""
    listed: int = 0
    """For an order, the number of items, of which only those out of order are places."""
    weight: float = 0.0
    """For records, the share of the score that the missed ones hold."""

    @property
    def done(self) -> float | None:
        size = max(self.places, self.listed)
        allowed = self.measure.spare + math.floor(self.measure.slack * self.places)
        if self.places <= allowed:
            return None
        missed = min(self.missed, self.places) - allowed
        if missed <= (size >= _FEWEST_TO_FORGIVE_ONE):
            return 1.0
        return 1 - max(missed / (self.places - allowed), 0 if allowed else self.weight)

    def __str__(self) -> str:
        what = self.measure.what or ("records" if self.measure.needs_parser else "places")
        example = self.example if len(self.example) <= _LONGEST_EXAMPLE else f"{self.example[:_LONGEST_EXAMPLE]}…"
        counted = f"{min(self.missed, self.places)} of {self.places} {what} {'is' if self.missed == 1 else 'are'}"
        return f"{counted} {self.fault}" + (f", such as '{example}'" if example else "")


def looked_at(measure: Measure, output: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in output.items() if not measure.file or is_among(name, measure.file)}


def tally(measure: Measure, given: Input, output: Mapping[str, str], lost: Set[int] = frozenset()) -> Tally:
    """For any measure but `records`. The `lost` records are charged as damage, so they need no new form."""
    output = looked_at(measure, output)
    if measure.terms:
        measure = measure.with_terms(place.text for place in find(measure.terms, given.texts) if place.text)
    if measure.in_order:
        return _order(measure, measure.in_order, given, output)
    places = given.places(measure)
    if measure.new_form:
        found = [place.text for place in find(measure.new_form, output)]
        wanted = len(places) - math.ceil(round(given.count_in(places, lost), 6))
        missed = max(wanted - len(set(found) if measure.distinct else found), 0)
        example = _unchanged_line(places, given, output) if missed else ""
        return Tally(measure, wanted, missed, "without the new form", example)
    if measure.old_form:
        still = Counter(place.text for place in find(measure.old_form, output, measure.skip, measure.within))
        left, fault = Counter(place.text for place in places) & still, "still in the old form"
    else:
        left, fault = (
            _surviving(places, [without(measure.skip, text) for text in output.values()]),
            "still word for word",
        )
    return Tally(measure, len(places), left.total(), fault, next(iter(left), ""))


def _order(measure: Measure, pattern: str, given: Input, output: Mapping[str, str]) -> Tally:
    lists = [[place.written for place in find(pattern, each)] for each in lists_in(output, measure.restart)]
    strays = out_of_order(lists, measure)
    if measure.per:
        items = [place.written for place in given.places(measure)]
        places, listed = len(out_of_order([items], measure)), len(items)
    else:
        # The first item of a list is in order whatever it is.
        places, listed = sum(len(items) - 1 for items in lists if items), sum(map(len, lists))
    return Tally(measure, places, len(strays), "still out of order", next(iter(strays), ""), listed)


def _surviving(places: Sequence[Place], texts: Sequence[str]) -> Counter[str]:
    wanted = Counter(place.text for place in places)
    tokens = {text: _TOKEN.findall(text) for text in wanted}
    lengths = {min(len(each), _RUN) for each in tokens.values()}
    runs = Counter(run for text in texts for each in [_TOKEN.findall(text)] for n in lengths for run in _runs(each, n))
    return wanted & Counter(
        {text: min(runs[run] for run in _runs(each, min(len(each), _RUN))) for text, each in tokens.items()}
    )


def _runs(tokens: Sequence[str], length: int) -> list[tuple[str, ...]]:
    return [tuple(tokens[start : start + length]) for start in range(len(tokens) - length + 1)]


def _unchanged_line(places: Sequence[Place], given: Input, output: Mapping[str, str]) -> str:
    """A count cannot tell which places were missed, but the last whose line is unchanged is a likely one."""
    kept = {line.strip() for text in output.values() for line in text.split("\n")} - {""}
    lines = {name: text.split("\n") for name, text in given.texts.items()}
    for place in reversed(places):
        for line in lines.get(place.file, [])[place.line - 1 : place.line] if place.line else []:
            if line.strip() in kept:
                return " ".join(line.split())
    return ""
