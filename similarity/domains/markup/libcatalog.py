"""MARCXML catalogue records."""

import unicodedata
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import ANY_CHILD, TEXT, Unit, Vocabulary, collapsed, numbered, weight_of

_POSITIONAL = {"leader", "controlfield"}
_LCCN = "010"  # its blanks are part of the number
_SUBFIELD_OF_DATA = set("u0123456789")  # addresses, links and codes, even inside a note


def _value(element: str, attribute: str, text: str) -> object:
    # Catalogues store accents decomposed and most other programs composed; both are the same text.
    text = unicodedata.normalize("NFC", text)
    return text if attribute or element in _POSITIONAL or element == "subfield" else collapsed(text)


def _record(unit: Unit) -> Record:
    if unit.name == "record":
        # Its fields need its number too, and looking it up for each would take quadratic time.
        unit.fields["record"] = _control_number(unit)
        return unit.record("record", unit.fields["record"])
    if unit.parent is None or unit.parent.name != "record":
        return unit.record(unit.name, unit.name)
    owner, tag = unit.parent.fields["record"], unit.element.attributes.get("tag", "")
    fields = dict(unit.fields)
    fields.pop("@tag", None)
    content = _take_subfields(unit, fields, tag) or {TEXT: fields.pop(TEXT, "")}
    kind = f"{unit.name} {tag}".strip()
    fields |= {"record": owner, **content}
    return Record(kind, fields, (owner, kind), weight_of(content.values()), unit.element.line)


def _control_number(record: Unit) -> str:
    """Field 001, or for a record that has none its system number or its title."""
    by_tag = {child.attributes.get("tag"): child for child in reversed(record.element.children)}
    for tag in ("001", "035", "245"):
        if known_by := by_tag.get(tag):
            words = " ".join(each.text for each in known_by.children or [known_by])
            return unicodedata.normalize("NFC", collapsed(words))
    return ""


def _take_subfields(unit: Unit, fields: dict[str, object], tag: str) -> dict[str, object]:
    """Move the subfields out of `fields`, under the names that cataloguers use, and note their order there."""
    subfields: dict[str, object] = {}
    codes: list[str] = []
    seen: dict[str, int] = {}
    for place, _ in enumerate(unit.element.named("subfield"), 1):
        path = numbered("subfield", place)
        code, text = str(fields.pop(f"{path}/@code", "")), str(fields.pop(path, ""))
        codes.append(f"${code}")
        seen[code] = seen.get(code, 0) + 1
        is_note = tag.startswith("5") and code not in _SUBFIELD_OF_DATA
        value = text if tag == _LCCN else Prose(text) if is_note else collapsed(text)
        subfields[numbered(f"${code}", seen[code])] = value
    if codes:
        fields["subfield order"] = "".join(codes)
    return subfields


_MARCXML = Vocabulary(
    roots=("collection", "record"),
    units={"collection": {"record"}, "record": {ANY_CHILD}},
    value=_value,
    record=_record,
)


@domain(
    "libcatalog",
    extensions=[".xml"],
    version="2",
    order="counts among a field's subfields",
    free=XML_FREE,
    ignores=XML_IGNORES,
)
def parse(text: str) -> Iterator[Record]:
    """MARC fields by control number and tag: the leader, control fields, indicators and subfields."""
    return _MARCXML.parse(text)
