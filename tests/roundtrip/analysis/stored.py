"""Run folders with chosen scores, written through the real store."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from roundtrip.analysis.results import Results
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.relay.stored_seeds import store_seed
from roundtrip.store import relays
from roundtrip.store.database import writing
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Score, Scorer, Step

EDITS = (
    Edit(name="sort", forward="Sort it.", inverse="Unsort it.", operations=("sorting",)),
    Edit(name="split", forward="Split it.", inverse="Merge it.", operations=("sorting", "split and merge")),
)
GONE = "gone"
"""In place of a score: the round trip was skipped, since nothing was left."""


@dataclass
class Relay:
    """`scores` has one for each round trip taken, or None if it is unscored. The edits take turns."""

    system: str
    seed: str
    scores: list
    repeat: int = 0
    trips: int | None = None
    edit: str | None = None
    """The one that it repeats."""
    error: str | None = None
    not_done: tuple = ()
    outcomes: dict = field(default_factory=dict)
    metrics: dict = field(default_factory=dict)
    causes: list | None = None
    """Of the last score: [change, kind, field, loss]. By default, all loss is deleted rows."""
    verdicts: list = field(default_factory=list)
    """(k, judge, passed), for rules of the reconstruction."""
    cost: float | None = 0.01


def on_seeds(system, *scores, **more):
    return [Relay(system, f"s{number}", each, **more) for number, each in enumerate(scores)]


def repeated(repeats, system, *scores, **more):
    return [relay for repeat in range(repeats) for relay in on_seeds(system, *scores, repeat=repeat, **more)]


def write_run(folder, made, systems=None, seeds=None, version="1", metric_version="1", random_seed=0):
    """`systems` and `seeds` hold, by name, whatever differs from the usual."""
    with writing(Path(folder), "relay") as store, store.transaction():
        store.entries.put("setting", "random_seed", {"value": random_seed})
        for each in made:
            usual = {"name": each.seed, "domain": "text", "files": {"a.txt": each.seed}, "edits": EDITS}
            store_seed(store, seed := Seed(**usual | (seeds or {}).get(each.seed, {})))
            identity = {"model": each.system, "editor": "rewrite", "distractors": True}
            store.entries.put("system", each.system, identity | (systems or {}).get(each.system, {}))
            _write_relay(store, each, Scorer(seed.domain, version), metric_version)
    return Path(folder)


def results(folder, made, **more):
    return Results([write_run(folder, made, **more)])


def _write_relay(store, made, scorer, metric_version):
    relays.plan_relay(store, made.system, made.seed, made.repeat, 2 * (made.trips or len(made.scores)))
    [relay] = store.sql.execute("SELECT max(id) FROM relays").fetchone()
    relays.set_error(store, relay, made.error)
    for trip, score in enumerate(made.scores):
        last, edit = 2 * trip + 2, made.edit or EDITS[trip % 2].name
        for k in (last - 1, last):
            outcome = "skipped" if score == GONE else made.outcomes.get(k, "ok")
            relays.add_step(store, relay, Step(k, edit, outcome, {}, (), (), 100, 10, made.cost))
        if score != GONE:
            relays.put_compliance(store, relay, last - 1, Compliance(last - 1 not in made.not_done))
        causes = made.causes if trip == len(made.scores) - 1 else None
        relays.put_score(store, relay, last, RECONSTRUCTION, scorer, _score(0.0 if score == GONE else score, causes))
        for name, values in made.metrics.items():
            metric = Scorer(name, metric_version, {"higher_is_better": True, "range": [0, 100]})
            relays.put_score(store, relay, last, name, metric, Score(values[trip]))
    for position, (k, judge, passed) in enumerate(made.verdicts):
        row = (relay, k, "reconstruction", position, f"rule {position}", judge, passed, "", None)
        store.sql.execute("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def _score(value, causes):
    if value is None:
        return Score(None, "the parser has a bug")
    causes = causes or [["deleted", "row", "", 1 - value]] * (value < 1)
    losses = dict.fromkeys(("deleted", "altered", "invented", "moved"), 0.0)
    for change, _, _, loss in causes:
        losses[change] += loss
    return Score(value, None, losses, json.dumps(causes))
