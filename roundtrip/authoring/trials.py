"""Trying each edit alone on real models, to find those that would measure something other than the model."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Self

from roundtrip.authoring.lint import Finding
from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.editors.base import Conversation, StepTask
from roundtrip.files.validation import Location, listed
from roundtrip.library.seeds import Seed
from roundtrip.relay.assessor import assess, why_stopped
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.plan import Plan
from roundtrip.relay.runner import RelayTask
from roundtrip.relay.scoring import Job, Parser
from roundtrip.relay.systems import System, build_systems
from roundtrip.store import relays
from roundtrip.store.binaries import digest_of
from roundtrip.store.calls import is_unpaid
from roundtrip.store.database import Store
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Relay
from roundtrip.tasks.batches import work_through
from roundtrip.tasks.contract import RUNS, PlannedCalls
from roundtrip.tasks.settings import NamedModels
from roundtrip.workers.limits import WorkerDied
from similarity.documents import AnyDocument

# The paper's bar for a model that is ready in a domain.
_RESTORED = 0.98
_GUESSED = 0.5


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


@dataclass(kw_only=True)
class Trials(RelayTask):
    """A relay of one round trip for each edit, and then a guess at each inverse."""

    _tries: defaultdict[str, list[_Try]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def of_seeds(cls, seeds: Sequence[Seed], models: NamedModels, experiment: Experiment, out: Location | None) -> Self:
        alone = {each.name: each for seed in seeds for each in _each_edit_alone(seed)}
        systems = build_systems(experiment, seeds, listed(models), (), None)
        return cls.of(Plan(experiment, alone, systems, RUNS / "seed-check" if out is None else Path(out)))

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        yield from super().unpaid(store)
        plan = self.plan
        for system, seed, repeat in product(plan.systems, plan.seeds.values(), range(plan.experiment.repeats)):
            if is_unpaid(store, ("guess", system.label, seed.name, repeat, 0)):
                yield f"{system.label} (guesses)", system.model, _guess_usage(plan, system, seed)

    async def work(self, session: Session) -> None:
        await super().work(session)

        async def complete(at: tuple[System, Relay]) -> None:
            if made := await _complete_try(session, self.plan, *at):
                self._tries[at[1].seed].append(made)

        planned = [
            (system, each) for system in self.plan.systems for each in self.plan.relays_of(system, session.store)
        ]
        await work_through(session, "guessing inverses", [at for at in planned if at[1].reached == 2], complete)

    def of_edits(self, seed: Seed) -> list[Trial]:
        expected = len(self.plan.systems) * self.plan.experiment.repeats
        return [_trial(each, self._tries[each.name], expected) for each in _each_edit_alone(seed)]


def _each_edit_alone(seed: Seed) -> Iterator[Seed]:
    whole = seed.model_copy(update={"left_out": (), "stand_ins": ()})
    for edit in seed.scheduled:
        # Named by content, so that rewording one edit pays again for only that one. A release may add stock measures.
        named_by = edit.model_copy(update={"measures": ()}) if "edits" in seed.supplied else edit
        identity = whole.model_copy(update={"edits": (named_by,)}).identity
        digest = hashlib.sha256(json.dumps(identity, sort_keys=True, default=digest_of).encode()).hexdigest()[:6]
        yield whole.model_copy(update={"name": f"{seed.name}.{edit.name}.{digest}", "edits": (edit,)})


def _guess_usage(plan: Plan, system: System, seed: Seed) -> Usage:
    return system.editor_for(seed).estimate(_guess_task(plan, system, seed, 0)) + Usage(output_tokens=seed.tokens)


def _guess_task(plan: Plan, system: System, seed: Seed, repeat: int) -> StepTask:
    """The inverse step, with everything in the workspace but the forward output."""
    [edit] = seed.edits
    return plan.inputs(system, seed, repeat).task(2, edit, {name: seed.files[name] for name in edit.untouched})


async def _complete_try(session: Session, plan: Plan, system: System, relay: Relay) -> _Try | None:
    """None if a parser's bug left the round trip unscored, which the run reports."""
    store, seed = session.store, plan.seeds[relay.seed]
    forward = relays.get_compliance(store, relay.id, 1)
    restored = relays.get_scores(store, relay.id, 2).get(RECONSTRUCTION)
    if forward is None or forward.passed is None or restored is None or restored.value is None:
        return None
    conversation = Conversation(session, system.model, ("guess", system.label, seed.name, relay.repeat))
    guess = await system.editor_for(seed).edit(_guess_task(plan, system, seed, relay.repeat), conversation)
    documents = relays.get_step(store, relay.id, 1).files, guess.files
    jobs = [_job(seed, document) for document in documents]
    try:
        scores = await assess(session, jobs)
    except WorkerDied as error:
        session.problems.append(f"{seed.name}: {why_stopped(jobs[0], error)}")
        return None
    halfway, guessed = (each.score.value or 0.0 for each in scores if each.score)
    return _Try(forward, halfway, restored.value, guessed)


def _job(seed: Seed, document: AnyDocument) -> Job:
    """Scores a document as if an inverse step had returned it, without credit for the untouched files."""
    edited = {name: text for name, text in seed.files.items() if name not in seed.edits[0].untouched}
    given = {name: text for name, text in document.items() if name not in seed.edits[0].untouched}
    kept = {name: text for name, text in given.items() if name in edited} or given
    return Job(Parser.named(seed.domain), edited, None, kept)


def _trial(seed: Seed, tries: Sequence[_Try], expected: int) -> Trial:
    edit, passed = seed.edits[0].name, [each for each in tries if each.forward.credit == 1]
    best = max((each.restored * each.forward.credit for each in tries), default=None)
    guessed = max((each.guessed for each in tries), default=None)
    complete, findings = len(tries) == expected, []
    # What no try achieved is known only once all are in.
    if complete and all(each.halfway >= _RESTORED for each in passed or tries):
        detail = "every forward output still scores as the seed does, so either no model did it or it changes nothing"
        findings.append(Finding("needs no work", detail, edit))
    elif complete and not passed:
        detail = f"no forward step was done in full: {'; '.join(tries[0].forward.failures or tries[0].forward.undone)}"
        findings.append(Finding("not inverted", detail, edit))
    elif complete and (best or 0) < _RESTORED:
        detail = f"no try restored {_RESTORED:.0%} of the seed, so the edit may lose something or be ambiguous"
        findings.append(Finding("not inverted", detail, edit))
    if guessed is not None and guessed >= _GUESSED:
        detail = f"without the forward output, the inverse restored {guessed:.0%} of the seed"
        findings.append(Finding("can be guessed", detail, edit))
    return Trial(edit, seed.name, complete, len(tries), len(passed), best, guessed, findings)
