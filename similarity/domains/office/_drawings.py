"""DrawingML, which all three formats use for pictures, charts, SmartArt and the text of shapes."""

from collections.abc import Collection
from itertools import groupby
from typing import Literal
from xml.etree.ElementTree import Element

from similarity import Prose
from similarity.domains.office._formulas import plain_formula
from similarity.domains.office._properties import Properties, brief, digest, renamed
from similarity.domains.office._reading import HEAVY, LIGHT, NOTABLE, Reading
from similarity.domains.office._text import Run, add_paragraph, quoted
from similarity.domains.office._xml import attribute, children, integer, text_of

_NAMES = {"b": "bold", "i": "italic", "u": "underline", "sz": "size", "algn": "alignment", "latin": "font"}
_SERIES_DATA = {"tx": "name", "cat": "categories", "xVal": "x", "val": "values", "yVal": "y", "bubbleSize": "sizes"}
_CACHES = ("numCache", "strCache", "multiLvlStrCache")
_PICTURES = ("blip", "imagedata")
_REFRESHED_FIELDS = ("slidenum", "datetime")

Role = Literal["title", "bullets", "text"]


def add_text_body(
    reading: Reading, body: Element | None, part: str, place: str, within: str = "", role: Role = "text"
) -> None:
    for paragraph in children(body, "p"):
        runs, links = [], []
        for child in paragraph:
            format = renamed(reading.properties(child.find("rPr"), part, skip=("hlinkClick",)), _NAMES)
            if child.tag == "fld":
                reading.add("field", {"type": child.get("type")}, place)
            if child.tag == "fld" and child.get("type", "").startswith(_REFRESHED_FIELDS):
                continue
            if child.tag in ("r", "fld", "br"):
                runs.append(Run("\n" if child.tag == "br" else text_of(child), format))
                links.append((reading.properties(child.find("rPr/hlinkClick"), part), runs[-1].text))
            elif child.tag not in ("pPr", "endParaRPr"):
                reading.opaque(child, part, place)
        level = integer(attribute(paragraph, "pPr", "lvl"))
        format = renamed(reading.properties(paragraph.find("pPr"), part, skip=("lvl",)), _NAMES)
        text = add_paragraph(reading, runs, {"level": str(level + 1), **format}, place, within, role == "title")
        if text and role != "title":  # The slide's own line gives its title.
            reading.lines.add_paragraph("  " * min(level, 8) + "- " * (role == "bullets"), text, within)
        for link, group in groupby(links, key=lambda each: each[0]):
            if link:
                words = Prose("".join(text for _, text in group))
                reading.add("link", {"text": words, **renamed(link, {"r:id": "target"})}, place, NOTABLE)


def add_graphic(
    reading: Reading, element: Element, part: str, place: str, known: Properties, skip: Collection[str] = ()
) -> None:
    """A picture, chart, SmartArt or shape, apart from its text. `known` holds what the caller has read of it."""
    label = next((each for each in element.iter() if each.tag in ("docPr", "cNvPr")), Element("none"))
    fields = {"name": label.get("name", ""), **known}
    if description := label.get("descr"):
        fields["alternative text"] = Prose(description)
    charts, diagrams = element.findall(".//graphicData/chart"), element.findall(".//relIds")
    if pictures := [each.get("r:embed") or each.get("r:id") for each in element.iter() if each.tag in _PICTURES]:
        fields["image"] = ", ".join(reading.target(part, each or "") for each in pictures)
        reading.lines.add(description or fields["name"], "picture")
    kind = "picture" if pictures else "chart frame" if charts else "SmartArt" if diagrams else "shape"
    reading.add(kind, fields, place, HEAVY if pictures else NOTABLE / 2)
    if rest := reading.properties(element, part, skip={"name", "descr", "r:embed", *skip}):
        reading.add(f"{kind} format", {"name": fields["name"], **brief(rest)}, f"{place}, {quoted(fields['name'])}")
    for chart in charts:
        _add_chart(reading, *reading.open_target(part, chart), place)
    for diagram in diagrams:
        source, data = reading.open_target(part, diagram, "r:dm")
        for body in children(data, "ptLst/pt/t"):
            if text_of(body.find("p")):
                add_text_body(reading, body, source, place, "SmartArt")


def _add_chart(reading: Reading, part: str, root: Element | None, place: str) -> None:
    if root is None:
        return
    # A workbook draws its charts from its cells. Elsewhere the cached values are what is shown.
    cached = reading.root.tag != "workbook"
    plots = [each for each in children(root, "chart/plotArea/*") if each.tag.endswith("Chart")]
    types = ", ".join(each.tag.removesuffix("Chart") for each in plots)
    title = Prose(text_of(root.find("chart/title")))
    place = f"{place}, chart {quoted(title)}" if title else f"{place}, {types} chart"
    reading.add("chart", {"type": types, "title": title}, place, HEAVY)
    reading.lines.add(f"{title} ({types})".lstrip(), "chart")
    for plot in plots:
        for series in plot.iterfind("ser"):
            fields = {}
            for data in [each for each in series if each.tag in _SERIES_DATA]:
                formula = plain_formula(text_of(data, "f")).removeprefix("=")
                values = ", ".join(map(_point, data.iter("pt"))) or text_of(data, "v")
                fields[_SERIES_DATA[data.tag]] = values if cached or not formula else formula
                if cached and formula:
                    fields[f"source of {_SERIES_DATA[data.tag]}"] = formula
                if cached and (code := text_of(data, "formatCode")):
                    fields[f"format of {_SERIES_DATA[data.tag]}"] = code
            reading.add("chart series", fields, place, HEAVY / 2)
            shown = (f"{name}: {fields[name]}" for name in _SERIES_DATA.values() if name in fields)
            reading.lines.add("; ".join(shown), "series")
    for data in root.iterfind("externalData"):
        reading.add("chart data", {"workbook": reading.target(part, data.get("r:id", ""))}, place, NOTABLE)
    rest = reading.properties(root, part, skip=("externalData", "ser", *(() if cached else _CACHES)))
    for number, series in enumerate(root.iter("ser")):
        look = Element("ser")
        look.extend(each for each in series if each.tag not in _SERIES_DATA)
        rest[f"series {number}"] = digest(reading.properties(look, part, skip=() if cached else _CACHES))
    reading.add("chart format", {"title": title, "digest": digest(rest)}, place, LIGHT * 2)


def _point(point: Element) -> str:
    """A cached value. Its index is part of it, since a series may have gaps."""
    value = text_of(point, "v")
    if value.replace(".", "", 1).lstrip("-").isdecimal() and "." in value:
        value = f"{float(value):.15g}"
    return f"{integer(point.get('idx')) + 1}={value}"
