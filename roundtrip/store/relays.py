"""Relays, their steps, and what was found of each step."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from roundtrip.store.database import Store
from similarity.documents import Document, encodable
from similarity.result import CHANGES

RECONSTRUCTION = "reconstruction"

Outcome = Literal["ok", "truncated", "refused", "empty", "oversized", "overflow", "failed", "skipped"]
"""How a step ended. docs/runs.md explains each."""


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
    files: Document
    calls: Sequence[int] = ()
    notes: Sequence[str] = ()
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cost: float | None = 0.0


@dataclass(frozen=True)
class Compliance:
    """The checks of a forward step. `passed` is None if a parser's bug prevented them."""

    passed: bool | None
    failures: Sequence[str] = ()
    warnings: Sequence[str] = ()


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
    """JSON: {"count", "listed"}, with the costliest differences as `similarity.describe` gives them."""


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


def set_error(store: Store, relay: int, error: str | None) -> None:
    store.sql.execute("UPDATE relays SET error = ? WHERE id = ?", (error, relay))


def add_step(store: Store, relay: int, step: Step, replies: Sequence[str] = ()) -> None:
    """Call inside a transaction. `replies` are the texts that the files were cut from."""
    files = {name: store.texts.put(text, replies) for name, text in step.files.items()}
    listed = map(json.dumps, (files, list(step.calls), list(step.notes)))
    store.sql.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (relay, step.k, step.edit, step.outcome, *listed, step.input_tokens, step.output_tokens, step.cost),
    )


def get_step(store: Store, relay: int, k: int) -> Step:
    row = store.sql.execute("SELECT * FROM steps WHERE relay = ? AND k = ?", (relay, k)).fetchone()
    files = {name: store.texts.get(text) for name, text in json.loads(row["files"]).items()}
    calls, notes = json.loads(row["calls"]), json.loads(row["notes"])
    return Step(
        k, row["edit"], row["outcome"], files, calls, notes, row["input_tokens"], row["output_tokens"], row["cost"]
    )


def put_compliance(store: Store, relay: int, k: int, compliance: Compliance) -> None:
    store.sql.execute(
        "INSERT OR REPLACE INTO checks VALUES (?, ?, ?, ?, ?)",
        (relay, k, compliance.passed, json.dumps(compliance.failures), json.dumps(compliance.warnings)),
    )


def get_compliance(store: Store, relay: int, k: int) -> Compliance | None:
    query = "SELECT passed, failures, warnings FROM checks WHERE relay = ? AND k = ?"
    if (row := store.sql.execute(query, (relay, k)).fetchone()) is None:
        return None
    return Compliance(None if row[0] is None else bool(row[0]), json.loads(row[1]), json.loads(row[2]))


def put_score(store: Store, relay: int, k: int, metric: str, scorer: Scorer, score: Score) -> None:
    """Call inside a transaction."""
    signature = (scorer.name, scorer.version, json.dumps(scorer.settings, sort_keys=True))
    store.sql.execute("INSERT OR IGNORE INTO scorers (name, version, settings) VALUES (?, ?, ?)", signature)
    query = "SELECT id FROM scorers WHERE name = ? AND version = ? AND settings = ?"
    [scorer_id] = store.sql.execute(query, signature).fetchone()
    explained = (None if text is None else store.texts.put(text) for text in (score.causes, score.differences))
    error = score.error and encodable(score.error)
    store.sql.execute(
        "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (relay, k, metric, scorer_id, score.value, error, *map(score.losses.get, CHANGES), *explained),
    )


def get_scores(store: Store, relay: int, k: int) -> dict[str, Score]:
    """By metric."""
    return {
        row["metric"]: Score(
            row["value"],
            row["error"],
            {change: row[change] for change in CHANGES if row[change] is not None},
            *(None if row[column] is None else store.texts.get(row[column]) for column in ("causes", "differences")),
        )
        for row in store.sql.execute("SELECT * FROM scores WHERE relay = ? AND k = ?", (relay, k)).fetchall()
    }


def scorers_by_seed(store: Store, metric: str) -> dict[str, Scorer]:
    query = """SELECT DISTINCT seed, name, version, settings
               FROM scores JOIN relays ON relays.id = relay JOIN scorers ON scorers.id = scorer
               WHERE metric = ? AND value IS NOT NULL"""
    return {
        seed: Scorer(name, version, json.loads(settings))
        for seed, name, version, settings in store.sql.execute(query, (metric,))
    }


def forget_assessments(store: Store, seed: str) -> None:
    """Drop a seed's forward checks and domain scores, so that they are worked out again."""
    relays = "SELECT id FROM relays WHERE seed = ?"
    store.sql.execute(f"DELETE FROM checks WHERE relay IN ({relays})", (seed,))
    store.sql.execute(f"DELETE FROM scores WHERE metric = ? AND relay IN ({relays})", (RECONSTRUCTION, seed))


def unassessed(store: Store) -> list[tuple[int, int]]:
    """The (relay, k) of forward steps without their checks, and of inverse steps without their score."""
    query = """SELECT relay, k FROM steps WHERE CASE k % 2
                   WHEN 1 THEN outcome != 'skipped' AND NOT EXISTS (
                       SELECT 1 FROM checks WHERE (relay, k) = (steps.relay, steps.k) AND passed IS NOT NULL)
                   ELSE NOT EXISTS (
                       SELECT 1 FROM scores
                       WHERE (relay, k, metric) = (steps.relay, steps.k, ?) AND value IS NOT NULL)
               END"""
    return [(relay, k) for relay, k in store.sql.execute(query, (RECONSTRUCTION,))]
