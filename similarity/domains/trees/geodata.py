"""GeoJSON (RFC 7946)."""

import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from similarity import Ignored, Record, domain
from similarity.domains._values import quantity
from similarity.domains.trees._tree import UNNAMED, Members, tree_records
from similarity.domains.trees.json import recover_json
from similarity.limits import check_depth
from similarity.spellings import BLANK_LINES, INDENTATION

_RING_DEPTHS = {"Polygon": 1, "MultiPolygon": 2}
_NAMING_FIELDS = ("id", "properties.id", "properties.name", "properties.NAME", "properties.Name")
_DEFAULT_SYSTEM = re.compile(r"urn:ogc:def:crs:OGC:(?:1\.3)?:CRS84")


def _double(text: str) -> object:
    """Programs print the same double with different last digits, so each gets its shortest spelling."""
    value = float(text)
    return Decimal(repr(value)) if value and math.isfinite(value) else quantity(text)


_DECODER = json.JSONDecoder(parse_float=_double, parse_int=quantity, object_pairs_hook=Members)


@domain(
    "geodata",
    extensions=[".geojson"],
    version="2",
    order="counts along a line or ring",
    free=[INDENTATION, BLANK_LINES],
    ignores=[Ignored("digits beyond a double", r"(?<![\d.])(?=[\d.]{17})\d+\.(\d+)", "no GeoJSON reader keeps them")],
)
def parse(text: str) -> Iterator[Record]:
    """Features, weighted by size: id, properties, geometry and reference system; the collection's own members."""
    root = yield from recover_json(text, _DECODER.decode)
    if not isinstance(root, dict) or "type" not in root:
        yield Record.error('GeoJSON must be an object with a "type"', fatal=True)
    if not isinstance(root, dict):
        root = {"features": root if isinstance(root, list) else [root]}
    if "features" not in root and UNNAMED in root and "geometry" not in root:
        root["features"] = root.pop(UNNAMED)
    system = _reference_system(root.get("crs"))
    if isinstance(root.get("features"), list):
        yield from (_feature(feature, system) for feature in root.pop("features"))
        yield from tree_records(root)
    else:
        yield _feature(root, system)


def _reference_system(crs: Any) -> dict[str, object]:
    """A field for every feature, unless the system is the default: it decides what each coordinate means."""
    match crs:
        case None:
            return {}
        case {"properties": {"name": str(name)}}:
            return {} if _DEFAULT_SYSTEM.fullmatch(name) else {"reference system": name}
    _size(crs)
    return {"reference system": crs}


def _feature(feature: object, system: dict[str, object]) -> Record:
    weight = _size(feature)
    if not isinstance(feature, dict):
        return Record("element", {"value": feature}, weight=weight)
    fields: dict[str, object] = {}
    for name, member in feature.items():
        if name == "geometry":
            member = _geometry(member)
        if name in ("properties", "geometry") and isinstance(member, dict):
            fields |= {f"{name}.{inner}": value for inner, value in member.items()} or {name: None}
        elif (name, member) != ("type", "Feature"):  # which all share, so that it would make strangers match
            fields[str(name)] = member
    if "type" not in feature:
        fields["type"] = None
    key = next((fields[name] for name in _NAMING_FIELDS if fields.get(name) is not None), None)
    return Record("feature", fields | system, key, weight)


def _size(value: object, depth: int = 0) -> int:
    """How many scalars and positions a value holds."""
    check_depth(depth)
    if not isinstance(value, (dict, list)) or _is_position(value):
        return 1
    return sum([_size(each, depth + 1) for each in (value.values() if isinstance(value, dict) else value)]) or 1


def _is_position(value: object) -> bool:
    return isinstance(value, list) and len(value) <= 4 and set(map(type, value)) <= {Decimal}


def _geometry(geometry: Any) -> object:
    match geometry:
        case {"type": "GeometryCollection", "geometries": list(members)}:
            return {**geometry, "geometries": [_geometry(each) for each in members]}
        case {"type": "Polygon" | "MultiPolygon" as shape, "coordinates": coordinates}:
            return {**geometry, "coordinates": _rings(coordinates, _RING_DEPTHS[shape])}
    return geometry


def _rings(value: Any, depth: int) -> object:
    """Start each closed ring at its least position, since where it starts does not change its shape."""
    if not isinstance(value, list):
        return value
    if depth:
        return [_rings(each, depth - 1) for each in value]
    if len(value) < 4 or value[0] != value[-1] or not all(map(_is_position, value)):
        return value
    start = value.index(min(value))
    return value[start:-1] + value[: start + 1]
