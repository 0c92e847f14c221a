"""A sheet, and what it holds besides cells. Every key starts with the sheet's name."""

import re
from xml.etree.ElementTree import Element

from similarity import Prose
from similarity.domains.office._cells import FORMAT_WEIGHT, CellReader, rich_text
from similarity.domains.office._drawings import add_graphic, add_text_body
from similarity.domains.office._formulas import column_letters, plain_formula
from similarity.domains.office._properties import Properties, brief, digest, renamed
from similarity.domains.office._reading import HEAVY, LIGHT, NOTABLE, Reading
from similarity.domains.office._xml import attribute, children, integer, text_of

# The lists whose members are records, with their kind and weight. Later versions of Excel keep some in extensions.
_LISTS = {
    "mergeCells": ("merged cells", LIGHT),
    "dataValidations": ("validation", NOTABLE),
    "hyperlinks": ("link", NOTABLE),
    "sparklineGroups": ("sparklines", NOTABLE),
}
_SETTINGS = {
    "sheetProtection": "protection",
    "autoFilter": "filter",
    "sheetViews": "panes and gridlines",
    "sheetPr": "sheet settings",
    "sheetFormatPr": "default sizes",
    "pageSetup": "page setup",
    "pageMargins": "page margins",
    "headerFooter": "header and footer",
}
_FORMULAS = ("formula", "formula1", "formula2")


