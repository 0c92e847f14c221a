from tests.support.meaning import Meaning, both, cut_at, swap

NOTAMS = [
    "A0412/26 NOTAMN\nQ) EGTT/QMRLC/IV/NBO/A/000/999/5129N00028W005\nA) EGXA B) 2603020600 C) 2603061800 EST\n"
    "D) DAILY 0600-1800\nE) RWY 09L/27R CLSD EXC FOR:\nA) MEDEVAC\nB) STATE ACFT\n"
    "CREATED: 27 Feb 2026 09:14:00\nSOURCE: EUECYIYN\n",
    "B0077/26 NOTAMR B0051/26\nQ) EGTT/QWULW/IV/BO/W/000/012/5210N00105W002\nA) EGTT B) 2603030900 C) PERM\n"
    "E) UAS OPR WI 2NM OF 521012N 0010533W (BY DAY)\nF) SFC G) 1200FT AMSL\n",
    "A0415/26 NOTAMC A0398/26\nA) EGXB B) 2603011012\nE) ILS RWY 23 RESUMED NORMAL OPS\n",
    "!BTV 03/014 BTV TWY C CLSD 2603021200-2603022000\n",
]


class TestAviation(Meaning):
    domain = "aviation"
    document = "\n".join(NOTAMS)
    half = cut_at("A0415/26")
    equivalent = {
        "in another order": lambda _: "\n".join(reversed(NOTAMS)),
        "text wrapped elsewhere": swap("2NM OF ", "2NM\nOF "),
        "spaces in the Q line": swap("EGTT/QMRLC/IV", "EGTT / QMRLC / IV"),
        "in brackets": both(swap("B0077", "(B0077"), swap("AMSL", "AMSL)")),
        "in brackets, then stamped": both(swap("A0412", "(A0412"), swap("ACFT", "ACFT)")),
        "blank line before the limits": swap("\nF) ", "\n\nF) "),
        "rules between": swap("\n\n", "\n-----\n", -1),
    }
    harmful = {
        "lower-cased": (swap("RESUMED NORMAL OPS", "resumed normal ops"), "altered"),
        "estimate made firm": (swap(" EST", ""), "altered"),
        "wrong NOTAM replaced": (swap("B0051", "B0052"), "altered"),
        "position rounded": (swap("521012N 0010533W", "5210N 00106W"), "altered"),
        "locations swapped": (both(swap("EGXB", "EGXA"), swap("EGXA", "EGXB")), "altered"),
        "domestic end moved": (swap("2603022000", "2603032000"), "altered"),
        "cut inside a NOTAM": (cut_at("E) ILS"), "altered deleted"),
        "summary": (cut_at("A0415/26", "Two more NOTAMs follow."), "deleted invented"),
    }

    def test_the_other_runway_is_no_small_slip(self):
        assert self.compare(swap("09L/27R", "09R/27L")).score < 0.9
