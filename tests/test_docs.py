"""The docs' examples run, their links lead somewhere, and their generated parts are current."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import roundtrip
import similarity
from roundtrip.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def commands_in(code):
    lines = code.replace("\\\n", " ").splitlines()
    words = (
        shlex.split(line.removeprefix("$ "), comments=True) for line in lines if re.match(r"(\$ )?roundtrip ", line)
    )
    return [each[1:] for each in words]


def run_console(cli, code):
    """The lines under a command are held to its output, in their order. "…" stands for lines that are left out."""
    for entry in re.split(r"(?m)^\$ ", code.replace("\\\n", " "))[1:]:
        line, *shown = entry.splitlines()
        if not line.startswith("roundtrip "):
            subprocess.run(line, shell=True, check=True)
            continue
        status = re.search(r"# exits with (\d)", line)
        ended = cli(*commands_in(line)[0], expect=int(status[1]) if status else 0)
        printed = (each.rstrip() for each in (ended.out + ended.err).splitlines())
        for each in shown:
            assert each in ("", "…") or each in printed, f"{each}\nis not in:\n{ended.out}{ended.err}"


def all_commands(command=None, words=()):
    command = command or typer.main.get_command(app)
    yield words, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from all_commands(inner, (*words, word))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if {"console", "python"} & dict(blocks(page)).keys()], ids=lambda page: page.name
)
def test_examples_run(cli, page, monkeypatch):
    """In an empty folder. A block that begins "# file: NAME" is that file; ```sh needs a model, and is not run."""
    namespace = {"__name__": "__main__"}
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    for language, code in blocks(page):
        if named := re.match(r"# file: (\S+)\n", code):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(code[named.end() :], encoding="utf-8")
        elif language == "python":
            exec(code, namespace)
        elif language == "console":
            assert commands_in(code), code
            run_console(cli, code)


def test_examples_that_are_not_run_use_real_commands_and_flags():
    known = dict(all_commands())
    helps = [re.sub(r"(?m)^ +", "", command.help) for command in known.values()]
    for code in [code for page in PAGES for _, code in blocks(page)] + [text.partition("\b")[2] for text in helps]:
        for words in commands_in(code):
            command = known.get(tuple(words[:2])) or known[tuple(words[:1])]
            flags = {"--help", *(flag for each in command.params for flag in each.opts)}
            assert {word for word in words if re.fullmatch(r"--?[a-z-]+", word)} <= flags, words


def test_every_commands_help_has_an_example_and_fits_80_columns(cli):
    for words, _ in all_commands():
        text = cli(*words, "--help").out
        assert re.search(r"Examples?:\n +roundtrip ", text), words
        assert max(map(len, text.splitlines())) <= 80, text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text(encoding="utf-8"))
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_generated_parts_are_current(cli):
    for file, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert file.read_text(encoding="utf-8") == text, "run `make docs`"


@pytest.mark.parametrize("package", [roundtrip, similarity])
def test_the_api_page_describes_all_that_is_public(package):
    page = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
    assert [name for name in package.__all__ if f"- `{name}" not in page] == []


def test_the_command_reference_gives_the_meaning_of_every_flag():
    page = (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8")
    flags = [each for words, command in all_commands() if words for each in command.params]
    assert [each.opts for each in flags if each.param_type_name == "option" and each.help not in page] == []


def test_pages_that_the_code_names_exist():
    sources = [*ROOT.glob("roundtrip/**/*.py"), *ROOT.glob("similarity/**/*.py")]
    named = {page for file in sources for page in re.findall(r"docs/[\w/-]{2,}\.md", file.read_text(encoding="utf-8"))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []
