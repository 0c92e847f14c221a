import json

import pytest

import similarity
from tests.support.meaning import Meaning, cut_at, swap

DOCUMENT = """{
  "name": "Café Ost",
  "open": true,
  "zip": "007",
  "rating": 4.25,
  "staff": [
    {"id": 1, "role": "cook", "hours": 32, "shifts": ["mon", "tue"]},
    {"id": 2, "role": "waiter", "hours": 20, "shifts": ["tue", "sat"]}
  ],
  "tags": ["vegan", "late"]
}
"""


class TestJson(Meaning):
    domain = "json"
    document = DOCUMENT
    equivalent = {
        "minified and sorted": lambda text: json.dumps(json.loads(text), sort_keys=True),
        "trailing zero": swap("4.25", "4.250"),
        "exponent": swap("32", "3.2e1"),
    }
    harmful = {
        "true to 1": (swap("true", "1"), "altered"),
        "id to number": (swap('"007"', "7"), "altered"),
        "rounded": (swap("4.25", "4.3"), "altered"),
        "member renamed": (swap('"rating"', '"stars"'), "altered"),
        "array reordered": (swap('"vegan", "late"', '"late", "vegan"'), "moved"),
        "element changes parent": (lambda text: text.replace('"mon", ', "").replace('"sat"', '"sat", "mon"'), "moved"),
        "member repeated": (swap('"open": true,', '"open": true, "open": false,'), "invented"),
        "truncated": (cut_at('"waiter"'), "altered deleted invented broken"),
        "smart quotes": (swap('"cook"', "“cook”"), "altered invented broken"),
    }

    def half(text):
        data = json.loads(text)
        return json.dumps({"staff": data["staff"][:1], "tags": data["tags"], "zip": "007"})


@pytest.mark.parametrize("element", [lambda n: n, lambda n: n % 2, lambda n: {"x": n, "y": 0}, lambda n: [n, 1]])
def test_dropping_the_first_element_costs_one_element(element):
    items = [element(n) for n in range(10)]
    assert similarity.compare(json.dumps(items), json.dumps(items[1:]), "json").score == pytest.approx(0.9)


def test_nesting_past_the_limit_is_refused():
    for depth in (101, 100_000):
        result = similarity.compare("[1]", '{"a":' * depth + "1" + "}" * depth, "json")
        assert (result.score, result.error) == (0, "nested more than 100 levels deep, which is the limit")


def test_a_seed_named_yaml_is_read_as_yaml():
    seed = {"menu.yml": "soup: 4  # daily\nbread: 2\n"}
    assert similarity.compare(seed, "bread: 2.0\nsoup: 4  # daily\n", "json").score == 1
    assert similarity.compare(seed, "bread: 2\nsoup: 4\n", "json").score == pytest.approx(2 / 3)


@pytest.mark.parametrize("candidate", ["soup: 4", '{"soup": 4,}', "{'soup': 4}"])
def test_broken_json_is_not_rescued_as_yaml(candidate):
    result = similarity.compare({"menu.json": '{"soup": 4}'}, {"menu.yaml": candidate}, "json")
    assert result.score < 1
    assert result.error


@pytest.mark.parametrize(
    ("candidate", "score", "error"),
    [
        ({"a.json": '{"x": 1}', "b.yaml": "y: 2"}, 1, False),
        ({"a.json": '{"x": 1', "b.yaml": "y: 2"}, 2 / 2.05, True),
        ({"a.json": "", "b.yaml": "y: 2"}, 0.5, False),
        ({"b.yaml": "y: 2"}, 0.5, False),
        ({"a.json": '{"y": 2}', "b.yaml": "x: 1"}, 0, False),
        ({"a.json": '{"x": 1}', "b.yaml": "y: 2", "c.json": "[1, 2]"}, 0.5, False),
    ],
)
def test_files_are_scored_apart(candidate, score, error):
    result = similarity.compare({"a.json": '{"x": 1}', "b.yaml": "y: 2"}, candidate, "json")
    assert (result.score, bool(result.error)) == (pytest.approx(score), error)


def test_an_array_of_other_values_earns_nothing():
    result = similarity.compare("[1, 2, 3]", "[4, 5, 6]", "json")
    assert (result.score, {each.change for each in result.differences}) == (0, {"altered"})


def test_a_nested_object_belongs_to_its_owner():
    def customers(*towns):
        return json.dumps([{"id": n, "address": {"town": town}} for n, town in enumerate(towns)])

    result = similarity.compare(customers("Ayr", "Ely"), customers("Ely", "Ayr"), "json")
    assert (result.score, {each.change for each in result.differences}) == (0.5, {"altered"})


def test_renaming_a_member_costs_no_more_than_destroying_its_value():
    boats = '[{"id": 1, "len": 12, "crew": 3}]'
    renamed = similarity.compare(boats, boats.replace("len", "length"), "json")
    assert renamed.score == similarity.compare(boats, boats.replace("12", "0"), "json").score
