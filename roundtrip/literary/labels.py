"""Having judges label the marked units: in a translation, or in a text that has come back from one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from roundtrip.calls.caller import Caller
from roundtrip.calls.usage import Usage
from roundtrip.judge.asking import QUOTING, ask_panel, panel_usage, quoted
from roundtrip.judge.panel import Panel
from roundtrip.literary.excerpts import Excerpt
from roundtrip.literary.files import plain_index
from roundtrip.literary.replies import first_of, objects_in, uncontradicted
from roundtrip.literary.rubrics import LEVELS, Rubric, read_level
from roundtrip.literary.units import Unit, folded
from roundtrip.models.messages import Request
from roundtrip.models.spec import ModelSpec

_TOKENS_FOR_A_LABEL = 90

Labelled = dict[str, Any]
"""A unit as it is stored: span, kind, label (None if unjudged), and what the judge said besides."""


@dataclass(frozen=True)
class Question:
    rubric: Rubric
    excerpt: Excerpt
    text: str
    language: str

    @property
    def certain_label(self) -> str | None:
        """What needs no judge: nothing came back, or the source did."""
        if not (letters := folded(self.text)):
            return self.rubric.if_empty
        return self.rubric.if_copied if letters == folded(self.excerpt.source) else None

    def request(self, units: Mapping[str, Unit]) -> Request:
        example = self.excerpt.example(self.language) if self.rubric.shows_example else ""
        return Request.of(
            f"{self.rubric.task.format(language=self.language)} {QUOTING}\n\n",
            *quoted("source", self.excerpt.source),
            *quoted("units", "\n".join(f"{number}. {' '.join(unit.span.split())}" for number, unit in units.items())),
            *(quoted("worked-example", example) if example else ()),
            *quoted(self.rubric.subject, self.text),
            self.rubric.form,
        )

    @property
    def units(self) -> dict[str, Unit]:
        return {str(number): unit for number, unit in enumerate(self.excerpt.units, 1)}

    def usage(self, panel: Panel) -> list[tuple[ModelSpec, Usage]]:
        return panel_usage(panel, self.request(self.units), _TOKENS_FOR_A_LABEL * len(self.units))


def unjudged(units: Sequence[Unit]) -> list[Labelled]:
    return [{**vars(unit), "label": None} for unit in units]


async def label_units(caller: Caller, panel: Panel, question: Question) -> list[Labelled]:
    """One entry for each marked unit, whatever the judges return. Raises CallError."""
    units = question.units
    if certain := question.certain_label:
        return [{**vars(unit), "label": certain} for unit in units.values()]
    labels = await _majority(caller, panel, question, units)
    if labels and (skipped := {number: unit for number, unit in units.items() if number not in labels}):
        labels |= await _majority(caller, panel, question, skipped)
    return [{**vars(unit), **labels.get(number, {"label": None})} for number, unit in units.items()]


async def _majority(caller: Caller, panel: Panel, question: Question, units: Mapping[str, Unit]) -> dict[str, Labelled]:
    def read(reply: str) -> dict[str, Labelled] | None:
        given = read_labels(reply, question.units, question.rubric)
        return {number: label for number, label in given.items() if number in units} or None

    votes = await ask_panel(caller, panel, question.request(units), read, _TOKENS_FOR_A_LABEL * len(units))
    decided = {}
    for number in units:
        cast = [vote.value[number] for vote in votes if vote.value and number in vote.value]
        for label, count in Counter(each["label"] for each in cast).most_common(1):
            if 2 * count > len(cast):
                decided[number] = next(each for each in cast if each["label"] == label)
    return decided


def read_labels(reply: str, units: Mapping[str, Unit], rubric: Rubric) -> dict[str, Labelled]:
    """By the unit's number. A span that was not marked, and a label that does not exist, are passed over."""
    found = [
        (number, label, fields)
        for fields in objects_in(reply)
        if (number := _unit_meant(fields, units)) and (label := rubric.read(fields.get("label")))
    ]
    agreed = uncontradicted((number, label) for number, label, _ in found)
    return {
        number: {
            "label": label,
            **{name: read_level(fields.get(f"{name}_level")) for name in LEVELS},
            "rendering": str(fields.get("translated_span") or ""),
            "reasoning": str(fields.get("reasoning") or ""),
        }
        for number, label, fields in found
        if number in agreed
    }


def _unit_meant(fields: Mapping[str, Any], units: Mapping[str, Unit]) -> str | None:
    """The quoted span outranks the number, since a judge that skips a unit may renumber the rest."""
    number = plain_index(first_of(fields, "unit", "idx"))
    span = folded(str(fields.get("highlighted_source") or ""))
    if not span:
        return number if number in units else None
    spans = {each: folded(unit.span) for each, unit in units.items()}
    alike = [each for each in spans if spans[each] == span] or [
        each for each in spans if span in spans[each] or spans[each] in span
    ]
    return alike[0] if len(alike) == 1 else number if number in alike else None
