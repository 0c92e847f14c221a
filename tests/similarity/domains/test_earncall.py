import similarity
from tests.support.meaning import Meaning, both, cut_at, swap


class TestEarncall(Meaning):
    domain = "earncall"
    document = """Tarn Valves, third quarter call.

Operator: Good morning, and welcome. Please go ahead.

Ada Brandt: Revenue was $41.7 million, up 6.2%. Margin held.

Luis Ferro (Quay Research): What happened to freight costs over the summer?

Ada Brandt: They fell by 80 basis points. We expect that to last.
"""
    half = cut_at("Luis Ferro")
    equivalent = {
        "rewrapped": swap("million, up", "million,\nup"),
        "no blank lines": swap("\n\n", "\n", -1),
        "name on its own line": swap("Operator: ", "Operator:\n"),
    }
    harmful = {
        "rounded": (swap("41.7", "42"), "altered"),
        "currency": (swap("$", "€"), "altered"),
        "figures swapped": (both(swap("6.2", "80"), swap("80 basis", "6.2 basis")), "altered"),
        "wrong speaker": (swap("Ada Brandt: They", "Ben Okoro: They"), "altered deleted invented"),
        "opening lost": (swap("Tarn Valves, third quarter call.\n\n", ""), "deleted"),
        "rest unchanged": (cut_at("Luis Ferro", "... rest unchanged ..."), "deleted invented"),
    }


def test_a_wrong_scale_costs_most_of_its_sentence():
    original = "Ada Brandt: Revenue in the third quarter came to $41.7 million, which was ahead of our plan."
    assert similarity.compare(original, original.replace("million", "billion"), "earncall").score < 0.4
