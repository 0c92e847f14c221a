from tests.support.documents import example_of
from tests.support.meaning import Meaning, cut_at, swap


class TestIni(Meaning):
    domain = "ini"
    document = example_of(domain)
    equivalent = {
        "spaces": swap(" = ", "=", -1),
        "colon": swap("speed: ", "speed = "),
        "order": swap("open_above = 24\nclose_below = 19", "close_below = 19\nopen_above = 24"),
    }
    harmful = {
        "value": (swap("2.0", "2"), "altered"),
        "quotes": (swap('"01632 960112"', "01632 960112"), "altered"),
        "heading lost": (swap("[alerts]\n", ""), "deleted moved"),
        "continuation dropped": (swap("    south\n", ""), "deleted"),
        "chatter": (swap("[fans]", "Here is the rest\n[fans]"), "invented broken"),
    }
    half = cut_at("# Ring")
