import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

ORCHESTRA = """sr = 48000
0dbfs = 1
#define LEVEL #0.5#
gaSend init 0
instr 1 ; plucked string
  kEnv linen p4, 0.01, p3, 0.2
  aSig pluck kEnv * $LEVEL, cpspch(p5), 440, 0, 1
  prints "note; started\\n"
  outs aSig, aSig
endin
"""
SCORE = """f 1 0 4096 10 1 0.5
t 0 90
; the tune
i 1 0 1.5 0.4 8.00
i 1 + . . 8.04
i 1 4 2 0.25 [7 + 1]
s
i 1 0 3 0.3 7.07
e
"""


class TestAudiosyn(Meaning):
    domain = "audiosyn"
    document = (
        "<CsoundSynthesizer>\n<CsOptions>\n-odac -d\n</CsOptions>\n"
        f"<CsInstruments>\n{ORCHESTRA}</CsInstruments>\n<CsScore>\n{SCORE}</CsScore>\n</CsoundSynthesizer>\n"
    )
    half = cut_at("  aSig pluck")
    equivalent = {
        "carry written out": swap("i 1 + . . 8.04", "i1 1.5 1.5 .4 8.04"),
        "start relative to the last": swap("i 1 4 2", "i 1 ^+2.5 2"),
        "notes in another order": both(swap("i 1 4 2 0.25 [7 + 1]\n", ""), swap("; the", "i 1 4 2 0.25 [7+1]\n; the")),
        "numbers respelt": swap("0.01, p3, 0.2", ".010,p3,2e-1"),
        "line continued": swap("cpspch(p5), ", "cpspch(p5), \\\n   "),
        "table continued": swap("10 1 0.5", "10\n  1 0.5"),
        "another comment marker": swap("; the tune", "/* the tune */"),
        "rates in another order": swap("sr = 48000\n0dbfs = 1", "0dbfs=1\nsr=48000"),
    }
    harmful = {
        "another opcode": (swap("linen", "linenr"), "altered"),
        "macro changed": (swap("#0.5#", "#0.9#"), "altered"),
        "global dropped": (swap("gaSend init 0\n", ""), "deleted"),
        "amplitude rounded": (swap("0.25", "0.3"), "altered"),
        "smart quotes": (swap('"note; started\\n"', "“note; started\\n”"), "altered invented"),
        "output before its signal": (
            both(swap("  outs aSig, aSig\n", ""), swap("  kEnv", "outs aSig, aSig\nkEnv")),
            "moved",
        ),
        "pitches swapped": (both(swap("7.07", "8.00"), swap("8.00", "7.07")), "altered"),
        "rest unchanged": (cut_at("i 1 4", "... rest unchanged ..."), "deleted invented broken"),
    }

    def test_a_tempo_alters_every_note_of_its_section(self):
        kinds = [each.kind for each in self.compare(swap("t 0 90", "t 0 120")).differences]
        assert kinds.count("note") == 3

    def test_an_orchestra_or_score_is_read_without_tags(self):
        for text, kind in ((ORCHESTRA, "statement"), (SCORE, "note")):
            result = similarity.compare({"a": text}, {"a": text.replace("0.2", "0.7")}, self.domain)
            assert [each.kind for each in result.differences] == [kind]
