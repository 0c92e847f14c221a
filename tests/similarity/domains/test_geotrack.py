from tests.support.meaning import Meaning, both, cut_at, swap

POINTS = [
    f'<trkpt lat="{lat}" lon="{lon}"><ele>{ele}</ele><time>2024-05-04T{time}Z</time>'
    f"<extensions><x:temp>{temp}</x:temp></extensions></trkpt>\n"
    for lat, lon, ele, time, temp in [
        ("54.45012", "-3.21170", "412.5", "09:00:00", 11),
        ("54.45140", "-3.21033", "431.0", "09:04:10", 10),
        ("54.45277", "-3.20911", "466.2", "09:09:45", 9),
        ("54.45391", "-3.20702", "502.8", "09:31:02", 8),
    ]
]
ROUTE = '<rte><name>Escape</name><rtept lat="54.44" lon="-3.22"/></rte>\n'


class TestGeotrack(Meaning):
    domain = "geotrack"
    document = f"""<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1" xmlns:x="urn:example:sensors">
<metadata><name>Fell walk</name><time>2024-05-04T18:00:00Z</time></metadata>
<wpt lat="54.4501" lon="-3.2117"><ele>410</ele><name>001</name><desc>Gate by the sheepfold</desc></wpt>
<!-- watch paused at the cairn -->
{ROUTE}<trk><name>Ascent</name><trkseg>
{POINTS[0]}{POINTS[1]}{POINTS[2]}</trkseg><trkseg>
{POINTS[3]}</trkseg></trk></gpx>
"""
    half = both(*(swap(point, "") for point in POINTS))
    equivalent = {
        "trailing zeros": swap("54.45012", "54.450120"),
        "another time zone": swap("09:04:10Z", "10:04:10.000+01:00"),
        "another prefix": both(swap("x:temp", "ns3:temp", -1), swap("xmlns:x", "xmlns:ns3")),
    }
    harmful = {
        "position rounded": (swap('"54.45140" lon="-3.21033"', '"54.451" lon="-3.21"'), "altered"),
        "time zone dropped": (swap("09:04:10Z", "09:04:10"), "altered"),
        "temperature changed": (swap(">11<", ">12<"), "altered"),
        "waypoint elevation lost": (swap("<ele>410</ele>", ""), "altered"),
        "name read as a number": (swap(">001<", ">1<"), "altered"),
        "elevations swapped": (both(swap("431.0", "412.5"), swap("412.5", "431.0")), "altered"),
        "metadata changed": (swap("Fell walk", "Walk"), "altered"),
        "route dropped": (swap(ROUTE, ""), "deleted"),
        "point in the next segment": (swap(POINTS[2] + "</trkseg><trkseg>", "</trkseg><trkseg>" + POINTS[2]), "moved"),
        "rest unchanged": (swap(POINTS[1] + POINTS[2], "... rest unchanged ..."), "deleted invented"),
        "cut inside a point": (cut_at("466.2"), "deleted invented broken"),
    }
