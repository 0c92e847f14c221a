import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

CARBON = "    0.0000    0.0000    0.0000 C   0  0  0  0  0  0\n"
OXYGEN = "    1.2990    0.7500    0.0000 O   0  0  0  0  0  0\n"
MOLECULES = [
    f"methoxide\n\n\n  2  1  0  0  0  0  0  0  0  0999 V2000\n{CARBON}{OXYGEN}  1  2  1  0\n"
    "M  CHG  1   2  -1\nM  END\n> <BATCH>\n007\n\n> <PURITY>\n98.5\n\n$$$$\n",
    "methylamine\n\nkept cold\n  2  1  0  0  0  0  0  0  0  0999 V2000\n"
    "    0.5000    0.0000    0.0000 C   0  0\n    2.0000    0.0000    0.0000 N   0  0\n  1  2  1  1\n"
    "M  END\n> <BATCH>\n012\n\n> <PURITY>\n91\n\n$$$$\n",
]
V3000 = """\
water\n\n\n  0  0  0  0  0  0  0  0  0  0999 V3000
M  V30 BEGIN ATOM\nM  V30 1 O 0 0 0 0\nM  V30 2 H 0.96 0 0 0 MASS=2\nM  V30 END ATOM
M  V30 BEGIN BOND\nM  V30 1 1 1 2\nM  V30 END BOND\nM  END
"""


def test_v3000_indices_are_labels_and_its_options_count():
    relabelled = both(swap("V30 2 H", "V30 9 H"), swap("1 1 1 2", "1 1 9 -\nM  V30 1"))(V3000)
    assert similarity.compare(V3000, relabelled, "molecule").score == 1
    [difference] = similarity.compare(V3000, V3000.replace("MASS=2", "MASS=3"), "molecule").differences
    assert difference.fields == ("isotope",)


class TestMolecule(Meaning):
    domain = "molecule"
    document = "".join(MOLECULES)
    half = cut_at("methylamine")
    equivalent = {
        "molecules in another order": lambda _: "".join(reversed(MOLECULES)),
        "atoms renumbered": both(swap(CARBON + OXYGEN, OXYGEN + CARBON), swap("1   2  -1", "1   1  -1")),
        "charge in the atom block": both(swap("O   0  0", "O   0  5"), swap("M  CHG  1   2  -1\n", "")),
        "padded number": swap("98.5", "98.50"),
    }
    harmful = {
        "rounded coordinate": (swap("1.2990", "1.3000"), "altered"),
        "bond order": (swap("  1  2  1  0", "  1  2  2  0"), "altered"),
        "wedge reversed": (swap("  1  2  1  1", "  2  1  1  1"), "altered"),
        "charge lost": (swap("M  CHG  1   2  -1\n", ""), "altered"),
        "wrong count": (swap("  2  1  0", "  3  1  0"), "altered broken"),
        "values swapped": (both(swap("\n012", "\n007"), swap("\n007", "\n012")), "altered"),
        "extra molecule": (lambda text: text + MOLECULES[0], "invented"),
        "rest unchanged": (cut_at("methylamine", "... rest unchanged ..."), "deleted invented broken"),
    }
