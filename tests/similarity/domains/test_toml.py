import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """# Kiln controller
title = "Bisque #4"
batch = "007"
fired = 2024-03-09T06:30:00Z

[limits]
peak = 1_060  # cone 04
ramp = 2.25

[[step]]
name = "candle"
hours = 3

[[step]]
name = "climb"
hours = 8
"""


class TestToml(Meaning):
    domain = "toml"
    document = DOCUMENT
    equivalent = {
        "dotted keys": both(swap("[limits]\npeak", "limits.peak"), swap("ramp", "limits.ramp")),
        "literal string": swap('"Bisque #4"', "'''Bisque #4'''"),
        "numbers": both(swap("1_060", "0x424"), swap("2.25", "22.50e-1")),
        "offset": swap("T06:30:00Z", " 06:30:00+00:00"),
    }
    harmful = {
        "id to number": (swap('"007"', "7"), "altered"),
        "date to text": (swap("2024-03-09T06:30:00Z", '"2024-03-09T06:30:00Z"'), "altered"),
        "rounded": (swap("2.25", "2.3"), "altered"),
        "values swapped": (both(swap("hours = 8", "hours  = 3"), swap("hours = 3", "hours = 8")), "altered"),
        "comment dropped": (swap("  # cone 04", ""), "deleted"),
        "rest unchanged": (cut_at("[[step]]", "# ... rest unchanged ..."), "deleted invented"),
        "smart quotes": (swap('"candle"', "“candle”"), "altered invented broken"),
    }

    def half(text):
        return text[: text.index("\nramp")].replace("  # cone 04", "  # cone 04\n")


def test_a_key_dotted_past_the_limit_is_refused():
    assert "nested more than" in similarity.compare("a = 1", "a." * 50_000 + "a = 1", "toml").error


def test_an_integer_too_long_to_print_is_refused():
    assert "3,000 digits" in similarity.compare("a = 1", "a = [0x" + "f" * 9000 + "]", "toml").error
