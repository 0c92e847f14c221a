from tests.support.meaning import Meaning, both, cut_at, swap

HOMES = ["1 RESI\n2 DATE 1871\n2 PLAC Mill Lane\n", "1 RESI\n2 DATE 1881\n2 PLAC Quay Street\n"]
FATHER = "0 @I1@ INDI\n1 NAME Tom /Reed/\n1 SEX M\n1 BIRT\n2 DATE 3 MAY 1840\n" + "".join(HOMES) + "1 FAMS @F1@\n"
MOTHER = "0 @I2@ INDI\n1 NAME Ann /Vale/\n1 SEX F\n1 FAMS @F1@\n"
SON = "0 @I3@ INDI\n1 NAME Tom /Reed/\n1 BIRT\n2 DATE ABT 1866\n1 FAMC @F1@\n"
FAMILY = "0 @F1@ FAM\n1 HUSB @I1@\n1 WIFE @I2@\n1 CHIL @I3@\n1 MARR\n2 DATE 1864\n2 SOUR @S1@\n3 PAGE folio 12\n"
SOURCE = "0 @S1@ SOUR\n1 TITL Parish register\n1 NOTE The ink has fa\n2 CONC ded badly.\n"


class TestGenealogy(Meaning):
    domain = "genealogy"
    document = "0 HEAD\n1 CHAR UTF-8\n" + FATHER + MOTHER + SON + FAMILY + SOURCE + "0 TRLR\n"
    half = both(swap(MOTHER, ""), cut_at(FAMILY))
    equivalent = {
        "renumbered": both(swap("@I1@", "@P70@", -1), swap("@F1@", "@F9@", -1), swap("@S1@", "@X@", -1)),
        "records reordered": swap(FATHER + MOTHER + SON, SON + MOTHER + FATHER),
        "facts reordered": swap("".join(HOMES), "".join(reversed(HOMES))),
        "note on one line": swap("fa\n2 CONC ded", "faded"),
        "date respelt": swap("3 MAY 1840", "03 May 1840"),
        "no space before the surname": swap("Ann /Vale/", "Ann/Vale/"),
    }
    harmful = {
        "homes swapped": (both(swap("Quay Street", "Mill Lane"), swap("Mill Lane", "Quay Street")), "altered"),
        "citation lost": (swap("3 PAGE folio 12\n", ""), "altered"),
        "note reworded": (swap("badly", "a little"), "altered"),
        "father made his own child": (swap("CHIL @I3@", "CHIL @I1@"), "altered"),
        "child unlinked": (swap("1 CHIL @I3@\n", ""), "deleted"),
        "date made vague": (swap("DATE 1864", "DATE ABT 1864"), "altered"),
        "rest unchanged": (cut_at("0 @S1@", "... rest unchanged ..."), "altered deleted invented broken"),
    }

    def test_a_misspelt_name_costs_only_its_person(self):
        assert [each.original.kind for each in self.compare(swap("Ann /Vale/", "Anne /Vale/")).differences] == [
            "person"
        ]
