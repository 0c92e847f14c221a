"""Where heavy work runs, so that it never holds up the calls."""

import asyncio
import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

_MOST_PROCESSES = 4
_RECOUNT_SECONDS = 0.5
_NICENESS = 10


class WorkerDied(Exception):
    """The process that held a task ended, so the task has no result."""


class Workers(Protocol):
    """Functions and their arguments must be picklable."""

    size: int
    """How many `compute` tasks can run at once. On a cluster this changes, as does the next: see `keep_staffed`."""
    model_slots: int
    """How many `infer` tasks can run at once."""

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run work that is bound by the interpreter, such as parsing."""

    async def infer(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run work that needs a loaded model, where that model stays in memory."""

    async def close(self) -> None: ...


class LocalWorkers:
    """Processes for parsing, since a thread would share the calls' interpreter lock, and one thread for models."""

    model_slots = 1

    def __init__(self, size: int | None = None, idle_seconds: float | None = None) -> None:
        """A process that has had no task for `idle_seconds` ends, and is started again when needed."""
        self.size = size or max(1, min(_MOST_PROCESSES, (os.cpu_count() or 2) - 1))
        self._idle_seconds = idle_seconds
        self._thread = ThreadPoolExecutor(1)
        self._processes: Any = None

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        if self._processes is None:
            # Unlike multiprocessing, loky does not run the user's script again, and can send a notebook's functions.
            import loky

            self._processes = loky.ProcessPoolExecutor(
                self.size, timeout=self._idle_seconds, initializer=_serve, initargs=(os.getpid(),)
            )
            with _ctrl_c_held():
                self._processes.submit(int)  # the first task starts them
        processes = self._processes
        try:
            return await _submit(processes, function, *arguments)
        except BrokenExecutor as error:
            if self._processes is processes:
                self._processes = None
            raise WorkerDied(str(error).strip().splitlines()[0]) from error

    async def infer(self, function: Callable[..., T], *arguments: Any) -> T:
        return await _submit(self._thread, function, *arguments)

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._processes is not None:
            self._processes.shutdown(kill_workers=True)


async def _submit(executor: Executor, function: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.wrap_future(executor.submit(function, *arguments))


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


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, give way to its calls, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    gc.set_threshold(50_000)  # parsing makes many small objects and few cycles

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


async def keep_staffed(serve: Callable[[], Coroutine[Any, Any, None]], wanted: Callable[[], int]) -> None:
    """Run `wanted()` copies of `serve`, and more as workers join, until one returns. The rest may then finish."""
    servers: list[asyncio.Task[None]] = []
    try:
        while not any(server.done() for server in servers):
            servers += [asyncio.create_task(serve()) for _ in range(wanted() - len(servers))]
            await asyncio.wait(servers, timeout=_RECOUNT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*servers)
    finally:
        for server in servers:
            server.cancel()
        await asyncio.gather(*servers, return_exceptions=True)
