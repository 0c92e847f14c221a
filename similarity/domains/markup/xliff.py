"""XLIFF 1.2 and 2, for translations."""

import re
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains.markup._reader import Element
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import Unit, Vocabulary, collapsed, weight_of

_TEXTS = ("source", "target")
_UNITS = ("trans-unit", "unit")
# A space at either end shows in the program's interface, unless it only indents the XML.
_OUTER_SPACE = re.compile(r"\A +(?=\S)|(?<=\S) +\Z")


def _value(element: str, attribute: str, text: str) -> object:
    if attribute or element not in (*_TEXTS, "note"):
        return collapsed(text)
    if element == "note":
        return Prose(text)
    text = _OUTER_SPACE.sub("␣", text).replace("\xa0", "&nbsp;")
    return Prose(text) if element == "target" else collapsed(text)


def _tag_orders(element: Element) -> Iterator[tuple[str, ...]]:
    """Fields do not show the order of inline tags that have different names."""
    if element.name in _TEXTS and len(names := [child.name for child in element.children]) > 1:
        yield tuple(names)
    for child in element.children:
        yield from _tag_orders(child)


def _record(unit: Unit) -> Record:
    if unit.name not in _UNITS:
        return unit.record(unit.name, unit.first("@original", "@id", "@resname") or unit.name)
    # The id is only the key, so that it earns nothing for a unit whose words are lost.
    fields = {name: value for name, value in unit.fields.items() if name != "@id"}
    if orders := tuple(_tag_orders(unit.element)):
        fields["inline tags"] = orders
    holder = tuple(each.first("@original", "@id", "@resname") for each in unit.ancestors())[:-1]
    key, line = unit.fields.get("@id"), unit.element.line
    # The file is no part of the sequence, so that one that loses its name does not move every unit.
    return Record("unit", fields, key, weight_of(fields.values()), line, sequence=holder[:-1], tie=holder)


_XLIFF = Vocabulary(
    roots=("xliff",),
    units={
        "xliff": {"file"},
        "file": {"body/trans-unit", "body/group", "unit", "group"},
        "group": {*_UNITS, "group"},
    },
    value=_value,
    record=_record,
)


@domain("xliff", extensions=[".xlf", ".xliff"], order="free within a file or group", free=XML_FREE, ignores=XML_IGNORES)
def parse(text: str) -> Iterator[Record]:
    """Units by id: source, target, inline tags, state and notes; groups; each file's languages and header."""
    return _XLIFF.parse(text)
