import re

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

CUES = [
    "1\n00:00:01,000 --> 00:00:03,500\nMARA: The tide turns at six.\n",
    "2\n00:00:04,000 --> 00:00:06,250\n<i>We should be gone by then,</i>\nor we walk home.\n",
    "3\n00:00:07,100 --> 00:00:09,000 X1:40 X2:600\nBring 12 crates, not ten.\n",
    "4\n00:01:10,000 --> 00:01:12,000\n1984\n",
]


class TestSubtitles(Meaning):
    domain = "subtitles"
    document = "\n".join(CUES)
    half = cut_at("3\n00:00:07")
    equivalent = {
        "renumbered": swap("2\n00:00:04", "20\n00:00:04"),
        "cues in another order": lambda _: "\n".join(reversed(CUES)),
        "short time": swap("00:00:03,500", "0:00:03.5"),
        "double-spaced": swap("\n", "\r\r\n", -1),
        "no blank lines": swap("\n\n", "\n", -1),
    }
    harmful = {
        "late by a millisecond": (swap("03,500", "03,501"), "altered"),
        "both times shifted": (swap("00:01:10,000 --> 00:01:12", "00:01:15,000 --> 00:01:17"), "altered"),
        "speaker lower-cased": (swap("MARA", "Mara"), "altered"),
        "line break lost": (swap("</i>\n", "</i> "), "altered"),
        "texts swapped": (
            both(swap("1984", "MARA: The tide turns at six."), swap("MARA: The tide turns at six.", "1984")),
            "altered",
        ),
        "rest unchanged": (cut_at("3\n00:00:07", "... rest unchanged ..."), "deleted invented broken"),
        "cut inside a timing": (cut_at("00:01:12"), "deleted invented broken"),
        "cue repeated": (lambda text: text + "\n" + CUES[0], "invented"),
    }

    def test_the_times_earn_no_more_than_the_words(self):
        assert self.compare(lambda text: re.sub(r"(?m)^(?!\d+$|00:).+|1984", "ξ", text)).score < 0.55
        assert self.compare(lambda text: re.sub(r"(?m)^(?!\d+$|00:).+\n|1984", "", text)).score == 0


def test_an_hour_of_one_digit_may_be_padded_with_a_space():
    cue = "1\n00:00:01,000 --> {}:00:02,000\nHello.\n"
    assert similarity.compare(cue.format("00"), cue.format(" 0"), "subtitles").score == 1
