"""Relays, their steps, and what was found of each step."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from roundtrip.files.patterns import stored_failure_in_words
from roundtrip.store.database import Store
from similarity.documents import AnyDocument, encodable
from similarity.result import CHANGES

RECONSTRUCTION = "reconstruction"
CHECKED_WITH = "checked with"

Outcome = Literal["ok", "truncated", "refused", "empty", "oversized", "overflow", "failed", "skipped"]
"""How a step ended. docs/reference/runs.md explains each."""

Surplus = Literal["reasoning", "special tokens", "chatter", "alternatives"]
"""What a reply may hold besides the answer."""
LostAt = Literal["forward", "back", "unknown"]
"""Which step of a round trip made a difference."""
LOST_AT: tuple[LostAt, ...] = get_args(LostAt)


@dataclass(frozen=True)
class Relay:
    id: int
    system: str
    seed: str
    repeat: int
    depth: int
    reached: int
    error: str | None


@dataclass(frozen=True)
class Step:
    k: int
    edit: str
    outcome: Outcome
    files: AnyDocument
    calls: Sequence[int] = ()
    notes: Sequence[str] = ()
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cost: float | None = 0.0
    surplus: Sequence[Surplus] = ()
    cached_tokens: int | None = None


@dataclass(frozen=True)
class Compliance:
    """The checks of a forward step. `passed` is None if a parser's bug prevented them."""

    passed: bool | None
    failures: Sequence[str] = ()
    warnings: Sequence[str] = ()
    done: float | None = None
    """The share of the edit that its measures found done, whether or not the checks passed."""
    undone: Sequence[str] = ()
    """What they found undone, in plain words."""
    has_measures: bool = False
    collateral: float | None = None
    """For a targeted edit, the share of the document that the step damaged."""
    differences: str | None = None
    """That damage, in the form of `Score.differences`."""

    @property
    def credit(self) -> float:
        """What the earned score is multiplied by."""
        return 0.0 if not self.passed else 1.0 if self.done is None else self.done


@dataclass(frozen=True)
class Scorer:
    name: str
    version: str
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Score:
    """`value` is None if the step could not be scored. With a value, `error` is the parser's word on the document."""

    value: float | None
    error: str | None = None
    losses: Mapping[str, float] = field(default_factory=dict)
    causes: str | None = None
    """JSON: [change, kind, field, loss] for everything that was lost."""
    differences: str | None = None
    """JSON: {"count", "new", "listed"}. Every new difference is listed, with the costliest of the earlier ones."""
    lost_at: Mapping[LostAt, float] = field(default_factory=dict)
    """What the differences that are new in this round trip cost. Each of those has `lost` in `differences`."""


def plan_relay(store: Store, system: str, seed: str, repeat: int, depth: int) -> None:
    """A shorter plan never hides steps that were paid for, but does call off those that were not."""
    store.sql.execute(
        """INSERT INTO relays (system, seed, repeat, depth) VALUES (?, ?, ?, ?)
           ON CONFLICT (system, seed, repeat) DO UPDATE
           SET depth = max(excluded.depth, (SELECT coalesce(max(k), 0) / 2 * 2 FROM steps WHERE relay = relays.id))""",
        (system, seed, repeat, depth),
    )


def all_relays(store: Store) -> list[Relay]:
    query = """SELECT id, system, seed, repeat, depth,
                      (SELECT coalesce(max(k), 0) FROM steps WHERE relay = relays.id), error
               FROM relays ORDER BY id"""
    return [Relay(*row) for row in store.sql.execute(query)]


def begun(store: Store) -> tuple[set[str], set[str]]:
    """The systems and the seeds that have a stored reply or step."""
    query = """SELECT json_extract(place, '$[1]'), json_extract(place, '$[2]') FROM calls WHERE role = 'step'
               UNION SELECT system, seed FROM relays WHERE EXISTS (SELECT 1 FROM steps WHERE relay = relays.id)"""
    pairs = store.sql.execute(query).fetchall()
    return {system for system, _ in pairs}, {seed for _, seed in pairs}


