"""Run folders as data frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from roundtrip.store.database import Store, reading
from roundtrip.store.relays import RECONSTRUCTION

RELAY = ["system", "seed", "repeat"]


@dataclass(frozen=True)
class Frames:
    relays: pd.DataFrame
    """A row for each relay: run, id, system, model, seed, domain, repeat, depth, error."""
    steps: pd.DataFrame
    """A row for each step, with its outcome, usage, forward check, score, losses and earned score."""
    scores: pd.DataFrame
    """A row for each metric of each inverse step, with its scorer."""


def load_frames(folders: Sequence[Path]) -> Frames:
    parts = []
    for folder in folders:
        with reading(folder) as store:
            parts.append(_read(store))
    labels = pd.Series([label for part in parts for label in part.relays["system"].unique()], dtype=str)
    shared = set(labels[labels.duplicated()])
    for folder, part in zip(folders, parts, strict=True):
        for frame in (part.relays, part.steps, part.scores):
            frame["system"] = frame["system"].replace({label: f"{label} [{folder}]" for label in shared})
    return Frames(*(pd.concat([getattr(part, name) for part in parts], ignore_index=True) for name in vars(parts[0])))


def _read(store: Store) -> Frames:
    def query(sql: str, *parameters: str) -> pd.DataFrame:
        cursor = store.sql.cursor()
        cursor.row_factory = None
        return pd.DataFrame(
            cursor.execute(sql, parameters).fetchall(), columns=[each[0] for each in cursor.description]
        )

    relays = query("SELECT id, system, seed, repeat, depth, error FROM relays")
    systems, seeds = store.entries.all("system"), store.entries.all("about seed")
    relays["run"] = str(store.folder)
    relays["model"] = [systems[label]["model"] for label in relays["system"]]
    relays["domain"] = [seeds[name]["domain"] for name in relays["seed"]]
    steps = query(
        """SELECT system, seed, repeat, k, edit, outcome, passed, value AS score, deleted, altered, invented, moved,
                  input_tokens, output_tokens, cost
           FROM steps JOIN relays ON relays.id = relay LEFT JOIN checks USING (relay, k)
           LEFT JOIN (SELECT * FROM scores WHERE metric = ?) USING (relay, k) ORDER BY relay, k""",
        RECONSTRUCTION,
    )
    steps = steps.astype(dict.fromkeys(steps.columns[6:], float))
    scores = query(
        """SELECT system, seed, repeat, k, metric, value, scores.error, name AS scorer, version, settings
           FROM scores JOIN relays ON relays.id = relay JOIN scorers ON scorers.id = scorer ORDER BY relay, k"""
    )
    return Frames(relays, _with_earned(steps), scores.astype({"value": float}))


def _with_earned(steps: pd.DataFrame) -> pd.DataFrame:
    """RS@k while every forward step so far has passed, 0 after one has failed, and unknown until all are checked."""
    relay = [steps[column] for column in RELAY]
    failed = (steps["passed"] == 0).groupby(relay).cummax().astype(bool)
    unchecked = (steps["k"] % 2 == 1) & steps["passed"].isna() & (steps["outcome"] != "skipped")
    earned = steps["score"].mask(unchecked.groupby(relay).cummax().astype(bool))
    return steps.assign(earned=earned.mask(failed & steps["score"].notna(), 0.0))
