"""A contract with defined terms, tables, lists, footnotes, a link, a comment and a tracked change.

Its words are in agreement.txt, a line for each paragraph or table row. Within a line: *bold*, _italic_, [^footnote],
[[comment]], {{deleted|inserted}} and <link|address>.
"""

import re
from itertools import count, groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt

STYLES = {"!": "Title", "#": "Heading 1", "##": "Heading 2", "-": "List Bullet", "1.": "List Number"}
MARKUP = re.compile(r"(\*.*?\*|_.*?_|\[\^.*?\]|\[\[.*?\]\]|\{\{.*?\}\}|<.*?>)")
DATE = "2031-02-20T09:00:00Z"
NAMESPACES = nsdecls("w", "r")
NOTE_NUMBER = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'


def build() -> Any:
    writer = Writer()
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    for is_table, group in groupby(lines, key=lambda line: line.startswith("|")):
        if is_table:
            writer.add_table([line.removeprefix("| ").split(" | ") for line in group])
        else:
            for line in group:
                writer.add_paragraph(line)
    writer.add_header_and_footer()
    writer.add_footnotes()
    return writer.document


class Writer:
    def __init__(self) -> None:
        self.document = docx.Document()
        self.document.styles.add_style("footnote text", WD_STYLE_TYPE.PARAGRAPH).font.size = Pt(9)
        self._footnotes: list[str] = []
        self._revision_ids = count(100)

    def add_table(self, rows: list[list[str]]) -> None:
        table = self.document.add_table(0, len(rows[0]), "Light Grid Accent 1")
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text

    def add_paragraph(self, line: str) -> None:
        marker, _, rest = line.partition(" ")
        paragraph = self.document.add_paragraph(style=STYLES.get(marker))
        for piece in filter(None, MARKUP.split(rest if marker in STYLES else line)):
            if piece.startswith("[["):
                comment = self.document.add_comment(paragraph.runs[-1], piece[2:-2], "Operator's solicitor", "OS")
                comment._comment_elm.set(qn("w:date"), DATE)
            elif piece.startswith(("[^", "{{", "<")):
                paragraph._p.extend(list(parse_xml(f"<w:p {NAMESPACES}>{self._xml_of(piece)}</w:p>")))
            else:
                paragraph.add_run(piece.strip("*_"), {"*": "Strong", "_": "Emphasis"}.get(piece[0]))

    def _xml_of(self, piece: str) -> str:
        """What python-docx has no function for."""
        if piece.startswith("[^"):
            self._footnotes.append(piece[2:-1])
            return f'<w:r>{NOTE_NUMBER}<w:footnoteReference w:id="{len(self._footnotes)}"/></w:r>'
        first, second = piece.strip("{}<>").split("|")
        if piece.startswith("<"):
            link = self.document.part.relate_to(second, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            underlined = '<w:rPr><w:color w:val="0563C1"/><w:u w:val="single"/></w:rPr>'
            return f'<w:hyperlink r:id="{link}"><w:r>{underlined}<w:t>{first}</w:t></w:r></w:hyperlink>'
        return "".join(
            f'<w:{change} w:id="{next(self._revision_ids)}" w:author="Contractor\'s solicitor" w:date="{DATE}">'
            f"<w:r><w:{tag}>{text}</w:{tag}></w:r></w:{change}>"
            for change, tag, text in (("del", "delText", first), ("ins", "t", second))
        )

    def add_header_and_footer(self) -> None:
        section = self.document.sections[0]
        section.header.paragraphs[0].text = "Draft for the Operator's board"
        section.footer.paragraphs[0].text = "Page "
        field = f'<w:fldSimple {NAMESPACES} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
        section.footer.paragraphs[0]._p.append(parse_xml(field))

    def add_footnotes(self) -> None:
        style = self.document.styles["footnote text"].style_id
        notes = [
            f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
            for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
        ] + [
            f'<w:footnote w:id="{number}"><w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
            f'<w:r>{NOTE_NUMBER}<w:footnoteRef/></w:r><w:r><w:t xml:space="preserve"> {escape(text)}</w:t></w:r>'
            "</w:p></w:footnote>"
            for number, text in enumerate(self._footnotes, 1)
        ]
        xml = f"<w:footnotes {NAMESPACES}>{''.join(notes)}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml, self.document.part.package)
        self.document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
