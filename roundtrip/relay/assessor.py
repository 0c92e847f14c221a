"""Checking and scoring stored steps in the background. Only their places wait in memory."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

from roundtrip.calls.session import Session
from roundtrip.files.commands import pasteable
from roundtrip.library.seeds import Seed, current_edits
from roundtrip.relay.checks import CHECKS_VERSION
from roundtrip.relay.scoring import Assessment, ForwardStep, Job, Parser, run_jobs, scorer_of
from roundtrip.relay.stored_seeds import store_seed
from roundtrip.relay.targeted.steps import stored_edit
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import CHECKED_WITH, RECONSTRUCTION
from roundtrip.tasks.settings import ParserLimits
from roundtrip.workers.limits import Limits, TookTooLong, TookTooMuchMemory, WorkerDied
from roundtrip.workers.local import keep_staffed
from similarity.registry import find_domain
from similarity.wording import counted

_MOST_JOBS = 16
_MOST_CHARACTERS = 1_000_000
_MOST_TIMEOUTS = 3
_MOST_SEEDS_NAMED = 5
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
        self._timeouts: Counter[int] = Counter()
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
            results = await self._compute([(relay, job) for (relay, _), job in batch.items()])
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
            characters += job.size
        return batch

    async def _compute(self, jobs: list[tuple[int, Job]]) -> list[Assessment]:
        """Each job comes with its relay."""
        if len(jobs) > 1 and not any(self._timeouts[relay] for relay, _ in jobs):
            with suppress(WorkerDied):
                return await assess(self._session, [job for _, job in jobs])
        # Alone, so that a document that stops its parser leaves only itself unscored.
        return [await self._compute_alone(relay, job) for relay, job in jobs]

    async def _compute_alone(self, relay: int, job: Job) -> Assessment:
        # Damage stays in a relay's document, so each of its later steps would take the whole limit too.
        if self._timeouts[relay] >= _MOST_TIMEOUTS:
            return job.failed(f"The {job.parser.name} parser was not tried, after running out of time on this relay.")
        try:
            try:
                return (await assess(self._session, [job]))[0]
            except TookTooLong:
                self._timeouts[relay] += 1
                raise
            except WorkerDied:  # once more in a new process, since the last may have been spoilt by earlier jobs
                return (await assess(self._session, [job]))[0]
        except WorkerDied as error:
            return job.failed(why_stopped(job, error))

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


async def assess(session: Session, jobs: Sequence[Job]) -> list[Assessment]:
    """In a worker, within the limits on a parser. Raises WorkerDied."""
    settings = session.controls if isinstance(session.controls, ParserLimits) else ParserLimits()
    seconds = settings.parser_timeout * max(1, sum(job.size for job in jobs) / _MOST_CHARACTERS)
    return await session.workers.compute(run_jobs, jobs, limits=Limits(seconds, settings.parser_memory))


def why_stopped(job: Job, error: WorkerDied) -> str:
    flag = {TookTooLong: "--parser-timeout", TookTooMuchMemory: "--parser-memory"}.get(type(error))
    return f"The {job.parser.name} parser did not finish. {error}" + f" {flag} allows more." * bool(flag)


def _forward_of(k: int) -> int:
    return k if k % 2 else k - 1


async def assess_again(session: Session, seeds: Mapping[str, Seed]) -> bool:
    """Check and score every stored step of these seeds. Unless all succeed, the earlier results stay as they were."""
    store = session.store
    with relays.assessments_set_apart(store):
        await Assessor(session, seeds).run_to_the_end()
        if lost := relays.assessments_lost(store):
            steps = counted(len(lost), "step")
            session.problems.append(f"The earlier scores are kept, since {steps} failed to score{_of(lost)}")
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
    if not (failed := relays.unscored(store)):
        return []
    fix = f"put this right, then run `{pasteable('rescore', store.folder)}`"
    return [f"{len(failed)} unscored{_of(failed)} The documents are stored: {fix}."]


def _of(failed: Sequence[tuple[str, str]]) -> str:
    """The end of a sentence about failed steps, which names their seeds, and the first one's error."""
    seeds = list(dict.fromkeys(seed for seed, _ in failed))
    more = f" and {len(seeds) - _MOST_SEEDS_NAMED} more" * (len(seeds) > _MOST_SEEDS_NAMED)
    return f", of {', '.join(seeds[:_MOST_SEEDS_NAMED])}{more}. {failed[0][1].rstrip('.')}."
