"""Run folders as data frames."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from roundtrip.analysis.merging import merge_runs
from roundtrip.analysis.runs import RELAY, Run, read_run
from roundtrip.store.database import reading
from similarity import InputError

__all__ = ["RELAY", "Frames", "load_frames"]

_READERS: dict[str | None, str] = {"benchmark": "ltb stats", "drafting": "ltb stats", "literary": "literary show"}

STEP_TYPES = {"passed": "boolean", "input_tokens": "Int64", "cached_tokens": "Int64", "output_tokens": "Int64"}
"""As users get them. The analyses keep these columns as floats."""


@dataclass(frozen=True)
class Frames:
    relays: pd.DataFrame
    """A row for each relay: run, id, system, model, seed, domain, repeat, depth, error, tokens, editor, distractors.

    `single_edit` is whether it repeats one edit.
    `history` is how many earlier steps its model sees.
    `stored_system` and `stored_seed` are the names in its own run, which differ where unlike runs share a name.
    `discarded` counts attempts that were thrown away, and the `aside_` columns hold the usage that no step has.
    `real_version` is the version of the real library, for a seed that comes from it.
    """
    steps: pd.DataFrame
    """A row for each step, with its outcome, usage, forward check, `done`, score, losses and earned score."""
    scores: pd.DataFrame
    """A row for each metric of each inverse step, with its scorer."""
    verdicts: pd.DataFrame
    """A row for each rule at each step, by each judge. `needs_judge` is whether any rule of its scope does."""
    operations: pd.DataFrame
    """A row for each operation of each edit of each seed."""
    runs: Sequence[Run]
    """What these tables were merged from."""
    warnings: Sequence[str] = ()
    """How the runs differ, and what was done about it."""


def load_frames(folders: Sequence[Path], any_kind: bool = False) -> Frames:
    """Unless `any_kind` is allowed, a run that is not of relays is pointed to the command that reads it."""
    if not folders:
        raise InputError("Name at least one run folder.")
    runs: dict[Path, Run] = {}
    elsewhere = []
    for folder in folders:
        with reading(folder) as store:
            if (place := store.folder.resolve()) not in runs:
                runs[place] = read_run(store)
                if not any_kind and (command := _READERS.get(store.kind)):
                    name = shlex.quote(str(store.folder))
                    elsewhere.append(
                        f"{store.folder} holds a {store.kind} run, which has no relays. "
                        f"Read it with `roundtrip {command} {name}` or `roundtrip report {name}`."
                    )
    if len(elsewhere) == len(runs):
        raise InputError(" ".join(elsewhere))
    tables, warnings = merge_runs(list(runs.values()))
    return Frames(**tables, runs=list(runs.values()), warnings=[*elsewhere, *warnings])
