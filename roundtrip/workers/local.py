"""Where heavy work runs, so that it never holds up the calls."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from roundtrip.workers.limits import Limits, WorkerDied, watch
from roundtrip.workers.process import WorkerProcess, without_exiting

T = TypeVar("T")

_MOST_PROCESSES = 4
_RECOUNT_SECONDS = 0.5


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
        # Each process has a thread that waits for its answers.
        self._processes: dict[WorkerProcess, ThreadPoolExecutor] = {}
        self._idle: dict[WorkerProcess, asyncio.TimerHandle | None] = {}
        self._turns = asyncio.Semaphore(self.size)

    async def compute(self, function: Callable[..., T], *arguments: Any, limits: Limits | None = None) -> T:
        async with self._turns:
            is_new = not self._idle
            process = self._start() if is_new else self._wake()
            try:
                if is_new:  # apart from the task, so that the start does not count against its time
                    await _submit(self._processes[process], process.wait_until_ready)
                task: asyncio.Future[T] = _submit(self._processes[process], process.run, function, *arguments)
                try:
                    if limits is not None:
                        await watch(task, process.pid, limits)
                    return await task
                finally:
                    task.cancel()
            except (WorkerDied, asyncio.CancelledError):
                self._end(process)
                raise
            finally:
                if process in self._processes:
                    self._rest(process)

    def _start(self) -> WorkerProcess:
        process = WorkerProcess()
        self._processes[process] = ThreadPoolExecutor(1)
        return process

    def _rest(self, process: WorkerProcess) -> None:
        later = asyncio.get_running_loop().call_later
        self._idle[process] = later(self._idle_seconds, self._end, process) if self._idle_seconds else None

    def _wake(self) -> WorkerProcess:
        process, ending = self._idle.popitem()
        if ending:
            ending.cancel()
        return process

    def _end(self, process: WorkerProcess) -> None:
        self._idle.pop(process, None)
        if thread := self._processes.pop(process, None):
            process.kill()
            thread.submit(process.close_pipes)
            thread.shutdown(wait=False)

    async def infer(self, function: Callable[..., T], *arguments: Any) -> T:
        return await _submit(self._thread, without_exiting, function, *arguments)

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        for process in [*self._processes]:
            self._end(process)


def _submit(thread: ThreadPoolExecutor, function: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
    return asyncio.wrap_future(thread.submit(function, *arguments))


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
