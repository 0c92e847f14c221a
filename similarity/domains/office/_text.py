"""A formatted paragraph as records: its format, its sentences, and the stretches that are formatted otherwise."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from similarity import Prose, Record
from similarity.domains.office._properties import Properties
from similarity.domains.office._reading import Reading
from similarity.domains.prose._paragraphs import heading
from similarity.sentences import sentence_records

# Formatting counts for this much beside the text that it governs.
_FORMAT_SHARE = 0.15
_SEEN_ON_SPACES = ("underline", "strike", "highlight")
_QUOTED = 40


class Run(NamedTuple):
    text: str
    format: Properties


def add_paragraph(
    reading: Reading, runs: Sequence[Run], format: Properties, place: str, within: str = "", is_heading: bool = False
) -> Prose:
    """`within` says what holds the text, such as a footnote, so that moving it out of there costs."""
    whole = "".join(run.text for run in runs)
    text = Prose(whole)
    usual = _usual_format(runs)
    fields = {**format, **{f"text {name}": value for name, value in usual.items()}}
    exact_place = f"{place}, at {quoted(text)}" if text and not is_heading else place
    reading.add("paragraph", fields, exact_place, _format_weight(text))
    context = {"within": within} if within else {}
    records = [heading(text, 1, **context)] if is_heading and text else list(sentence_records(text, 1, None, **context))
    for record in (*records, *_stretches(runs, whole, usual), *_breaks(whole)):
        record.line, record.place = None, place
        reading.records.append(record)
    return text


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= _QUOTED else f"“{text[: _QUOTED - 1]}…”"


def last_word(text: str) -> str:
    """What a mark in a paragraph follows, which pins it down without depending on the rest."""
    return "".join(text[-20:].split()[-1:])


def _format_weight(text: str) -> float:
    return 2 + _FORMAT_SHARE * len(text)


def _usual_format(runs: Sequence[Run]) -> Properties:
    lengths: dict[tuple[tuple[str, str], ...], int] = {}
    for run in runs:
        if length := len("".join(run.text.split())):
            format = tuple(sorted(run.format.items()))
            lengths[format] = lengths.get(format, 0) + length
    return dict(max(lengths, key=lengths.__getitem__, default=()))


def _stretches(runs: Sequence[Run], whole: str, usual: Properties) -> Iterator[Record]:
    visible, offset = [], 0
    for run in runs:
        if run.text.strip() or (run.text and any(name in run.format for name in _SEEN_ON_SPACES)):
            visible.append((offset, offset + len(run.text), run.format))
        offset += len(run.text)
    for format, group in groupby(visible, key=lambda each: each[2]):
        if format == usual:
            continue
        members = list(group)
        start, end = members[0][0], members[-1][1]
        text = Prose(whole[start:end])
        changes = [f"{name} {value}".removesuffix(" 1") for name, value in format.items() if usual.get(name) != value]
        changes += [f"no {name}" for name in usual if name not in format]
        fields: dict[str, object] = {"text": text, "format": ", ".join(sorted(changes))}
        if text and (earlier := whole.count(text, 0, start)):
            fields["occurrence"] = earlier + 1
        yield Record("formatted text", fields, weight=_format_weight(text))


def _breaks(whole: str) -> Iterator[Record]:
    """Prose counts these as spaces, but in a document they are layout."""
    for kind, character in (("tab", "\t"), ("line break", "\n")):
        for piece in whole.split(character)[:-1]:
            yield Record(kind, {"after": last_word(piece)})
