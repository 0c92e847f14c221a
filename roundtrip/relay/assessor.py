"""Checking and scoring stored steps in the background. Only their places wait in memory."""

import asyncio
from collections.abc import Mapping
from functools import cache

from roundtrip.calls.session import Session
from roundtrip.library.seeds import Seed
from roundtrip.relay.scoring import ForwardJob, InverseJob, Job, Parser, run_jobs, scorer_of
from roundtrip.store import relays
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Score
from roundtrip.workers.local import WorkerDied, keep_staffed
from similarity import InputError
from similarity.registry import find_domain

_MOST_JOBS = 16
_MOST_CHARACTERS = 1_000_000
_TASK = "scoring"


class Assessor:
    def __init__(self, session: Session, seeds: Mapping[str, Seed]) -> None:
        """Starts with whatever an earlier run of these seeds left unassessed."""
        self._session, self._seeds = session, seeds
        self._seed_names = {relay.id: relay.seed for relay in relays.all_relays(session.store)}
        self._parser, self._scorer = cache(Parser.named), cache(lambda name: scorer_of(find_domain(name)))
        self._waiting: asyncio.Queue[tuple[int, int] | None] = asyncio.Queue()
        self._showing_progress = False
        self._unfinished = 0
        for relay, k in relays.unassessed(session.store):
            if self._seed_names[relay] in seeds:
                self.add(relay, k)

    def add(self, relay: int, k: int) -> None:
        self._unfinished += 1
        self._waiting.put_nowait((relay, k))

    def finish(self) -> None:
        """No more steps will come, so `run` returns once those that wait are done."""
        if self._unfinished > _MOST_JOBS:
            self._showing_progress = True
            self._session.observer.begin(_TASK, self._unfinished)
        self._waiting.put_nowait(None)

    async def run(self) -> None:
        # One more than the workers, so that a batch is ready when one becomes free.
        await keep_staffed(self._serve, lambda: self._session.workers.size + 1)

    async def _serve(self) -> None:
        while batch := await self._next_batch():
            results = await self._compute(list(batch.values()))
            with self._session.store.transaction():
                for (relay, k), result in zip(batch, results, strict=True):
                    self._store(relay, k, result)
            self._unfinished -= len(batch)
            for _ in batch if self._showing_progress else ():
                self._session.observer.advance(_TASK)

    async def _next_batch(self) -> dict[tuple[int, int], Job]:
        batch: dict[tuple[int, int], Job] = {}
        share = min(_MOST_JOBS, 1 + self._waiting.qsize() // self._session.workers.size)
        characters = 0
        while not batch or (len(batch) < share and characters < _MOST_CHARACTERS and not self._waiting.empty()):
            if (place := await self._waiting.get()) is None:
                self._waiting.put_nowait(None)  # for the other servers
                break
            job = batch[place] = self._job(*place)
            characters += sum(map(len, (job.after if isinstance(job, ForwardJob) else job.document).values()))
        return batch

    async def _compute(self, jobs: list[Job]) -> list[Compliance | Score]:
        try:
            return await self._session.workers.compute(run_jobs, jobs)
        except WorkerDied:
            # Alone, so that a document that kills its parser leaves only itself unscored.
            return [await self._compute_alone(job) for job in jobs]

    async def _compute_alone(self, job: Job) -> Compliance | Score:
        for _ in range(self._session.workers.size + 2):  # another server's job may be the one that kills
            try:
                return (await self._session.workers.compute(run_jobs, [job]))[0]
            except WorkerDied as error:
                reason = f"The parser's process ended: {error}"
        return job.failed(reason)

    def _job(self, relay: int, k: int) -> Job:
        store, seed = self._session.store, self._seeds[self._seed_names[relay]]
        step = relays.get_step(store, relay, k)
        if k % 2 == 0:
            return InverseJob(self._parser(seed.domain), seed.files, step.files)
        edit = next(edit for edit in seed.edits if edit.name == step.edit)
        before = relays.get_step(store, relay, k - 1).files if k > 1 else seed.files
        parsers = {check.parses_as: self._parser(check.parses_as) for check in edit.checks if check.parses_as}
        return ForwardJob(edit, before, step.files, parsers)

    def _store(self, relay: int, k: int, result: Compliance | Score) -> None:
        if isinstance(result, Compliance):
            relays.put_compliance(self._session.store, relay, k, result)
        else:
            scorer = self._scorer(self._seeds[self._seed_names[relay]].domain)
            relays.put_score(self._session.store, relay, k, RECONSTRUCTION, scorer, result)


def refuse_other_scorers(stored: Mapping[str, relays.Scorer], seeds: Mapping[str, Seed], folder: object) -> None:
    for name in stored.keys() & seeds.keys():
        old, new = stored[name], scorer_of(find_domain(seeds[name].domain))
        if old != new:
            raise InputError(
                f"{folder} was scored by {old.name} version {old.version}, and the parser is now {new.name} version "
                f"{new.version}. Run `roundtrip rescore {folder}` first, with any --plugin; it calls no model."
            )
