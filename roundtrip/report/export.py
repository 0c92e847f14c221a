"""A run's steps and scores as one table, for other tools."""

import base64
import json
from enum import StrEnum
from pathlib import Path
from typing import IO, Any

import pandas as pd

from roundtrip.analysis.frames import RELAY, STEP_TYPES, load_frames
from roundtrip.report.safe import spreadsheet_cell
from roundtrip.store import calls, relays
from roundtrip.store.database import reading
from roundtrip.store.drawn_edits import instruction_of
from roundtrip.store.relays import RECONSTRUCTION
from similarity.readable import readable


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"


def step_table(folder: Path, with_text: bool) -> pd.DataFrame:
    """A row for each step. Each metric is a column, and the domain's own is `score`."""
    frames = load_frames([folder])
    place = [*RELAY, "k"]
    about = [column for column in ("model", "domain") if column not in frames.steps]
    rows = frames.steps.merge(frames.relays[[*RELAY, *about]], on=RELAY)
    is_own = frames.scores["metric"] == RECONSTRUCTION
    own = frames.scores.loc[is_own, [*place, "scorer", "version", "error"]].rename(
        columns={"version": "scorer_version"}
    )
    others = frames.scores[~is_own].pivot(index=place, columns="metric", values="value").reset_index()
    for more in (own, others):
        rows = rows.merge(more, on=place, how="left", suffixes=("", "_metric"))
    rows = rows.astype(STEP_TYPES)
    return _with_text(rows, folder) if with_text else rows


def _with_text(rows: pd.DataFrame, folder: Path) -> pd.DataFrame:
    with reading(folder) as store:
        ids = {(relay.system, relay.seed, relay.repeat): relay.id for relay in relays.all_relays(store)}
        places = rows[[*RELAY, "k"]].to_numpy().tolist()
        steps = [relays.get_step(store, ids[system, seed, repeat], k) for system, seed, repeat, k in places]
        edits = {name: seed["edits"] for name, seed in store.entries.all("seed").items()}
        instructions = [
            instruction_of(store, ids[system, seed, repeat], step, edits.get(seed, ()))
            for (system, seed, repeat, _), step in zip(places, steps, strict=True)
        ]
        replies = [calls.get_call(store, step.calls[-1]).reply["text"] if step.calls else None for step in steps]
    columns: dict[str, list[Any]] = {
        "instruction": instructions,
        "reply": replies,
        "files": [readable(step.files) for step in steps],
    }
    binary = [
        {name: base64.b64encode(data).decode() for name, data in step.files.items() if isinstance(data, bytes)}
        for step in steps
    ]
    if any(binary):
        columns["binary_files"] = binary
    return rows.assign(**{name: pd.Series(values, dtype=object) for name, values in columns.items()})


def write_table(rows: pd.DataFrame, form: ExportFormat, out: IO[bytes]) -> None:
    if form is ExportFormat.JSONL:
        # Not to_json, which rounds.
        records: list[Any] = rows.astype(object).where(rows.notna(), None).to_dict("records")
        out.writelines(json.dumps(record).encode() + b"\n" for record in records)
        return
    for column in {"files", "binary_files"}.intersection(rows):
        rows = rows.assign(**{column: [json.dumps(files, ensure_ascii=False) for files in rows[column]]})
    if form is ExportFormat.PARQUET:
        rows.to_parquet(out, index=False)
    else:
        text = rows.select_dtypes(include=["object", "string"]).columns
        rows.assign(**{column: rows[column].map(spreadsheet_cell) for column in text}).to_csv(out, index=False)
