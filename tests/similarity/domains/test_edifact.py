from tests.support.meaning import Meaning, both, cut_at, swap

ITEMS = [
    "LIN+1++2000000000015:EN'\nIMD+F++:::Rope 8?+2 mm'\nQTY+21:12'\nPRI+AAA:4.50'\n",
    "LIN+2++2000000000022:EN'\nQTY+21:30'\nPRI+AAA:0.85'\nDTM+2:20270412:102'\n",
]
HEAD = "UNB+UNOC:3+YARD+MILL+270301:0900+77'\nUNH+1+ORDERS:D:96A:UN'\nBGM+220+PO0071+9'\nCUX+2:EUR:9'\n"
TAIL = "UNS+S'\nMOA+79:79.5'\nUNT+14+1'\nUNZ+1+77'\n"


def other_separators(text):
    return "UNA^|.? ~" + text.translate(str.maketrans(":+'", "^|~")).replace("?|", "+")


class TestEdifact(Meaning):
    domain = "edifact"
    document = HEAD + "".join(ITEMS) + TAIL
    half = cut_at("LIN+2")
    equivalent = {
        "other separators": other_separators,
        "default separators stated": lambda text: "UNA:+.? '\n" + text,
        "decimal comma": swap("4.50", "4,5"),
        "empty elements at the end": swap("QTY+21:12'", "QTY+21:12:+'"),
        "wrapped inside a value": swap("PO0071", "PO0\n071"),
        "currency repeated": swap("79:79.5", "79:79.5:EUR"),
    }
    harmful = {
        "another recipient": (swap("MILL", "MALL"), "altered"),
        "order number loses its zeros": (swap("PO0071", "PO71"), "altered"),
        "article number": (swap("0022", "0023"), "altered"),
        "delivery date": (swap("20270412", "20270421"), "altered"),
        "price rounded": (swap("0.85", "0.9"), "altered"),
        "quantities swapped": (both(swap("21:30", "21:12"), swap("21:12", "21:30")), "altered"),
        "release character lost": (swap("?+", "+"), "altered"),
        "items reordered": (swap("".join(ITEMS), "".join(reversed(ITEMS))), "moved"),
        "rest unchanged": (swap(ITEMS[1], "... rest unchanged ...\n"), "deleted invented broken"),
        "cut inside a segment": (cut_at("0412"), "deleted invented broken"),
        "smart quotes": (swap("'", "’", -1), "deleted invented broken"),
    }

    def test_the_currency_counts_in_every_amount(self):
        changed = [each.original.kind for each in self.compare(swap("EUR", "USD")).differences]
        assert sorted(changed) == ["CUX", "MOA", "PRI", "PRI"]
