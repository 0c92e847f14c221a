"""The guards, tried only on files and a server that these tests set up."""

import socket
import sys

import pytest

from roundtrip.editors.sandbox import SandboxUnavailable, run_python
from tests.support.editing import needs_bubblewrap

pytestmark = needs_bubblewrap

FILES = {"a.txt": "naïve\n"}


def run(code, seconds=60, memory_mb=256):
    return run_python(code, FILES, (), seconds, memory_mb)


def test_changes_come_back_and_clutter_does_not():
    ran = run(
        "import os, subprocess, tempfile\n"
        "os.mkdir('parts'); os.rename('a.txt', 'parts/b.txt'); tempfile.mkstemp(); os.mkfifo('pipe')\n"
        "subprocess.run('cat parts/b.txt 2>/dev/null', shell=True); exit(3)"
    )
    assert (ran.output, ran.files) == ("naïve\n\n[Exit status 3.]", {"parts/b.txt": "naïve\n"})


def test_ordinary_uses_of_processes_work():
    ran = run(
        "import multiprocessing, subprocess, sys\n"
        "for _ in range(40): subprocess.run('true & sleep 0.01', shell=True, stdin=subprocess.DEVNULL)\n"
        "with multiprocessing.Pool(2) as pool: print(pool.map(abs, [-1]), repr(sys.stdin.read()))"
    )
    assert ran.output == "[1] ''\n"


def test_an_error_is_shown_with_its_line():
    assert 'File "<code>", line 2' in run("\n1 / 0").output


def test_python_is_this_one_with_only_its_standard_library():
    ran = run("import csv, decimal, json, sqlite3, sys, xml.etree.ElementTree, zlib; print(sys.version); import pip")
    assert ran.output.startswith(sys.version)
    assert "No module named 'pip'" in ran.output


def test_files_keep_the_names_that_their_seed_gives_them():
    files = {".hidden.yml": "a", "./spelt.txt": "b", ".github/c.yml": "c"}
    assert run_python("", files, (), 60, 256).files == files


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        ran = run(f"import socket; socket.create_connection({listener.getsockname()}, 5)")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert "ConnectionRefusedError" in ran.output


def test_no_process_inside_has_the_environment(monkeypatch):
    monkeypatch.setenv("MADE_UP_API_KEY", "made-up-value")
    ran = run("import os; print(os.environ, open('/proc/1/environ').read())")
    assert "HOME" in ran.output
    assert "made-up-value" not in ran.output


def test_files_outside_can_be_neither_read_nor_written_nor_linked_to(tmp_path):
    outside = tmp_path / "private.txt"
    outside.write_text("made-up-value")
    assert "FileNotFoundError" in run(f"print(open('{outside}').read())").output
    assert "FileNotFoundError" in run(f"open('{outside}', 'w')").output
    linked = run(f"import os; os.symlink('{outside}', 'file.txt'); os.symlink('{tmp_path}', 'folder')")
    assert (linked.output, linked.files) == ("", FILES)
    assert outside.read_text() == "made-up-value"


def test_only_the_workspace_is_mounted_writable():
    mounts = [line.split() for line in run("print(open('/proc/self/mounts').read())").output.strip().splitlines()]
    assert [mount[1] for mount in mounts if "rw" in mount[3].split(",")] == ["/workspace"]


def test_a_seeds_file_name_cannot_lead_out():
    with pytest.raises(SandboxUnavailable, match="not a file inside the workspace"):
        run_python("", {"../x": ""}, (), 60, 256)


def test_time_is_capped_and_what_was_done_stands():
    ran = run("import time; open('b.txt', 'w').write('x'); print('begun'); time.sleep(600)", seconds=3)
    assert (ran.output, ran.files) == ("begun\n\n[Stopped: it ran for more than 3 s.]", FILES | {"b.txt": "x"})


def test_a_process_left_running_does_not_hold_up_the_result():
    assert run("import subprocess; subprocess.Popen(['sleep', '600'], start_new_session=True)").output == ""


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("bytearray(300 * 2**20)", "MemoryError"),
        ("os.fork(); os.fork(); held = b'x' * (100 * 2**20); time.sleep(600)", "used more than 256 MB"),
        ("[subprocess.Popen(['sleep', '600']) for _ in range(50)]; time.sleep(600)", "more than 32 processes"),
        ("while True: print('x' * 99_999)", "printed more than 16 MB"),
        ("for n in range(9): open(f'.{n}', 'wb').write(bytes(9 * 2**20))", "No space left"),
        ("for n in range(11_000): open(f'.{n}', 'w').close()\ntime.sleep(600)", "more than 10,000 files"),
        ("open('b.txt', 'w').write('x' * 21_000_000)", "larger than 20 MB"),
    ],
)
def test_resources_are_capped(code, said):
    ran = run(f"import os, subprocess, time\n{code}")
    assert said in ran.output
    assert len(ran.output) < 10_200
    assert ran.files in (FILES, None)
