"""Installs Roundtrip outside the checkout and uses it. It takes minutes, so only `make test-install` runs it."""

import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.roundtrip.cli.test_plugins import PLUGIN, TODO

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """Runs a program of a clean environment that has only the core, in an empty folder."""
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":  # by way of the source distribution, which must therefore be whole too
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT], check=True)
        [source] = folder.glob("dist/*.whl")
    venv.create(folder / "env", with_pip=True)

    def run(program, *arguments, expect=0):
        ended = subprocess.run([folder / "env/bin" / program, *arguments], cwd=folder, capture_output=True, text=True)
        assert ended.returncode == expect, ended.stdout + ended.stderr
        return ended.stdout if expect == 0 else ended.stderr

    run("pip", "install", "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt", source)
    run.folder = folder
    return run


def test_a_bundled_relay_a_plugin_and_a_report(installed):
    (installed.folder / "todo.py").write_text(PLUGIN)
    (installed.folder / "week.todo").write_text(TODO)
    flags = ("--plugin", "todo.py", "-m", "baseline/copy", "-n", "1", "--metric", "chrf", "--out", "run")
    installed("roundtrip", "run", "library", "docx", "xlsx", "pptx", "html", "notebook", "week.todo", *flags)
    curve = json.loads(installed("roundtrip", "compare", "run", "--format", "json"))["curve"][0]
    assert (curve["n"], curve["score"], curve["earned"]) == (len(list(ROOT.glob("seeds/*/*/seed.yaml"))) + 1, 1, 0)
    installed("roundtrip", "report", "run", "--out", "report.html")
    assert "week.todo" in (installed.folder / "report.html").read_text(encoding="utf-8")


def test_every_bundled_relay_loads(installed, mirror):
    """The mirror is empty, so a relay of real documents gets as far as asking for them."""
    for relay in json.loads(installed("roundtrip", "list", "relays", "--json")):
        command = ("roundtrip", "run", relay["name"], "-m", "baseline/copy", "--dry-run")
        if relay["name"].startswith("real"):
            assert "real documents cannot be used" in installed(*command, expect=2)
        else:
            assert "Nothing was sent" in installed(*command)


def test_the_core_has_no_torch_and_both_packages_are_typed(installed):
    assert "torch" not in installed("pip", "freeze")
    assert {each.parent.name for each in installed.folder.glob("env/lib/*/site-packages/*/py.typed")} >= {
        "roundtrip",
        "similarity",
    }


@pytest.mark.parametrize(
    ("extra", "flags"),
    [
        ("local", ()),
        ("embeddings", ("-m", "baseline/copy", "--metric", "embedding")),
        ("comet", ("-m", "baseline/copy", "--metric", "comet")),
        ("cluster", ("-m", "baseline/copy", "--cluster", "tcp://127.0.0.1:1")),
    ],
)
def test_a_missing_extra_gives_its_install_command(installed, extra, flags):
    assert f"pip install '.[{extra}]'" in installed("roundtrip", "run", "quickstart", *flags, expect=2)
