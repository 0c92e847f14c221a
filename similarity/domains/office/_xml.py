"""A part's XML as a plain tree, without the prefixes and fallbacks that differ from writer to writer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from similarity.domains.markup._tags import nest_tags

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
_IGNORABLE, _ALTERNATIVES = (
    f"{{http://schemas.openxmlformats.org/markup-compatibility/2006}}{name}"
    for name in ("Ignorable", "AlternateContent")
)
# Control characters, and references by number, of which lxml lets bad ones through when it recovers.
_DOUBTFUL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:([0-9]+)|x([0-9a-fA-F]+));")
_CACHED_SIZES = range(10_000, 500_000)


class ParsedXml(NamedTuple):
    root: Element | None
    problem: str | None
    references: frozenset[str] = frozenset()
    """The ids of the relationships that it uses."""


def parse_xml(content: bytes) -> ParsedXml:
    """Names lose their Office namespace. Of malformed XML, whatever can be recovered is kept.

    Equal parts may share one tree, so it must never be changed.
    """
    return (_parsed if len(content) in _CACHED_SIZES else _parsed.__wrapped__)(content)


@lru_cache(maxsize=16)  # large parts such as the styles are usually the same on both sides of a comparison
def _parsed(content: bytes) -> ParsedXml:
    well_formed, problem = _well_formed(content)
    if well_formed is None:
        return ParsedXml(None, problem)
    try:
        root = fromstring(well_formed)
    except (ParseError, ValueError, LookupError) as error:  # The last two are for an encoding that expat lacks.
        return ParsedXml(None, problem or f"cannot be read ({error})")
    return ParsedXml(root, problem, _simplify(root))


def _well_formed(content: bytes) -> tuple[bytes | None, str | None]:
    """The XML, mended if need be, and what is wrong with it. No entity gets past this, since no DOCTYPE does."""
    from lxml import etree

    def parsed(data: bytes, recover: bool) -> Any:
        return etree.fromstring(data, etree.XMLParser(recover=recover, resolve_entities=False, no_network=True))

    problem = None
    try:
        source = parsed(content, recover=False)
    except etree.XMLSyntaxError as error:
        problem, source = f"is not well-formed XML ({' '.join(error.msg.split())})", None
        # By itself, lxml would end the whole part at one stray end tag.
        if nested := nest_tags(_DOUBTFUL_CHARACTER.sub(_allowed, content.decode("utf-8-sig", errors="replace"))):
            with suppress(etree.XMLSyntaxError):
                source = parsed(nested.root.encode(), recover=True)
    if source is None:
        return None, problem
    if source.getroottree().docinfo.doctype:
        return None, "has a DOCTYPE, which Office files may not have"
    if problem:
        for element in source.iter(etree.Element):
            _drop_undeclared_prefixes(element)
        return etree.tostring(source), problem
    if undeclared := set(source.get(_IGNORABLE, "").split()) - set(source.nsmap):
        problem = f"lists the undeclared prefix '{min(undeclared)}' in mc:Ignorable"
    return content, problem


def _allowed(character: re.Match[str]) -> str:
    digits = character[1] or character[2] or "0"
    code = int(digits, 16 if character[2] else 10) if len(digits) < 10 else 0
    is_allowed = code in (9, 10, 13) or 0x20 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code <= 0x10FFFF
    return character[0] if is_allowed else "\ufffd"


def _drop_undeclared_prefixes(element: Any) -> None:
    """Recovery keeps such a prefix as part of the name, which no other parser would accept."""
    element.tag = _without_prefix(element.tag)
    attributes = {_without_prefix(name): value for name, value in element.items()}
    if list(attributes) != element.keys():  # This also drops an attribute that is written twice.
        element.attrib.clear()
        element.attrib.update(attributes)


def _without_prefix(name: str) -> str:
    if ":" not in name.rpartition("}")[2]:
        return name
    local = name.rpartition(":")[2]
    return local if local.isascii() and local.isidentifier() else "misnamed"


def _simplify(root: Element) -> frozenset[str]:
    """Change a tree in place, and return the ids of the relationships that it uses."""
    if next(root.iter(_ALTERNATIVES), None) is not None:
        _choose_branches(root)
    references = set()
    for element in root.iter():
        element.tag = _plain_name(element.tag)
        if (names := element.keys()) and "{" in "".join(names):
            attributes = element.attrib = {_plain_name(name): value for name, value in element.items()}
            if RELATIONSHIP in "".join(attributes):
                references |= {value for name, value in attributes.items() if name.startswith(RELATIONSHIP) and value}
        if element.tail and not element.tail.isspace():
            element.set("following text", element.tail.strip())
    return frozenset(references)


def _choose_branches(root: Element) -> None:
    for parent in root.iter():
        while parent.find(_ALTERNATIVES) is not None:
            chosen = (children(next(iter(each), None)) if each.tag == _ALTERNATIVES else [each] for each in parent)
            parent[:] = [element for group in chosen for element in group]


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
    for step in path.split("/") if path != "." else ():  # Far quicker than a search by path.
        element = None if element is None else element.find(step)
    return "" if element is None else element.get(name, "")


def text_of(element: Element | None, tag: str = "t") -> str:
    return "" if element is None else "".join(each.text or "" for each in element.iter(tag))


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")
