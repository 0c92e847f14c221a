import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundtrip.editors.base import StepTask
from roundtrip.editors.patch import Patch
from roundtrip.editors.replacing import replace_lines
from roundtrip.editors.rewrite import Rewrite
from tests.support.editing import earned, edited_by, steps
from tests.support.server import fence
from tests.support.talk import edited, is_forward, talk, write_seeds


def block(old, new):
    return f"<<<<<<< SEARCH\n{old}=======\n{new}>>>>>>> REPLACE\n"


def patched(reply, files, outputs=None, finish="stop"):
    return edited_by(Patch(), StepTask("Edit.", files, files, tuple(outputs or files)), reply, finish)


def test_blocks_complete_a_relay(cli, server):
    def patches(asked):
        lines = [f"\n{line}\n" for line in asked.files["talk.srt"].splitlines() if "-->" in line]
        return "".join("talk.srt\n" + block(line[1:], edited(line, is_forward(asked))[1:]) for line in lines)

    server.models["m"] = patches
    cli("run", write_seeds(), "-m", "server/m", "--editor", "patch", "-n", 2, "--api-base", server.url, "--out", "run")
    assert earned(cli) == {"server/m +patch": 1}
    assert steps()[0].files == {"talk.srt": edited(talk("talk0"), True)}


def test_a_failed_block_is_labelled_and_the_step_is_scored_as_it_stands(cli, server):
    server.models["m"] = lambda asked: block("No such line\n", "x\n")
    cli("run", write_seeds(), "-m", "server/m", "--editor", "patch", "-n", 1, "--api-base", server.url, "--out", "run")
    assert earned(cli) == {"server/m +patch": 0}
    assert (steps()[1].outcome, steps()[1].files) == ("failed", {"talk.srt": talk("talk0")})
    assert "Block 1 for talk.srt matches nowhere." in cli("show", "run", "--step", 1).out


@pytest.mark.parametrize(
    "reply",
    [
        "a.csv\n" + block("1\n", "2\n"),
        "Unlike data.csv, this changes:\n\n**a.csv**\n```csv\n" + block("1\n", "2\n") + "```\nThat is all.",
        "```a.csv\n" + block("1\n", "2\n") + "```\n",
        "```\n./a.csv\n" + block("1\n", "2\n") + "```\n",
        "In `A.CSV`:\n" + block("1\n", "3\n") + block("3\n", "2\n"),
        ("a.csv\n" + block("1\n", "2\n")).replace("\n", "\r\n"),
        "<<<<<<< SEARCH a.csv\n1\n=======\n2\n>>>>>>> REPLACE",
        "<think>data.csv\n" + block("1\n", "9\n") + "</think>a.csv\n" + block("1\n", "2\n"),
        "a.csv\n" + block("1\n", "2\n") + "It now begins:\n```csv\n2\n```\n",
        fence("a.csv", "2\n10\n"),
        "a.csv\n```\n------- SEARCH\n1\n=======\n2\n>>>>>>> REPLACE\n```\n",
        "a.csv\n------- SEARCH\n1\n=======\n2\n+++++++ REPLACE\n",
    ],
)
def test_a_block_is_read_however_a_model_wraps_it(reply):
    result = patched(reply, {"a.csv": "1\n10\n", "data.csv": "1\n"})
    assert (result.outcome, result.files) == ("ok", {"a.csv": "2\n10\n", "data.csv": "1\n"})


@pytest.mark.parametrize(
    ("bad", "note"),
    [
        (block("z\n", "y\n"), "matches nowhere"),
        (block("a\n", "y\n"), "matches more than once"),
        (block("a\na\n", "y\n"), "matches more than once"),
        (block("", "y\n"), "has no SEARCH lines"),
        ("<<<<<<< SEARCH\na\n>>>>>>> REPLACE\n", "has no ======= line"),
        ("<<<<<<< SEARCH\na\n=======\n", "has no REPLACE line"),
    ],
)
def test_a_bad_block_changes_nothing_and_the_others_apply(bad, note):
    result = patched(bad + block("b\n", "c\n"), {"f.txt": "a\na\na\nb\n"})
    assert (result.outcome, result.notes) == ("failed", [f"Block 1 for f.txt {note}."])
    assert result.files == {"f.txt": "a\na\na\nc\n"}


