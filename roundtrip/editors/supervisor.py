"""The first process inside the sandbox. It runs a model's code, holds it to its caps, and reports the files.

A job arrives as JSON on standard input and the report leaves on standard output, so nothing outside ever opens a
path that the code could have made. Only the standard library and the few modules that sandbox.py mounts can be
imported.
"""

import json
import os
import resource
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from roundtrip.editors.caps import MOST_PROCESSES, SCRATCH, STARTED, WORKSPACE, WORKSPACE_BYTES, shortened
from roundtrip.editors.folders import for_json, from_json, read_folder, write_folder

_MOST_INODES = 10_000
_MOST_PRINTED = 16 * 2**20
_POLL_SECONDS = 0.01
# Without `site`, only the standard library can be imported, so every machine offers the same. `exit` comes from there.
_BOOTSTRAP = "__import__('site').setquit(); exec(compile(__import__('sys').stdin.read(), '<code>', 'exec'))"


def main() -> None:
    # The first process of a namespace is immune to any signal from within it for which it has no handler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    job = json.load(sys.stdin)
    write_folder(Path(WORKSPACE), from_json(job["files"]))
    code = Path(SCRATCH, "code.py")
    code.write_bytes(job["code"].encode(errors="replace"))
    Path(os.devnull).touch()  # a link into the workspace
    os.write(1, STARTED)
    report: dict[str, Any] = {"output": _run(code, job["seconds"], job["memory"]), "files": None}
    try:
        report["files"] = for_json(read_folder(Path(WORKSPACE), job["expected"], job["binary"], everywhere=True))
    except ValueError as error:
        report["output"] += f"\n[The workspace {error}, so the changes were undone.]"
    except OSError as error:
        report["output"] += f"\n[{error.filename}: {error.strerror}, so the changes were undone.]"
    sys.stdout.write(json.dumps(report))


def _run(code: Path, seconds: float, memory: int) -> str:
    with code.open() as source:
        process = subprocess.Popen(
            [sys.executable, "-S", "-B", "-u", "-X", "utf8", "-c", _BOOTSTRAP],
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=WORKSPACE,
            preexec_fn=partial(_restrict, memory),
        )
    assert process.stdout is not None
    pipe, printed, deadline = process.stdout.fileno(), bytearray(), time.monotonic() + seconds
    stopped = None
    while stopped is None and process.poll() is None:
        if select.select([pipe], [], [], _POLL_SECONDS)[0]:
            printed += (chunk := os.read(pipe, 2**20))
            time.sleep(0 if chunk else _POLL_SECONDS / 10)
        _reap_orphans(process.pid)
        stopped = f"ran for more than {seconds:g} s" if time.monotonic() > deadline else _excess(len(printed), memory)
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)  # all else in the sandbox, so that nothing writes while the files are read
    printed += process.stdout.read()
    status = process.wait()
    ending = f"\n[Stopped: it {stopped}.]" if stopped else f"\n[Exit status {status}.]" if status else ""
    return shortened(printed.decode(errors="replace")) + ending


def _reap_orphans(script: int) -> None:
    """They fall to the first process, and would count against the cap long after they have ended."""
    while (ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)) and ended.si_pid != script:
        os.waitpid(ended.si_pid, 0)


def _restrict(memory: int) -> None:
    os.nice(19)  # so that the supervisor always gets its turn
    caps = {
        resource.RLIMIT_DATA: memory,
        resource.RLIMIT_FSIZE: WORKSPACE_BYTES,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_NPROC: 16 * MOST_PROCESSES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (cap if hard == resource.RLIM_INFINITY else min(cap, hard),) * 2)


def _excess(printed: int, memory: int) -> str | None:
    """The kernel limits each process alone, and lets root start any number, so the totals are watched from here."""
    threads = pages = 0
    for process in Path("/proc").iterdir():
        if process.name.isdigit() and process.name != "1":
            with suppress(OSError, IndexError):  # it has just ended
                fields = (process / "stat").read_bytes().rpartition(b")")[2].split()
                threads, pages = threads + int(fields[17]), pages + int(fields[21])
        if threads > MOST_PROCESSES:
            return f"had more than {MOST_PROCESSES} processes and threads"
    if pages * resource.getpagesize() > memory:
        return f"used more than {memory // 2**20} MB of memory"
    if (disk := os.statvfs(WORKSPACE)).f_files - disk.f_ffree > _MOST_INODES:
        return f"made more than {_MOST_INODES:,} files"
    return f"printed more than {_MOST_PRINTED // 2**20} MB" if printed > _MOST_PRINTED else None


if __name__ == "__main__" and os.getpid() == 1:  # anywhere else, it would signal the user's own processes
    main()
