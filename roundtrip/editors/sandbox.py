"""Running a model's Python inside bubblewrap, and nowhere else. These functions run in a worker."""

import json
import shutil
import subprocess
import sys
import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from roundtrip.editors.caps import (
    ENVIRONMENT,
    MOST_OUTPUT,
    PYTHON_PREFIX,
    SCRATCH,
    STARTED,
    WORKSPACE,
    WORKSPACE_BYTES,
)
from roundtrip.editors.folders import for_json, from_json, inner_path
from roundtrip.editors.libraries import library_paths
from similarity import limits
from similarity.documents import AnyDocument, Content
from similarity.domains.office import is_office_name

_PACKAGES = Path(__file__).parents[2]
_MOUNTED_MODULES = (
    "roundtrip/editors/supervisor.py",
    "roundtrip/editors/caps.py",
    "roundtrip/editors/folders.py",
    "similarity/limits.py",
)
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_LIBRARIES = "/libraries"
_NOBODY = "65534"
_SPARE_SECONDS = 30  # for starting, and for moving the files in and out
_LONGEST_REPORT = 7 * limits.MAX_DOCUMENT_SIZE  # JSON takes up to six bytes for one


class SandboxUnavailable(Exception):
    """The code was not run, through no fault of its own."""


@dataclass(frozen=True)
class Ran:
    output: str
    files: dict[str, Content] | None
    """The whole workspace afterwards, or None if the changes were undone."""


@dataclass(frozen=True)
class _Report:
    output: str
    files: dict[str, str | tuple[str]] | None


def run_python(
    code: str,
    files: AnyDocument,
    outputs: Sequence[str],
    seconds: float,
    memory_mb: int,
    binary_suffixes: Collection[str] = (),
) -> Ran:
    """A script for Office files can import the libraries that edit them."""
    job = {"code": code, "files": for_json(files), "expected": [*outputs, *files], "binary": list(binary_suffixes)}
    caps = {"seconds": seconds, "memory": memory_mb * 2**20}
    libraries = library_paths() if any(map(is_office_name, binary_suffixes)) else []
    said = _exchange(json.dumps(job | caps).encode(), seconds + _SPARE_SECONDS, libraries)
    if not said.startswith(STARTED):
        reason = said.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise SandboxUnavailable(f"bubblewrap failed ({reason or 'it gave no reason'})")
    try:
        # The code shares a user with the supervisor, so the report is not trusted either.
        report = TypeAdapter(_Report).validate_json(said.removeprefix(STARTED))
        ran = Ran(report.output, None if report.files is None else from_json(report.files))
        limits.check_document(ran.files or {})
        for name in ran.files or ():
            inner_path(name)
    except ValueError:
        return Ran("[The sandbox ended without a report, so the changes were undone.]", None)
    return Ran(ran.output[: 2 * MOST_OUTPUT], ran.files)


def _exchange(job: bytes, seconds: float, libraries: Sequence[Path]) -> bytes:
    pipe = subprocess.PIPE
    try:
        # A session of its own, or Ctrl-C would end the code and that would be stored as its result.
        process = subprocess.Popen(
            _bubblewrap(libraries),
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.STDOUT,
            env={},
            bufsize=0,
            start_new_session=True,
        )
    except OSError as error:
        raise SandboxUnavailable(f"bubblewrap could not be started ({error.strerror})") from None
    assert process.stdin is not None and process.stdout is not None
    backstop = threading.Timer(seconds, process.kill)
    backstop.daemon = True
    backstop.start()
    said = bytearray()
    with process:
        try:
            _send(process, job)
            while len(said) < _LONGEST_REPORT and (chunk := process.stdout.read(2**20)):
                said += chunk
        finally:
            backstop.cancel()
            process.kill()
    return bytes(said)


def _send(process: "subprocess.Popen[bytes]", job: bytes) -> None:
    assert process.stdin is not None
    try:
        with open(process.stdin.fileno(), "wb", closefd=False) as buffered:
            buffered.write(job)
    except BrokenPipeError:  # it failed to start, and its output says why
        pass
    process.stdin.close()


def _bubblewrap(libraries: Sequence[Path]) -> list[str]:
    if (program := shutil.which("bwrap")) is None:
        raise SandboxUnavailable("bubblewrap is not installed")
    installed = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    python = f"{PYTHON_PREFIX}/bin/python3"
    readable = [*zip(_SYSTEM, _SYSTEM, strict=True), (str(installed), python)]
    # Not the whole prefix, which may be someone's home folder.
    readable += [(str(installed.parents[1] / name), f"{PYTHON_PREFIX}/{name}") for name in {"lib", sys.platlibdir}]
    readable += [(str(_PACKAGES / module), f"/supervisor/{module}") for module in _MOUNTED_MODULES]
    readable += [(str(path), f"{_LIBRARIES}/{path.name}") for path in libraries]
    environment = ENVIRONMENT | ({"PYTHONPATH": _LIBRARIES} if libraries else {})
    return [
        program,
        *("--unshare-all", "--unshare-user", "--disable-userns", "--uid", _NOBODY, "--gid", _NOBODY),
        *("--cap-drop", "ALL", "--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
        *("--hostname", "sandbox"),
        *(part for variable in environment.items() for part in ("--setenv", *variable)),
        *(part for paths in readable for part in ("--ro-bind-try", *paths)),
        *("--size", str(WORKSPACE_BYTES), "--tmpfs", WORKSPACE, "--dir", SCRATCH),
        # No real device is mounted: under root the code would own it, and could change its mode for the whole machine.
        *("--symlink", f"{SCRATCH}/null", "/dev/null", "--symlink", SCRATCH, "/dev/shm", "--symlink", SCRATCH, "/tmp"),
        *("--symlink", "/proc/self/fd/1", "/dev/stdout", "--symlink", "/proc/self/fd/2", "/dev/stderr"),
        *("--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/", "--chdir", "/supervisor"),
        *(python, "-S", "-B", "-X", "utf8", "-m", "roundtrip.editors.supervisor"),
    ]
