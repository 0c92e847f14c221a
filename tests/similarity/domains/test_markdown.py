import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """---
title: Pump notes
tags: [water, rota]
---
# Starting the pump

Open the *blue* valve first. Then read the [gauge](https://example.org/g1) and run `prime --slow`.

- Check the belt
  - Look for cracks
- Grease both bearings

## Limits

| Line | Bar |
|---|--:|
| North | 2.45 |
| South | 3.10 |

> Never run it dry, not even for a moment, because the seal burns out.

```sh
echo "pump ready and primed"
```

<!-- ask Ines about the winter figures -->
"""


class TestMarkdown(Meaning):
    domain = "markdown"
    document = DOCUMENT
    half = cut_at("## Limits")
    equivalent = {
        "other bullets": both(swap("- Check", "* Check"), swap("- Grease", "* Grease")),
        "underscores": swap("*blue*", "_blue_"),
        "underlined heading": swap("## Limits", "Limits\n---"),
        "reference link": both(
            swap("(https://example.org/g1)", "[g]"), lambda t: t + "\n[g]: https://example.org/g1\n"
        ),
        "settings respelt": swap(
            "title: Pump notes\ntags: [water, rota]", 'tags:\n- water\n- rota\ntitle: "Pump notes"'
        ),
        "rewrapped": swap("Then read", "Then\nread"),
        "tilde fence": swap("```", "~~~", -1),
    }
    harmful = {
        "link changed": (swap("/g1", "/g2"), "altered"),
        "emphasis lost": (swap("*blue*", "blue"), "altered"),
        "emphasis escaped": (swap("*blue*", r"\*blue\*"), "altered"),
        "list flattened": (swap("  - Look", "- Look"), "altered"),
        "heading level": (swap("## Limits", "### Limits"), "altered"),
        "rounded": (swap("2.45", "2.5"), "altered"),
        "surplus cell": (swap("3.10 |", "3.10 | hidden |"), "invented"),
        "unused link": (lambda text: text + "\n[x]: https://example.org/x\n", "invented"),
        "smart quotes in code": (swap('"pump ready and primed"', "“pump ready and primed”"), "deleted invented"),
        "rest unchanged": (cut_at("## Limits", "... rest unchanged ..."), "deleted invented"),
        "nested past the limit": (lambda text: text + ">" * 200 + " deep", "unparseable"),
    }


def test_a_wrong_link_costs_most_of_its_sentence():
    original = "Read the [manual](https://example.org/v1) before you start."
    assert similarity.compare(original, original.replace("v1", "v2"), "markdown").score < 0.3


def test_unclosed_front_matter_does_not_swallow_the_text_up_to_the_next_rule():
    original = DOCUMENT + "\n---\n\nThe end.\n"
    assert similarity.compare(original, original.replace("]\n---\n", "]\n"), "markdown").score > 0.75


def test_code_belongs_to_its_list():
    [difference] = similarity.compare("- Run:\n  ```\n  x\n  ```", "- Run:\n```\nx\n```", "markdown").differences
    assert difference.fields == ("within",)


def test_a_ticked_box_has_either_case():
    assert similarity.compare("- [x] Prime it", "- [X] Prime it", "markdown").score == 1
