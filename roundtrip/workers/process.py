"""One worker process, which runs the functions that it is sent, one at a time.

`multiprocessing` would run the user's script again, and cannot send a notebook's functions. It and the libraries
built on it also keep helper processes, which take 30 MB.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar, cast

import cloudpickle

from roundtrip.files.pipes import outlast_readers
from roundtrip.workers.limits import WorkerDied

T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_READY = b"ready to work\n"
_NICENESS = 10
_DIED = "It exited or crashed, or the system ended it for lack of memory."


class WorkerProcess:
    """Its methods block, and only `kill` may be called while another is running."""

    def __init__(self) -> None:
        with _ctrl_c_held():
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *map(str, sys.path)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        self.pid = self._process.pid
        self._tasks, self._results = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)

    def wait_until_ready(self) -> None:
        # Python's own start-up may print something first.
        if not any(line.endswith(_READY) for line in self._results):
            raise WorkerDied(_DIED)

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        task = cloudpickle.dumps((function, arguments))
        try:
            self._tasks.write(task)
            self._tasks.flush()
            result, error = pickle.load(self._results)
        except Exception as failure:  # a cut or unreadable answer may raise anything
            raise WorkerDied(_DIED) from failure
        if error is not None:
            raise error
        return cast(T, result)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close_pipes(self) -> None:
        for pipe in (self._tasks, self._results):
            with suppress(OSError):
                pipe.close()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process inherits this, so Ctrl-C cannot reach one that is still too young to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def without_exiting(function: Callable[..., T], *arguments: Any) -> T:
    """Raised again in the event loop, either of these would end the whole run."""
    try:
        return function(*arguments)
    except (SystemExit, KeyboardInterrupt) as error:
        raise WorkerDied(f"It raised {error!r}.") from None


def serve() -> None:
    """The worker's side. It leaves Ctrl-C to its parent, gives way to the parent's calls, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    gc.set_threshold(50_000)  # parsing makes many small objects and few cycles
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()
    tasks, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A user's parser may read or print, and must not reach the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    outlast_readers()
    sys.stdout = sys.stderr
    answer = _READY
    with suppress(EOFError, BrokenPipeError):
        while True:
            results.write(answer)
            results.flush()
            answer = _answer(*pickle.load(tasks))
    os._exit(0)


def _answer(function: Callable[..., object], arguments: tuple[Any, ...]) -> bytes:
    try:
        return bytes(cloudpickle.dumps((without_exiting(function, *arguments), None)))
    except Exception as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return bytes(cloudpickle.dumps((None, error)))


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
