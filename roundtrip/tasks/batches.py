"""Working through many independent items, of which one may fail without ending the rest."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from roundtrip.calls.routes import Stopped
from roundtrip.calls.session import Session, for_each
from roundtrip.models.failures import CallError

T = TypeVar("T")


async def work_through(session: Session, name: str, items: Sequence[T], work: Callable[[T], Awaitable[object]]) -> bool:
    """Show progress under `name`, and add what failed to the session's problems. Returns whether all were done."""
    failures: list[CallError] = []

    async def attempt(item: T) -> None:
        try:
            await work(item)
        except CallError as error:
            failures.append(error)
        else:
            session.observer.advance(name)

    if items:
        session.observer.begin(name, len(items))
        await for_each(items, attempt, min(session.controls.concurrency, len(items)))
    if failures:
        # The reason why a model stopped is reported once, by the caller.
        cause = next((f" {error}" for error in failures if not isinstance(error, Stopped)), "")
        session.problems.append(f"{name}: {len(failures):,} of {len(items):,} not done.{cause}")
    return not failures
