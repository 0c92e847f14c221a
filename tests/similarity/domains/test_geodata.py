import json

from tests.support.meaning import Meaning, both, swap

RING = "[0, 0], [4, 0], [4, 3], [0, 0]"
FEATURES = [
    '{"type": "Feature", "id": "007", "properties": {"name": "Well", "dry": true, "depth": 12.5},\n'
    ' "geometry": {"type": "Point", "coordinates": [-3.18827, 55.95325, 61]}}',
    '{"type": "Feature", "properties": {"name": "Field", "crop": "oats", "rented": null},\n'
    f' "geometry": {{"type": "Polygon", "coordinates": [[{RING}]]}}}}',
    '{"type": "Feature", "properties": {"use": "track", "gates": 2, "surface": "grass"},\n'
    ' "geometry": {"type": "LineString", "coordinates": [[1, 1], [2, 5]]}}',
    '{"type": "Feature", "title": "Hut", "properties": {"beds": 4, "stove": false, "keys": ["A", "B"]},\n'
    ' "geometry": null}',
]


def collection(features):
    return '{"type": "FeatureCollection", "name": "farm",\n"features": [\n' + ",\n".join(features) + "\n]}\n"


class TestGeodata(Meaning):
    domain = "geodata"
    document = collection(FEATURES)
    half = swap(",\n".join(FEATURES), ",\n".join(FEATURES[2:]))
    equivalent = {
        "features in another order": lambda _: collection(reversed(FEATURES)),
        "members sorted": lambda text: json.dumps(json.loads(text), sort_keys=True, indent=1),
        "trailing zeros": swap("[2, 5]", "[2.0, 5.00]"),
        "a double printed in full": swap("55.95325", f"{55.95325:.15f}"),
        "ring started elsewhere": swap(RING, "[4, 0], [4, 3], [0, 0], [4, 0]"),
    }
    harmful = {
        "altitude dropped": (swap(", 61]", "]"), "altered"),
        "axes swapped": (swap("-3.18827, 55.95325", "55.95325, -3.18827"), "altered"),
        "position rounded": (swap("55.95325", "55.953"), "altered"),
        "id made a number": (swap('"007"', "7"), "altered"),
        "true made 1": (swap("true", "1"), "altered"),
        "line reversed": (swap("[1, 1], [2, 5]", "[2, 5], [1, 1]"), "altered"),
        "ring left open": (swap(RING, "[0, 0], [4, 0], [4, 3]"), "altered"),
        "foreign member dropped": (swap('"title": "Hut", ', ""), "altered"),
        "values swapped": (both(swap("grass", "oats"), swap("oats", "grass")), "altered"),
        "summary": (lambda _: collection([*FEATURES[:2], '"2 more features"']), "deleted invented"),
        "truncated": (lambda text: text[:-40], "altered invented broken"),
    }

    def test_another_reference_system_alters_every_feature(self):
        crs = '"crs": {"type": "name", "properties": {"name": "EPSG:27700"}}, "features"'
        assert self.compare(swap('"features"', crs)).score < 0.5
