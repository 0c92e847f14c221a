"""Sending a column of a table to models, to give the table back with their replies."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roundtrip.calls.chatter import without_reasoning
from roundtrip.calls.controls import Controls
from roundtrip.calls.estimate import price_usage
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session, together
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.files.rows import read_rows, require_column
from roundtrip.files.validation import Location, read_file
from roundtrip.literary.batches import is_unpaid, work_through
from roundtrip.literary.files import cell, digest, locate
from roundtrip.models.failures import CallError
from roundtrip.models.messages import Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place
from roundtrip.store.database import Store, stored_so_far
from similarity import InputError

TEMPERATURE = 0.3
_ADDED = ("response", "full_response", "request_id", "model", "temperature", "content_column", "status")


@dataclass(frozen=True)
class Batch:
    """One column, for one model."""

    spec: ModelSpec
    column: str
    prompts: list[str]
    file: Path

    @property
    def key(self) -> str:
        return digest(self.spec.identity, self.column)

    def places(self, asking: int) -> Iterator[tuple[int, Place]]:
        """By row. A prompt keeps its place when rows are added or sorted, and a repeated one is a new sample."""
        seen = Counter[str]()
        for row, prompt in enumerate(self.prompts):
            seen[prompt] += 1
            if prompt:
                yield row, ("prompt", self.spec.model, self.key, asking, digest(prompt), seen[prompt])


@dataclass(frozen=True)
class PromptPlan:
    rows: list[dict[str, Any]]
    batches: list[Batch]
    folder: Path
    force: bool


@dataclass(frozen=True)
class Replies:
    batch: Batch
    rows: list[dict[str, Any]]
    """The input's columns, then the reply's."""
    answered: int


def read_model_names(file: Location) -> list[str]:
    lines = (line.partition("#")[0].strip(" \t,;\"'") for line in read_file(Path(file)).splitlines())
    if not (names := [line for line in lines if line]):
        raise InputError(f"{file} names no model. Write one on each line.")
    return names


def plan_prompts(
    file: Location,
    models: Sequence[ModelSpec],
    columns: Sequence[str],
    out: Location | None,
    limit: int | None = None,
    force: bool = False,
) -> PromptPlan:
    path = locate(file)
    columns = columns or ["prompt"]
    rows = read_rows(path, *columns)
    if not models:
        raise InputError("Name a model with -m, or a file of models with --models-file.")
    folder = Path(out) if out is not None else Path("runs", f"prompt-{path.stem}")
    # A trial must not overwrite the table of a full run.
    part = f"_first{limit}" if limit and limit < len(rows) else ""
    batches: dict[str, Batch] = {}
    try:
        found = [require_column(path, rows, name) for name in columns]
    except InputError as error:
        raise InputError(f"{error} Name one with --content-column.") from None
    for column in dict.fromkeys(found):
        prompts = [cell(row, column) for row in rows[:limit]]
        if not any(prompts):
            raise InputError(f"{path}: the column '{column}' is empty. Choose another with --content-column.")
        for spec in models:
            name = re.sub(r"[^\w.-]", "_", f"{spec.model}_{path.stem}_{column}_{spec.temperature}{part}")[-180:]
            if other := batches.get(name.lower()):
                raise InputError(f"{other.spec.model} and {spec.model} would both write {name}.csv. Run them apart.")
            batches[name.lower()] = Batch(spec, column, prompts, folder / f"{name}.csv")
    return PromptPlan([row.values for row in rows[:limit]], list(batches.values()), folder, force)


def run_prompts(plan: PromptPlan, controls: Controls, observer: Observer) -> tuple[list[Replies], list[str]]:
    """The tables, and what was left incomplete."""
    tables: dict[Path, Replies] = {}

    async def send(session: Session, batch: Batch) -> None:
        asking = _asking(session.store, batch) + plan.force
        said: list[dict[str, Any]] = [{"status": "no prompt"} for _ in plan.rows]

        async def ask(at: tuple[int, Place]) -> None:
            row, place = at
            try:
                answer = await session.caller.ask(batch.spec, Request.of(batch.prompts[row]), place)
            except CallError as error:
                said[row] = {"status": f"failed: {error}"}
                raise
            if plan.force:  # only now, so that a forced run which gets no reply keeps the earlier ones
                session.store.entries.put("asking", batch.key, {"number": asking})
            reply = answer.reply
            said[row] = {
                "response": without_reasoning(reply.text, batch.prompts[row]).strip(),
                "full_response": f"<think>{reply.reasoning}</think>\n{reply.text}" if reply.reasoning else reply.text,
                "request_id": answer.id,
                "status": "ok" if reply.finish == "stop" else reply.finish,
            }

        await work_through(session, f"{batch.spec.model} ({batch.column})", list(batch.places(asking)), ask)
        tables[batch.file] = Replies(batch, _joined(plan.rows, batch, said), sum("response" in each for each in said))

    async def work(session: Session) -> list[str]:
        await together(*(send(session, batch) for batch in plan.batches))
        return [*session.caller.stops, *session.problems]

    problems = run_session(plan.folder, "prompt", [batch.spec for batch in plan.batches], work, controls, observer)
    return [tables[batch.file] for batch in plan.batches], problems


def estimate_prompts(plan: PromptPlan) -> list[Estimate]:
    """A reply is taken to be as long as its prompt."""
    planned = [(batch.spec.model, batch.spec, Usage()) for batch in plan.batches]
    with stored_so_far(plan.folder) as store:
        for batch in plan.batches:
            for row, place in batch.places(_asking(store, batch) + plan.force):
                if is_unpaid(store, place):
                    tokens = Request.of(batch.prompts[row]).estimated_tokens
                    usage = Usage(1, tokens, min(tokens, batch.spec.max_tokens or tokens))
                    planned.append((batch.spec.model, batch.spec, usage))
    return price_usage(planned)


def _asking(store: Store | None, batch: Batch) -> int:
    """How often --force has started this batch afresh."""
    stored = store.entries.get("asking", batch.key) if store else None
    return int(stored["number"]) if stored else 0


def _joined(rows: Sequence[dict[str, Any]], batch: Batch, said: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    taken = {column.lower() for column in columns}
    names = {}
    for added in _ADDED:
        # The table may be an earlier run's, whose replies must stay.
        names[added] = added
        while names[added] in taken:
            names[added] = f"new_{names[added]}"
    about = {"model": batch.spec.model, "temperature": batch.spec.temperature, "content_column": batch.column}
    return [
        {column: row.get(column) for column in columns}
        | {name: (about | reply).get(key) for key, name in names.items()}
        for row, reply in zip(rows, said, strict=True)
    ]
