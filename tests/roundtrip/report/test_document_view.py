from hypothesis import given
from hypothesis import strategies as st

from roundtrip.report import document_view as module
from roundtrip.report.document_view import document_view, seed_lines


def rows(old, new):
    [file] = document_view({"a": old}, {"a": new})
    return file["rows"]


def test_unchanged_stretches_fold_and_keep_two_lines_of_context():
    old = "".join(f"line {n}\n" for n in range(1, 21))
    found = rows(old, old.replace("line 10", "row 10"))
    assert [row.get("line", row.get("label")) for row in found] == [
        "7 unchanged lines",
        *range(8, 13),
        "8 unchanged lines",
    ]
    assert found[3]["pieces"] == [["line", "row"], " 10"]


def test_a_lost_row_among_altered_rows_is_marked_as_a_whole():
    old = "1,Ada,London,active\n2,Grace,New York,active\n3,Edsger,Rotterdam,active\n"
    new = "1,Ada,London,Active\n3,Edsger,Rotterdam,Active\n"
    marks = [[piece for piece in row["pieces"] if isinstance(piece, list)] for row in rows(old, new)]
    assert marks == [[["active", "Active"]], [["2,Grace,New York,active", ""]], [["active", "Active"]]]


def test_a_change_with_no_look_of_its_own_is_spelled_out():
    assert rows("10 kg", "10\u00a0kg")[0]["pieces"] == ["10", [" ", "\\xa0"], "kg"]


def test_a_renamed_file_is_paired_and_a_lost_one_is_named():
    seed = {"a.txt": "one two three", "b.txt": "four"}
    files = document_view(seed, {"c.txt": "one two three", "d.txt": "five", "e.txt": "six"})
    assert [(file["name"], file["state"]) for file in files[:3]] == [
        ("a.txt", "same text"),
        ("b.txt", "missing"),
        ("d.txt", "not in the seed"),
    ]


def test_a_file_with_too_many_changes_says_that_the_rest_is_left_out(monkeypatch):
    monkeypatch.setattr(module, "_MOST_CHARACTERS", 200)
    [file] = document_view({"a": "old\n" * 100}, {"a": ""})
    assert 0 < len(file["rows"]) < 100
    assert "left out" in file["left_out"]


@given(*[st.lists(st.sampled_from(["a b c d", "a b c e", "x", "a b", "y z"]), min_size=1, max_size=14)] * 2)
def test_each_side_reads_as_its_whole_file_in_order(old, new):
    seed, sides = seed_lines({"a": "\n".join(old)})["a"], ([], [])
    for row in rows("\n".join(old), "\n".join(new)):
        pieces = row["pieces"] if "pieces" in row else ["".join(seed[slice(*row["fold"])])]
        assert row.get("line") in (None, len(sides[0]) + 1)
        for side, lines in enumerate(sides):
            lines += "".join(piece if isinstance(piece, str) else piece[side] for piece in pieces).splitlines()
    assert sides == (old, new)
