import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

RELATIVE = r"\relative c'' { \key g \major g4\p( a b) d~ | d8-. r <g, b d>4 \tuplet 3/2 { fis8 g a } }"
ABSOLUTE = r"{ \key g \major g'4(\p a'4 b'4) d''4~ | d''8-. r8 <b' g' d''>4 \tuplet 3/2 { fis'8 g'8 a'8 } }"


class TestMusicsheet(Meaning):
    domain = "musicsheet"
    document = rf"""\header {{ title = "Ferry" }}
tune = {RELATIVE}
% one verse only
words = \lyricmode {{ Row me o -- ver, row me home a -- gain }}
\score {{ \tune }}
"""
    half = cut_at("% one verse")
    equivalent = {
        "absolute pitches and every duration": swap(RELATIVE, ABSOLUTE),
        "another starting pitch": swap("c'' {", "g' {"),
        "no starting pitch": both(swap("c'' {", "{"), swap("g4", "g'4")),
        "fixed octave": swap(RELATIVE, r"\fixed c' " + ABSOLUTE.replace("''", "^").replace("'", "").replace("^", "'")),
    }
    harmful = {
        "an octave lower": (swap("c''", "c'"), "altered"),
        "tie lost": (swap("d~", "d"), "altered"),
        "rest lost": (swap(" r ", " "), "deleted"),
        "articulation changed": (swap("-.", "->"), "altered"),
        "tuplet changed": (swap("3/2", "3/4"), "altered"),
        "smart quotes": (swap('"Ferry"', "“Ferry”"), "altered"),
        "rest unchanged": (cut_at("words", "% ... rest unchanged ..."), "deleted invented"),
    }


def test_octaves_are_resolved_in_the_language_of_the_file():
    relative, absolute = (
        {"a.ly": rf'\language "italiano" {music}'} for music in (r"\relative do' { sol sib do }", "{ sol sib do' }")
    )
    assert similarity.compare(relative, absolute, "musicsheet").score == 1
