"""Running work against a run folder, from a script or a notebook, until it ends or is interrupted."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from roundtrip.calls.budget import require_prices
from roundtrip.calls.caller import Caller, spec_key
from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.open_files import affordable_concurrency
from roundtrip.models.base import Model
from roundtrip.models.choice import make_model
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store, writing
from roundtrip.workers.cluster import connect_cluster
from roundtrip.workers.local import LocalWorkers, Workers

T = TypeVar("T")

_GRACE_SECONDS = 5
_FILES_FOR_A_COMMAND = 4


@dataclass(frozen=True)
class Session:
    store: Store
    caller: Caller
    workers: Workers
    controls: Controls
    observer: Observer
    problems: list[str] = field(default_factory=list)
    """What the work could not finish. Any makes the command exit 1."""


def run_session(
    folder: Path,
    kind: str,
    specs: Iterable[ModelSpec],
    work: Callable[[Session], Awaitable[T]],
    controls: Controls,
    observer: Observer,
    cluster: str | None = None,
) -> T:
    """Check every model, lock the folder, and run `work`.

    The event loop has a thread of its own, so this works inside a notebook's loop, and Ctrl-C never lands in
    the middle of a write. KeyboardInterrupt is raised again once the calls in flight have had a moment to finish.
    """
    models = [make_model(spec) for spec in {spec_key(spec): spec for spec in specs}.values()]
    if controls.max_cost is not None:
        require_prices(models)
    controls = _within_open_files(controls, models, observer)
    callers: list[Caller] = []

    async def main() -> T:
        async with AsyncExitStack() as stack:
            workers = await connect_cluster(cluster) if cluster else LocalWorkers()
            stack.push_async_callback(workers.close)
            for model in models:
                stack.push_async_callback(model.close)
                model.open(workers)
            store = stack.enter_context(writing(folder, kind))
            callers.append(Caller(store, models, controls, observer))
            return await work(Session(store, callers[0], workers, controls, observer))

    def wind_down() -> None:
        for caller in callers:
            caller.stop("Interrupted.")
            observer.note(f"Waiting up to {_GRACE_SECONDS} s for the calls in flight.")

    return _run_interruptibly(main(), wind_down)


def _within_open_files(controls: Controls, models: list[Model], observer: Observer) -> Controls:
    files = sum(model.remote for model in models) or _FILES_FOR_A_COMMAND
    concurrency = affordable_concurrency(controls.concurrency, files)
    if concurrency < controls.concurrency:
        observer.note(
            f"This process may open too few files for --concurrency {controls.concurrency}, so it uses {concurrency}. "
            "Raise the limit with `ulimit -n`."
        )
    return controls.model_copy(update={"concurrency": concurrency})


def _run_interruptibly(main: Coroutine[Any, Any, T], wind_down: Callable[[], None]) -> T:
    loop = asyncio.new_event_loop()
    task = loop.create_task(main)
    ended: Future[None] = Future()

    def serve() -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(asyncio.wait([task]))
        finally:
            ended.set_result(None)

    threading.Thread(target=serve, name="roundtrip", daemon=True).start()
    try:
        ended.result()
    except KeyboardInterrupt:
        for action, patience in ((wind_down, _GRACE_SECONDS), (task.cancel, 30)):
            # RuntimeError: the loop has closed meanwhile. A second Ctrl-C cuts the wait short.
            with suppress(KeyboardInterrupt, TimeoutError, RuntimeError):
                loop.call_soon_threadsafe(action)
                ended.result(patience)
        raise
    return task.result()


async def together(*work: Coroutine[Any, Any, object]) -> None:
    """Run side by side. The first exception cancels the rest, and is raised as itself."""
    try:
        async with asyncio.TaskGroup() as group:
            for each in work:
                group.create_task(each)
    except BaseExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[object]], at_once: int) -> None:
    """Work through the items in order, holding only `at_once` of them in memory."""
    waiting = iter(items)

    async def take_turns() -> None:
        for item in waiting:
            await work(item)
            await asyncio.sleep(0)  # work that never waits, such as a stored answer, must not starve the rest

    await together(*(take_turns() for _ in range(at_once)))
