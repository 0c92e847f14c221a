"""Workers on a Dask cluster. Dask places the tasks, and runs again those of a worker that dies.

Each Dask worker then does what one machine does alone: it keeps its models in one thread, and parses in child
processes. Those belong to one run, so no plugin outlives its run, and a parser that crashes unloads no model.
"""

import asyncio
import logging
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any, TypeVar

import cloudpickle

from roundtrip.workers.limits import Limits, WorkerDied
from roundtrip.workers.local import LocalWorkers, Workers
from similarity import InputError
from similarity.errors import needs_extra

T = TypeVar("T")

_CONNECT_SECONDS = 4
_CENSUS_SECONDS = 1
_IDLE_SECONDS = 300  # ends the processes of a run whose coordinator was killed

_log = logging.getLogger("roundtrip")


async def connect_cluster(address: str) -> Workers:
    """Returns once a worker has answered, so that nothing is paid for on a cluster that cannot do its part."""
    with needs_extra("cluster", "--cluster"):
        import distributed
    # Dask logs a traceback for each failure to connect, and those are reported here in plain words.
    logging.getLogger("distributed.client").addFilter(_has_no_traceback)
    client = None
    try:
        client = distributed.Client(address, asynchronous=True, set_as_default=False, timeout=_CONNECT_SECONDS)
        await asyncio.wait_for(client, 2 * _CONNECT_SECONDS)
    except Exception as error:  # Dask has no one kind for a bad address, a refusal and a stranger on the port
        if client is not None:
            await client.close()
        reason = " ".join(str(error.__cause__ or error).split()).rpartition(">: ")[2][:120] or "no answer"
        if isinstance(error, MemoryError):  # Dask took another protocol's greeting for the length of a message
            reason = "another kind of server answers there"
        raise InputError(
            f"Cannot reach a Dask scheduler at {address} ({reason}). "
            "Start one with `dask scheduler`, and give its address as tcp://HOST:PORT."
        ) from None
    workers = ClusterWorkers(client, address)
    try:
        await workers.start()
    except BaseException:
        await workers.close()
        raise
    return workers


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info


class ClusterWorkers:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.size = self.model_slots = 1
        self._has_workers, self._told_of_loss = True, False
        self._census = asyncio.create_task(self._follow_workers())

    async def start(self) -> None:
        try:
            await self._submit(_greet, _version())  # also what makes an adaptive cluster start its first worker
            await self._count_workers()
        except InputError:
            raise
        except Exception as error:  # raised wherever Dask first fails to import or unpickle
            reason = " ".join(str(error.__cause__ or error).split())[:200]
            raise InputError(
                f"The cluster at {self._address} cannot run Roundtrip ({reason}). "
                "Start its scheduler and workers from the same environment as this command."
            ) from None

    async def compute(self, function: Callable[..., T], *arguments: Any, limits: Limits | None = None) -> T:
        packed = _packed(function, arguments), pickle.dumps(limits)
        result: T = await self._submit(_compute, _version(), self._client.id, *packed)
        return result

    async def infer(self, function: Callable[..., T], *arguments: Any) -> T:
        result: T = await self._submit(_infer, _version(), _packed(function, arguments))
        return result

    async def _submit(self, task: Callable[..., Any], *arguments: str | bytes) -> Any:
        from distributed import KilledWorker

        if self._client.status != "running":
            raise self._lost()
        future = self._client.submit(task, *arguments, pure=False)
        try:
            return await future
        except KilledWorker:
            raise WorkerDied("Every worker that took this task died, perhaps for lack of memory.") from None
        except (CancelledError, OSError) as error:
            if isinstance(error, OSError) and future.status == "error":  # the function's own
                raise
            raise self._lost() from None
        finally:
            future.release()

    def _lost(self) -> WorkerDied:
        reason = f"The connection to the scheduler at {self._address} was lost."
        if not self._told_of_loss:
            self._told_of_loss = True
            _log.warning("%s Replies are still stored, and the next run does the rest.", reason)
        return WorkerDied(reason)

    async def _follow_workers(self) -> None:
        while True:
            await asyncio.sleep(_CENSUS_SECONDS)
            if self._client.status == "running":
                with suppress(OSError):  # the tasks themselves report a lost scheduler
                    await self._count_workers()

    async def _count_workers(self) -> None:
        threads = await self._client.nthreads()
        self.size, self.model_slots = max(sum(threads.values()), 1), max(len(threads), 1)
        if self._has_workers and not threads:
            _log.warning("The cluster at %s has no worker. Waiting for one to join; Ctrl-C stops.", self._address)
        self._has_workers = bool(threads)

    async def close(self) -> None:
        self._census.cancel()
        if self._client.status == "running":
            with suppress(OSError):  # a timeout included: idle processes end by themselves
                ending = self._client.run(_end_run, self._client.id, on_error="ignore")
                await asyncio.wait_for(ending, _CONNECT_SECONDS)
        with suppress(OSError):
            await self._client.close()


def _packed(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    """As bytes, since Dask would search the arguments for tasks and keys, and unpickle them on its scheduler."""
    return bytes(cloudpickle.dumps((function, arguments)))


@cache
def _version() -> str:
    return version("roundtrip-bench")


# What follows runs on the workers.

_models = LocalWorkers()
_runs: dict[str, LocalWorkers] = {}


def _greet(expected: str) -> None:
    if _version() != expected:
        raise InputError(
            f"A worker has Roundtrip {_version()} and this is {expected}, so their scores could differ. "
            "Install the same version on all, and restart the workers."
        )


async def _compute(expected: str, run: str, packed: bytes, limits: bytes) -> Any:
    from distributed import get_worker

    _greet(expected)
    if run not in _runs:
        _runs[run] = LocalWorkers(get_worker().state.nthreads, _IDLE_SECONDS)
    return await _runs[run].compute(_call, packed, limits=pickle.loads(limits))


async def _infer(expected: str, packed: bytes) -> Any:
    _greet(expected)
    return await _models.infer(_call, packed)


def _call(packed: bytes) -> Any:
    function, arguments = pickle.loads(packed)
    return function(*arguments)


async def _end_run(run: str) -> None:
    if workers := _runs.pop(run, None):
        await workers.close()
