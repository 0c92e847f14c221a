"""A user's own parser, by each of the ways in which it can arrive."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import roundtrip
import similarity
from tests.support.server import fence

PLUGIN = """\
from similarity import Prose, Record, domain

@domain("todo", extensions=[".todo"], ordered=False)
def parse(text: str):
    for line in text.splitlines():
        owner, colon, task = line.partition(":")
        if colon:
            yield Record("task", {"owner": owner.strip(), "task": Prose(task)})
        elif line.strip():
            yield Record.opaque(line)
"""
TODO = "ana: water the ferns\nben: mend the gate\ncy: post 3 letters\ndee: paint the shed\n"
SHORTER = TODO.partition("\n")[2]


@pytest.fixture(autouse=True)
def files(cli, server):
    Path("todo.py").write_text(PLUGIN)
    Path("week.todo").write_text(TODO)
    Path("after.todo").write_text(SHORTER)
    server.models["m"] = lambda asked: fence("week.todo", SHORTER)


def last_score(run="run"):
    return roundtrip.load(run).curve()["score"].iloc[-1]


def test_by_flag(cli, server):
    scored = cli("score", "week.todo", "after.todo", "--plugin", "todo.py", "--json").json
    assert (scored["score"], [each["change"] for each in scored["differences"]]) == (0.75, ["deleted"])
    cli("run", "week.todo", "--plugin", "todo.py", "-m", "server/m", "-n", 1, "--api-base", server.url, "--out", "run")
    assert last_score() == 0.75
    assert "todo" in [each["name"] for each in cli("list", "domains", "--json").json]


def test_by_relay_file_with_paths_relative_to_it(cli, server):
    Path("experiments").mkdir()
    Path("experiments/mine.yaml").write_text("plugins: [../todo.py]\nseeds: [../week.todo]\nround_trips: 1\n")
    cli("run", "experiments/mine.yaml", "-m", "server/m", "--api-base", server.url, "--out", "run")
    assert last_score() == 0.75


def test_by_entry_point(cli, server):
    installed = Path("site/todo_parser-1.0.dist-info")
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: todo-parser\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[roundtrip.domains]\ntodo = todo_parser\n")
    Path("site/todo_parser.py").write_text(PLUGIN)
    env = {**os.environ, "PYTHONPATH": str(Path("site").resolve())}

    assert json.loads(cli.spawned("score", "week.todo", "after.todo", "--json", env=env).out)["score"] == 0.75
    cli.spawned("run", "week.todo", "-m", "server/m", "-n", 1, "--api-base", server.url, "--out", "run", env=env)
    assert last_score() == 0.75

    Path("site/todo_parser.py").write_text("import os\nimport no_such_library\n")
    assert "todo_parser.py, line 2" in cli.spawned("list", "domains", env=env, expect=2).err


def test_defined_in_the_same_program_as_in_a_notebook(server):
    @similarity.domain("lines", extensions=[".todo"])
    def parse(text):
        return [similarity.Record("line", {"text": line}) for line in text.splitlines()]

    roundtrip.run("week.todo", "server/m", round_trips=1, api_base=server.url, out="run", progress=False)
    assert last_score() == 0.75


@pytest.mark.parametrize(
    "source", ["x = 1\ndef broken(:\n", "x = 1\nimport no_such_library\n", "x = 1\nraise SystemExit\n"]
)
def test_a_plugin_that_fails_to_load_is_named_with_its_line(cli, source):
    Path("bad.py").write_text(source)
    assert "bad.py, line 2" in cli.refused("score", "week.todo", "after.todo", "--plugin", "bad.py")


@pytest.mark.parametrize("fault", ["raise KeyError('ana')", "import os; os._exit(3)"])
def test_a_parsers_bug_leaves_steps_unscored_until_rescore_which_calls_no_model(cli, server, fault):
    Path("todo.py").write_text(
        PLUGIN.replace("    for line", f"    if 'ana' not in text:\n        {fault}\n    for line")
    )
    run = (
        "run",
        "week.todo",
        "--plugin",
        "todo.py",
        "-m",
        "server/m",
        "-n",
        1,
        "--api-base",
        server.url,
        "--out",
        "run",
    )
    assert "unscored" in cli(*run, expect=1).err
    assert roundtrip.load("run").steps["score"].isna().all()

    Path("todo.py").write_text(PLUGIN)
    cli("rescore", "run", "--plugin", "todo.py")
    assert (last_score(), server.count()) == (0.75, 2)


def test_an_edited_parser_is_not_mixed_with_the_old_one(cli, server):
    run = ("run", "week.todo", "--plugin", "todo.py", "-m", "server/m", "--api-base", server.url, "--out", "run")
    cli(*run, "-n", 1)
    Path("todo.py").write_text(PLUGIN.replace("Prose(task)})", "Prose(task)}, weight=5 if 'ana' in owner else 1)"))
    assert "roundtrip rescore run" in cli.refused(*run, "-n", 2)
    cli("rescore", "run", "--plugin", "todo.py")
    assert last_score() == 3 / 8
    cli(*run, "-n", 2)
    assert server.count() == 4


def test_an_edited_helper_is_an_edited_parser(cli, server, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("weighing").mkdir()
    Path("weighing/__init__.py").write_text("from .scale import weight\n")
    Path("weighing/scale.py").write_text("def weight(owner):\n    return 1\n")
    Path("todo.py").write_text("import weighing\n" + PLUGIN.replace("})", "}, weight=weighing.weight(owner))"))
    run = ("run", "week.todo", "--plugin", "todo.py", "-m", "server/m", "--api-base", server.url, "--out", "run")
    cli(*run, "-n", 1)
    Path("weighing/scale.py").write_text("def weight(owner):\n    return 5 if owner == 'ana' else 1\n")
    assert "roundtrip rescore run" in cli.refused(*run, "-n", 2)
    assert cli("score", "week.todo", "after.todo", "--plugin", "todo.py", "--json").json["score"] == 3 / 8
    cli("rescore", "run", "--plugin", "todo.py")
    assert last_score() == 3 / 8


NOTEBOOK = """
import re, similarity
from similarity.metrics.registry import find_metric
from similarity.registry import find_domain