def forget_what_never_began(store: Store) -> None:
    """A misspelt model, or a setting that the provider refused, must not haunt the folder once it is put right."""
    for column, names in zip(("system", "seed"), begun(store), strict=True):
        unused = "NOT IN (SELECT value FROM json_each(?))"
        store.sql.execute(f"DELETE FROM relays WHERE {column} {unused}", (json.dumps(list(names)),))
        store.sql.execute(
            f"DELETE FROM entries WHERE collection = ? AND key {unused}", (column, json.dumps(list(names)))
        )
    store.sql.execute("DELETE FROM drawn_edits WHERE relay NOT IN (SELECT id FROM relays)")


def set_error(store: Store, relay: int, error: str | None) -> None:
    store.sql.execute("UPDATE relays SET error = ? WHERE id = ?", (error, relay))


def add_step(store: Store, relay: int, step: Step, replies: Sequence[str] = ()) -> None:
    """Call inside a transaction. `replies` are the texts that the files were cut from."""
    files = {name: store.texts.put_file(content, replies) for name, content in step.files.items()}
    listed = map(json.dumps, (files, list(step.calls), list(step.notes)))
    usage = step.input_tokens, step.output_tokens, step.cost
    store.sql.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (relay, step.k, step.edit, step.outcome, *listed, *usage, ", ".join(step.surplus) or None, step.cached_tokens),
    )


def get_step(store: Store, relay: int, k: int) -> Step:
    row = store.sql.execute("SELECT * FROM steps WHERE relay = ? AND k = ?", (relay, k)).fetchone()
    files = {name: store.texts.get_file(reference) for name, reference in json.loads(row["files"]).items()}
    calls, notes = json.loads(row["calls"]), json.loads(row["notes"])
    usage = row["input_tokens"], row["output_tokens"], row["cost"]
    surplus = row["surplus"].split(", ") if row["surplus"] else ()
    return Step(k, row["edit"], row["outcome"], files, calls, notes, *usage, surplus, row["cached_tokens"])


def step_summary(store: Store, relay: int, k: int) -> Step:
    """A step without its files, which are the slow part to read."""
    query = "SELECT edit, outcome, calls, notes, surplus FROM steps WHERE relay = ? AND k = ?"
    edit, outcome, calls, notes, surplus = store.sql.execute(query, (relay, k)).fetchone()
    kinds = surplus.split(", ") if surplus else ()
    return Step(k, edit, outcome, {}, json.loads(calls), json.loads(notes), surplus=kinds)


def usage_of_steps(store: Store, relay: int) -> dict[int, Step]:
    """By k, each step that was taken, with only its calls and its usage."""
    query = """SELECT k, edit, outcome, calls, input_tokens, output_tokens, cost, cached_tokens FROM steps
               WHERE relay = ? AND outcome != 'skipped'"""
    return {
        k: Step(k, edit, outcome, {}, json.loads(calls), (), read, written, cost, cached_tokens=cached)
        for k, edit, outcome, calls, read, written, cost, cached in store.sql.execute(query, (relay,))
    }


def all_steps(store: Store) -> list[tuple[int, int, str, str, Outcome]]:
    """The relay, k, seed, edit and outcome of every step, with the shallowest first."""
    query = "SELECT relay, k, seed, edit, outcome FROM steps JOIN relays ON relays.id = relay ORDER BY k, relay"
    return [tuple(row) for row in store.sql.execute(query)]


def put_compliance(store: Store, relay: int, k: int, found: Compliance) -> None:
    failures, warnings, undone = map(json.dumps, (found.failures, found.warnings, found.undone))
    damage = found.collateral, found.differences and store.texts.put(found.differences)
    store.sql.execute(
        "INSERT OR REPLACE INTO checks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (relay, k, found.passed, failures, warnings, found.done, undone, found.has_measures, *damage),
    )


