"""The package that every Office file is: its parts, the relationships between them, and its damage."""

import posixpath
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from similarity import Record, limits
from similarity.archives import is_zip, unzip, zipped
from similarity.domains.office._xml import children, parse_xml

ROOT = ""
"""The package itself, as the source of relationships."""

_CONTENT_TYPES = "[Content_Types].xml"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_USUAL_MAIN_PARTS = ("word/document.xml", "xl/workbook.xml", "ppt/presentation.xml")


class Relationship(NamedTuple):
    kind: str
    """The last word of its type, such as "slide"."""
    target: str
    """A part's name, or an address outside the package."""
    external: bool


@dataclass
class _Totals:
    """What counts towards the limits. A package shares them with those that are embedded in it."""

    parts: int = 0
    size: int = 0
    tags: int = 0


class Package:
    """An Office file. Raises ValueError if it is none or is past the limits, and notes other damage in `errors`."""

    def __init__(self, data: bytes, outer: "Package | None" = None) -> None:
        if data.startswith(_COMPOUND_FILE):
            raise ValueError("it has a password, or is in the format of Office 2003. Save a plain copy from Office")
        if not is_zip(data):
            raise ValueError("it is not a zip archive, as every Office file is")
        self._parts, damage = unzip(data)
        self.embedded = outer is not None
        self._totals: _Totals = outer._totals if outer else _Totals()
        self._totals.parts += len(self._parts)
        self._totals.size += sum(map(len, self._parts.values()))
        limits.check_archive(self._totals.parts, self._totals.size)
        self._spellings = {_folded(name): name for name in self._parts}
        self._trees: dict[str, Element | None] = {}
        self._relationships: dict[str, dict[str, Relationship]] = {}
        self._content_types: dict[str, str] | None = None
        self.errors: list[Record] = [Record.error(damage, fatal=True)] if damage else []

    def names(self) -> list[str]:
        return list(self._parts)

    def read(self, name: str) -> bytes:
        """Raises KeyError for a part that is not there. Letter case and a leading slash do not matter."""
        return self._parts[self._spellings[_folded(name)]]

    def __contains__(self, name: str) -> bool:
        return _folded(name) in self._spellings

    def replaced(self, name: str, content: bytes | None) -> bytes:
        """The whole file with one part replaced or added, or removed if `content` is None."""
        parts = {**self._parts, self._spellings.get(_folded(name), name.lstrip("/")): content}
        return zipped({name: content for name, content in parts.items() if content is not None})

    def damaged(self, reason: str) -> None:
        """Note damage that real files have too, so that it is held only against a candidate whose seed lacks it."""
        self.errors.append(Record.error(reason))

    def is_xml(self, name: str) -> bool:
        return name.lower().endswith((".xml", ".rels", ".vml")) or self._content_type(name).endswith("xml")

    def tree(self, name: str | None) -> Element | None:
        """A part's XML, or None if the part is missing or nothing of it can be read."""
        if name is None or name not in self:
            return None
        if name not in self._trees:
            self._totals.tags += self.read(name).count(b"<")
            if self._totals.tags > limits.MAX_XML_TAGS:
                raise ValueError(f"it has more than {limits.MAX_XML_TAGS:,} XML tags, which is the limit")
            self._trees[name], problem, references = parse_xml(self.read(name))
            # Excel itself writes VML that is not well-formed.
            if problem and not name.endswith(".vml"):
                self.errors.append(Record.error(f"{name} {problem}", fatal=True))
            for _ in references - self.relationships(name).keys() if references else ():
                self.damaged(f"{name} refers to a relationship that does not exist")
        return self._trees[name]

    def main_part(self) -> tuple[str, Element]:
        for name in (*self.related(ROOT, "officeDocument"), *_USUAL_MAIN_PARTS):
            if (root := self.tree(name)) is not None:
                if name not in self.related(ROOT, "officeDocument"):
                    self.errors.append(Record.error("_rels/.rels does not name the main part", fatal=True))
                return name, root
        raise ValueError(self.errors[0].fields["reason"] if self.errors else "the zip archive holds no Office document")

    def related(self, source: str, kind: str) -> list[str]:
        """The parts of one kind that a part has relationships with."""
        found = self.relationships(source).values()
        return [each.target for each in found if each.kind == kind and not each.external and each.target in self]

    def relationships(self, source: str) -> dict[str, Relationship]:
        if source not in self._relationships:
            found = self._relationships[source] = {}
            folder, name = posixpath.split(source)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            for each in children(self.tree(listing), "Relationship"):
                if each.get("Id") in found:
                    self.damaged(f"{listing} uses an id twice")
                found[each.get("Id", "")] = self._relationship(folder, each)
        return self._relationships[source]

    def _relationship(self, folder: str, element: Element) -> Relationship:
        family, _, kind = element.get("Type", "").rpartition("/")
        target = element.get("Target", "")
        if element.get("TargetMode") == "External" or target.startswith("#"):
            return Relationship(kind, target, True)
        target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
        needs_own_type = family.endswith("officeDocument/2006/relationships") and kind != "customXml"
        if target not in self:
            self.damaged(f"the part {target} is missing")
        elif self._content_type(target) in (("", "application/xml") if needs_own_type else ("",)):
            self.damaged(f"{_CONTENT_TYPES} does not give the type of {target}")
        return Relationship(kind, self._spellings.get(_folded(target), target), False)

    def _content_type(self, name: str) -> str:
        if self._content_types is None:
            self._content_types = {}
            for each in children(self.tree(_CONTENT_TYPES)):
                pattern = each.get("PartName") or f"*.{each.get('Extension')}"
                self._content_types[_folded(pattern)] = each.get("ContentType", "")
        name = _folded(name)
        return self._content_types.get(name) or self._content_types.get(f"*.{name.rpartition('.')[2]}", "")


def _folded(name: str) -> str:
    return unquote(name).lstrip("/").lower()
