"""Tables as people and spreadsheets save them."""

import pytest

import similarity
from roundtrip.files.rows import find_column, read_rows
from similarity import InputError

VERSE = "\n".join(["and one more line,"] * 8)
TABLES = {
    "one column": ('prompt\na, b\nc, d\n"e;\nf"\ng; h, i\n', ["a, b", "c, d", "e;\nf", "g; h, i"]),
    "one column, few commas": ("Prompt\na\nb, c\nd\n", ["a", "b, c", "d"]),
    "one column under a title": ("Questions, 2024\n\nprompt\na, b\nc\n", ["a, b", "c"]),
    "one column, padded": ("prompt;\na, b;\nc;\n", ["a, b", "c"]),
    "a title that is the column's name": ("Prompt\nid,prompt\n1,a\n2,b\n", ["a", "b"]),
    "a title as wide as the table": ("Exported,Monday\nid,prompt\n1,a\n", ["a"]),
    "verse between semicolons": (f'id;prompt\n1;"{VERSE}"\n2;"{VERSE}"\n', [VERSE, VERSE]),
    "spaces around quotes": ('id , prompt , note\n1 , "a\nb" , c\n', ["a\nb"]),
    "blank rows first": ("\n" * 60 + "id;prompt\n1;a\n", ["a"]),
    "columns named alike": ("Prompt,prompt,PROMPT\na,b,c\n", ["b"]),
}


@pytest.fixture
def read(tmp_path):
    def rows(text, *expected, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_rows(tmp_path / name, *expected)

    return rows


@pytest.mark.parametrize(("text", "cells"), TABLES.values(), ids=list(TABLES))
def test_a_column_is_read_whole(read, text, cells):
    rows = read(text, "prompt")
    assert [row.values[find_column(rows, "prompt")] for row in rows] == cells


@pytest.mark.parametrize("cells", [["Yes, it rains.", "No, it snows."], ["red", "green, or blue", "black"]])
def test_a_single_column_needs_no_known_name(read, cells):
    bare, quoted = ("\n".join(["note", *map(form.format, cells)]) for form in ("{}", '"{}"'))
    assert [row.values for row in read(bare)] == [{"note": cell} for cell in cells]
    assert similarity.compare(bare, quoted, "spreadsheet").score == 1


def test_a_typed_table_of_sentences_keeps_its_columns(read):
    assert read("Notes\nid, text\n1, It rains.\n2, It snows.\n")[0].values == {"id": "1", "text": "It rains."}


@pytest.mark.parametrize("last", ["3,c", '3,Say "c" now'])
def test_a_stray_quote_does_not_swallow_rows(read, last):
    with pytest.raises(InputError, match="line 2: a double quote is not closed"):
        read(f'id,prompt\n1,"a\n2,b\n{last}\n')


def test_a_workbook_is_named_as_one(read):
    with pytest.raises(InputError, match="Save its sheet as CSV"):
        read("PK", name="table.xlsx")
