"""The command among other programs: pipes, completion, and the run that goes without saying."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import roundtrip
from tests.support.talk import talk, write_seeds

COPY = ("-m", "baseline/copy", "-n", 1)
PRINTING_PARSER = """
from similarity import Record, domain

@domain("chatty")
def parse(text):
    print("parsing", flush=True)
    return [Record("line", {"text": line}) for line in text.splitlines() if line]
"""


def unread(*arguments, errors_too=False):
    """The status and the messages of a command whose reader has left before it begins."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", "roundtrip", *map(str, arguments)]
        ended = subprocess.run(command, stdout=pipe, stderr=pipe if errors_too else subprocess.PIPE, text=True)
    return ended.returncode, ended.stderr or ""


@pytest.mark.parametrize(
    "command", ["--help", "--version", "list domains", "list domains --json", "show run", "export run --format parquet"]
)
def test_a_reader_that_leaves_is_no_error(cli, command):
    cli("run", write_seeds(), *COPY, "--out", "run")
    assert unread(*command.split()) == (0, "")


@pytest.mark.skipif(not Path("/dev/stdout").exists(), reason="needs a name for standard output")
@pytest.mark.parametrize("form", [(), ("--format", "csv"), ("--format", "parquet")])
def test_a_pipe_that_is_named_as_the_file_may_lose_its_reader_too(cli, form):
    cli("run", write_seeds(10), "-m", "baseline/copy", "-n", 10, "--out", "run")
    command = shlex.join([sys.executable, "-m", "roundtrip", "export", "run", "--text", "--out", "/dev/stdout", *form])
    ended = subprocess.run(["bash", "-o", "pipefail", "-c", f"{command} | head -c 1"], capture_output=True)
    assert (ended.returncode, len(ended.stdout), ended.stderr) == (0, 1, b"Wrote /dev/stdout.\n")


def test_a_failing_status_comes_through_a_closed_pipe(cli):
    Path("a.srt").write_text(talk())
    Path("b.srt").write_text(talk(cues=10))
    failure = "Failed: b.srt scores 50.0, which is under 90.\n"
    assert unread("score", "a.srt", "b.srt", "--fail-under", 90) == (1, failure)
    assert unread("score", "a.srt", "b.srt", "--fail-under", 90, errors_too=True) == (1, "")
    assert unread("show", "nowhere", errors_too=True) == (2, "")


def test_a_paid_run_is_finished_without_its_reader_even_if_its_parser_prints(cli, server):
    Path("chatty.py").write_text(PRINTING_PARSER)
    model = ("-m", "server/faithful", "--api-base", server.url)
    parser = ("--plugin", "chatty.py", "--domain", "chatty")
    assert unread("run", write_seeds(), *model, *parser, "-n", 3, "--out", "run", errors_too=True) == (0, "")
    assert server.count() == 6
    assert list(roundtrip.load("run").curve()["earned"]) == [1, 1, 1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_still_an_error(cli):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "roundtrip", "list", "domains"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode != 0
    assert "No space left on device" in ended.stderr


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_and_flags_once_completion_is_installed(cli, tmp_path):
    Path("roundtrip").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m roundtrip "$@"\n')
    Path("roundtrip").chmod(0o755)
    script = """
        roundtrip --install-completion > /dev/null
        roundtrip --show-completion | cmp -n 200 - ~/.bash_completions/roundtrip.sh || exit
        source ~/.bashrc
        offered() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _roundtrip_completion "$1"; echo "${COMPREPLY[@]}"; }
        offered roundtrip re
        offered roundtrip ltb st
        offered roundtrip run --max-c
        offered roundtrip show ru
    """
    environment = os.environ | {"HOME": str(tmp_path), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    ended = subprocess.run(["bash", "-c", script], env=environment, capture_output=True, text=True)
    # Where nothing is offered, bash completes file names.
    assert (ended.stdout.splitlines(), ended.stderr) == (["report rescore", "stats", "--max-cost", ""], "")


@pytest.mark.parametrize("command", ["show", "compare", "report", "export"])
def test_the_only_run_need_not_be_named(cli, command):
    assert "there is none in runs/" in cli.refused(command)

    cli("run", write_seeds(), *COPY, "--out", "runs/my first")
    Path("runs/figures").mkdir()
    ended = cli(command)
    assert ended.err.startswith("Using runs/my first, the only run in runs/.\n")
    assert ended.out == cli(command, "runs/my first").out

    cli("run", "seeds", *COPY, "--out", "runs/nightly/monday")
    message = cli.refused(command)
    assert "holds 2: runs/my first, runs/nightly/monday." in message
    assert f"`roundtrip {command} 'runs/my first'`" in message


def test_help_loads_neither_the_engine_nor_the_parsers():
    command = [sys.executable, "-X", "importtime", "-m", "roundtrip", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"similarity", "pydantic", "pandas", "litellm"}
