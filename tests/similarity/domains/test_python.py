import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = '''"""Postage for the shop."""
import math

RATES = {"letter": 0.85, "parcel": 4.25}


def price(kind, grams):
    """Round up to the next 100 g."""
    steps = math.ceil(grams / 100)  # the carrier never rounds down
    if kind == "#letter":
        steps = 1
    elif grams > 2000:
        raise ValueError("too heavy")
    else:
        steps += 1
    return RATES[kind] * steps


@cache
def label(order):
    try:
        match order:
            case {"id": number}:
                print(number)
    except KeyError:
        pass
'''


class TestPython(Meaning):
    domain = "python"
    document = DOCUMENT
    equivalent = {
        "quotes": swap('"too heavy"', "'too ' 'heavy'"),
        "tabs": swap("    ", "\t", -1),
        "wrapped call": swap("ceil(grams / 100)", "ceil((grams/1_00),)"),
        "table on several lines": swap('0.85, "parcel": 4.25', '.85,\n    "parcel": 4.250,\n'),
        "docstring rewrapped": swap("up to the", "up\n    to the"),
    }
    harmful = {
        "rounded": (swap("4.25", "4.3"), "altered"),
        "integer to float": (swap("steps = 1", "steps = 1.0"), "altered"),
        "boundary": (swap("> 2000", ">= 2000"), "altered"),
        "indented into the branch": (swap("    return", "        return"), "altered"),
        "values swapped": (both(swap("4.25", ".85"), swap("0.85", "4.25")), "altered"),
        "comment dropped": (swap("  # the carrier never rounds down", ""), "deleted"),
        "docstring dropped": (swap('    """Round up to the next 100 g."""\n', ""), "deleted"),
        "decorator dropped": (swap("@cache\n", ""), "deleted"),
        "exception group": (swap("except", "except*"), "deleted invented"),
        "rest unchanged": (cut_at("@cache", "# ... rest unchanged ..."), "deleted invented"),
        "truncated": (cut_at("heavy"), "deleted invented broken"),
        "smart quotes": (swap('"parcel"', "“parcel”"), "deleted invented broken"),
    }

    def half(text):
        return text[: text.index("    else:")]


def test_the_document_is_never_run(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert similarity.compare(source, source + "\n", "python").score == 1
    assert list(tmp_path.iterdir()) == []


def test_data_files_beside_the_code_are_scored_as_data():
    seed = {"a.py": "x = 1", "rates.json": '{"a": 2}', "zones.csv": "zone,days\nnorth,2 to 3\n"}
    assert similarity.compare(seed, {**seed, "rates.json": '{"a":2.0}'}, "python").score == 1
    assert similarity.compare(seed, {**seed, "zones.csv": "zone,days\n"}, "python").score == pytest.approx(0.75)
    broken = similarity.compare(seed, {**seed, "a.py": "x = 1\n)"}, "python")
    assert broken.score == pytest.approx(4 / 5.05)
    assert broken.error.startswith("a.py: line 2")


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ("x = u'a'", "x = 'a'"),
        ("import a, b", "import a\nimport b"),
        ("from a import b, c", "from a import c\nfrom a import b"),
        ("x = {1, 2}", "x = {2, 1}"),
    ],
)
def test_spelling_is_free(original, candidate):
    assert similarity.compare(original, candidate, "python").score == 1


def test_a_lost_import_costs_one_name():
    assert similarity.compare("from a import b, c, d, e", "from a import b, c, e", "python").score == 0.75


def test_modules_are_imported_in_order():
    assert similarity.compare("import a, b", "import b, a", "python").score < 1
