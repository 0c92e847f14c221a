from tests.support.meaning import Meaning, both, cut_at, swap


class TestSlides(Meaning):
    domain = "slides"
    document = """---
theme: plain
---
## Where we stand [@(1,1)]

- Orders rose 12.4% [@(2,4)] {size=18}
  - Mostly in the north
- Returns are flat

![chart](orders.png)

---

## What comes next

<!-- _class: lead -->

- Hire a second packer
- Move the bench

<!-- Pause here, and ask who has seen the new unit. -->
"""
    half = cut_at("---\n\n## What")
    equivalent = {
        "spaced position": swap("@(2,4)", "@(2, 4)"),
        "other rule": swap("\n\n---\n", "\n\n***\n"),
        "other bullets": swap("- Hire a second packer\n-", "* Hire a second packer\n*"),
    }
    harmful = {
        "position": (swap("@(2,4)", "@(2,5)"), "altered"),
        "title position": (swap("@(1,1)", "@(1,2)"), "altered"),
        "font size": (swap("size=18", "size=16"), "altered"),
        "front matter": (swap("plain", "dark"), "altered"),
        "image": (swap("orders.png", "order.png"), "altered"),
        "directive": (swap("lead", "invert"), "altered"),
        "rounded": (swap("12.4", "12"), "altered"),
        "bullet on another slide": (
            both(swap("- Returns are flat\n", ""), swap("- Move", "- Returns are flat\n- Move")),
            "moved",
        ),
        "notes dropped": (cut_at("<!-- Pause"), "deleted"),
        "rest unchanged": (cut_at("## What", "... rest unchanged ..."), "deleted invented"),
    }
