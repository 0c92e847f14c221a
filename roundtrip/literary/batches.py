"""Many independent calls, of which one may fail without ending the rest."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from roundtrip.calls.caller import Stopped
from roundtrip.calls.session import Session, for_each
from roundtrip.models.failures import CallError
from roundtrip.store.calls import Place, find_call
from roundtrip.store.database import Store

T = TypeVar("T")

Term = tuple[str, str, Mapping[str, Any]]
"""An entry that results depend on: its collection, key and value."""


async def work_through(session: Session, task: str, items: Sequence[T], work: Callable[[T], Awaitable[object]]) -> None:
    """Show progress under `task`, and add what failed to the session's problems."""
    failures: list[CallError] = []

    async def attempt(item: T) -> None:
        try:
            await work(item)
        except CallError as error:
            failures.append(error)
        else:
            session.observer.advance(task)

    session.observer.begin(task, len(items))
    await for_each(items, attempt, min(session.controls.concurrency, len(items)))
    if failures:
        cause = next((f" {error}" for error in failures if not isinstance(error, Stopped)), "")
        session.problems.append(f"{task}: {len(failures)} of {len(items)} not done.{cause}")


def refuse_unlike(store: Store | None, terms: Iterable[Term]) -> None:
    if store is not None:
        for term in terms:
            store.entries.check(*term)


def is_unpaid(store: Store | None, place: Place) -> bool:
    return store is None or find_call(store, place) is None
