import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """# Café deliveries, northern round
country: NO
route: 007
defaults: &van
  load: 4.25
  chilled: true
monday:
  <<: *van
  driver: "Ines # 2"  # covers for Olav
stops: [Bodø, Fauske, Rognan]
note: |  # printed on the sheet
  Ring twice.
  # not a comment
key: !secret depot
"""
STREAM = "kind: A\nsize: 1\nports: [1, 2]\n---\nkind: B\nsize: 2\nports: [3, 4]\n"


class TestYaml(Meaning):
    domain = "yaml"
    document = DOCUMENT
    equivalent = {
        "block list": swap(" [Bodø, Fauske, Rognan]", "\n- Bodø\n- 'Fauske'\n- Rognan"),
        "merge written out": swap("<<: *van", "chilled: True\n  load: 4.250"),
        "anchor renamed": swap("van", "truck", -1),
        "quoted text": both(swap("NO", '"NO"'), swap("007", "'007'")),
        "keys reordered": swap("country: NO\nroute: 007", "---\nroute: 007\ncountry: NO"),
    }
    harmful = {
        "NO to false": (swap("NO", "false"), "altered"),
        "id to number": (swap("007", "7"), "altered"),
        "boolean to text": (swap("true", '"true"'), "altered"),
        "rounded": (swap("4.25", "4.3"), "altered"),
        "comment dropped": (swap("  # covers for Olav", ""), "deleted"),
        "comment on a block scalar dropped": (swap("  # printed on the sheet", ""), "deleted"),
        "tag dropped": (swap("!secret ", ""), "altered"),
        "literal to folded": (swap("note: |", "note: >"), "altered"),
        "list reordered": (swap("Bodø, Fauske", "Fauske, Bodø"), "moved"),
        "key repeated": (swap("route: 007", "route: 007\nroute: 008"), "invented"),
        "rest unchanged": (cut_at("stops:", "# ... rest unchanged ...\n"), "deleted invented"),
        "truncated": (cut_at("Rognan"), "deleted broken"),
    }

    def half(text):
        return text[: text.index("  driver")]


@pytest.mark.parametrize(
    "candidate",
    [
        "kind: A\nsize: 2\nports: [1, 2]\n---\nkind: B\nsize: 1\nports: [3, 4]\n",
        "kind: A\nsize: 1\nports: [1]\n---\nkind: B\nsize: 2\nports: [2, 3, 4]\n",
    ],
)
def test_a_value_belongs_to_its_document(candidate):
    assert {each.change for each in similarity.compare(STREAM, candidate, "yaml").differences} == {"moved"}


def test_dropping_the_first_document_costs_that_document():
    assert similarity.compare(STREAM, STREAM.partition("---")[2], "yaml").score == pytest.approx(0.5, abs=0.05)


def test_aliases_that_multiply_are_refused():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    result = similarity.compare("a: 1", "\n".join(["a0: &a0 x", *levels]), "yaml")
    assert "aliases repeat more than 50,000 values" in result.error


def test_an_alias_inside_its_own_anchor_is_refused():
    assert "line 1: the alias *a" in similarity.compare("a: 1", "a: &a [*a]", "yaml").error


def test_a_difference_names_its_line():
    [difference] = similarity.compare(DOCUMENT, DOCUMENT.replace("Fauske", "Fauska"), "yaml").differences
    assert difference.line == 10
