from tests.support.meaning import Meaning, both, cut_at, swap

NITROGEN = "ATOM      1  N   GLY A   1       1.204   2.310  -0.455  1.00 12.50           N\n"
CARBON = "ATOM      2  CA  GLY A   1       2.611   2.702  -0.391  1.00 11.75           C\n"
STRUCTURE = f"""\
TITLE     A DIPEPTIDE THAT
TITLE    2 HOLDS ZINC
REMARK   2 RESOLUTION. 1.45 ANGSTROMS.
SEQRES   1 A    2  GLY CYS
CRYST1   20.100   22.400   31.000  90.00  90.00  90.00 P 21 21 21    4
{NITROGEN}{CARBON}\
ATOM      3  SG ACYS A   2       5.020   4.118   1.630  0.60 14.02           S
ATOM      4  SG BCYS A   2       5.377   3.204   2.011  0.40 16.90           S
TER       5      CYS A   2
HETATM    6 ZN    ZN A 101       6.950   5.377   1.902  1.00 10.33          ZN2+
HETATM    7  O   HOH A 201       8.402   6.811   2.245  1.00 21.08           O
CONECT    3    6
CONECT    6    3    7
END
"""


class TestProtein(Meaning):
    domain = "protein"
    document = STRUCTURE
    half = cut_at("ATOM      3")
    equivalent = {
        "renumbered with its bonds": both(swap("    6", "   60", -1), swap("   60.950", "    6.950")),
        "title wrapped elsewhere": swap(" THAT\nTITLE    2", "\nTITLE    2 THAT"),
        "bare TER": swap("TER       5      CYS A   2", "TER"),
        "bonds in another order": swap("    3    6\nCONECT    6    3    7", "    6    7    3\nCONECT    3    6"),
        "fewer zeros": swap(" 12.50", "  12.5"),
    }
    harmful = {
        "occupancies swapped": (both(swap("0.40", "0.60"), swap("0.60", "0.40")), "altered"),
        "element": (swap("ZN2+", "CA2+"), "altered"),
        "bond to another atom": (swap("CONECT    3    6", "CONECT    3    7"), "altered"),
        "rounded": (swap("1.204", "1.200"), "altered"),
        "figure in a remark": (swap("1.45", "1.54"), "altered"),
        "space group": (swap("P 21 21 21", "P 21 21 2 "), "altered"),
        "columns lost": (swap(CARBON, " ".join(CARBON.split()) + "\n"), "altered"),
        "atoms swapped": (swap(NITROGEN + CARBON, CARBON + NITROGEN), "moved"),
        "cut inside an atom": (cut_at("3.204"), "deleted invented broken"),
        "rest unchanged": (cut_at("ATOM      3", "... rest unchanged ..."), "deleted invented broken"),
    }
