"""How a command ends: 0 done, 1 incomplete or a failed check, 2 bad usage or input, 130 interrupted."""

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundtrip.calls.observer import Observer
    from roundtrip.tasks.contract import Task

INCOMPLETE, BAD_INPUT, INTERRUPTED = 1, 2, 130


_observers: list["Observer"] = []
"""Those of this command's tasks, which know whether a model was called."""


def _tell(message: str) -> None:
    from roundtrip.report.terminal import say

    say(message, stderr=True)


@contextmanager
def errors_explained() -> Iterator[None]:
    _observers.clear()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: _tell(f"Warning: {message}")
            yield
    except Exception as error:
        from roundtrip.store.database import StoreError
        from similarity import InputError, ParserError

        # A script may take status 2 to mean that nothing was spent.
        bad_input = INCOMPLETE if any(each.has_paid for each in _observers) else BAD_INPUT
        if isinstance(error, OSError) and error.strerror:  # an output that cannot be written
            _tell(f"Error: {error.filename or 'output'}: {error.strerror}.")
            raise SystemExit(bad_input) from None
        if not isinstance(error, InputError | ParserError | StoreError):
            raise
        _tell(f"Error: {error}")
        raise SystemExit(bad_input if isinstance(error, InputError) else INCOMPLETE) from None


@contextmanager
def resumable(folder: Path) -> Iterator["Observer"]:
    """Show progress, and on Ctrl-C say how to continue."""
    from roundtrip.report.progress import progress_display

    try:
        with progress_display() as observer:
            _observers.append(observer)
            yield observer
    except KeyboardInterrupt:
        _tell(f"Stopped. Every reply so far is in {folder}. Run the same command again to continue.")
        raise SystemExit(INTERRUPTED) from None


def exit_if_incomplete(problems: Sequence[str]) -> None:
    if problems:
        _tell("\n".join(["", *problems, "The run is incomplete. See to that, and the same command continues it."]))
        raise SystemExit(INCOMPLETE)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def carry_out(task: "Task") -> list[str]:
    """Returns what was left incomplete, and why."""
    from roundtrip.tasks.contract import run

    with resumable(task.folder) as observer:
        return run(task, observer)


def print_dry_run(task: "Task | None", as_json: bool = False) -> None:
    from roundtrip.report.estimates import print_estimates
    from roundtrip.tasks.contract import estimate

    estimates = estimate(task) if task else []
    if as_json:
        print_json({"estimates": [vars(each) for each in estimates]})
    else:
        print_estimates(estimates)
