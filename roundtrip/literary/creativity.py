"""The creativity task: translate each excerpt under each strategy, and have the marked units labelled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from roundtrip.calls.chatter import bare_text, is_refusal
from roundtrip.calls.controls import Controls
from roundtrip.calls.estimate import price_usage
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session, together
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.judge.panel import Panel
from roundtrip.literary.batches import Term, is_unpaid, refuse_unlike, work_through
from roundtrip.literary.creativity_plan import CreativityPlan
from roundtrip.literary.excerpts import Excerpt
from roundtrip.literary.files import KIND, entry_key
from roundtrip.literary.given import Annotated, Given
from roundtrip.literary.labels import Question, label_units, unjudged
from roundtrip.literary.rubrics import CREATIVITY
from roundtrip.literary.strategies import translation_request
from roundtrip.models.messages import Request, estimate_tokens
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place
from roundtrip.store.database import Store, stored_so_far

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

    def request(self, plan: CreativityPlan) -> Request:
        return translation_request(plan.strategies[self.strategy], self.excerpt.source, plan.language, self.language)


def run_creativity(plan: CreativityPlan, controls: Controls, observer: Observer) -> list[str]:
    """Returns what was left incomplete, and why."""

    async def work(session: Session) -> list[str]:
        refuse_unlike(session.store, _terms(plan, plan.models, plan.given))
        for warning in plan.warnings:
            observer.note(warning)
        for name, annotated in plan.annotations.items():
            _store_annotations(session, name, annotated)
        if plan.judge:
            await together(
                *(_run_system(session, plan, plan.judge, spec, _jobs(plan, spec)) for spec in plan.models),
                _run_system(session, plan, plan.judge, None, _given_jobs(plan.given)),
                _judge_annotated(session, plan.judge, plan.to_check),
            )
        return [*session.caller.stops, *session.problems]

    specs = [*plan.models, *(plan.judge.models if plan.judge else ())]
    return run_session(plan.folder, KIND, specs, work, controls, observer)


def _store_annotations(session: Session, name: str, annotated: Sequence[Annotated]) -> None:
    """They replace the labels of any other file, such as an earlier copy, for the same translations."""
    entries, new = session.store.entries, {each.id: _as_entry(each) for each in annotated}
    with session.store.transaction():
        for other, theirs in entries.all("annotations").items():
            if other != name and (replaced := theirs.keys() & new.keys()):
                entries.put("annotations", other, {key: each for key, each in theirs.items() if key not in new})
                session.observer.note(f"{name} replaces the labels of {other} for {len(replaced)} translations.")
        entries.put("annotations", name, new)


async def _run_system(
    session: Session, plan: CreativityPlan, judge: Panel, spec: ModelSpec | None, jobs: Sequence[_Job]
) -> None:
    entries = session.store.entries
    has_begun = False

    def begin() -> None:
        """From a system's first translation on, whatever is not labelled counts as unjudged."""
        with session.store.transaction():
            for term in _terms(plan, [spec], ()) if spec else _terms(plan, (), plan.given):
                entries.pin(*term)
            for job in jobs:
                if entries.get(_LABELS, job.key(judge)) is None:
                    waiting = {"book": job.excerpt.book, "outcome": "pending", "units": unjudged(job.excerpt.units)}
                    entries.put(_LABELS, job.key(judge), waiting)

    async def run(job: _Job) -> None:
        nonlocal has_begun
        text, outcome = await _translate(session, plan, spec, job) if spec else (job.text or "", "given")
        if not has_begun:
            begin()
            has_begun = True
        question = Question(CREATIVITY, job.excerpt, text, job.language)
        units = await label_units(session.caller, judge, question)
        result = {"book": job.excerpt.book, "outcome": outcome, "translation": text, "units": units}
        entries.put(_LABELS, job.key(judge), result | {"asked": question.certain_label is None})

    if jobs:
        await work_through(session, spec.model if spec else "given translations", jobs, run)


async def _translate(session: Session, plan: CreativityPlan, spec: ModelSpec, job: _Job) -> tuple[str, str]:
    reply = (await session.caller.ask(spec, job.request(plan), job.place)).reply
    text = bare_text(reply.text, job.excerpt.source)
    if reply.finish == "refused" or (is_refusal(text) and not is_refusal(job.excerpt.source)):
        return "", "refused"
    return text, "truncated" if reply.finish == "truncated" else "ok" if text else "empty"


async def _judge_annotated(session: Session, judge: Panel, annotated: Sequence[Annotated]) -> None:
    async def run(each: Annotated) -> None:
        units = await label_units(session.caller, judge, Question(CREATIVITY, each.excerpt, each.text, each.language))
        session.store.entries.put(_SECOND_OPINIONS, entry_key(judge.name, each.id), {"units": units})

    if annotated:
        await work_through(session, "annotated translations", annotated, run)


def estimate_creativity(plan: CreativityPlan) -> list[Estimate]:
    with stored_so_far(plan.folder) as store:
        refuse_unlike(store, _terms(plan, plan.models, plan.given))
        return price_usage(_usage(plan, plan.judge, store) if plan.judge else ())


def _usage(plan: CreativityPlan, judge: Panel, store: Store | None) -> Iterator[tuple[str, ModelSpec, Usage]]:
    jobs = _given_jobs(plan.given)
    for spec in plan.models:
        yield spec.model, spec, Usage()
        for job in _jobs(plan, spec):
            jobs.append(job)
            if is_unpaid(store, job.place):
                yield (
                    spec.model,
                    spec,
                    Usage(1, job.request(plan).estimated_tokens, estimate_tokens(job.excerpt.source)),
                )
    waiting: list[_Job | Annotated] = [job for job in jobs if not (store and _is_judged(store, job, judge))]
    waiting += [
        each
        for each in plan.to_check
        if not (store and store.entries.get(_SECOND_OPINIONS, entry_key(judge.name, each.id)))
    ]
    for each in waiting:
        question = Question(CREATIVITY, each.excerpt, each.text or each.excerpt.source, each.language)
        yield from (("judge", spec, usage) for spec, usage in question.usage(judge))


def _is_judged(store: Store, job: _Job, judge: Panel) -> bool:
    """A given translation may have been edited since."""
    judged = (store.entries.get(_LABELS, job.key(judge)) or {}).get("translation")
    return judged is not None and job.text in (None, judged)


def _jobs(plan: CreativityPlan, spec: ModelSpec) -> list[_Job]:
    return [_Job(spec.model, *each) for each in product(plan.targets, plan.strategies, plan.excerpts)]


def _given_jobs(given: Sequence[Given]) -> list[_Job]:
    versions = Counter[tuple[str, ...]]()
    jobs = []
    for each in given:
        versions[slot := (each.system, each.language, each.strategy, each.excerpt.id)] += 1
        jobs.append(_Job(each.system, each.language, each.strategy, each.excerpt, each.text, versions[slot]))
    return jobs


def _terms(plan: CreativityPlan, models: Sequence[ModelSpec], given: Sequence[Given]) -> list[Term]:
    strategies = plan.strategies if models else {}
    return [
        *plan.terms,
        *(("translation system", spec.model, spec.identity) for spec in models),
        *(("translation system", name, {"model": "made elsewhere"}) for name in {each.system for each in given}),
        *(("strategy", name, {"its prompt": prompt}) for name, prompt in strategies.items()),
    ]


def _as_entry(annotated: Annotated) -> dict[str, object]:
    about = {name: getattr(annotated, name) for name in ("system", "language", "strategy")}
    return about | {"book": annotated.excerpt.book, "excerpt": annotated.excerpt.id, "units": annotated.labels}
