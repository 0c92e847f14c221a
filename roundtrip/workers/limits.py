"""The time and memory that a task may take. They are watched from outside its process, which may be stuck in C."""

import asyncio
import mmap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_TICK_SECONDS = 0.1


class WorkerDied(Exception):
    """The process that held a task ended, so the task has no result."""


class TookTooLong(WorkerDied):
    pass


class TookTooMuchMemory(WorkerDied):
    pass


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int
    """Of the whole process. It holds only on Linux."""


async def watch(task: "asyncio.Future[Any]", process: int, limits: Limits) -> None:
    """Returns when the task is done, and raises a kind of WorkerDied if it passes a limit first."""
    ticks = 0  # counted, so that time during which the whole command is suspended is not held against the task
    while not (await asyncio.wait([task], timeout=_TICK_SECONDS))[0]:
        ticks += 1
        if _megabytes_of(process) > limits.megabytes:
            raise TookTooMuchMemory(f"It took more than {limits.megabytes:,} MB of memory.")
        if ticks * _TICK_SECONDS >= limits.seconds:
            raise TookTooLong(f"It took more than {round(limits.seconds, 1):g} s.")


def _megabytes_of(process: int) -> float:
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    except (OSError, IndexError):
        return 0
    return pages * mmap.PAGESIZE / 2**20