@similarity.domain("lines")
def parse(text):
    global calls
    calls += 1
    return [similarity.Record("line", {"text": seen.setdefault(line, tidy(line))}) for line in text.splitlines()]

@similarity.metric("gap")
def gap(pairs):
    return [len(tidy(pair.candidate)) for pair in pairs]

def tidy(line):
    return FREE.sub("", line) if line not in {"a", "b", "c"} else line

def cell():
    seen.clear()
    score = similarity.compare("room 1", "room 2", "lines").score
    print(score, find_domain("lines").version, find_metric("gap").version)

calls, seen, FREE = 0, {}, re.compile("x")
cell()
cell()
FREE = re.compile("[0-9]")
cell()
def tidy(line):
    return line
cell()
"""


def test_a_notebooks_version_follows_its_helpers_and_nothing_else():
    def cells(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", NOTEBOOK], env=environment, text=True)
        return [line.split() for line in printed.splitlines()]

    scores, parsers, metrics = zip(*(found := cells("1")), strict=True)
    assert scores == ("0.0", "0.0", "1.0", "0.0")
    for versions in (parsers, metrics):
        assert [versions.index(each) for each in versions] == [0, 0, 2, 3]
    assert cells("2") == found


def test_audit_passes_the_example(cli):
    assert "passed" in cli("audit", "week.todo", "--plugin", "todo.py").out


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"owner": owner.strip(), ', "", "line 2: blind spot: changing 'ben' to 'beq' costs nothing"),
        ("owner.strip()", "{'ana': 1, 'ben': 2, 'cy': 3, 'dee': 4}[owner]", "line 1: crash"),
        ("ordered=False", "free=[__import__('similarity').Spelling('capitals', str.upper)]", "false alarm: capitals"),
        ('partition(":")', 'partition("=")', "Opaque records hold 100%"),
    ],
)
def test_audit_finds_a_parsers_faults(cli, old, new, expected):
    Path("todo.py").write_text(PLUGIN.replace(old, new))
    assert expected in cli("audit", "week.todo", "--plugin", "todo.py", expect=1).out


def test_audit_lists_what_a_domain_declares_to_be_formatting(cli):
    Path("a.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nCO₂ rose over 60 m²\n")
    assert "Declared formatting: cue number (2 changes)" in cli("audit", "a.srt").out
