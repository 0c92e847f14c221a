"""Relays on Office files and on other binary ones, through each editor and on to the report."""

import base64
import inspect
import json
import re
import shutil
import zlib
from pathlib import Path

import pytest

import roundtrip
import similarity
from roundtrip.analysis.frames import load_frames
from roundtrip.editors import libraries
from roundtrip.editors.parts import use_on_parts
from roundtrip.editors.sandbox import run_python
from similarity.archives import unzip, zipped
from tests.similarity.test_binary_files import PLUGIN
from tests.support.editing import calling, earned, needs_bubblewrap, results, steps
from tests.support.office import AGENT, SEEDS, function_for, module_of, saved
from tests.support.server import error
from tests.support.talk import faithful, write_seeds

BODY = {"filename": "agreement.docx", "part": "word/document.xml"}
HARBOUR = """
files: [agreement.docx]
rules: [{contains: 4 Pier Road}]
edits:
  - name: move-office
    forward: Change Pier Road to Quay Street.
    inverse: Change Quay Street to Pier Road.
    checks: [{contains: Quay Street}]
    rules: [The address has changed.]
"""


@pytest.fixture
def harbour(cli):
    Path("harbour").mkdir()
    shutil.copy(SEEDS["docx"], "harbour")
    Path("harbour/seed.yaml").write_text(HARBOUR)
    return "harbour"


@pytest.fixture
def served(server):
    server.models["m"] = edits_a_part
    return "-m", "server/m", "--api-base", server.url, "--out", "run"


def edits_a_part(asked):
    if "tools" not in asked.body:
        return faithful(asked)
    old, new = re.search(r"Change (.*) to (.*)\.", asked.body["messages"][0]["content"]).groups()
    script = [
        [("list_parts", BODY), ("read_file", BODY), ("read_part", BODY), ("find_in_parts", BODY | {"text": old})],
        [("write_file", BODY | {"content": "gone"}), ("replace_in_part", BODY | {"old": old, "new": new})],
        [("finish", {})],
    ]
    return calling(*script[sum(message["role"] == "assistant" for message in asked.body["messages"])])


def uses_the_libraries(asked):
    if results(asked):
        return calling(("finish", {}))
    opening = asked.body["messages"][0]["content"]
    file = re.search(r"(\S+) \(an Office file", opening)[1]
    code = f"{inspect.getsource(module_of(file))}\n{function_for(opening, file)}({file!r})"
    return calling(("run_python", {"code": code}))


def test_a_command_carries_out_every_stock_edit_on_the_real_files(cli):
    cli("run", "office", "--command", AGENT, "-n", 5, "--out", "run")
    table = roundtrip.load("run").steps
    assert (len(table.groupby(["seed", "edit"])), set(table["outcome"])) == (15, {"ok"})
    assert earned(cli) == {"command": 1}


@needs_bubblewrap
def test_tools_carry_out_every_stock_edit_with_the_libraries(cli, server, served):
    server.models["m"] = uses_the_libraries
    cli("run", "office", "-n", 5, *served)
    assert earned(cli) == {"server/m": 1}
    assert "python-docx" in json.dumps(server.asked[0].body["tools"])


@needs_bubblewrap
def test_a_script_has_the_libraries_only_for_office_files_and_gets_bytes_back():
    code = (
        "open('b.png', 'wb').write(open('a.docx', 'rb').read() + b'\\xff'); open('c.txt', 'w').write('c'); import docx"
    )
    ran = run_python(code, {"a.docx": b"a\r\n"}, (), 60, 512, {".docx"})
    assert (ran.output, ran.files) == ("", {"a.docx": b"a\r\n", "b.png": b"a\r\n\xff", "c.txt": "c"})
    assert "No module named 'docx'" in run_python("import docx", {}, (), 60, 512).output


def test_parts_are_edited_without_a_sandbox(cli, server, served, harbour, monkeypatch):
    monkeypatch.setenv("PATH", "")
    ended = cli("run", harbour, "-n", 1, *served)
    assert "goes on without run_python" in ended.err
    assert earned(cli) == {"server/m": 1}
    listed, words, xml, found, refused, replaced = results(server.asked[2])
    assert "word/footnotes.xml (" in listed
    assert words.startswith("Ferry Maintenance Agreement\nThis agreement")
    assert xml.startswith("<?xml")
    assert re.match(r"word/document.xml at \d+: .*4 Pier Road", found)
    assert (refused, replaced) == ("Error: agreement.docx is a binary file. Change its parts instead.", "Replaced.")
    assert "run_python" not in json.dumps(server.asked[0].body["tools"])


