import json

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

HOURS, FEE = '<Data name="hours"><value>9:00-17:00</value></Data>', '<Data name="fee"><value>4.50</value></Data>'
MILL = f"""<Placemark><name>Mill</name><address>2 Race Lane</address><styleUrl>#pin</styleUrl>
<ExtendedData>{HOURS}{FEE}</ExtendedData>
<Point><coordinates>1.2931,52.6284,0</coordinates></Point></Placemark>
"""
WALK = """<Placemark><name>Walk</name><description><![CDATA[Muddy <b>after</b> rain]]></description>
<LineString><coordinates>1.29,52.62 1.31,52.63</coordinates></LineString></Placemark>
"""


class TestLandmarks(Meaning):
    domain = "landmarks"
    document = f"""<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Town</name><open>1</open>
<Style id="pin"><IconStyle><color>ff00aaff</color></IconStyle></Style>
<Folder><name>Sights</name>
{MILL}{WALK}</Folder><Folder><name>Closed</name><visibility>0</visibility></Folder></Document></kml>
"""
    half = swap(MILL + WALK, "")
    equivalent = {
        "placemarks reordered": swap(MILL + WALK, WALK + MILL),
        "data reordered": swap(HOURS + FEE, FEE + HOURS),
        "no zero altitude": swap("52.6284,0", " 52.62840"),
        "escapes for CDATA": swap("<![CDATA[Muddy <b>after</b> rain]]>", "Muddy &lt;b>after&lt;/b> rain"),
        "colour in capitals and a flag in words": both(swap("ff00aaff", "FF00AAFF"), swap("<open>1", "<open>true")),
    }
    harmful = {
        "latitude first": (swap("1.2931,52.6284", "52.6284,1.2931"), "altered"),
        "position rounded": (swap("1.2931", "1.29"), "altered"),
        "data field lost": (swap(FEE, ""), "altered"),
        "style changed": (swap("ff00aaff", "ff0000ff"), "altered"),
        "document renamed": (swap("Town", "City"), "altered"),
        "filed in another folder": (both(swap(WALK, ""), swap("Closed</name>", "Closed</name>" + WALK)), "moved"),
        "rest unchanged": (swap(WALK, "... rest unchanged ..."), "deleted invented"),
        "cut inside a placemark": (cut_at("1.31"), "altered deleted broken"),
    }


def test_geojson_features_are_placemarks_in_any_order():
    def collection(*places):
        features = [{"properties": {"name": name}, "geometry": {"coordinates": at}} for name, at in places]
        return json.dumps({"type": "FeatureCollection", "features": features})

    original = collection(("Mill", [1.29, 52.6]), ("Weir", [1.3, 52.7]))
    result = similarity.compare(original, collection(("Weir", [1.3, 52.7]), ("Mill", [1.3, 52.6])), "landmarks")
    assert [(each.change, each.original.key) for each in result.differences] == [("altered", "Mill")]
