"""A deck with nested bullets, speaker notes, a chart, a table and a link.

Its words are in review.txt, with a blank line between slides. A line starts with # for the title, - or -- for a
bullet, > for the notes, | for a table's row, ~ for a chart's data and @ for a link. *Bold* is between asterisks.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.util import Inches, Pt

TITLE_SLIDE, TITLE_AND_CONTENT, TITLE_ONLY = 0, 1, 5
CONTENT_AREA = (Inches(0.5), Inches(1.7), Inches(9), Inches(4.8))


def build() -> Any:
    deck = Presentation()
    for block in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("\n\n"):
        lines = defaultdict(list)
        for line in block.splitlines():
            lines[line[0]].append(line[1:].lstrip(" "))
        layout = TITLE_SLIDE if not deck.slides else TITLE_AND_CONTENT if lines["-"] else TITLE_ONLY
        slide = deck.slides.add_slide(deck.slide_layouts[layout])
        slide.shapes.title.text = lines["#"][0]
        for marker, add in ADDERS.items():
            if lines[marker]:
                add(slide, lines[marker])
    return deck


def _add_bullets(slide: Any, lines: list[str]) -> None:
    frame = slide.placeholders[1].text_frame
    for number, line in enumerate(lines):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.level = int(line.startswith("- "))
        for at, piece in enumerate(line.removeprefix("- ").split("*")):
            if piece:
                run = paragraph.add_run()
                run.text, run.font.size, run.font.bold = piece, Pt(24 - 4 * paragraph.level), at % 2 == 1 or None


def _add_notes(slide: Any, lines: list[str]) -> None:
    slide.notes_slide.notes_text_frame.text = "\n".join(lines)


def _add_table(slide: Any, lines: list[str]) -> None:
    rows = [line.split(" | ") for line in lines]
    table = slide.shapes.add_table(len(rows), len(rows[0]), *CONTENT_AREA).table
    for cell, text in zip(table.iter_cells(), (text for row in rows for text in row), strict=True):
        cell.text = text


def _add_chart(slide: Any, lines: list[str]) -> None:
    (_, *categories), *columns = zip(*(line.split(" | ") for line in lines), strict=True)
    data = CategoryChartData()
    data.categories = categories
    for name, *values in columns:
        data.add_series(name, list(map(int, values)))
    chart = slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *CONTENT_AREA, data).chart
    chart.has_legend = True
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False


def _add_link(slide: Any, lines: list[str]) -> None:
    box = slide.shapes.add_textbox(Inches(0.5), Inches(6.6), Inches(9), Inches(0.5))
    run = box.text_frame.paragraphs[0].add_run()
    run.text, run.hyperlink.address = lines[0].split("|")


ADDERS = {"-": _add_bullets, ">": _add_notes, "|": _add_table, "~": _add_chart, "@": _add_link}