def test_python_that_was_asked_for_needs_the_extra(cli, served, harbour, monkeypatch):
    monkeypatch.setattr(libraries, "IMPORTED", ("not_installed_anywhere",))
    assert "pip install '.[office]'" in cli.refused("run", harbour, *served, "--editor-option", "python=true")
    assert "pip install '.[office]'" in cli("run", harbour, *served, "--dry-run").err


def test_one_system_rewrites_text_and_uses_tools_on_office_files_that_are_added_later(cli, server, served, harbour):
    talk, flags = write_seeds() / "talk0", ("-n", 1, *served)
    cli("run", talk, *flags)
    cli("run", talk, harbour, *flags, "--editor-option", "python=false")
    assert (earned(cli), server.count()) == ({"server/m": 1}, 2 + 6)
    relays = load_frames([Path("run")]).relays
    assert dict(zip(relays["seed"], relays["editor"], strict=True)) == {"talk0": "rewrite", "harbour": "tools"}
    changed = ("--editor-option", "python=false", "--editor-option", "max_turns=3")
    assert "max_turns was 25 and is now 3" in " ".join(cli.refused("run", harbour, *flags, *changed).split())


@pytest.mark.parametrize("editor", ["rewrite", "patch"])
def test_an_editor_of_text_is_refused_before_any_call(cli, server, served, editor):
    message = " ".join(cli.refused("run", "subtitles", "xlsx", "--editor", editor, *served).split())
    assert "nursery-orders has binary files. Use --editor tools, --command or a Python function" in message
    assert (server.count(), Path("run").exists()) == (0, False)


def test_a_step_that_was_interrupted_replays_its_changes_to_the_file(cli, server, served, harbour):
    server.models["m"] = lambda asked: error(400) if asked.number == 3 else edits_a_part(asked)
    arguments = ("run", harbour, "-n", 1, *served, "--editor-option", "python=false")
    cli(*arguments, expect=1)
    cli(*arguments)
    assert (earned(cli), server.count()) == ({"server/m": 1}, 7)


def test_a_changed_office_file_cannot_continue_a_run(cli, harbour):
    cli("run", harbour, "--command", "true", "-n", 1, "--out", "run")
    Path("harbour/agreement.docx").write_bytes(
        saved("docx", SEEDS["docx"].read_bytes(), lambda d: d.add_paragraph("a"))
    )
    assert "agreement.docx has changed" in " ".join(
        cli.refused("run", harbour, "--command", "true", "--out", "run").split()
    )


def flattens(instruction, files):
    """Assigning a paragraph's text is the usual way in which agents lose footnotes and links."""
    old, new = re.search(r"Change (.*) to (.*)\.", instruction).groups()

    def change(document):
        for paragraph in document.paragraphs:
            paragraph.text = paragraph.text.replace(old, new)

    return {name: saved("docx", data, change) for name, data in files.items()}


def test_a_function_gets_bytes_and_every_reader_of_the_run_gets_text(cli, server, harbour):
    server.models["judge"] = lambda asked: "pass"
    judge = {"judge": "server/judge", "api_base": server.url}
    roundtrip.run(harbour, editors=[flattens], round_trips=1, metrics=["chrf"], out="run", **judge)
    assert "of 4 Quay Street, Ardvane" in server.asked[0].prompt
    shown = cli("show", "run", "--step", 2, "--save", "saved").out
    assert "footnote 1, under the heading “Scope of the work”" in shown
    assert "reconstruction rule, pass" in shown
    assert similarity.read("saved") == steps()[1].files
    assert "is not empty" in cli.refused("show", "run", "--step", 2, "--save", "saved")

    row = json.loads(cli("export", "run", "--text").out.splitlines()[1])
    assert 0.5 < row["score"] < 1
    assert 80 < row["chrf"] < 100
    assert "4 Pier Road" in row["files"]["agreement.docx"]
    assert base64.b64decode(row["binary_files"]["agreement.docx"]) == steps()[1].files["agreement.docx"]
    cli("export", "run", "--text", "--out", "steps.parquet")

    cli("rescore", "run")
    cli("report", "run", "--out", "report.html")
    packed = re.search(r'"steps":\["([\w+/=]+)"', Path("report.html").read_text(encoding="utf-8"))[1]
    assert "4 Quay Street" in json.loads(zlib.decompress(base64.b64decode(packed)))["steps"]["1"]["reply"]


