"""XSPF playlists."""

from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains._values import quantity
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import Unit, Vocabulary, collapsed, instant


def _value(element: str, attribute: str, text: str) -> object:
    match attribute or element:
        case "duration" | "trackNum":
            return quantity(collapsed(text))
        case "annotation":
            return Prose(text)
        case "date":
            return instant(text)
    return collapsed(text)


def _record(unit: Unit) -> Record:
    if unit.name == "playlist":
        return unit.record("playlist", "playlist")
    title = unit.first("title")
    key = (title, unit.first("creator")) if title else unit.first("location", "identifier")
    return unit.record("track", key, sequence="tracks")


_XSPF = Vocabulary(
    roots=("playlist",),
    units={"playlist": {"trackList/track"}},
    value=_value,
    record=_record,
    labels={"meta": "rel", "link": "rel", "extension": "application"},
)


@domain("playlist", extensions=[".xspf"], version="2", order="counts among tracks", free=XML_FREE, ignores=XML_IGNORES)
def parse(text: str) -> Iterator[Record]:
    """Tracks by title and creator: location, album, duration, annotation, meta and extensions; the header."""
    return _XSPF.parse(text)
