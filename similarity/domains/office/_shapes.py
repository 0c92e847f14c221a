"""The shapes on a slide or on its notes page."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from similarity.domains.office._drawings import Role, add_graphic, add_text_body
from similarity.domains.office._properties import Properties, brief, properties
from similarity.domains.office._reading import NOTABLE, Reading
from similarity.domains.office._xml import attribute, children

SHAPES = ("sp", "pic", "cxnSp", "graphicFrame", "grpSp")
_TRANSFORMS = ("xfrm", "spPr/xfrm", "grpSpPr/xfrm")
_TITLES = ("title", "ctrTitle")
_ROLES: dict[str, Role] = {"title": "title", "ctrTitle": "title", "body": "bullets", "obj": "bullets"}
# The placeholder of a master from which each type inherits, where that is not of its own type.
_ON_MASTER = {"ctrTitle": "title", **dict.fromkeys(("subTitle", "obj", "chart", "tbl", "pic", "dgm", "media"), "body")}


def placeholder(shape: Element) -> tuple[str, str]:
    """A placeholder's type and index, or two empty strings for any other shape."""
    found = shape.find("*/nvPr/ph")
    return ("", "") if found is None else (found.get("type", "obj"), found.get("idx", "0"))


def title_of(slide: Element | None) -> str:
    titles = (shape for shape in children(slide, "cSld/spTree//sp") if placeholder(shape)[0] in _TITLES)
    pieces = (each for title in titles for each in title.iter() if each.tag in ("p", "br", "t"))
    return " ".join("".join((each.text or "") if each.tag == "t" else " " for each in pieces).split())


def add_shapes(
    reading: Reading, shapes: Iterable[Element], part: str, place: str, templates: Sequence[Element | None]
) -> None:
    """`templates` are the slide's layout and master, from which a placeholder takes its position."""
    for shape in shapes:
        if shape.tag not in SHAPES:
            if shape.tag not in ("nvGrpSpPr", "grpSpPr"):
                reading.opaque(shape, part, place)
            continue
        kind = placeholder(shape)[0]
        known = {**({"placeholder": kind} if kind else {}), **_geometry(shape, templates)}
        if shape.tag == "grpSp":
            members = [each for each in shape if each.tag in SHAPES]
            frame = Element(shape.tag)
            frame.extend(each for each in shape if each.tag not in SHAPES)
            add_graphic(reading, frame, part, place, {**known, "members": str(len(members))}, skip=("xfrm",))
            add_shapes(reading, members, part, place, templates)
            continue
        add_graphic(reading, shape, part, place, known, skip=("xfrm", "p", "tbl"))
        add_text_body(reading, shape.find("txBody"), part, place, role=_ROLES.get(kind, "text"))
        for table in shape.iter("tbl"):
            _add_table(reading, table, part, f"{place}, table")


def _geometry(shape: Element, templates: Sequence[Element | None]) -> Properties:
    kind, index = placeholder(shape)
    layout, master = (children(each, "cSld/spTree/*") for each in templates)
    sources = [shape]
    if kind:
        sources += [each for each in layout if placeholder(each)[1] == index]
        sources += [each for each in master if placeholder(each)[0] == _ON_MASTER.get(kind, kind)]
    found = next((each for source in sources for path in _TRANSFORMS for each in source.iterfind(path)), None)
    if found is None:
        return {}
    position = f"{attribute(found, 'off', 'x')}, {attribute(found, 'off', 'y')}"
    size = f"{attribute(found, 'ext', 'cx')} × {attribute(found, 'ext', 'cy')}"
    rest = {name: value for name, value in properties(found, skip=("off", "ext")).items() if value != "0"}
    return {"position": position, "size": size, **rest}


def _add_table(reading: Reading, table: Element, part: str, place: str) -> None:
    reading.add("table", brief(reading.properties(table, part, skip=("tr",))), place, NOTABLE)
    reading.lines.add("", "table")
    for number, row in enumerate(table.iterfind("tr"), 1):
        here = f"{place} row {number}"
        reading.add("table row", reading.properties(row, part, skip=("tc",)), here)
        with reading.lines.row() as cells:
            for cell in row.iterfind("tc"):
                reading.add("table cell", brief(reading.properties(cell, part, skip=("p",))), here, 2)
                with reading.lines.cell(cells):
                    add_text_body(reading, cell.find("txBody"), part, here)
