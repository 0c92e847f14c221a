from tests.support.meaning import Meaning, both, cut_at, swap

THREADING = "[THREADING]\n1=1\n2=2\n3=3\n4=4\n5=3\n6=0\n"
DRAFT = f"""\
[WIF]
Version=1.1
[CONTENTS]
THREADING=true
; Sampled in wool
[TEXT]
Title=Point twill; second try
[WEAVING]
Shafts=4
Rising Shed=yes
[WARP]
Color=1
Units=Inches
Spacing=0.050
[COLOR TABLE]
1=240,235,220
2=20,40,110
{THREADING}[WARP COLORS]
3=2
[TIEUP]
1=1,2
2=2,3
[TREADLING]
1=1
2=2 ; beat lightly
3=1
[LIFTPLAN]
1=1,2
2=2,3
3=1,2
[NOTES]
1=Full by hand in warm water.
[PRIVATE LOOMBOOK YARNS]
1=Shetland, 2-ply
"""


class TestWeaving(Meaning):
    domain = "weaving"
    document = DRAFT
    half = cut_at("3=3\n")
    equivalent = {
        "sections in another order": lambda text: text.replace(THREADING, "") + THREADING,
        "entries in another order": swap("1=1\n2=2\n3=3", "3=3\n1=1\n2=2"),
        "shafts in another order": swap("1=1,2", "1=2, 1"),
        "booleans": both(swap("=true", "=ON"), swap("=yes", "=1")),
        "letter case": both(swap("Rising Shed", "RISING SHED"), swap("Inches", "inches")),
        "numbers": both(swap("0.050", ".05"), swap("4=4", "04=4")),
        "an empty end": swap("6=0", "6="),
        "comment on its own line": swap(" ; beat", "\n; beat"),
    }
    harmful = {
        "two ends swapped": (swap("3=3\n4=4", "3=4\n4=3"), "altered"),
        "lift plan changed": (swap("3=1,2", "3=1,3"), "altered"),
        "one end's colour": (swap("3=2\n", "3=1\n"), "altered"),
        "red and blue swapped": (swap("20,40,110", "110,40,20"), "altered"),
        "sinking shed": (swap("=yes", "=no"), "altered"),
        "spacing rounded": (swap("0.050", "0.1"), "altered"),
        "title cut at its semicolon": (swap("; second try", ""), "altered"),
        "private data changed": (swap("2-ply", "3-ply"), "altered"),
        "end dropped and the rest renumbered": (swap("4=4\n5=3\n6=0", "4=3\n5=0"), "altered deleted"),
        "repeat in place of ends": (swap("3=3\n4=4\n5=3\n", "; and so on\n"), "deleted invented"),
        "rest unchanged": (cut_at("[TREADLING]", "... rest unchanged ..."), "deleted invented broken"),
        "cut inside a heading": (cut_at("PLAN]"), "deleted invented broken"),
    }

    def test_a_colour_costs_more_the_more_threads_have_it(self):
        assert self.compare(swap("240,235", "241,235")).score < self.compare(swap("20,40", "21,40")).score

    def test_a_tie_up_costs_more_than_one_pick(self):
        tie_up, pick = swap("[TIEUP]\n1=1,2", "[TIEUP]\n1=1,3"), swap("[TREADLING]\n1=1", "[TREADLING]\n1=2")
        assert self.compare(tie_up).score < self.compare(pick).score

    def test_a_draft_written_twice_scores_half(self):
        assert self.compare(lambda text: text * 2).score == 0.5
