"""DELEGATE-52's result logs as whole relays. Replies stay on disk until they are needed."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from roundtrip.files.validation import validate
from similarity import InputError

ORPHANS = "orphan rows, of relays that were stopped short"


class LogRow(BaseModel):
    model_config = ConfigDict(protected_namespaces=())

    sample_id: str
    model_name: str = Field(min_length=1)
    response_id: str
    raw_llm_response: str | None
    target_state_id: str
    rid_chain: list[str] = Field(min_length=1)
    evaluation: dict[str, Any] | None = None
    reasoning_content: str | None = None
    llm_latency: float | None = Field(None, ge=0, allow_inf_nan=False)
    prompt_tokens: int | None = Field(None, ge=0, lt=2**53)
    completion_tokens: int | None = Field(None, ge=0, lt=2**53)
    total_usd: float | None = Field(None, ge=0, allow_inf_nan=False)
    distractor_included: bool = False
    single_edit_state_id: str | None = None


@dataclass(frozen=True)
class LoggedSystem:
    model: str
    distractors: bool
    single_edit: bool

    @property
    def label(self) -> str:
        conditions = ["no distractors"] * (not self.distractors) + ["one edit"] * self.single_edit
        return f"{self.model} ({', '.join(conditions)})" if conditions else self.model


@dataclass(frozen=True, slots=True)
class LoggedStep:
    file: Path
    offset: int
    k: int
    previous: str | None
    target: str

    def read(self) -> LogRow:
        with self.file.open("rb") as stream:
            stream.seek(self.offset)
            return validate(LogRow, json.loads(stream.readline()), str(self.file))


@dataclass(frozen=True)
class LoggedRelay:
    id: str
    """Its first response's."""
    system: LoggedSystem
    seed: str
    steps: Sequence[LoggedStep]
    """Those that are kept: none for an orphan."""
    spare: int
    """How many of its rows are left out."""

    @property
    def key(self) -> str:
        return f"{self.system.label} {self.seed} {self.id}"


def read_logs(files: Sequence[Path], round_trips: int | None, left_out: Counter[str]) -> list[LoggedRelay]:
    """Each relay, cut to `round_trips` if it got that far. `left_out` counts the other rows, by reason.

    A log does not say how long its relays were meant to be, so the default is each system's longest.
    """
    rows: defaultdict[tuple[str, LoggedSystem, str], dict[str, LoggedStep]] = defaultdict(dict)
    for file in files:
        for offset, row in _rows(file, left_out):
            system = LoggedSystem(row.model_name, row.distractor_included, bool(row.single_edit_state_id))
            previous = row.rid_chain[-2] if len(row.rid_chain) > 1 else None
            step = LoggedStep(file, offset, len(row.rid_chain), previous, row.target_state_id)
            steps = rows[row.rid_chain[0], system, row.sample_id]
            if row.response_id in steps:
                left_out["repeated rows"] += 1
            steps[row.response_id] = step
    chains = {key: _longest_chain(steps) for key, steps in rows.items()}
    longest: Counter[LoggedSystem] = Counter()
    for (_, system, _), chain in chains.items():
        longest[system] = max(longest[system], len(chain) // 2, 1)
    relays = []
    for key, chain in chains.items():
        depth = 2 * (round_trips or longest[key[1]])
        is_whole = len(chain) >= depth
        reason = f"rows beyond round trip {round_trips}" if is_whole and round_trips else ORPHANS
        if spare := len(rows[key]) - depth * is_whole:
            left_out[reason] += spare
        relays.append(LoggedRelay(*key, chain[:depth] if is_whole else [], spare))
    return relays


def _longest_chain(steps: dict[str, LoggedStep]) -> list[LoggedStep]:
    """From the first step on, as far as no row is missing."""
    following = {(step.previous, step.k): response for response, step in steps.items()}
    chain: list[LoggedStep] = []
    response = None
    while (response := following.get((response, len(chain) + 1))) is not None:
        chain.append(steps[response])
    return chain


def _rows(file: Path, left_out: Counter[str]) -> Iterator[tuple[int, LogRow]]:
    offset, torn, whole = 0, [], 0
    with file.open("rb") as stream:
        for number, line in enumerate(stream, 1):
            start, offset = offset, offset + len(line)
            try:
                data = json.loads(line)
            except (ValueError, RecursionError):  # a kill can cut a line short
                data = None
            if not isinstance(data, dict):
                torn += [number] if line.strip() else []
                continue
            whole += 1
            yield start, validate(LogRow, data, f"{file}, line {number}")
    if not whole:
        raise InputError(f"{file} is not JSON Lines. Give the log as it was written, with a row on each line.")
    if torn:
        left_out[f"lines of broken JSON, first {file}, line {torn[0]}"] += len(torn)
