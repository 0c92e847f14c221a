from tests.support.documents import example_of
from tests.support.meaning import Meaning, cut_at, swap


class TestLines(Meaning):
    domain = "lines"
    document = example_of(domain)
    equivalent = {
        "line ends": swap("\n", "\r\n", -1),
        "byte-order mark": lambda text: "\ufeff" + text,
        "no last line end": str.rstrip,
    }
    harmful = {
        "space": (swap("Touch  the", "Touch the"), "altered"),
        "indentation": (swap("CURRENCY", "  CURRENCY"), "altered"),
        "blank line": (swap("\n\n", "\n"), "deleted"),
        "commented out": (swap("kiosk.\n", "kiosk. "), "altered deleted"),
        "order": (swap("CURRENCY=EUR\nIDLE_SECONDS=45", "IDLE_SECONDS=45\nCURRENCY=EUR"), "moved"),
    }
    half = cut_at("\n# The card")
