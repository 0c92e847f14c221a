import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """part,code,price,stock
Hinge,007,2.50,"1,200"
Bolt,12345678901234567891,0.125,80
Latch,C-9,14,0
Rivet,R1,0.02,9000
Washer,W4,0.01,
"""
SEMICOLONS = """part;code;price;stock
Hinge;007;2,50;1.200
Bolt;12345678901234567891;0,125;80
Latch;C-9;14;0
Rivet;R1;0,02;9000
Washer;W4;0,01;
"""


class TestSpreadsheet(Meaning):
    domain = "spreadsheet"
    document = DOCUMENT
    half = cut_at("Latch")
    equivalent = {
        "semicolons and decimal commas": lambda _: SEMICOLONS,
        "Excel's separator hint": lambda _: "sep=;\n" + SEMICOLONS,
        "numbers by value": both(swap("2.50", "2.5"), swap('"1,200"', "1200")),
        "blank rows": swap("Latch", "\n,,,\nLatch"),
        "title": lambda text: "Stock list,,,\nExported Monday\n\n" + text,
        "empty last column": swap("\n", ",\n", -1),
    }
    harmful = {
        "leading zeros lost": (swap("007", "7"), "altered"),
        "last digit of a long id": (swap("891", "890"), "altered"),
        "rounded": (swap("0.125", "0.13"), "altered"),
        "values swapped": (both(swap("14,0", "0.02,0"), swap("R1,0.02", "R1,14")), "altered"),
        "row moved": (both(swap("Latch,C-9,14,0\n", ""), lambda text: text + "Latch,C-9,14,0\n"), "moved"),
        "rest unchanged": (cut_at("Latch", "... rest unchanged ..."), "deleted invented"),
    }


def test_a_title_does_not_change_the_score_unless_it_is_changed():
    damaged = DOCUMENT.replace("14", "15")
    clean = similarity.compare(DOCUMENT, damaged, "spreadsheet").score
    assert clean == pytest.approx((5 + 0.75 / 2) / 6)
    assert similarity.compare("Stock\n" + DOCUMENT, "Stock\n" + damaged, "spreadsheet").score == clean
    assert similarity.compare("Stock\n" + DOCUMENT, "Sales\n" + DOCUMENT, "spreadsheet").score < 1


def test_a_renamed_column_costs_no_more_than_its_cells():
    table = "city,size_km\nRome,1\nOslo,2\nBern,3\n"
    respelt = similarity.compare(table, table.replace("city,size_km", "City,Size km"), "spreadsheet")
    assert (respelt.score, [each.kind for each in respelt.differences]) == (0.75, ["header"])
    assert similarity.compare(table, table.replace("km", "mi"), "spreadsheet").score == 0.25


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        ("TRUE", "true", True),
        ("TRUE", "1", False),
        ("$1,200.00", "$1200", True),
        ("12.5%", "12,50 %", True),
        ("1 200,5", "1200.50", True),
        ("$5", "€5", False),
        ("5%", "5", False),
        ("+14155550100", "14155550100", False),
    ],
)
def test_a_cell_is_read_as_a_spreadsheet_shows_it(before, after, same):
    assert (similarity.compare(f"a;b\nx;{before}", f"a;b\nx;{after}", "spreadsheet").score == 1) == same


def test_a_quote_that_is_never_closed_costs_only_its_row():
    table = 'part,note,count\nbolt,"long, thin",1\nnut,hex,2\npin,"two\nlines",3\nrod,plain,4\n'
    result = similarity.compare(table, table.replace('thin"', "thin"), "spreadsheet")
    assert {each.line for each in result.differences} == {2}