def get_compliance(store: Store, relay: int, k: int) -> Compliance | None:
    if (row := store.sql.execute("SELECT * FROM checks WHERE relay = ? AND k = ?", (relay, k)).fetchone()) is None:
        return None
    failures, warnings, undone = (json.loads(row[column]) for column in ("failures", "warnings", "undone"))
    failures = list(map(stored_failure_in_words, failures))
    passed = None if row["passed"] is None else bool(row["passed"])
    damage = row["collateral"], row["differences"] and store.texts.get(row["differences"])
    return Compliance(passed, failures, warnings, row["done"], undone, bool(row["has_measures"]), *damage)


def put_score(store: Store, relay: int, k: int, metric: str, scorer: Scorer, score: Score) -> None:
    """Call inside a transaction."""
    signature = (scorer.name, scorer.version, json.dumps(scorer.settings, sort_keys=True))
    store.sql.execute("INSERT OR IGNORE INTO scorers (name, version, settings) VALUES (?, ?, ?)", signature)
    query = "SELECT id FROM scorers WHERE name = ? AND version = ? AND settings = ?"
    [scorer_id] = store.sql.execute(query, signature).fetchone()
    explained = (None if text is None else store.texts.put(text) for text in (score.causes, score.differences))
    error = score.error and encodable(score.error)
    lost_at = map(score.lost_at.get, LOST_AT)
    store.sql.execute(
        "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (relay, k, metric, scorer_id, score.value, error, *map(score.losses.get, CHANGES), *explained, *lost_at),
    )


def get_scores(store: Store, relay: int, k: int) -> dict[str, Score]:
    """By metric."""
    return {
        row["metric"]: Score(
            row["value"],
            row["error"],
            {change: row[change] for change in CHANGES if row[change] is not None},
            row["causes"] and store.texts.get(row["causes"]),
            row["differences"] and store.texts.get(row["differences"]),
            {step: row[f"lost_{step}"] for step in LOST_AT if row[f"lost_{step}"] is not None},
        )
        for row in store.sql.execute("SELECT * FROM scores WHERE relay = ? AND k = ?", (relay, k)).fetchall()
    }


def get_explanation(store: Store, relay: int, k: int, part: Literal["causes", "differences"]) -> Any:
    """One part of the domain's score, decoded, or None. It spares unpacking the other, which may be long."""
    query = f"SELECT {part} FROM scores WHERE relay = ? AND k = ? AND metric = ?"
    row = store.sql.execute(query, (relay, k, RECONSTRUCTION)).fetchone()
    return json.loads(store.texts.get(row[0])) if row and row[0] else None


def get_score_error(store: Store, relay: int, k: int) -> str | None:
    """Of the domain's score."""
    query = "SELECT error FROM scores WHERE relay = ? AND k = ? AND metric = ?"
    row = store.sql.execute(query, (relay, k, RECONSTRUCTION)).fetchone()
    return row["error"] if row else None


def scorers_by_seed(store: Store, metric: str) -> dict[str, Scorer]:
    query = """SELECT DISTINCT seed, name, version, settings
               FROM scores JOIN relays ON relays.id = relay JOIN scorers ON scorers.id = scorer
               WHERE metric = ? AND value IS NOT NULL"""
    return {
        seed: Scorer(name, version, json.loads(settings))
        for seed, name, version, settings in store.sql.execute(query, (metric,))
    }


_ASSESSMENTS = ("checks", "scores")


@contextmanager
def assessments_set_apart(store: Store) -> Iterator[None]:
    """Meanwhile, checks and scores go to empty temporary tables, which hide the run's own from this connection.

    They are dropped at the end, unless `keep_assessments` has copied them. So no failure or kill loses an old score.
    """
    for table in _ASSESSMENTS:
        store.sql.execute(f"CREATE TEMP TABLE {table} AS SELECT * FROM main.{table} WHERE 0")
        store.sql.execute(f"CREATE INDEX temp.{table}_by_step ON {table} (relay, k)")
    try:
        yield
    finally:
        for table in _ASSESSMENTS:
            store.sql.execute(f"DROP TABLE temp.{table}")


