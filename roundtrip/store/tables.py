"""A run's tables as plain rows, for the analyses."""

from typing import Literal

from roundtrip.store.database import Store

Table = Literal["relays", "steps", "scores", "scorers", "verdicts"]

_QUERIES: dict[Table, str] = {
    "relays": "SELECT id, system, seed, repeat, depth, error FROM relays ORDER BY id",
    "steps": """SELECT relay, k, edit, outcome, passed, input_tokens, output_tokens, cost
                FROM steps LEFT JOIN checks USING (relay, k) ORDER BY relay, k""",
    "scores": """SELECT relay, k, metric, scorer AS id, error, value, deleted, altered, invented, moved
                 FROM scores ORDER BY relay, k""",
    "scorers": "SELECT id, name AS scorer, version, settings FROM scorers",
    "verdicts": "SELECT relay, k, edit, scope, position, rule, judge, passed FROM verdicts JOIN steps USING (relay, k)",
}


def read_table(store: Store, table: Table) -> tuple[list[str], list[tuple[object, ...]]]:
    """The names of the columns, and the rows."""
    cursor = store.sql.cursor()
    cursor.row_factory = None
    rows = cursor.execute(_QUERIES[table]).fetchall()
    return [each[0] for each in cursor.description], rows
