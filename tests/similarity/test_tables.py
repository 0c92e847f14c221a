import csv
import io
import random

import pytest

from similarity.tables import read_table

SPEECH = ['"Wait for the tide," said the old pilot.', '"Not tonight," she said. "The wind is wrong."', '"Go."']


def texts(table, **options):
    return [cells[-1] for _, cells in read_table(table, strict=True, **options).rows]


@pytest.mark.parametrize("cells", [SPEECH, SPEECH[2:], ['"It opens here', "runs on", 'and closes here."']])
def test_tsv_keeps_quotation_marks(cells):
    assert texts("id\ttext\n" + "".join(f"{at}\t{cell}\n" for at, cell in enumerate(cells))) == cells


def test_one_column_is_tsv_by_its_name():
    assert texts("text\n" + "\n".join(SPEECH), is_column="text".__eq__, name="s.TSV") == SPEECH


def test_csv_keeps_the_marks_of_a_cell_that_is_not_wholly_quoted():
    assert texts(f'id,text\n1,{SPEECH[0]}\n2,"Go, now."\n') == [SPEECH[0], "Go, now."]


def test_excel_quotes_commas_in_tsv():
    assert texts('part\tcount\nbolt\t"1,200"\nnut\t80\n') == ["1,200", "80"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_the_csv_module_writes_is_read_back(separator, quoting):
    chooser = random.Random(0)
    for _ in range(100):
        cells = chooser.choices([*SPEECH, "two\nlines", "a, b", "a; b", "a\tb", "plain", '5" nail'], k=4)
        out = io.StringIO()
        rows = [("id", "kind", "text"), *((at, "x", cell) for at, cell in enumerate(cells))]
        csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
        assert texts(out.getvalue()) == cells


def test_rows_keep_their_lines_past_any_number_of_blank_ones():
    table = read_table("a,b\n" + "\n , \n" * 5000 + ',"x"\n,\n"",\n\n3,4\n\n,')
    assert table.rows == [(10_002, ["", "x"]), (10_006, ["3", "4"])]
