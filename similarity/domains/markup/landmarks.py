"""KML placemarks, and the same in GeoJSON."""

import re
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains._values import number_or_text, quantity
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import Unit, Vocabulary, collapsed, instant, weight_of
from similarity.domains.trees._tree import tree_records
from similarity.domains.trees.json import recover_json

_MEMBERS = {
    *("Document", "Folder", "Placemark", "NetworkLink", "GroundOverlay", "ScreenOverlay", "PhotoOverlay"),
    *("Style", "StyleMap", "Schema"),
}
_FLAGS = {"visibility", "open", "extrude", "tessellate", "fill", "outline"}
_NAMES = {"name", "id", "address", "phoneNumber", "styleUrl"}
_LEAST_WORDS_IN_PROSE = 8
_FIRST_BRACKET = re.compile(r"^[^\S\n]*+([<{])", re.MULTILINE)
_CLOCK_TIME = re.compile(r"\d[:.]\d\d|\d ?[ap]m\b", re.IGNORECASE)


def _value(element: str, attribute: str, text: str) -> object:
    name, text = attribute or element, collapsed(text)
    if name == "coordinates":
        return tuple(map(_position, text.replace(", ", ",").replace(" ,", ",").split()))
    if name in ("description", "Snippet", "snippet"):
        return Prose(text)
    if name in ("when", "begin", "end"):
        return instant(text)
    if name in ("color", "bgColor", "textColor"):
        return text.lower()
    if name in _FLAGS:
        return {"true": "1", "false": "0"}.get(text, text)
    return text if name in _NAMES else _datum(text)


def _datum(text: str) -> object:
    """A data field may hold an overview, which is prose, or opening hours, which must be exact."""
    is_prose = text.count(" ") >= _LEAST_WORDS_IN_PROSE and not _CLOCK_TIME.search(text)
    return Prose(text) if is_prose else number_or_text(text)


def _position(text: str) -> tuple[object, ...]:
    values = tuple(map(quantity, text.split(",")))
    return values[:2] if len(values) == 3 and values[2] == 0 else values  # KML takes a missing altitude for 0


def _record(unit: Unit) -> Record:
    # The outermost Document holds everything, so its name says nothing of where a thing is filed.
    holders = [each for each in unit.ancestors() if each.parent and (each.parent.parent or each.name != "Document")]
    folder = "/" + "/".join(str(each.first("name", "@id") or each.name) for each in reversed(holders))
    key = unit.first("name", "@id", "@name") or (None if unit.parent else unit.name)
    return unit.record(unit.name, key, inside=folder)


_KML = Vocabulary(
    roots=("kml", "Document", "Folder"),
    units={"kml": _MEMBERS, "Document": _MEMBERS, "Folder": _MEMBERS},
    value=_value,
    record=_record,
    labels={"Data": "name", "SimpleData": "name", "SimpleField": "name"},
)


@domain("landmarks", extensions=[".kml"], version="2", order="free within a folder", free=XML_FREE, ignores=XML_IGNORES)
def parse(text: str) -> Iterator[Record]:
    """Placemarks by name: geometry, address, description and data fields; folders, styles and overlays."""
    first = _FIRST_BRACKET.search(text)
    if first and first[1] == "{":
        yield from _geojson_records((yield from recover_json(text)))
    else:
        yield from _KML.parse(text)


def _geojson_records(collection: object) -> Iterator[Record]:
    if not isinstance(collection, dict) or not isinstance(collection.get("features"), list):
        raise ValueError('it is neither KML nor a GeoJSON object with a list of "features"')
    for feature in collection.pop("features"):
        if not isinstance(feature, dict) or not isinstance(feature.get("properties"), dict):
            yield Record("Placemark", {"feature": feature})
            continue
        properties = feature.pop("properties")
        fields = {f"({name})": value for name, value in feature.items()} | {
            str(name): Prose(value) if name == "description" and isinstance(value, str) else value
            for name, value in properties.items()
        }
        yield Record("Placemark", fields, properties.get("name"), weight_of(fields.values()))
    yield from tree_records(collection)
