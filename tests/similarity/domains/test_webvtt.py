from tests.support.documents import example_of
from tests.support.meaning import Meaning, cut_at, swap


class TestWebvtt(Meaning):
    domain = "webvtt"
    document = example_of(domain)
    equivalent = {
        "no hours": swap("00:00:07.100", "00:07.100"),
        "settings reordered": swap("line:0 align:start", "align:start line:0"),
        "renumbered": swap("\n1\n", "\n"),
    }
    harmful = {
        "time": (swap("07.100", "07.200"), "altered"),
        "voice": (swap("<v Ines>", ""), "altered"),
        "line break": (swap("hive,\nnever", "hive, never"), "altered"),
        "header lost": (swap("WEBVTT - Opening a hive\n", ""), "deleted broken"),
        "SubRip's comma": (swap("07.100", "07,100"), "deleted invented broken"),
    }
    half = cut_at("00:00:07.100")
