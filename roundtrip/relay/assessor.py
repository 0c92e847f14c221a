"""Checking and scoring stored steps in the background. Only their places wait in memory."""

import asyncio
import hashlib
from collections.abc import Mapping
from functools import cache

from roundtrip.calls.session import Session
from roundtrip.library.seeds import Seed, current_edits
from roundtrip.relay.checks import CHECKS_VERSION
from roundtrip.relay.scoring import Assessment, ForwardStep, Job, Parser, run_jobs, scorer_of
from roundtrip.relay.stored_seeds import store_seed
from roundtrip.relay.targeted.steps import stored_edit
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import CHECKED_WITH, RECONSTRUCTION
from roundtrip.workers.local import WorkerDied, keep_staffed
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
        self._edits = cache(lambda name: current_edits(seeds[name]))
        self._waiting: asyncio.Queue[tuple[int, int] | None] = asyncio.Queue()
        self._showing_progress = False
        self._unfinished = 0
        for relay, k in relays.unassessed(session.store):
            if self._seed_names[relay] in seeds:
                self.add(relay, k)

    def add(self, relay: int, k: int) -> None:
        """`k` is the last stored step of a round trip."""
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

    async def run_to_the_end(self) -> None:
        """For when every step is stored already."""
        self.finish()
        await self.run()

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
            characters += sum(map(len, (*job.seed.values(), *(job.restored or {}).values())))
        return batch

    async def _compute(self, jobs: list[Job]) -> list[Assessment]:
        try:
            return await self._session.workers.compute(run_jobs, jobs)
        except WorkerDied:
            # Alone, so that a document that kills its parser leaves only itself unscored.
            return [await self._compute_alone(job) for job in jobs]

    async def _compute_alone(self, job: Job) -> Assessment:
        for _ in range(self._session.workers.size + 2):  # another server's job may be the one that kills
            try:
                return (await self._session.workers.compute(run_jobs, [job]))[0]
            except WorkerDied as error:
                reason = f"The parser's process ended: {error}"
        return job.failed(reason)

    def _job(self, relay: int, k: int) -> Job:
        store, seed = self._session.store, self._seeds[self._seed_names[relay]]
        at = _forward_of(k)
        step, forward = relays.get_step(store, relay, at), None
        if step.outcome != "skipped":
            edit = stored_edit(store, relay, at, self._edits(seed.name), step.edit)
            before = relays.get_step(store, relay, at - 1).files if at > 1 else seed.files
            parsers = {check.parses_as: self._parser(check.parses_as) for check in edit.checks if check.parses_as}
            forward = ForwardStep(edit, before, step.files, parsers)
        restored = relays.get_step(store, relay, k).files if k > at else None
        return Job(self._parser(seed.domain), seed.files, forward, restored)

    def _store(self, relay: int, k: int, result: Assessment) -> None:
        store = self._session.store
        # A forward step that was checked alone must not replace its checks as part of the whole round trip.
        if result.checks and (result.score or RECONSTRUCTION not in relays.get_scores(store, relay, k + 1)):
            relays.put_compliance(store, relay, _forward_of(k), result.checks)
        if result.score:
            scorer = self._scorer(self._seeds[self._seed_names[relay]].domain)
            relays.put_score(store, relay, k, RECONSTRUCTION, scorer, result.score)


def _forward_of(k: int) -> int:
    return k if k % 2 else k - 1


async def assess_again(session: Session, seeds: Mapping[str, Seed]) -> bool:
    """Check and score every stored step of these seeds. Unless all succeed, the earlier results stay as they were."""
    store = session.store
    with relays.assessments_set_apart(store):
        await Assessor(session, seeds).run_to_the_end()
        if lost := relays.assessments_lost(store):
            session.problems.append(f"The earlier scores are kept, since {len(lost)} steps failed to score. {lost[0]}")
            return False
        with store.transaction():
            relays.keep_assessments(store)
            for name, seed in seeds.items():
                store_seed(store, seed)
                store.entries.put(CHECKED_WITH, name, checks_signature(seed))
    return True


def checks_signature(seed: Seed) -> dict[str, str]:
    """Changes whenever the forward checks of this seed could give other results."""
    declared = [
        edit.model_dump_json(include={"checks", "measures"}, exclude_defaults=True) for edit in current_edits(seed)
    ]
    return {"version": CHECKS_VERSION, "digest": hashlib.sha256("".join(declared).encode()).hexdigest()[:12]}


def unscored(store: Store) -> list[str]:
    count, error = relays.unscored(store)
    return [f"{count} unscored. The documents are stored: put this right, then `rescore`. {error}"] if count else []
