"""Live progress on standard error."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeRemainingColumn
from rich.text import Text

from roundtrip.calls.observer import Observer
from roundtrip.report.safe import printable
from roundtrip.report.terminal import console, dollars, say
from similarity.arguments import for_caller

_SECONDS_BETWEEN_LINES = 15


class _Bars(Observer):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._tasks: dict[str, TaskID] = {}

    def begin(self, task: str, total: int, done: int = 0) -> None:
        self._progress.start()
        self._tasks[task] = self._progress.add_task(printable(task), total=total, completed=done, spent="")

    def advance(self, task: str) -> None:
        self._progress.advance(self._tasks[task])

    def spent(self, amount: float) -> None:
        if amount and self._tasks:
            self._progress.update(next(iter(self._tasks.values())), spent=f"{dollars(amount)} in all")

    def note(self, text: str) -> None:
        self._progress.console.print(Text(printable(for_caller(text)), "yellow"), soft_wrap=True)


class _Lines(Observer):
    """For a log or a notebook, where a line cannot be redrawn."""

    def __init__(self) -> None:
        self._totals: dict[str, int] = {}
        self._done: Counter[str] = Counter()
        self._spent = 0.0
        self._last_line = time.monotonic()

    def begin(self, task: str, total: int, done: int = 0) -> None:
        self._totals[task], self._done[task] = total, done
        self._report(task)

    def advance(self, task: str) -> None:
        self._done[task] += 1
        if self._done[task] == self._totals[task]:
            self._report(task)
        elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._report(*(name for name, total in self._totals.items() if self._done[name] < total))

    def spent(self, amount: float) -> None:
        self._spent = amount

    def note(self, text: str) -> None:
        say(for_caller(text), stderr=True)

    def _report(self, *tasks: str) -> None:
        self._last_line = time.monotonic()
        spent = f" ({dollars(self._spent)} in all)" if self._spent else ""
        for task in tasks:
            self.note(f"{task}: {self._done[task]:,}/{self._totals[task]:,}{spent}")


@contextmanager
def progress_display(wanted: bool = True) -> Iterator[Observer]:
    screen = console(stderr=True)
    if not wanted or not screen.is_interactive or screen.is_jupyter:
        yield _Lines() if wanted else Observer()
        return
    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        TextColumn("{task.fields[spent]}", markup=False),
        console=screen,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    try:
        yield _Bars(progress)
    finally:
        progress.stop()
