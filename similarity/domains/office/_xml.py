"""A part's XML as a plain tree, without the prefixes and fallbacks that differ from writer to writer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

RELATIONSHIP = "r:"
"""The start of the name of every attribute that holds a relationship's id."""

_OFFICE_NAMESPACES = (
    "{http://schemas.openxmlformats.org/",
    "{http://purl.oclc.org/ooxml/",
    "{http://schemas.microsoft.com/",
    "{urn:schemas-microsoft-com:",
    "{http://purl.org/dc/",
    "{http://www.w3.org/XML/1998/namespace}",
)


class ParsedXml(NamedTuple):
    root: Element | None
    problem: str | None
    references: set[str]
    """The ids of the relationships that it uses."""


def parse_xml(content: bytes) -> ParsedXml:
    """Names lose their Office namespace. Of malformed XML, whatever can be recovered is kept."""
    from lxml import etree

    def parsed(recover: bool) -> Any:
        options = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}
        return etree.fromstring(content, etree.XMLParser(recover=recover, **options))

    problem = None
    try:
        source = parsed(recover=False)
    except etree.XMLSyntaxError as error:
        problem = f"is not well-formed XML ({error.msg})"
        try:
            source = parsed(recover=True)
        except etree.XMLSyntaxError:
            source = None
    if source is None:
        return ParsedXml(None, problem, set())
    if source.getroottree().docinfo.doctype:
        return ParsedXml(None, "has a DOCTYPE, which Office files may not have", set())
    holder, references = Element("holder"), set[str]()
    try:
        _copy([source], holder, references)
    except UnicodeDecodeError:  # Recovery lets bad bytes through, and they fail only when they are read.
        return ParsedXml(next(iter(holder), None), problem, references)
    root = next(iter(holder), None)
    if root is not None and (undeclared := set(root.get("Ignorable", "").split()) - set(source.nsmap)):
        problem = problem or f"lists the undeclared prefix '{min(undeclared)}' in mc:Ignorable"
    return ParsedXml(root, problem, references)


def _copy(sources: Any, parent: Element, references: set[str]) -> None:
    for source in sources:
        if not isinstance(source.tag, str):  # An entity that was left unresolved.
            continue
        tag = _plain_name(source.tag)
        if tag == "AlternateContent":
            _copy(next(iter(source), ()), parent, references)
            continue
        element = SubElement(parent, tag)
        for name, value in source.items():
            element.set(name := _plain_name(name), value)
            if name.startswith(RELATIONSHIP) and value:
                references.add(value)
        element.text = source.text
        if (tail := source.tail) and not tail.isspace():
            element.set("following text", tail.strip())
        if len(source):
            _copy(source, element, references)


@lru_cache(maxsize=4096)
def _plain_name(name: str) -> str:
    if not name.startswith(_OFFICE_NAMESPACES):
        return name
    namespace, _, local = name.partition("}")
    is_reference = local == "relid" or (namespace.endswith("/relationships") and "/officeDocument/" in namespace)
    return RELATIONSHIP + local if is_reference else local


def children(element: Element | None, path: str = "*") -> Iterator[Element]:
    return iter(()) if element is None else element.iterfind(path)


def attribute(element: Element | None, path: str, name: str = "val") -> str:
    """An attribute of the first element at `path`, or "" where either is missing."""
    found = next(children(element, path), None)
    return "" if found is None else found.get(name, "")


def text_of(element: Element | None, tag: str = "t") -> str:
    return "" if element is None else "".join(each.text or "" for each in element.iter(tag))


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")
