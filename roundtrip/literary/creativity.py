"""The creativity task: translate each excerpt under each strategy, and have the marked units labelled."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from roundtrip.calls.replies import Said, read_reply
from roundtrip.calls.session import Session, together
from roundtrip.calls.usage import Usage
from roundtrip.judge.panel import Panel
from roundtrip.literary.excerpts import Excerpt, stray_units
from roundtrip.literary.files import KIND, entry_key
from roundtrip.literary.given import Annotated, Given
from roundtrip.literary.labels import Question, label_units, unjudged
from roundtrip.literary.rubrics import CREATIVITY
from roundtrip.literary.strategies import translation_request
from roundtrip.models.messages import Request, estimate_tokens
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place, is_unpaid
from roundtrip.store.database import Store
from roundtrip.tasks.batches import work_through
from roundtrip.tasks.contract import FixedEntry, PlannedCalls, Task
from roundtrip.tasks.settings import Judging, Selecting
from similarity.wording import counted

_LABELS, _SECOND_OPINIONS = "unit labels", "annotations judged"


@dataclass(frozen=True)
class _Job:
    """One translation to be judged. Its text is None if a model has yet to write it."""

    system: str
    language: str
    strategy: str
    excerpt: Excerpt
    text: str | None = None
    version: int = 0
    """A system's given translations may include several of one excerpt."""

    @property
    def place(self) -> Place:
        return "translation", self.system, self.language, self.strategy, self.excerpt.id

    def key(self, judge: Panel) -> str:
        return entry_key(judge.name, *self.place[1:], self.version)

    def request(self, task: "Creativity") -> Request:
        return translation_request(task.strategies[self.strategy], self.excerpt.source, task.language, self.language)


class LabellingSettings(Judging, Selecting):
    pass


@dataclass(kw_only=True)
class Creativity(Task):
    kind = KIND

    settings: LabellingSettings
    annotations: dict[str, list[Annotated]]
    """By the name of their file."""
    to_check: Sequence[Annotated]
    """Those of the annotated translations that the judge labels too."""
    strategies: dict[str, str] = field(default_factory=dict)
    language: str = "English"
    targets: Sequence[str] = ()
    excerpts: Sequence[Excerpt] = ()
    given: Sequence[Given] = ()
    fingerprints: Sequence[FixedEntry] = ()
    """What every result depends on, besides its model and strategy."""

    def fixed_entries(self, store: Store) -> list[FixedEntry]:
        return _fixed_entries(self, self.models, self.given)

    def unpaid(self, store: Store | None) -> Iterable[PlannedCalls]:
        return _usage(self, self.judge, store) if self.judge else ()

    async def work(self, session: Session) -> None:
        for warning in stray_units(self.excerpts):
            session.observer.note(warning)
        for name, annotated in self.annotations.items():
            _store_annotations(session, name, annotated)
        if self.judge:
            await together(
                *(_run_system(session, self, self.judge, spec, _jobs(self, spec)) for spec in self.models),
                _run_system(session, self, self.judge, None, _given_jobs(self.given)),
                _judge_annotated(session, self.judge, self.to_check),
            )


def _store_annotations(session: Session, name: str, annotated: Sequence[Annotated]) -> None:
    """They replace the labels of any other file, such as an earlier copy, for the same translations."""
    entries, new = session.store.entries, {each.id: _as_entry(each) for each in annotated}
    with session.store.transaction():
        for other, theirs in entries.all("annotations").items():
            if other != name and (replaced := theirs.keys() & new.keys()):
                entries.put("annotations", other, {key: each for key, each in theirs.items() if key not in new})
                translations = counted(len(replaced), "translation")
                session.observer.note(f"{name} replaces the labels of {other} for {translations}.")
        entries.put("annotations", name, new)


