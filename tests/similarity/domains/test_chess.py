import re

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap


class TestChess(Meaning):
    domain = "chess"
    document = """[Event "Club night"]
[Date "2024.03.05"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 (3... Nf6 4. Ng5) 4. O-O 1/2-1/2

[Event "Club cup"]
[Round "2"]

1. d4 f5 2. Bg5 h6 3. Bh4 g5 4. e3 gxh4?? {Greedy. [%eval 9.25]} 5. Qh5# 1-0
"""
    half = cut_at('[Event "Club cup"]')
    equivalent = {
        "no move numbers": lambda text: re.sub(r"\b\d\.+ ", "", text),
        "glyph as a number": swap("??", " $4"),
        "castling with zeros": swap("O-O", "0-0"),
        "tags reordered": swap('[Event "Club cup"]\n[Round "2"]', '[Round "2"]\n[Event "Club cup"]'),
        "black's move numbered": swap("d4 f5", "d4\n1...f5"),
    }
    harmful = {
        "wrong square": (swap("Bh4", "Bf4"), "altered"),
        "variation lost": (swap("(3... Nf6 4. Ng5) ", ""), "deleted"),
        "black's move lost": (swap(" Nc6", ""), "deleted"),
        "evaluation rounded": (swap("9.25", "9.3"), "altered"),
        "date changed": (swap("2024", "2025"), "altered"),
        "results swapped": (both(swap("# 1-0", "# 1/2-1/2"), swap("O 1/2-1/2", "O 1-0")), "moved"),
        "rest unchanged": (cut_at("1. d4", "... rest unchanged ..."), "deleted invented broken"),
    }


def test_a_tag_that_says_unknown_is_the_same_as_none():
    game = '[Event "Club night"]\n\n1. e4 e5 *\n'
    assert similarity.compare(game, '[Round "?"]\n[Date "????.??.??"]\n' + game, "chess").score == 1
    assert similarity.compare(game, game.replace("Club night", "?"), "chess").score < 1
