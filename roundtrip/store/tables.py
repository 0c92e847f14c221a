"""A run's tables as plain rows, for the analyses."""

from typing import Literal

from roundtrip.store.database import Store

Table = Literal["relays", "steps", "scores", "scorers", "verdicts", "drawn operations"]

_QUERIES: dict[Table, str] = {
    # A call that was set aside has the place [role, id, "step", system, seed, repeat, k, turn].
    "relays": """SELECT id, system, seed, repeat, depth, error, discarded, aside_input_tokens, aside_output_tokens,
                     aside_cost
                 FROM relays LEFT JOIN (
                     SELECT json_extract(place, '$[3]') AS system, json_extract(place, '$[4]') AS seed,
                         json_extract(place, '$[5]') AS repeat, sum(role = 'discarded') AS discarded,
                         total(input_tokens) AS aside_input_tokens, total(output_tokens) AS aside_output_tokens,
                         total(cost) AS aside_cost
                     FROM calls WHERE role IN ('discarded', 'unused', 'superseded', 'probe')
                         AND json_extract(place, '$[2]') = 'step'
                     GROUP BY 1, 2, 3) USING (system, seed, repeat)
                 ORDER BY id""",
    # A step that its seed's edit judge has still to rate counts as unchecked.
    "steps": """SELECT steps.relay, steps.k, edit, outcome,
                    iif(edit_judges.judge NOT NULL AND passed AND NOT has_measures AND category IS NULL, NULL, passed)
                        AS passed,
                    iif(passed = 0, 0, coalesce(checks.done, attempts.done)) AS done,
                    CASE WHEN passed = 0 THEN json_extract(failures, '$[0]')
                         WHEN attempts.done < 1 THEN category || ': ' || reason
                         ELSE json_extract(undone, '$[0]') END AS left_undone,
                    attempts.judge AS edit_judge, surplus, collateral,
                    input_tokens, output_tokens, cost, cached_tokens
                FROM steps JOIN relays ON relays.id = steps.relay LEFT JOIN checks USING (relay, k)
                LEFT JOIN edit_judges USING (seed)
                LEFT JOIN attempts ON passed AND NOT has_measures
                    AND (attempts.relay, attempts.k, attempts.judge) = (steps.relay, steps.k, edit_judges.judge)
                ORDER BY steps.relay, steps.k""",
    "scores": """SELECT relay, k, metric, scorer AS id, error, value, deleted, altered, invented, moved,
                     lost_forward, lost_back, lost_unknown
                 FROM scores ORDER BY relay, k""",
    "scorers": "SELECT id, name AS scorer, version, settings FROM scorers",
    "verdicts": "SELECT relay, k, edit, scope, position, rule, judge, passed FROM verdicts JOIN steps USING (relay, k)",
    "drawn operations": """SELECT DISTINCT seed, json_extract(data, '$.name') AS edit, value AS operation
                           FROM drawn_edits JOIN relays ON relays.id = relay, json_each(data, '$.operations')""",
}


def read_table(store: Store, table: Table) -> tuple[list[str], list[tuple[object, ...]]]:
    """The names of the columns, and the rows."""
    cursor = store.sql.cursor()
    cursor.row_factory = None
    rows = cursor.execute(_QUERIES[table]).fetchall()
    return [each[0] for each in cursor.description], rows
