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

from roundtrip.workers.limits import Limits, WorkerDied, watch

T = TypeVar("T")

_MOST_PROCESSES = 4
_RECOUNT_SECONDS = 0.5
_NICENESS = 10


class Workers(Protocol):
    """Functions and their arguments must be picklable."""

    size: int
    """How many `compute` tasks can run at once. On a cluster this changes, as does the next: see `keep_staffed`."""
    model_slots: int
    """How many `infer` tasks can run at once."""

    async def compute(self, function: Callable[..., T], *arguments: Any, limits: Limits | None = None) -> T:
        """Run work that is bound by the interpreter, such as parsing. WorkerDied concerns this task alone."""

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
        # A pool fails all of its tasks when one process dies, so each process is a pool of its own.
        self._processes: list[Any] = []
        self._idle: list[Any] = []
        self._turns = asyncio.Semaphore(self.size)

    async def compute(self, function: Callable[..., T], *arguments: Any, limits: Limits | None = None) -> T:
        async with self._turns:
            process = self._idle.pop() if self._idle else self._start()
            try:
                return await _compute_in(process, limits, function, *arguments)
            except (WorkerDied, asyncio.CancelledError):
                self._end(process)
                raise
            finally:
                if process in self._processes:
                    self._idle.append(process)

    def _start(self) -> Any:
        # Unlike multiprocessing, loky does not run the user's script again, and can send a notebook's functions.
        import loky

        process = loky.ProcessPoolExecutor(1, timeout=self._idle_seconds, initializer=_serve, initargs=(os.getpid(),))
        with _ctrl_c_held():
            process.submit(int)  # the first task starts it
        self._processes.append(process)
        return process

    def _end(self, process: Any) -> None:
        if process in self._processes:
            self._processes.remove(process)
            process.shutdown(kill_workers=True)

    async def infer(self, function: Callable[..., T], *arguments: Any) -> T:
        return await _submit(self._thread, function, *arguments)

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._idle.clear()
        for process in [*self._processes]:
            self._end(process)


async def _compute_in(process: Executor, limits: Limits | None, function: Callable[..., T], *arguments: Any) -> T:
    try:
        if limits is None:
            return await _submit(process, function, *arguments)
        pid = await _submit(process, os.getpid)  # asked each time, since one that was idle is started anew
        task = _submit(process, function, *arguments)
        try:
            await watch(task, pid, limits)
        finally:
            task.cancel()
        return task.result()
    except BrokenExecutor as error:
        raise WorkerDied("It exited or crashed, or the system ended it for lack of memory.") from error


def _submit(executor: Executor, function: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
    return asyncio.wrap_future(executor.submit(_without_exiting, function, *arguments))


def _without_exiting(function: Callable[..., T], *arguments: Any) -> T:
    """Raised again in the event loop, either of these would end the whole run."""
    try:
        return function(*arguments)
    except (SystemExit, KeyboardInterrupt) as error:
        raise WorkerDied(f"It raised {error!r}.") from None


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
