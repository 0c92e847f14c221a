from similarity.domains.tables.satellite import checksum
from tests.support.meaning import Meaning, both, cut_at, swap


def signed(text):
    lines = text.split("\n")
    return "\n".join(line[:68] + str(checksum(line[:68])) if line[:2] in ("1 ", "2 ") else line for line in lines)


SETS = [
    "KESTREL 1\n"
    "1 80011U 21044C   24101.50000000  .00001200  00000-0  61000-4 0  999\n"
    "2 80011  97.5012 170.2210 0011420  88.1000 272.1540 15.1200340115602\n",
    "KESTREL DEB\n"
    "1 80012U 21044AB  24100.25000000 -.00000031  00000-0 -12000-5 0  999\n"
    "2 80012   7.4100  12.0040 7204410 301.0000   8.2200  2.25001200  881\n",
]


def test_checksum_counts_digits_and_minus_signs():
    assert checksum("1 29U +.7 -4") == 4


class TestSatellite(Meaning):
    domain = "satellite"
    document = signed("".join(SETS))
    half = cut_at("KESTREL DEB")
    equivalent = {
        "another order": lambda _: signed("".join(reversed(SETS))),
        "0 before a name": swap("KESTREL 1", "0 KESTREL 1"),
        "zero with a plus exponent": both(swap("00000-0", "00000+0"), signed),
        "padded angle": swap("  97.5012", " 097.5012"),
    }
    harmful = {
        "wrong checksum": (lambda text: text[:-2] + str((int(text[-2]) + 1) % 10) + "\n", "altered broken"),
        "rounded with a fresh checksum": (both(swap("97.5012", "97.5000"), signed), "altered"),
        "drag sign lost": (both(swap("-12000-5", " 12000-5"), signed), "altered"),
        "names swapped": (both(swap("KESTREL DEB", "KESTREL 1"), swap("KESTREL 1", "KESTREL DEB")), "altered"),
        "columns lost": (swap("21044C   ", "21044C "), "altered broken"),
        "cut inside a line": (cut_at("301.0000"), "altered invented broken"),
        "rest unchanged": (cut_at("KESTREL DEB", "... rest unchanged ..."), "deleted invented broken"),
    }
