"""Slide decks in Markdown: a heading a slide, or slides parted by rules or `end_slide` comments."""

import re
from collections.abc import Iterator
from dataclasses import replace

from similarity import Record, domain
from similarity.domains.prose._markdown import LIST_NUMBER, LITERAL, Block, read_markdown
from similarity.domains.prose._paragraphs import MARK_WEIGHT, heading, without_first_break
from similarity.sentences import compare_prose

# Position and size marks such as [@(2,4)] and {size=18}. Their brackets arrive escaped.
_MARK = re.compile(r"\\\[[^\[\]]{0,40}[@=][^\[\]]{0,60}\]|\{[^{}]{0,40}=[^{}]{0,60}\}")
_EXACT = re.compile(rf"{_MARK.pattern}|{LITERAL}|\d+(?:[.,]\d+)*")
_DIRECTIVE = re.compile(r"(?!speaker_note)(\.?[a-z_][\w-]*)(?::\s*(.{0,80}))?")
# A title says what a whole slide is about.
_TITLE_WEIGHT = 2


@domain(
    "slides",
    version="2",
    ordered=True,
    compare=compare_prose,
    order="counts, so a bullet on another slide is moved",
    ignores=[LIST_NUMBER],
)
def parse(text: str) -> Iterator[Record]:
    """Slide titles and breaks; sentences with their level, figures, images and position; directives, notes, code."""
    return without_first_break(_records(text))


def _records(text: str) -> Iterator[Record]:
    for part in read_markdown(text):
        if isinstance(part, Record):
            yield replace(part, kind="slide break") if part.kind == "rule" else part
        elif part.kind == "comment":
            yield from _directives_or_note(part)
        elif part.kind == "heading" and part.level <= 2 and not part.within:
            marks = [_tight(mark) for mark in _MARK.finditer(part.text)]
            title = heading(_MARK.sub("", part.text), part.line, "slide title", level=part.level, marks=marks)
            yield replace(title, weight=_TITLE_WEIGHT * title.weight)
        else:
            tight = _MARK.sub(_tight, part.text)
            yield from (part if tight == part.text else replace(part, text=tight)).records(_EXACT)


def _tight(mark: re.Match[str]) -> str:
    return re.sub(r", +", ",", mark.group())


def _directives_or_note(block: Block) -> Iterator[Record]:
    directives = [_DIRECTIVE.fullmatch(line.strip()) for line in block.text.split("\n")]
    if not all(directives):
        yield from replace(block, kind="paragraph", within="speaker note", text=block.text or "(empty)").records()
        return
    for found in filter(None, directives):
        name, value = found[1], re.sub(r", +", ",", found[2] or "")
        if name == "end_slide" and not value:
            yield Record("slide break", {"mark": name}, weight=MARK_WEIGHT, line=block.line)
        else:
            yield Record("directive", {"name": name, "value": value}, name, len(name + value), block.line)
