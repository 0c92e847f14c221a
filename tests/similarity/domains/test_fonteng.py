from tests.support.meaning import Meaning, both, cut_at, swap


class TestFonteng(Meaning):
    domain = "fonteng"
    document = """languagesystem latn TRK;
@ROUND = [o e c];
lookup PAIRS {
    lookupflag IgnoreMarks;
    pos T @ROUND -65;
    pos V A -80;
} PAIRS;
# longest first
feature liga {
    sub f f i by f_f_i;
    sub f f by f_f;
    script latn;
    sub c t by c_t;
} liga;
"""
    half = cut_at("# longest")
    equivalent = {
        "long keywords": both(swap("sub ", "substitute ", -1), swap("pos ", "position ", -1)),
        "escaped glyphs": swap("[o e c]", r"[ \o \e \c ]"),
        "flag as a number": swap("IgnoreMarks", "8"),
        "one line": swap(";\n    ", ";", -1),
    }
    harmful = {
        "kerning rounded": (swap("-65", "-70"), "altered"),
        "values swapped": (both(swap("A -80", "A -65"), swap("D -65", "D -80")), "altered"),
        "class reordered": (swap("o e c", "c e o"), "altered"),
        "script lost, so its rule applies everywhere": (swap("    script latn;\n", ""), "deleted altered"),
        "rules reordered": (both(swap("    sub f f by f_f;\n", ""), swap("liga {", "liga { sub f f by f_f;")), "moved"),
        "comment lost": (swap("# longest first", ""), "deleted"),
        "rest unchanged": (cut_at("feature", "... rest unchanged ..."), "deleted invented broken"),
    }
