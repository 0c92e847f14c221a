"""A judge's ratings of the forward steps whose edits have no measures."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from roundtrip.store.database import Store


@dataclass(frozen=True)
class Attempt:
    category: str
    done: float | None
    reason: str


def put_attempt(store: Store, relay: int, k: int, judge: str, attempt: Attempt) -> None:
    store.sql.execute("INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?)", (relay, k, judge, *astuple(attempt)))


def counted_attempt(store: Store, relay: int, k: int) -> Attempt | None:
    query = """SELECT category, attempts.done, reason FROM attempts JOIN checks USING (relay, k)
               JOIN relays ON id = relay JOIN edit_judges USING (seed, judge)
               WHERE relay = ? AND k = ? AND passed AND NOT has_measures"""
    row = store.sql.execute(query, (relay, k)).fetchone()
    return row and Attempt(*row)


def unrated_steps(store: Store, judge: str | None = None) -> list[tuple[int, int, str]]:
    """The relay, k and seed of each step that this judge has still to rate, or else the judge that its seed has."""
    query = """SELECT relay, k, seed FROM checks JOIN relays ON id = relay LEFT JOIN edit_judges USING (seed)
               WHERE passed AND NOT has_measures AND coalesce(?1, judge) IS NOT NULL AND NOT EXISTS (
                   SELECT 1 FROM attempts WHERE (attempts.relay, attempts.k) = (checks.relay, checks.k)
                   AND attempts.judge = coalesce(?1, edit_judges.judge))"""
    return [tuple(row) for row in store.sql.execute(query, (judge,))]


def is_rated(store: Store, judge: str, relay: int, k: int) -> bool:
    query = "SELECT 1 FROM attempts WHERE (relay, k, judge) = (?, ?, ?)"
    return store.sql.execute(query, (relay, k, judge)).fetchone() is not None


def count_ratings_of(store: Store, judge: str, seeds: Iterable[str]) -> None:
    """From now on, this judge's ratings are part of these seeds' earned scores."""
    store.sql.executemany("INSERT OR REPLACE INTO edit_judges VALUES (?, ?)", ((seed, judge) for seed in seeds))
