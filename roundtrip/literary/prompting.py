"""Sending a column of a table to models, to give the table back with their replies."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from roundtrip.calls.replies import read_reply
from roundtrip.calls.session import Session, together
from roundtrip.calls.usage import Usage
from roundtrip.files.rows import read_rows, require_column
from roundtrip.files.validation import Flag, Location, listed, read_file
from roundtrip.literary.files import cell, digest, locate
from roundtrip.models.failures import CallError
from roundtrip.models.messages import Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place, is_unpaid
from roundtrip.store.database import Store
from roundtrip.tasks.batches import work_through
from roundtrip.tasks.contract import RUNS, PlannedCalls, Task
from roundtrip.tasks.settings import Calling, NamedModels, Sampling
from similarity import InputError

_ADDED = ("response", "full_response", "request_id", "model", "temperature", "content_column", "status")


class PromptSettings(Calling, Sampling):
    limit: Annotated[int | None, Field(ge=1), Flag("--limit", "N", "Only the first N rows.", also=("--test-size",))] = (
        None
    )

    usual_temperature = 0.3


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


@dataclass(kw_only=True)
class Prompting(Task):
    kind = "prompt"

    rows: list[dict[str, Any]]
    batches: list[Batch]
    force: bool
    tables: dict[Path, Replies] = field(default_factory=dict)
    """The replies by the file that they are for, in the order of the batches, once the task has run."""

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        """A reply is taken to be as long as its prompt."""
        for batch in self.batches:
            yield batch.spec.model, batch.spec, Usage()
            for row, place in batch.places(_asking(store, batch) + self.force):
                if is_unpaid(store, place):
                    tokens = Request.of(batch.prompts[row]).estimated_tokens
                    yield batch.spec.model, batch.spec, Usage(1, tokens, min(tokens, batch.spec.max_tokens or tokens))

    async def work(self, session: Session) -> None:
        await together(*(self._send(session, batch) for batch in self.batches))
        self.tables = {batch.file: self.tables[batch.file] for batch in self.batches}

    async def _send(self, session: Session, batch: Batch) -> None:
        asking = _asking(session.store, batch) + self.force
        said: list[dict[str, Any]] = [{"status": "no prompt"} for _ in self.rows]

        async def ask(at: tuple[int, Place]) -> None:
            row, place = at
            try:
                answer = await session.caller.ask(batch.spec, Request.of(batch.prompts[row]), place)
            except CallError as error:
                said[row] = {"status": f"failed: {error}"}
                raise
            if self.force:  # only now, so that a forced run which gets no reply keeps the earlier ones
                session.store.entries.put("asking", batch.key, {"number": asking})
            reply = answer.reply
            read = read_reply(reply, given=batch.prompts[row])
            said[row] = {
                "response": read.text.strip(),
                "full_response": f"<think>{reply.reasoning}</think>\n{reply.text}" if reply.reasoning else reply.text,
                "request_id": answer.id,
                "status": read.outcome,
            }

        await work_through(session, f"{batch.spec.model} ({batch.column})", list(batch.places(asking)), ask)
        answered = sum("response" in each for each in said)
        self.tables[batch.file] = Replies(batch, _joined(self.rows, batch, said), answered)


def plan_prompts(
    file: Location,
    named: NamedModels,
    columns: str | Sequence[str] | None,
    out: Location | None,
    force: bool,
    keywords: Mapping[str, Any],
) -> Prompting:
    settings = PromptSettings.of(keywords)
    path, models, limit = locate(file), settings.models(named), settings.limit
    columns = listed(columns) or ["prompt"]
    rows = read_rows(path, *columns)
    if not models:
        raise InputError("Name a model with -m, or a file of models with --models-file.")
    folder = Path(out) if out is not None else RUNS / f"prompt-{path.stem}"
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
    table = [row.values for row in rows[:limit]]
    return Prompting(
        settings=settings, folder=folder, models=models, rows=table, batches=[*batches.values()], force=force
    )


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
