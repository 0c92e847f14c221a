"""Trying each edit alone on real models, to find those that would measure something other than the model."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roundtrip.authoring.lint import Finding
from roundtrip.calls.estimate import price_usage
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, for_each
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.editors.base import Task, Turns
from roundtrip.judge.panel import Panel
from roundtrip.library.seeds import Seed
from roundtrip.models.failures import CallError
from roundtrip.relay.dry_run import estimate_plan
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.plan import Plan
from roundtrip.relay.runner import make_course, run_plan
from roundtrip.relay.scoring import InverseJob, Parser, run_jobs
from roundtrip.relay.systems import System, build_systems
from roundtrip.store import calls, relays
from roundtrip.store.database import stored_so_far
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Relay, Score
from similarity.documents import Document

# The paper's bar for a model that is ready in a domain.
_RESTORED = 0.98
_GUESSED = 0.5
_TASK = "guessing inverses"


@dataclass(frozen=True)
class _Try:
    """One round trip. Each score compares a document with the seed."""

    forward: Compliance
    halfway: float
    """Of the forward output."""
    restored: float
    guessed: float
    """Of the inverse, when given no forward output."""


@dataclass(frozen=True)
class Trial:
    """How one edit fared, over every model and try. The scores are None until a try is complete."""

    edit: str
    name: str
    """Of the seed that stands for it in the run folder."""
    complete: bool
    tries: int
    passed: int
    best: float | None
    guessed: float | None
    findings: Sequence[Finding]


def plan_trials(seeds: Sequence[Seed], models: Sequence[str], flags: Mapping[str, Any], folder: Path) -> Plan:
    """A relay of one round trip for each edit. `flags` are a relay file's keys."""
    experiment = Experiment().overridden({**flags, "round_trips": 1})
    alone = {each.name: each for seed in seeds for each in _alone(seed)}
    return Plan(experiment, alone, build_systems(experiment, flags, models, (), None), None, folder)


def _alone(seed: Seed) -> Iterator[Seed]:
    for edit in seed.edits:
        single = seed.model_copy(update={"edits": (edit,)})
        # Named by content, so that rewording one edit pays again for only that one.
        digest = hashlib.sha256(json.dumps(single.identity, sort_keys=True).encode()).hexdigest()[:6]
        yield single.model_copy(update={"name": f"{seed.name}.{edit.name}.{digest}"})


def estimate_trials(plan: Plan) -> list[Estimate]:
    with stored_so_far(plan.folder) as store:
        guesses = [
            (f"{system.label} (guesses)", system.model, _guess_usage(plan, system, seed))
            for system in plan.systems
            for seed in plan.seeds.values()
            for repeat in range(plan.experiment.repeats)
            if store is None or calls.find_call(store, ("guess", system.label, seed.name, repeat, 0)) is None
        ]
    return [*estimate_plan(plan), *price_usage(guesses)]


def _guess_usage(plan: Plan, system: System, seed: Seed) -> Usage:
    return system.editor.estimate(_guess_task(plan, system, seed, 0)) + Usage(output_tokens=seed.tokens)


def _guess_task(plan: Plan, system: System, seed: Seed, repeat: int) -> Task:
    """The inverse step, with everything in the workspace but the forward output."""
    [edit] = seed.edits
    return make_course(plan, system, seed, repeat).task(2, edit, {name: seed.files[name] for name in edit.untouched})


def run_trials(plan: Plan, seeds: Sequence[Seed], observer: Observer) -> tuple[dict[str, list[Trial]], list[str]]:
    """The trials of each seed's edits, and what was left incomplete."""
    systems, repeats = {system.label: system for system in plan.systems}, plan.experiment.repeats
    tries: defaultdict[str, list[_Try]] = defaultdict(list)

    async def guess_inverses(session: Session, _seeds: Mapping[str, Seed], _judge: Panel | None) -> None:
        failures: list[str] = []

        async def complete(relay: Relay) -> None:
            try:
                if made := await _complete_try(session, plan, systems[relay.system], relay):
                    tries[relay.seed].append(made)
            except CallError as error:
                failures.append(str(error))
            observer.advance(_TASK)

        finished = [
            relay
            for relay in relays.all_relays(session.store)
            if relay.system in systems and relay.seed in plan.seeds and relay.repeat < repeats and relay.reached == 2
        ]
        observer.begin(_TASK, len(finished))
        await for_each(finished, complete, session.controls.concurrency * len(systems))
        if unexplained := [each for each in failures if each not in session.caller.stops]:
            session.problems.append(f"{len(failures)} guesses are incomplete. {unexplained[0]}")

    problems = run_plan(plan, observer, stages=[guess_inverses])
    expected = len(systems) * repeats
    return {seed.name: [_trial(each, tries[each.name], expected) for each in _alone(seed)] for seed in seeds}, problems


async def _complete_try(session: Session, plan: Plan, system: System, relay: Relay) -> _Try | None:
    """None if a parser's bug left the round trip unscored, which the run reports."""
    store, seed = session.store, plan.seeds[relay.seed]
    forward = relays.get_compliance(store, relay.id, 1)
    restored = relays.get_scores(store, relay.id, 2).get(RECONSTRUCTION)
    if forward is None or forward.passed is None or restored is None or restored.value is None:
        return None
    turns = Turns(session, system.model, ("guess", system.label, seed.name, relay.repeat))
    guess = await system.editor.edit(_guess_task(plan, system, seed, relay.repeat), turns)
    documents = relays.get_step(store, relay.id, 1).files, guess.files
    scores = await session.workers.compute(run_jobs, [_job(seed, document) for document in documents])
    halfway, guessed = (score.value or 0.0 for score in scores if isinstance(score, Score))
    return _Try(forward, halfway, restored.value, guessed)


def _job(seed: Seed, document: Document) -> InverseJob:
    """Scores a document as if an inverse step had returned it, without credit for the untouched files."""
    edited = {name: text for name, text in seed.files.items() if name not in seed.edits[0].untouched}
    given = {name: text for name, text in document.items() if name not in seed.edits[0].untouched}
    kept = {name: text for name, text in given.items() if name in edited} or given
    return InverseJob(Parser.named(seed.domain), edited, kept)


def _trial(seed: Seed, tries: Sequence[_Try], expected: int) -> Trial:
    edit, passed = seed.edits[0].name, [each for each in tries if each.forward.passed]
    best = max((each.restored if each.forward.passed else 0.0 for each in tries), default=None)
    guessed = max((each.guessed for each in tries), default=None)
    complete, findings = len(tries) == expected, []
    # What no try achieved is known only once all are in.
    if complete and all(each.halfway >= _RESTORED for each in passed or tries):
        detail = "every forward output still scores as the seed does, so either no model did it or it changes nothing"
        findings.append(Finding("needs no work", detail, edit))
    elif complete and not passed:
        detail = f"no forward step passed its checks: {'; '.join(tries[0].forward.failures)}"
        findings.append(Finding("not inverted", detail, edit))
    elif complete and (best or 0) < _RESTORED:
        detail = f"no try restored {_RESTORED:.0%} of the seed, so the edit may lose something or be ambiguous"
        findings.append(Finding("not inverted", detail, edit))
    if guessed is not None and guessed >= _GUESSED:
        detail = f"without the forward output, the inverse restored {guessed:.0%} of the seed"
        findings.append(Finding("can be guessed", detail, edit))
    return Trial(edit, seed.name, complete, len(tries), len(passed), best, guessed, findings)
