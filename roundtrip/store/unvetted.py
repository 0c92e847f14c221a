"""Steps that the first release stored, which may hold a provider's fault as if it were the model's."""

from collections.abc import Iterable

from roundtrip.store.database import Store


def unvetted_steps(store: Store) -> list[tuple[int, int]]:
    return [(relay, k) for relay, k in store.sql.execute("SELECT relay, k FROM unvetted ORDER BY relay, k")]


def mark_vetted(store: Store, steps: Iterable[tuple[int, int]]) -> None:
    store.sql.executemany("DELETE FROM unvetted WHERE relay = ? AND k = ?", steps)


def take_back_steps(store: Store, relay: int, first: int) -> None:
    """Forget a relay's steps from this k on, with all that was found of them. Their calls and texts stay."""
    query = """SELECT DISTINCT tables.name FROM sqlite_master tables, pragma_foreign_key_list(tables.name) keys
               WHERE tables.type = 'table' AND keys."table" = 'steps'"""
    for table in [*(name for [name] in store.sql.execute(query).fetchall()), "steps"]:
        store.sql.execute(f"DELETE FROM {table} WHERE relay = ? AND k >= ?", (relay, first))