def test_new_files_come_whole_beside_blocks():
    reply = block("b\n", "") + fence("moved.txt", "b\n") + "part-1.txt\n" + block("", "c\n")
    result = patched(reply, {"f.txt": "a\nb\n"}, ["f.txt", "moved.txt", "part-*.txt"])
    assert result.files == {"f.txt": "a\n", "moved.txt": "b\n", "part-1.txt": "c\n"}


def test_a_headings_underline_is_not_the_divider():
    result = patched(block("Methods\n=======\nold\n", "Results\n=======\nnew\n"), {"f.md": "Methods\n=======\nold\n"})
    assert result.files == {"f.md": "Results\n=======\nnew\n"}


@pytest.mark.parametrize("editor", [Patch(), Rewrite()])
@pytest.mark.parametrize("wrap", ["{}", "```\n{}```", "f.csv\n```csv\n{}```", "```f.csv\n{}```"])
@pytest.mark.parametrize(
    "malformed",
    [
        "<<< SEARCH\na\n===\nb\n>>> REPLACE\n",
        "a\n=======\nb\n>>>>>>> REPLACE\n",
        "<<<<<<< ORIGINAL\na\n=======\nb\n>>>>>>> UPDATED\n",
        "SEARCH:\na\nREPLACE:\nb\n",
        "--- a/f.csv\n+++ b/f.csv\n@@ -1 +1 @@\n-a\n+b\n",
        "*** Begin Patch\n*** Update File: f.csv\n-a\n+b\n*** End Patch\n",
    ],
)
def test_a_malformed_patch_is_labelled_and_never_becomes_the_file(editor, wrap, malformed):
    files = {"f.csv": "a\n"}
    result = edited_by(editor, StepTask("Edit.", files, files, ("f.csv",)), wrap.format(malformed))
    assert (result.outcome, result.files) == ("failed", files if result.in_place else {})
    assert len(result.notes) == 1


def test_a_malformed_block_beside_a_good_one_is_labelled():
    result = patched(block("a\n", "b\n") + "------- SEARCH\nc\n=======\nd\n>>>>>>> REPLACE\n", {"f.txt": "a\nc\n"})
    assert (result.outcome, result.files) == ("failed", {"f.txt": "b\nc\n"})


@pytest.mark.parametrize("editor", [Patch(), Rewrite()])
@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("------- SEARCH\nselect 1;\n+++++++ REPLACE\n", "f.sql", "------- SEARCH\nSELECT 1;\n+++++++ REPLACE\n"),
        ("Search\nIt finds.\nReplace\nIt changes.\n", "f.sql", "SEARCH\nIt finds.\nREPLACE\nIt changes.\n"),
        ("select 1;\n", "f.sql", "------- SEARCH\nselect 1;\n"),
        ("select 1;\n", "changes.txt", "--- /dev/null\n+++ f.sql\n@@ -0,0 +1 @@\n+select 1;\n"),
    ],
)
def test_a_file_that_rightly_looks_like_a_patch_is_kept(editor, before, name, after):
    files = {"f.sql": before}
    result = edited_by(editor, StepTask("Edit.", files, files, (name,)), fence(name, after))
    assert (result.outcome, result.files[name]) == ("ok", after)


def test_a_block_must_name_one_of_several_files():
    assert patched(block("1\n", "2\n"), {"a.csv": "1\n", "b.csv": "1\n"}).notes == ["Block 1 names no file."]


@pytest.mark.parametrize(
    ("reply", "finish", "outcome"),
    [
        ("", "stop", "empty"),
        ("I made the changes.", "stop", "failed"),
        ("```diff\n-a\n+b\n```", "stop", "failed"),
        ("Sorry, I can't help with that.", "stop", "refused"),
        ("<<<<<<< SEARCH\na\n=======\nhalf of th", "truncated", "truncated"),
    ],
)
def test_a_reply_without_a_whole_block_leaves_the_file_alone(reply, finish, outcome):
    result = patched(reply, {"f.txt": "a\n"}, finish=finish)
    assert (result.outcome, result.files) == (outcome, {"f.txt": "a\n"})


@given(st.lists(st.text("ab ", min_size=1), min_size=1, unique=True), st.data(), st.sampled_from(["", "\n"]))
def test_replacing_a_line_touches_no_other(lines, data, ending):
    chosen = data.draw(st.sampled_from(lines))
    expected = "\n".join("new" if line == chosen else line for line in lines) + ending
    assert replace_lines("\n".join(lines) + ending, f"{chosen}\n", "new\n") == expected
