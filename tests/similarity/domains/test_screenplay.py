import pytest

from similarity.registry import find_domain
from tests.support.meaning import Meaning, cut_at, swap


class TestScreenplay(Meaning):
    domain = "screenplay"
    document = """# CHARACTERS:

- WREN: a lock keeper
- MR HALE: her lodger

# DIALOGUE:

WREN: (not looking up) You're late. The gates shut at nine.

(He drops his bag.)

MR HALE: I walked from the junction, and the towpath was under water the whole way, so I went round by the road.

WREN: Sit down, then.
"""
    half = cut_at("MR HALE: I walked")
    equivalent = {
        "Fountain cue": swap("WREN: (not looking up) ", "WREN\n(not looking up)\n"),
        "rewrapped": swap("junction, and", "junction,\nand"),
        "no blank line under a heading": swap("CHARACTERS:\n\n", "CHARACTERS:\n"),
    }
    harmful = {
        "end of a long speech": (swap("by the road", "by the mill"), "altered"),
        "punctuation": (swap("late.", "late?"), "altered"),
        "wrong speaker": (swap("WREN: Sit", "BOY: Sit"), "altered deleted invented"),
        "direction lost": (swap("(He drops his bag.)\n\n", ""), "deleted"),
        "cast changed": (swap("lodger", "brother"), "altered"),
        "rest unchanged": (cut_at("MR HALE: I walked", "... rest unchanged ..."), "deleted invented"),
    }


@pytest.mark.parametrize(
    ("script", "speakers"),
    [
        ("INT. HUT - DAY\n\nWREN enters.\n\nWREN (O.S.)\nWho's there?\n\nRain falls.\n", [None, "WREN (O.S.)", None]),
        (
            "WREN [Rising.]\n\nWho is it?\n\n[A knock.]\n\nCome in.\n\nHALE It's me.\n",
            [None, "WREN", None, "WREN", "HALE"],
        ),
    ],
    ids=["Fountain", "printed play"],
)
def test_only_speech_has_a_speaker(script, speakers):
    records = find_domain("screenplay").parse({"script": script})
    assert [each.fields.get("speaker") for each in records if each.kind == "sentence"] == speakers
