"""What the three parsers share: the records so far, and the parts that none of them models."""

import gc
import math
from collections import Counter
from collections.abc import Callable, Container, Hashable, Mapping
from functools import partial
from xml.etree.ElementTree import Element

from similarity import Record
from similarity.archives import is_zip
from similarity.domains.office._lines import Lines
from similarity.domains.office._package import ROOT, Package
from similarity.domains.office._properties import Properties, brief, digest, properties, says_nothing
from similarity.domains.office._xml import RELATIONSHIP, children
from similarity.records import OPAQUE

# Weights are in characters of text.
LIGHT, NOTABLE, HEAVY = 5.0, 30.0, 150.0
_MOST_OPAQUE_SHARE = 0.05

_FORMATS = {"document": "a Word document", "workbook": "an Excel workbook", "presentation": "a PowerPoint deck"}
# Caches, and what the writer notes for itself.
_FREE_PARTS = frozenset(
    {"extended-properties", "extendedProperties", "thumbnail", "printerSettings", "viewProps", "webSettings"}
    | {"fontTable", "calcChain", "people", "stylesWithEffects", "diagramDrawing", "commentsIds", "commentsExtensible"}
)
# A relationship of these kinds does nothing until the XML uses its id.
_USED_BY_ID = frozenset(
    {"image", "hyperlink", "chart", "header", "footer", "slide", "worksheet", "chartsheet", "drawing", "table"}
    | {"vmlDrawing", "package", "oleObject", "media", "video", "audio", "slideLayout", "slideMaster", "notesMaster"}
    | {"diagramData", "diagramLayout", "diagramColors", "diagramQuickStyle", "hdphoto"}
)
# The parsers read parts of these kinds themselves, so a reference to one says only that it is there.
_MODELLED = frozenset({"chart", "header", "footer", "drawing", "table", "slide", "slideLayout", "slideMaster"})
_DESCRIPTIVE_PROPERTIES = ("title", "subject", "keywords", "description", "category", "contentStatus")
# python-docx and python-pptx give these to a file that has no properties.
WRITERS_TITLES = ("Word Document", "PowerPoint Presentation")


def records_of(read: Callable[[Package], "Reading"], data: bytes) -> list[Record]:
    # Reading makes millions of objects and no garbage, and the collector's passes would take a third of the time.
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        reading = read(Package(data))
    finally:
        if was_enabled:
            gc.enable()
    return [*reading.package.errors, *reading.records]


