from tests.support.documents import example_of
from tests.support.meaning import Meaning, cut_at, swap


class TestJsonl(Meaning):
    domain = "jsonl"
    document = example_of(domain)
    equivalent = {
        "spaces": swap(", ", ",", -1),
        "key order": swap('"id": 1, "tool": "drill"', '"tool": "drill", "id": 1'),
        "numbers": swap("4.5", "4.50"),
    }
    harmful = {
        "value": (swap('"days": 7', '"days": 8'), "altered"),
        "number to text": (swap('"fee": 9', '"fee": "9"'), "altered"),
        "line dropped": (cut_at('{"id": 10'), "deleted"),
        "cut inside a line": (cut_at('"barrow"'), "deleted invented broken"),
        "two lines joined": (swap("}\n{", "}{"), "deleted invented broken"),
    }
    half = cut_at('{"id": 6')