def test_a_package_that_comes_back_damaged_loses_what_was_damaged(cli, harbour):
    def drops_the_footnotes(instruction, files):
        parts = unzip(files["agreement.docx"]).parts
        return {"agreement.docx": zipped({name: data for name, data in parts.items() if "footnotes" not in name})}

    roundtrip.run(harbour, editors=[drops_the_footnotes], round_trips=1, out="run")
    row = json.loads(cli("export", "run").out.splitlines()[1])
    assert 0.9 < row["score"] < 1
    assert row["error"] == "the part word/footnotes.xml is missing"


def test_seed_new_copies_an_office_file_and_cannot_cut_it(cli):
    cli("seed", "new", SEEDS["pptx"], "--out", "deck")
    assert Path("deck/review.pptx").read_bytes() == SEEDS["pptx"].read_bytes()
    assert cli("seed", "check", "deck", "--sample", 1, "--json").json[0]["passed"]
    assert "review.pptx is a binary file" in cli.refused("seed", "new", SEEDS["pptx"], "--tokens", 500)


def test_a_user_s_binary_domain_runs_with_edits_of_its_own(cli):
    Path("levels.py").write_text(PLUGIN)
    Path("a.samples").write_bytes(b"valid text,\r\nwhich must stay bytes")
    flags = ("--plugin", "levels.py", "-n", 1, "--out", "run", "--command", "rev a.samples > .new; mv .new a.samples")
    assert "the general edits suit only text" in " ".join(cli.refused("run", "a.samples", *flags).split())
    Path("seed.yaml").write_text("files: [a.samples]\nedits: [{name: mirror, forward: Mirror., inverse: Mirror.}]")
    assert "A metric needs text or an Office file" in cli.refused("run", "seed.yaml", *flags, "--metric", "chrf")
    cli("run", "seed.yaml", *flags)
    assert steps()[0].files["a.samples"].startswith(b"\r,txet dilav\n")
    assert earned(cli) == {"command": 1}


PACKAGE = zipped({"a.xml": b"<a>" + b"x" * 50_000 + b"</a>", "b.png": b"\xff", "c.xml": "<c>é</c>".encode("utf-16")})


def test_a_long_part_is_read_in_pages():
    assert use_on_parts("read_part", PACKAGE, ["/A.xml", "0"])[0].endswith("Go on with start=40000.]")
    assert use_on_parts("read_part", PACKAGE, ["a.xml", "50000"]) == ("xxx</a>", None)
    assert use_on_parts("read_part", PACKAGE, ["c.xml", "0"]) == ("<c>é</c>", None)


def test_writing_or_deleting_a_part_leaves_the_others_as_they_were():
    added = use_on_parts("write_part", PACKAGE, ["d/e.xml", "<e/>"])[1]
    assert unzip(added).parts == unzip(PACKAGE).parts | {"d/e.xml": b"<e/>"}
    assert use_on_parts("delete_part", added, ["d/e.xml"])[1] == PACKAGE


@pytest.mark.parametrize(
    ("tool", "file", "arguments", "said"),
    [
        ("list_parts", "text", [], "has no parts"),
        ("read_part", PACKAGE, ["z.xml", "0"], "there is no part"),
        ("read_part", PACKAGE, ["b.png", "0"], "is not text"),
        ("read_part", PACKAGE, ["a.xml", "-1"], "whole number"),
        ("write_part", PACKAGE, ["../a.xml", ""], "cannot be a part's name"),
        ("replace_in_part", PACKAGE, ["a.xml", "x", "y"], "more than once"),
    ],
    ids=range(6),
)
def test_a_mistake_with_a_part_is_explained(tool, file, arguments, said):
    with pytest.raises(ValueError, match=said):
        use_on_parts(tool, file, arguments)


def test_the_copy_baseline_returns_an_office_file_as_it_was_and_earns_nothing(cli):
    results = roundtrip.run([SEEDS["docx"], SEEDS["xlsx"], SEEDS["pptx"]], "baseline/copy", round_trips=3, out="run")
    assert set(results.steps["outcome"]) == {"ok"}
    assert results.curve()[["score", "earned"]].to_numpy().tolist() == [[1, 0]] * 3
