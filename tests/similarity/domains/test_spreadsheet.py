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


BOATS = "boat,len,crew\ngull,12,3\ntern,9,2\nskua,15,4\n"
TWO_ROWS = "Port,Sales,,Costs,\n,Q1,Q2,Q1,Q2\nOban,11,12,13,14\nWick,21,22,23,24\nLeith,31,32,33,34\n"


def changes(original, candidate):
    result = similarity.compare(original, candidate, "spreadsheet")
    return [(each.change, each.kind) for each in result.differences]


def test_a_renamed_column_costs_less_than_its_values():
    renamed = similarity.compare(BOATS, BOATS.replace("len", "length"), "spreadsheet")
    destroyed = similarity.compare(BOATS, "boat,len,crew\ngull,1,3\ntern,1,2\nskua,1,4\n", "spreadsheet")
    assert (renamed.score, destroyed.score) == pytest.approx((5 / 6, 0.5))


@pytest.mark.parametrize(
    ("original", "candidate", "expected"),
    [
        (BOATS, BOATS.partition("\n")[2], [("deleted", "header")]),
        ("a,b,c\nx,,\ny,1,2\nz,3,4\n", "x,,\ny,1,2\nz,3,4\n", [("deleted", "header")]),
        (BOATS, BOATS.replace("boat,len,crew", "Boot,Länge,Mannschaft"), [("altered", "header")]),
        (BOATS, BOATS.replace("len", "crew"), [("altered", "header")]),
        (BOATS, "length,name,crew\n12,gull,3\n9,tern,2\n15,skua,4\n", [("altered", "header")]),
        (BOATS, ",size,size\n" + BOATS, [("invented", "row")]),
        (TWO_ROWS, TWO_ROWS.partition("\n")[2], [("deleted", "header")]),
        (TWO_ROWS, TWO_ROWS.replace("Sales,,Costs,", "Sales,Sales,Costs,Costs"), [("altered", "header")]),
        (
            TWO_ROWS,
            TWO_ROWS.replace("Sales,,Costs,\n,Q1,Q2,Q1,Q2", "Sales Q1,Sales Q2,Costs Q1,Costs Q2"),
            [("altered", "header"), ("deleted", "row")],
        ),
    ],
)
def test_a_changed_header_does_not_cost_the_rows(original, candidate, expected):
    assert changes(original, candidate) == expected


def test_names_that_change_places_put_every_value_under_the_wrong_one():
    assert similarity.compare(BOATS, BOATS.replace("len,crew", "crew,len"), "spreadsheet").score < 0.2


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_sentence_that_loses_its_quotation_marks_is_altered(separator):
    table = 'id|text\n1|"Wait" he said.\n2|Go.\n'.replace("|", separator)
    assert changes(table, table.replace('"', "")) == [("altered", "row")]


@pytest.mark.parametrize("cell", ['"Wait," he said.', '"Go."', '"Wait, please."', '"Open'])
def test_tsv_needs_no_quoting(cell):
    table = f"id\ttext\n1\t{cell}\n2\tGo.\n"
    assert changes(table, table.replace('"', "")) == [("altered", "row")]
    assert similarity.compare(table.replace('"', ""), table, "spreadsheet").error is None


@pytest.mark.parametrize("row", ['tern,"9,2', 'tern,"9"0,2', "tern,9,2,1"])
def test_a_row_that_csv_readers_reject_breaks_the_file_unless_the_seed_has_it(row):
    broken = BOATS.replace("tern,9,2", row)
    result = similarity.compare(BOATS, broken, "spreadsheet")
    assert result.error.startswith("line 3: ")
    assert 0.5 < result.score < 1
    assert similarity.compare(broken, broken, "spreadsheet").score == 1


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


def test_codes_that_would_be_zero_as_numbers_are_told_apart():
    first, second = (DOCUMENT.replace("C-9", code) for code in ("0E0", "0E8"))
    assert similarity.compare(first, second, "spreadsheet").score < 1
