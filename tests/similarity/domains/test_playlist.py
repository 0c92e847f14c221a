from tests.support.meaning import Meaning, both, cut_at, swap

YEAR, ROTATION = '<meta rel="urn:year">1998</meta>', '<meta rel="urn:rotation">heavy</meta>'
TRACKS = [
    "<track><location>a/tide.flac</location><title>Tide</title><creator>Marl</creator>"
    f"<duration>201400</duration>{YEAR}{ROTATION}</track>\n",
    "<track><location>a/1979.flac</location><title>1979</title><creator>Oona Pike</creator>"
    "<duration>187000</duration><annotation>Long fade, talk over it.</annotation></track>\n",
    "<track><location>a/kiln.flac</location><title>Kiln</title><creator>Marl</creator>"
    '<extension application="urn:desk"><cue at="12"/><explicit/></extension></track>\n',
]


class TestPlaylist(Meaning):
    domain = "playlist"
    document = f"""<playlist version="1" xmlns="http://xspf.org/ns/0/">
<title>Night shift</title><date>2024-02-01T22:00:00Z</date>
<trackList>
{"".join(TRACKS)}</trackList></playlist>
"""
    half = swap(TRACKS[0] + TRACKS[1], "")
    equivalent = {
        "meta reordered": swap(YEAR + ROTATION, ROTATION + YEAR),
        "creator first": swap(
            "<title>Tide</title><creator>Marl</creator>", "<creator>Marl</creator><title>Tide</title>"
        ),
        "another time zone": swap("22:00:00Z", "17:00:00-05:00"),
    }
    harmful = {
        "location changed": (swap("tide.flac", "tide.mp3"), "altered"),
        "duration rounded": (swap("201400", "201000"), "altered"),
        "durations swapped": (both(swap("187000", "201400"), swap("201400", "187000")), "altered"),
        "flag lost": (swap("<explicit/>", ""), "altered"),
        "header changed": (swap("Night", "Day"), "altered"),
        "tracks reordered": (swap(TRACKS[0] + TRACKS[1], TRACKS[1] + TRACKS[0]), "moved"),
        "summary for the tracks": (swap("".join(TRACKS), "Three quiet songs."), "deleted invented"),
        "cut inside a track": (cut_at("Kiln"), "deleted invented broken"),
    }
