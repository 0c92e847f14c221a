"""GPX tracks, routes and waypoints."""

from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains._values import number_or_text, quantity
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import Unit, Vocabulary, collapsed, instant

_KINDS = {
    "wpt": "waypoint",
    "rte": "route",
    "rtept": "route point",
    "trk": "track",
    "trkseg": "segment",
    "trkpt": "track point",
}
# Headers stand in one sequence with their points, so a point that changes segment or route is moved.
_SEQUENCES = {"wpt": "wpt", "rte": "rte", "rtept": "rte", "trk": "trk", "trkseg": "trk", "trkpt": "trk"}
_NUMBERS = {"lat", "lon", "ele", "minlat", "minlon", "maxlat", "maxlon"}
_NAMES = {"name", "sym", "type", "src", "version", "creator"}


def _value(element: str, attribute: str, text: str) -> object:
    name, text = attribute or element, collapsed(text)
    if name in _NUMBERS:
        return quantity(text)
    if name in ("desc", "cmt"):
        return Prose(text)
    if name == "time":
        return instant(text)
    return text if name in _NAMES else number_or_text(text)


def _record(unit: Unit) -> Record:
    key = unit.first("name", "time") if unit.name in _KINDS else unit.name
    return unit.record(_KINDS.get(unit.name, unit.name), key, sequence=_SEQUENCES.get(unit.name))


_GPX = Vocabulary(
    roots=("gpx",),
    units={"gpx": {"metadata", "wpt", "rte", "trk"}, "rte": {"rtept"}, "trk": {"trkseg"}, "trkseg": {"trkpt"}},
    value=_value,
    record=_record,
)


@domain(
    "geotrack",
    extensions=[".gpx"],
    version="2",
    order="counts among waypoints, in routes and in tracks",
    free=XML_FREE,
    ignores=XML_IGNORES,
)
def parse(text: str) -> Iterator[Record]:
    """Track points, route points and waypoints: position, elevation, time, notes and extensions; headers; metadata."""
    return _GPX.parse(text)
