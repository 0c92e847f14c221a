"""A story of a Word document: the body, a header, a note, a comment or a text box."""

import re
from collections.abc import Iterable
from contextlib import nullcontext
from xml.etree.ElementTree import Element

from similarity import Prose
from similarity.domains.office._drawings import add_graphic
from similarity.domains.office._properties import Properties, brief, renamed
from similarity.domains.office._reading import LIGHT, NOTABLE, Reading
from similarity.domains.office._text import add_paragraph, quoted
from similarity.domains.office._word_paragraphs import Attachment, ParagraphReader
from similarity.domains.office._word_styles import Styles
from similarity.domains.office._xml import children, integer, is_on, text_of

_NOTES = ("footnote", "endnote", "comment")
_HEADING_STYLE = re.compile(r"title|heading ([1-9])")
_TABLE_NAMES = {
    "gridSpan": "columns spanned",
    "vMerge": "merged down",
    "ins": "tracked insertion",
    "del": "tracked deletion",
}


class WordFile:
    """What the stories of one document share."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.styles = reading, Styles(reading)
        self.notes: dict[tuple[str, str | None], tuple[str, Element]] = {}
        for kind in _NOTES:
            part, root = reading.open_related(reading.main, f"{kind}s")
            self.notes |= {(kind, each.get("id")): (part, each) for each in children(root, kind)}
        _, threads = reading.open_related(reading.main, "commentsExtended")
        self.threads = {each.get("paraId"): each for each in children(threads)}
        self.counts = dict.fromkeys((*_NOTES, "table"), 0)

    def next_name(self, kind: str) -> str:
        self.counts[kind] += 1
        return f"{kind} {self.counts[kind]}"


class Story:
    def __init__(self, file: WordFile, part: str, place: str, within: str = "") -> None:
        self._file, self._reading, self._part, self._within = file, file.reading, part, within
        self._paragraphs = ParagraphReader(file.reading, part)
        self._place, self._cell_depth = place, 0

    def read(self, blocks: Iterable[Element]) -> None:
        for block in blocks:
            if block.tag == "p":
                self._paragraph(block)
            elif block.tag == "tbl":
                self._table(block)
            elif block.tag == "tr":
                self._row(block)
            elif block.tag == "tc":
                self._cell(block)
            elif block.tag == "sectPr":
                self._section(block)
            elif block.tag == "sdt":
                self._reading.add("content control", brief(self._properties(block.find("sdtPr"))), self._place, NOTABLE)
                self.read(children(block, "sdtContent/*"))
            elif block.tag not in ("tblPr", "tblGrid", "trPr", "tcPr"):
                self._add_attachments(self._paragraphs.read([block], lambda run: {})[1])
                if block.tag == "r" and text_of(block):
                    self._reading.opaque(block, self._part, self._place)

    def _properties(self, element: Element | None, *skip: str) -> Properties:
        return self._reading.properties(element, self._part, skip)

    def _paragraph(self, paragraph: Element) -> None:
        styles = self._file.styles
        style, format = styles.paragraph_style(paragraph), styles.paragraph(paragraph)
        runs, attachments = self._paragraphs.read(list(paragraph), lambda run: styles.run(run, style))
        level = 0 if self._within else _heading_level(format)
        if level and (title := Prose("".join(run.text for run in runs))):
            self._place = f"under the heading {quoted(title)}"
        if text := add_paragraph(self._reading, runs, format, self._place, self._within, level > 0):
            marker = "" if self._cell_depth or format["style"] == "title" else "#" * level or "-" * ("list" in format)
            self._reading.lines.add_paragraph(marker and f"{marker} ", text, self._within)
        self._add_attachments(attachments)
        self.read(children(paragraph, "pPr/sectPr"))

    def _add_attachments(self, attachments: list[Attachment]) -> None:
        for each in attachments:
            text = Prose(each.text)
            fields = {"text": text, **brief(each.fields)} if text else brief(each.fields)
            if each.element is None:
                if each.kind.startswith("tracked"):
                    self._reading.lines.add(text, each.kind)
                    self._reading.add(each.kind, fields, self._place, NOTABLE + len(text))
                else:
                    self._reading.add(each.kind, fields, self._place, LIGHT if each.kind == "bookmark" else NOTABLE)
            elif each.kind in _NOTES:
                self._note(each.kind, each.element, fields)
            elif each.kind == "drawing":
                self._drawing(each.element, fields)
            elif each.element.tag in ("p", "tbl", "tr", "tc", "sectPr"):
                self.read([each.element])  # A script put it inside a paragraph instead of after it.
            else:
                self._reading.opaque(each.element, self._part, self._place)

    def _note(self, kind: str, reference: Element, anchor: Properties) -> None:
        part, note = self._file.notes.pop((kind, reference.get("id")), ("", None))
        if note is None:
            self._reading.package.damaged(f"a {kind} is referred to twice, or does not exist")
            return
        place = f"{self._file.next_name(kind)}, {self._place}"
        fields = {**anchor, **self._properties(Element(kind, note.attrib))}
        for paragraph in note.iter("p"):
            if (thread := self._file.threads.get(paragraph.get("paraId"))) is not None:
                states = {"resolved": is_on(thread.get("done")), "reply": "paraIdParent" in thread.attrib}
                fields |= {state: "yes" for state, holds in states.items() if holds}
        self._reading.add(kind, fields, place, NOTABLE)
        Story(self._file, part, place, kind).read(note)

    def _drawing(self, drawing: Element, anchor: Properties) -> None:
        add_graphic(self._reading, drawing, self._part, self._place, anchor, skip=("txbxContent", "spid"))
        waiting = [drawing]
        while waiting:
            element = waiting.pop()
            if element.tag == "txbxContent":
                Story(self._file, self._part, f"text box, {self._place}", "text box").read(element)
            else:
                waiting += reversed(element)

    def _table(self, table: Element) -> None:
        outer = self._place
        self._place = f"{self._file.next_name('table')}, {outer}"
        widths = [each.get("w") for each in children(table, "tblGrid/gridCol")]
        own = self._properties(table.find("tblPr"), "tblStyle")
        fields = {"columns": len(widths), "widths": widths, **self._file.styles.table(table), **brief(own)}
        self._reading.add("table", fields, self._place, NOTABLE)
        if not (self._within or self._cell_depth):
            self._reading.lines.add("", "table")
        self.read(table)
        self._place = outer

    def _row(self, row: Element) -> None:
        own = renamed(self._properties(row.find("trPr"), "cnfStyle"), _TABLE_NAMES)
        self._reading.add("table row", {"cells": len(row.findall("tc")), **own}, self._place)
        lines = self._reading.lines
        with lines.row(self._within) as cells:
            for child in row:
                with lines.cell(cells, self._within) if child.tag in ("tc", "sdt") else nullcontext():
                    self.read([child])

    def _cell(self, cell: Element) -> None:
        own = renamed(self._properties(cell.find("tcPr"), "cnfStyle"), _TABLE_NAMES)
        self._reading.add("table cell", brief(own), self._place, 2)
        self._cell_depth += 1
        self.read(cell)
        self._cell_depth -= 1

    def _section(self, section: Element) -> None:
        references = [each for each in section if each.tag in ("headerReference", "footerReference")]
        named = {f"{each.get('type')} {each.tag.removesuffix('Reference')}": each for each in references}
        own = self._properties(section, "headerReference", "footerReference")
        self._reading.add("section", {**own, **dict.fromkeys(named, "yes")}, self._place, NOTABLE)
        for name, reference in sorted(named.items()):
            part, root = self._reading.open_target(self._part, reference)
            within = name.removeprefix("default ")
            Story(self._file, part, f"the {within}", within).read(children(root))


def _heading_level(format: Properties) -> int:
    if found := _HEADING_STYLE.fullmatch(format["style"]):
        return int(found[1] or 1)
    return min(integer(format.get("outlineLvl"), -1) + 1, 9)
