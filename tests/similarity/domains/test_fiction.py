from tests.support.meaning import Meaning, both, cut_at, swap


class TestFiction(Meaning):
    domain = "fiction"
    document = """THE SPARE KEY

Odile kept the key in a jar of lentils. Nobody had asked for it in nine years.

"You'll want tea," she said, and did not move.

* * *

Chapter 2

By morning the jar was empty and the gate stood open. She swept the step twice.

The postman saw nothing.
"""
    half = cut_at("* * *")
    equivalent = {
        "other scene break": swap("* * *", "#"),
        "rewrapped": swap("jar of ", "jar of\n"),
        "indented": swap("\nOdile", "\n    Odile"),
    }
    harmful = {
        "renamed": (swap("Odile", "Marta"), "altered"),
        "retitled": (swap("SPARE", "SPARED"), "altered"),
        "scene break lost": (swap("* * *\n\n", ""), "deleted"),
        "sentence moved": (
            both(swap(" She swept the step twice.", ""), swap("lentils.", "lentils. She swept the step twice.")),
            "moved",
        ),
        "cut in a sentence": (cut_at(" stood open"), "altered deleted"),
        "summary": (cut_at("* * *", "[Summary: it ends.]"), "deleted invented"),
    }