class Reading:
    """One file being read. Parsers add its records, and the lines in which a person would read it."""

    def __init__(self, package: Package, root_tag: str) -> None:
        self.package = package
        self.main, self.root = package.main_part()
        if self.root.tag != root_tag:
            raise ValueError(f"it is {_FORMATS.get(self.root.tag, 'another kind of file')}, not {_FORMATS[root_tag]}")
        self.records: list[Record] = []
        self.lines = Lines()
        self.meanings: dict[tuple[str, str], str] = {}
        """What the ids inside a part refer to, by the kind of id and its value."""
        self.descriptions: dict[str, str] = {}
        """What a reference to a part stands for: a digest of its content, unless a parser gives it a name."""
        self._opened = dict.fromkeys([ROOT, self.main])

    def add(
        self, kind: str, fields: Mapping[str, object], place: str, weight: float = LIGHT, key: Hashable = None
    ) -> None:
        self.records.append(Record(kind, fields, key, weight, place=place))

    def properties(self, element: Element | None, part: str, skip: Container[str] = ()) -> Properties:
        return properties(element, partial(self._resolve, part), skip)

    def opaque(self, element: Element, part: str, place: str, skip: Container[str] = (), key: Hashable = None) -> None:
        if not says_nothing(element):
            found = brief(self.properties(element, part, skip))
            self.add(OPAQUE, {"element": element.tag, **found}, f"{place}: {element.tag}", key=key)

    def open(self, part: str | None) -> Element | None:
        """A part's XML, for the parser that models it. A part is given out once, however often it is referred to."""
        if part is None or part in self._opened:
            return None
        self._opened[part] = None
        return self.package.tree(part)

    def open_related(self, source: str, kind: str) -> tuple[str, Element | None]:
        part = next(iter(self.package.related(source, kind)), ROOT)
        return part, self.open(part)

    def open_target(self, source: str, element: Element, name: str = "r:id") -> tuple[str, Element | None]:
        """The part that an element refers to."""
        found = self.package.relationships(source).get(element.get(name, ""))
        part = found.target if found and not found.external else ROOT
        return part, self.open(part)

    def target(self, source: str, reference: str) -> str:
        """What a relationship leads to, in a form that depends on no id and on no part's name."""
        found = self.package.relationships(source).get(reference)
        if found is None:
            return "nothing" if reference else ""
        if found.external:
            return found.target
        if found.kind in _FREE_PARTS:
            return ""
        if found.target not in self.descriptions:
            self.descriptions[found.target] = found.kind  # This stands while it is worked out, so that a cycle ends.
            if found.kind not in _MODELLED:
                self.descriptions[found.target] = f"{found.kind} {self._digest(found.target)}"
        return self.descriptions[found.target]

    def duplicate_ids(self, root: Element, tag: str, place: str) -> None:
        for uses in Counter(each.get("id") for each in root.iter(tag)).values():
            if uses > 1:
                self.add("duplicate id", {"element": tag, "uses": uses}, place)

    def finish(self) -> None:
        """Add the parts that no parser has opened, and keep all that is opaque light beside the content."""
        _, core = self.open_related(ROOT, "core-properties")
        for name in _DESCRIPTIVE_PROPERTIES:
            for each in children(core, name):
                if (text := (each.text or "").strip()) and text not in WRITERS_TITLES:
                    self.add("property", {name: text}, "the file's properties", key=("", name))
        self._add_other_parts()
        opaque = [record for record in self.records if record.kind == OPAQUE]
        opaque_weight = math.fsum(record.weight for record in opaque)
        allowed = _MOST_OPAQUE_SHARE * math.fsum(record.weight for record in self.records if record.kind != OPAQUE)
        if opaque_weight > allowed > 0:
            for record in opaque:
                record.weight *= allowed / opaque_weight

    def _add_other_parts(self) -> None:
        others = []
        waiting, seen = [*self._opened, *self.descriptions], {*self._opened, *self.descriptions}
        while waiting:
            source = waiting.pop()
            for reference, (kind, target, external) in self.package.relationships(source).items():
                if external or target in seen or target not in self.package:
                    continue
                seen.add(target)
                if self.package.is_xml(target):
                    self.package.tree(target)  # Office rejects a malformed part even where its content is free.
                if kind not in _FREE_PARTS and kind not in _USED_BY_ID:
                    others.append((kind, self.target(source, reference), target))
                    waiting.append(target)
        for kind, content, target in sorted(others):
            self.add(OPAQUE, {"part": kind, "content": content}, f"the part {target}")

    def _resolve(self, part: str, tag: str, name: str, value: str) -> str:
        if name.startswith(RELATIONSHIP):
            return self.target(part, value)
        kind = "slide" if tag == "sldId" else "format" if name.lower().endswith("dxfid") else f"shape in {part}"
        return self.meanings.get((kind, value), "")

    def _digest(self, part: str) -> str:
        if part not in self.package:
            return "missing"
        if self.package.is_xml(part) and (root := self.package.tree(part)) is not None:
            return digest({"": root.tag, **self.properties(root, part)})
        content = self.package.read(part)
        if is_zip(content) and part.lower().endswith(".xlsx") and not self.package.embedded:
            return self._workbook_digest(content)
        return digest(content)

    def _workbook_digest(self, content: bytes) -> str:
        """A chart's data is a workbook of its own, whose spelling is as free as any other's."""
        from similarity.domains.office.xlsx import read_workbook

        try:
            records = read_workbook(Package(content, self.package)).records
        except ValueError:
            return digest(content)
        described = sorted(repr((each.kind, each.key, sorted(each.fields.items()))) for each in records)
        return digest("\n".join(described).encode())
