import json

from hypothesis import given
from hypothesis import strategies as st

from roundtrip.report.safe import printable, printable_json


def test_every_character_is_as_printable_in_json_as_alone():
    characters = list(map(chr, range(0x10100)))
    assert json.loads(printable_json(characters)) == list(map(printable, characters))


@given(st.lists(st.sampled_from(["\\", "r", "b", "u001b", '"', "\r", "\x1b", "\n", "\u202e", "\ud800"])).map("".join))
def test_a_backslash_in_the_text_is_not_taken_for_an_escape(text):
    assert json.loads(printable_json({"reply": [text, 1]}).encode()) == {"reply": [printable(text), 1]}