def assessments_lost(store: Store) -> list[tuple[str, str]]:
    """The seed and error of each step that has failed among those set apart, and that had a result before."""
    query = """SELECT relay, k, new.error FROM temp.scores new JOIN main.scores old USING (relay, k, metric)
               WHERE new.value IS NULL AND old.value IS NOT NULL
               UNION ALL SELECT relay, k, json_extract(new.warnings, '$[0]') FROM temp.checks new
               JOIN main.checks old USING (relay, k) WHERE new.passed IS NULL AND old.passed IS NOT NULL"""
    return _with_seeds(store, query)


def _with_seeds(store: Store, failures: str, *values: str) -> list[tuple[str, str]]:
    query = f"SELECT seed, failed.error FROM ({failures}) failed JOIN relays ON relays.id = relay ORDER BY relay, k"
    return [(seed, error) for seed, error in store.sql.execute(query, values)]


def keep_assessments(store: Store) -> None:
    for table in _ASSESSMENTS:
        store.sql.execute(f"INSERT OR REPLACE INTO main.{table} SELECT * FROM temp.{table}")


def checked_seeds(store: Store) -> set[str]:
    query = "SELECT DISTINCT seed FROM relays WHERE EXISTS (SELECT 1 FROM checks WHERE relay = relays.id)"
    return {seed for [seed] in store.sql.execute(query)}


def unassessed(store: Store) -> list[tuple[int, int]]:
    """The relay and the last stored k of each round trip that lacks its checks or its score."""
    query = """SELECT DISTINCT relay, min(k + k % 2, (SELECT max(k) FROM steps later WHERE later.relay = steps.relay))
               FROM steps WHERE CASE k % 2
                   WHEN 1 THEN outcome != 'skipped' AND NOT EXISTS (
                       SELECT 1 FROM checks WHERE (relay, k) = (steps.relay, steps.k) AND passed IS NOT NULL)
                   ELSE NOT EXISTS (
                       SELECT 1 FROM scores
                       WHERE (relay, k, metric) = (steps.relay, steps.k, ?) AND value IS NOT NULL)
               END"""
    return [(relay, k) for relay, k in store.sql.execute(query, (RECONSTRUCTION,))]


def unscored(store: Store) -> list[tuple[str, str]]:
    """The seed and error of each step that a parser failed to score or check."""
    query = """SELECT relay, k, error FROM scores WHERE value IS NULL AND metric = ?
               UNION ALL SELECT relay, k, json_extract(warnings, '$[0]') FROM checks WHERE passed IS NULL"""
    return _with_seeds(store, query, RECONSTRUCTION)


def lacking_metric(store: Store, metric: str) -> list[tuple[int, int, str, bool]]:
    """The relay, k and seed of each inverse step without a value, and whether the metric has failed on it."""
    query = """SELECT steps.relay, steps.k, seed, scores.metric IS NOT NULL
               FROM steps JOIN relays ON relays.id = steps.relay
               LEFT JOIN scores ON (scores.relay, scores.k, metric) = (steps.relay, steps.k, ?)
               WHERE steps.k % 2 = 0 AND value IS NULL ORDER BY seed, steps.relay, steps.k"""
    return [tuple(row) for row in store.sql.execute(query, (metric,))]


def forget_metric(store: Store, metric: str, seeds: Collection[str] = ()) -> None:
    """Of these seeds, or else of all."""
    chosen = "SELECT id FROM relays WHERE ?2 = '[]' OR seed IN (SELECT value FROM json_each(?2))"
    store.sql.execute(
        f"DELETE FROM scores WHERE metric = ?1 AND relay IN ({chosen})", (metric, json.dumps(list(seeds)))
    )