class Sheet:
    def __init__(
        self, reading: Reading, cells: CellReader, name: str, part: str, people: dict[str | None, str]
    ) -> None:
        self._reading, self._cells, self._name, self._part, self._people = reading, cells, name, part, people
        self._place = f"sheet {name}"
        self._rules: list[tuple[str, Element]] = []

    def read(self, root: Element) -> None:
        for element in root:
            self._element(element)
        self._add_conditional_formats()
        self._add_comments()
        for target in self._reading.package.related(self._part, "pivotTable"):
            pivot = self._reading.open(target)
            name, cells = attribute(pivot, ".", "name"), attribute(pivot, "location", "ref")
            content = digest(self._reading.properties(pivot, target, skip=("cacheId",)))
            self._add("pivot table", cells, {"name": name, "definition": content}, HEAVY)

    def _add(self, kind: str, cells: str, fields: Properties, weight: float) -> None:
        place = f"{self._name}!{cells}" if cells else self._place
        self._reading.add(kind, fields, place, weight, (self._name, cells))
        if weight > LIGHT or kind in ("merged cells", "filter"):
            self._reading.lines.add(": ".join(filter(None, [cells, Prose("; ".join(_readable(fields)))])), kind)

    def _properties(self, element: Element | None, *skip: str) -> Properties:
        return self._reading.properties(element, self._part, skip)

    def _element(self, element: Element) -> None:
        tag = element.tag
        if tag == "sheetData":
            self._cells.add_rows(self._name, self._part, element)
        elif tag == "cols":
            self._cells.add_columns(self._name, element)
        elif tag in ("extLst", "ext", "conditionalFormattings"):
            for child in element:
                self._element(child)
        elif tag in _LISTS:
            for member in element:
                fields = renamed(self._properties(member, "ref", "sqref", *_FORMULAS), {"r:id": "target"})
                self._add(_LISTS[tag][0], _cells_of(member), {**_formulas(member), **brief(fields)}, _LISTS[tag][1])
        elif tag == "conditionalFormatting":
            self._rules += [(_cells_of(element), rule) for rule in element.iterfind("cfRule")]
        elif tag == "tableParts":
            for member in element:
                self._add_table(*self._reading.open_target(self._part, member))
        elif tag == "drawing":
            self._add_drawings(*self._reading.open_target(self._part, element))
        elif tag == "legacyDrawing":
            self._add_legacy_drawings(*self._reading.open_target(self._part, element))
        elif tag not in _SETTINGS:
            self._reading.opaque(element, self._part, self._place, key=(self._name, tag))
        elif fields := self._properties(element):
            self._add(_SETTINGS[tag], "", brief(fields), LIGHT)

    def _add_conditional_formats(self) -> None:
        """Priorities are numbered afresh by each writer, and matter only between the rules of the same cells."""
        counts: dict[str, int] = {}
        for cells, rule in sorted(self._rules, key=lambda each: integer(each[1].get("priority"))):
            counts[cells] = counts.get(cells, 0) + 1
            own = renamed(self._properties(rule, "priority", "formula"), {"dxfId": "format"})
            self._add(
                "conditional format", cells, {**_formulas(rule), **brief(own), "rank": str(counts[cells])}, NOTABLE
            )

    def _add_table(self, part: str, table: Element | None) -> None:
        if table is not None:
            columns = ", ".join(each.get("name", "") for each in table.iter("tableColumn"))
            own = brief(self._reading.properties(table, part, skip=("name", "displayName", "ref")))
            fields = {"name": table.get("displayName", ""), "columns": columns, **own}
            self._add("table", table.get("ref", ""), fields, HEAVY)

    def _add_drawings(self, part: str, root: Element | None) -> None:
        for anchor in children(root):
            corner = anchor.find("from")
            place = self._place if corner is None else f"{self._name}!{_address(corner, 'row', 'col')}"
            for label in anchor.iter("cNvPr"):
                self._reading.meanings[f"shape in {part}", label.get("id", "")] = f"shape {label.get('name')}"
            start = len(self._reading.records)
            # A chart goes where its anchor says, and Excel ignores the position in its frame.
            unused = () if anchor.find("graphicFrame") is None else ("xfrm",)
            add_graphic(self._reading, anchor, part, place, {}, skip=("p", *unused))
            for body in anchor.iter("txBody"):
                add_text_body(self._reading, body, part, place)
            for record in self._reading.records[start:]:
                record.sequence = (self._name, "drawings")

    def _add_legacy_drawings(self, part: str, root: Element | None) -> None:
        for shape in children(root):
            data = shape.find("ClientData")
            if data is None or data.get("ObjectType") != "Note":
                self._reading.opaque(shape, part, self._place)
                continue
            size = re.findall(r"(?:width|height|visibility):[^;]*", re.sub(r"\s", "", shape.get("style", "")))
            fields = {"size": ", ".join(sorted(size)), "fill": shape.get("fillcolor", "")}
            fields["anchor"] = "".join(text_of(data, "Anchor").split())
            fields |= self._properties(data, "ObjectType", "Anchor", "Row", "Column")
            self._add("comment box", _address(data, "Row", "Column"), fields, FORMAT_WEIGHT)

    def _add_comments(self) -> None:
        _, root = self._reading.open_related(self._part, "comments")
        authors = dict(enumerate(each.text or "" for each in children(root, "authors/author")))
        for comment in children(root, "commentList/comment"):
            text, stretches = rich_text(comment.find("text"))
            author = authors.get(integer(comment.get("authorId")), "")
            # The stand-in that Excel writes for a thread has the thread's id for its author.
            fields = {"text": Prose(text), "author": "" if author.startswith("tc={") else author}
            self._add("comment", comment.get("ref", ""), fields, NOTABLE)
            if stretches:
                self._add("comment format", comment.get("ref", ""), {"formatted text": stretches}, FORMAT_WEIGHT)
        _, root = self._reading.open_related(self._part, "threadedComment")
        for comment in children(root):
            own = self._properties(comment, "text", "ref", "personId", "parentId")
            fields = {"text": Prose(text_of(comment, "text")), "author": self._people.get(comment.get("personId"), "")}
            self._add("threaded comment", comment.get("ref", ""), {**fields, **own}, NOTABLE)


def _cells_of(element: Element) -> str:
    cells = element.get("ref") or element.get("sqref") or " ".join(each.text or "" for each in element.iter("sqref"))
    return " ".join(sorted(cells.split()))


def _formulas(element: Element) -> Properties:
    found = (each for each in element if each.tag in _FORMULAS)
    return {f"formula {at}": plain_formula("".join(each.itertext())) for at, each in enumerate(found, 1)}


def _address(element: Element, row: str, column: str) -> str:
    letters = column_letters(min(integer(element.findtext(column), -1), 16_383) + 1)
    return f"{letters}{integer(element.findtext(row), -1) + 1}"


def _readable(fields: Properties) -> list[str]:
    shown = ("name", "text", "columns", "type", "target", "location", "formula 1", "formula 2")
    return [fields[name] for name in shown if name in fields]