async def _run_system(
    session: Session, task: Creativity, judge: Panel, spec: ModelSpec | None, jobs: Sequence[_Job]
) -> None:
    entries = session.store.entries
    has_begun, with_surplus = False, 0

    def begin() -> None:
        """From a system's first translation on, whatever is not labelled counts as unjudged."""
        with session.store.transaction():
            for entry in _fixed_entries(task, [spec], ()) if spec else _fixed_entries(task, (), task.given):
                entries.pin(*entry)
            for job in jobs:
                if entries.get(_LABELS, job.key(judge)) is None:
                    waiting = {"book": job.excerpt.book, "outcome": "pending", "units": unjudged(job.excerpt.units)}
                    entries.put(_LABELS, job.key(judge), waiting)

    async def run(job: _Job) -> None:
        nonlocal has_begun, with_surplus
        said = await _translate(session, task, spec, job) if spec else None
        text, outcome = (said.text, said.outcome) if said else (job.text or "", "given")
        with_surplus += bool(said and said.surplus)
        if not has_begun:
            begin()
            has_begun = True
        question = Question(CREATIVITY, job.excerpt, text, job.language)
        units = await label_units(session.caller, judge, question)
        result = {"book": job.excerpt.book, "outcome": outcome, "translation": text, "units": units}
        entries.put(_LABELS, job.key(judge), result | {"asked": question.certain_label is None})

    await work_through(session, spec.model if spec else "given translations", jobs, run)
    if spec and with_surplus:
        wordy = counted(with_surplus, "reply", "replies")
        session.observer.note(f"{wordy} of {spec.model} held more than the translation.")


async def _translate(session: Session, task: Creativity, spec: ModelSpec, job: _Job) -> Said:
    reply = (await session.caller.ask(spec, job.request(task), job.place)).reply
    source = job.excerpt.source
    return read_reply(reply, "translation", source, None if job.language.startswith("English") else source)


async def _judge_annotated(session: Session, judge: Panel, annotated: Sequence[Annotated]) -> None:
    async def run(each: Annotated) -> None:
        units = await label_units(session.caller, judge, Question(CREATIVITY, each.excerpt, each.text, each.language))
        session.store.entries.put(_SECOND_OPINIONS, entry_key(judge.name, each.id), {"units": units})

    await work_through(session, "annotated translations", annotated, run)


def _usage(task: Creativity, judge: Panel, store: Store | None) -> Iterator[PlannedCalls]:
    jobs = _given_jobs(task.given)
    for spec in task.models:
        yield spec.model, spec, Usage()
        for job in _jobs(task, spec):
            jobs.append(job)
            if is_unpaid(store, job.place):
                yield (
                    spec.model,
                    spec,
                    Usage(1, job.request(task).estimated_tokens, estimate_tokens(job.excerpt.source)),
                )
    waiting: list[_Job | Annotated] = [job for job in jobs if not (store and _is_judged(store, job, judge))]
    waiting += [
        each
        for each in task.to_check
        if not (store and store.entries.get(_SECOND_OPINIONS, entry_key(judge.name, each.id)))
    ]
    for each in waiting:
        question = Question(CREATIVITY, each.excerpt, each.text or each.excerpt.source, each.language)
        yield from (("judge", spec, usage) for spec, usage in question.usage(judge))


def _is_judged(store: Store, job: _Job, judge: Panel) -> bool:
    """A given translation may have been edited since."""
    judged = (store.entries.get(_LABELS, job.key(judge)) or {}).get("translation")
    return judged is not None and job.text in (None, judged)


def _jobs(task: Creativity, spec: ModelSpec) -> list[_Job]:
    return [_Job(spec.model, *each) for each in product(task.targets, task.strategies, task.excerpts)]


def _given_jobs(given: Sequence[Given]) -> list[_Job]:
    versions = Counter[tuple[str, ...]]()
    jobs = []
    for each in given:
        versions[slot := (each.system, each.language, each.strategy, each.excerpt.id)] += 1
        jobs.append(_Job(each.system, each.language, each.strategy, each.excerpt, each.text, versions[slot]))
    return jobs


def _fixed_entries(task: Creativity, models: Sequence[ModelSpec], given: Sequence[Given]) -> list[FixedEntry]:
    systems = {spec.model: spec.identity for spec in models}
    systems |= {each.system: {"model": "made elsewhere"} for each in given}
    return [
        *task.fingerprints,
        *(FixedEntry("translation system", name, identity) for name, identity in systems.items()),
        *(FixedEntry("strategy", name, {"its prompt": prompt}) for name, prompt in task.strategies.items() if models),
    ]


def _as_entry(annotated: Annotated) -> dict[str, object]:
    about = {name: getattr(annotated, name) for name in ("system", "language", "strategy")}
    return about | {"book": annotated.excerpt.book, "excerpt": annotated.excerpt.id, "units": annotated.labels}
