import pytest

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


@pytest.mark.parametrize("domain", ["markdown", "slides"])
@pytest.mark.parametrize(
    ("original", "flattened"),
    [
        ("> [!NOTE]\n> Bring a coat.", "> [!NOTE] Bring a coat."),
        ("> [!NOTE]\n> Bring a coat.", "> \\[!NOTE]\n> Bring a coat."),
        ('!!! warning "Tide"\n    Bring a coat.', '!!! warning "Tide"\nBring a coat.'),
        ("??? tip\n    Bring a coat.\n    And a hat.", "??? tip\n    Bring a coat.\nAnd a hat."),
        ('=== "Linux"\n    Run it.', '=== "Linux" Run it.'),
        (":::note\nBring a coat.\n:::", ":::note Bring a coat. :::"),
        (":::note\nBring a coat.\n:::", ":::note\nBring a coat. :::"),
        ("Tide\n: The rise of the sea.", "Tide : The rise of the sea."),
        ("[^1]: The first note.\n[^2]: The second note.", "[^1]: The first note. [^2]: The second note."),
        ("Go.\n*[HW]: High water", "Go. *[HW]: High water"),
        ("Go.\n{: .warning}", "Go. {: .warning}"),
        ("{% if wet %}\nStay.\n{% endif %}", "{% if wet %} Stay. {% endif %}"),
        ("| One line\n| Another", "| One line | Another"),
        ("a. First\nb. Second", "a. First b. Second"),
        ("+---+\n| a |\n+---+", "+---+ | a | +---+"),
        ("+++\na = 1\nb = 2\n+++\nGo.", "+++ a = 1 b = 2 +++\nGo."),
        ("So\n$$\nx = 1\n$$\nholds.", "So $$ x = 1 $$ holds."),
        ("$$\n\\{x\\}\n$$", "$$\n{x}\n$$"),
        (r"Take \(x\) now.", "Take (x) now."),
        ("Take $x$ now.", r"Take \$x\$ now."),
        ("See [[Tides]] now.", r"See \[\[Tides]] now."),
        ("See it[^1] now.", r"See it\[^1] now."),
        ("- [ ] Prime it", r"- \[ ] Prime it"),
        ("Walk 5&nbsp;km.", "Walk 5 km."),
        ("Go.\n\n&nbsp;\n\nStay.", "Go.\n\nStay."),
    ],
)
def test_an_extension_is_not_flattened_for_free(domain, original, flattened):
    assert similarity.compare(original, flattened, domain).score < 1


@pytest.mark.parametrize(
    ("original", "respelt"),
    [
        ("> [!NOTE]\n> Bring a coat.", "> [!note]\n> Bring\n> a coat."),
        ("!!! tip\n    Bring a *coat*.\n\nGo.", "!!! tip\n\n    Bring a\n    _coat_.\n\nGo."),
        (":::note\nBring a coat.\n:::", "::: note\n\nBring\na coat.\n\n:::"),
        ("$$\nx = 1\n$$", "$$ x = 1 $$"),
        ("It costs $5 or $6.", r"It costs \$5 or \$6."),
        ("Walk 5&nbsp;km.", "Walk 5\u00a0km."),
    ],
)
def test_spelling_within_an_extension_is_free(original, respelt):
    assert similarity.compare(original, respelt, "markdown").score == 1


def test_admonitions_nested_past_the_limit_are_refused():
    nested = "".join(f"{'    ' * depth}!!! note\n" for depth in range(150))
    assert "nest" in similarity.compare("Go.", nested, "markdown").error


@pytest.mark.parametrize("lost", ["```sh\n", "```\n"])
def test_a_lost_fence_does_not_make_code_of_the_text_below(lost):
    text = "Look first.\n\n```sh\nls\n```\n\n## Then\n\nCast off.\n\n```py\na = 1\n\nb = 2\n```\n"
    result = similarity.compare(text, swap(lost, "")(text), "markdown")
    assert result.score < 1
    assert [each for each in result.differences if each.original and each.line > 6] == []
