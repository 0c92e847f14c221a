"""Carrying out a plan: every relay that the run folder does not hold yet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from typing import Self

from roundtrip.calls.session import Session, for_each, together
from roundtrip.calls.usage import Seen
from roundtrip.library.real import store_distractors
from roundtrip.library.seeds import Seed, current_edits
from roundtrip.library.translation import with_first_names
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.asking_again import review_old_steps
from roundtrip.relay.assessor import Assessor, unscored
from roundtrip.relay.dry_run import paid_steps, unpaid_judging, unpaid_steps
from roundtrip.relay.edit_judging import edit_judging
from roundtrip.relay.experiment import Assessing
from roundtrip.relay.loop import run_relay
from roundtrip.relay.metrics.stored import metrics_stage, upgraded_metrics
from roundtrip.relay.plan import Plan, check_single_edits, unused_settings
from roundtrip.relay.rules import RULES
from roundtrip.relay.schedule import left_out_notices
from roundtrip.relay.stages import Stage
from roundtrip.relay.stored_seeds import as_begun, store_seed, stored_seeds
from roundtrip.relay.systems import System
from roundtrip.relay.targeted.fitness import check_targets
from roundtrip.relay.upgrades import apply_upgrades, outdated_seeds
from roundtrip.store import calls, relays
from roundtrip.store.database import Store, has_run
from roundtrip.store.relays import Relay, Step
from roundtrip.tasks.contract import FixedEntry, PlannedCalls, Task
from roundtrip.tasks.settings import warn_unused
from similarity import InputError
from similarity.comparison import forget_parsed_seeds
from similarity.readable import require_readable

KIND = "relay"


def stages_for(settings: Assessing) -> list[Stage]:
    if settings.judge_edits and settings.judge is None:
        raise InputError("--judge-edits needs a judge. Add --judge MODEL.")
    return [edit_judging(settings.judge_edits), metrics_stage(settings.metrics), RULES]


def refuse_unreadable(seeds: Iterable[Seed], settings: Assessing) -> None:
    """Metrics, rules and judges read text, so what they made of any other file would mean nothing."""
    for seed in seeds:
        if settings.metrics:
            require_readable(seed.files, "A metric")
        elif seed.rules or any(edit.rules or (settings.judge_edits and not edit.measures) for edit in seed.edits):
            require_readable(seed.files, "A rule or a judge")


@dataclass(kw_only=True)
class RelayTask(Task):
    kind = KIND

    plan: Plan
    stages: Sequence[Stage]
    notices: list[str] = field(default_factory=list)
    """What the work leaves to be said beside the results."""

    @classmethod
    def of(cls, plan: Plan, more_stages: Sequence[Stage] = ()) -> Self:
        settings = plan.experiment
        refuse_unreadable(plan.seeds.values(), settings)
        if not has_run(plan.folder):  # a folder may keep edits that this release no longer has
            check_single_edits(plan)
        check_targets(plan)
        return cls(
            settings=settings,
            folder=plan.folder,
            models=[spec for system in plan.systems for spec in system.called_models],
            judge=settings.panel,
            plan=plan,
            stages=[*stages_for(settings), *more_stages],
        )

    def warn_of_unused_settings(self) -> None:
        super().warn_of_unused_settings()
        for key, reason in unused_settings(self.plan):
            if key in self.settings.model_fields_set:
                warn_unused(key, reason)
        seeds = self.plan.seeds.values()
        usages = (
            each.usage(seed, edit, self.judge)
            for each in self.stages
            for seed in seeds
            for edit in seed.edits
            if self.judge
        )
        if self.plan.experiment.judge_edits and all(edit.measures for seed in seeds for edit in current_edits(seed)):
            warn_unused("judge_edits", "every edit has measures of its own")
        if self.judge and not any(usages):
            warn_unused("judge", "no seed or edit has rules in plain words, so the judge has nothing to do")
        elif self.judge and self.judge.show_reference and not any("ltb" in seed.annotations for seed in seeds):
            warn_unused("show_reference", "no seed has a reference translation")

    def adopt(self, store: Store) -> list[str]:
        _, begun = relays.begun(store)
        today = self.plan.seeds
        kept = {name: as_begun(seed, store) if name in begun else seed for name, seed in today.items()}
        if store.edition == 1:
            kept = with_first_names(kept, stored_seeds(store).values(), self.plan.experiment)
        systems = [each.as_in_first_edition() if store.edition == 1 else each for each in self.plan.systems]
        self.plan = replace(self.plan, seeds=kept, systems=systems)
        check_single_edits(self.plan)
        return ["bundled seeds and stock edits"] * any(kept[name].wording != today[name].wording for name in kept)

    def fixed_entries(self, store: Store) -> Iterator[FixedEntry]:
        plan = self.plan
        systems, seeds = relays.begun(store)
        binary = [name for name, about in store.entries.all("about seed").items() if about.get("binary")]
        if systems:
            yield FixedEntry("setting", "random_seed", {"value": plan.experiment.random_seed})
        for system in plan.systems:
            if system.label in systems:
                fix = "Change it back, give the system another label, or choose another --out."
                identity = system.identity_as_in(store.entries.get("system", system.label) or {})
                yield FixedEntry("system", system.label, identity, fix)
                if system.binary_identity and any(name in seeds for name in binary):
                    yield FixedEntry("binary editor", system.label, system.binary_identity, fix)
        for name in sorted(seeds & plan.seeds.keys()):
            yield FixedEntry("seed", name, plan.seeds[name].identity)
        # These two raise if the user has changed a parser or a metric.
        outdated_seeds(store, plan.seeds)
        upgraded_metrics(store, plan.experiment.metrics, self.judge)

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        yield from unpaid_steps(self.plan, store, self.stages)
        yield from unpaid_judging(self.plan, store, self.stages)

    def paid(self, store: Store, label: str, spec: ModelSpec | None) -> Iterator[Seen]:
        return paid_steps(self.plan, store, label, spec)

    async def work(self, session: Session) -> None:
        plan, store = self.plan, session.store
        uses_stock = any(system.conditions.edits != "targeted" for system in plan.systems)
        for notice in left_out_notices(plan.seeds.values(), plan.targets) if uses_stock else ():
            session.observer.note(notice)
        for editor in (editor for system in plan.systems for editor in system.editors):
            await editor.prepare(session.workers)
        with store.transaction():
            _store_plan(store, plan)
        review_old_steps(session, plan, self.stages)
        await apply_upgrades(session, plan.seeds, plan.experiment.metrics, self.judge)
        forget_parsed_seeds()
        assessor, before = Assessor(session, plan.seeds), _work_stored(store)

        async def run_systems() -> None:
            await together(*(_run_system(session, plan, system, assessor) for system in plan.systems))
            assessor.finish()

        await together(run_systems(), assessor.run())
        if any(relay.reached % 2 for relay in relays.all_relays(store)):  # some stopped before an inverse step
            await Assessor(session, plan.seeds).run_to_the_end()
        session.problems.extend([*_relay_errors(session, plan), *unscored(store)])
        for stage in self.stages:
            await stage.work(session, plan.seeds, self.judge)
        if _work_stored(store) == before and not session.problems:
            self.notices.append(
                f"No call was made: {self.folder} already held every step, so these results are not new. "
                "To test again, choose another --out."
            )


def _work_stored(store: Store) -> tuple[int, int]:
    """Steps count too, since those of a command or a function have no calls."""
    return calls.count_calls(store), sum(relay.reached for relay in relays.all_relays(store))


def _store_plan(store: Store, plan: Plan) -> None:
    relays.forget_what_never_began(store)
    experiment = plan.experiment
    store.entries.put("setting", "random_seed", {"value": experiment.random_seed})
    # Systems and judges are stored apart, without their addresses, which may carry credentials.
    resolved = experiment.model_dump(
        mode="json", include={"description", "round_trips", "repeats", "random_seed", "metrics"}
    )
    resolved |= {"seeds": list(plan.seeds), "systems": [system.label for system in plan.systems]}
    store.entries.put("run", "experiment", resolved | {"version": version("roundtrip-bench")})
    for seed in plan.seeds.values():
        store_seed(store, seed)
    store_distractors(store, plan.real_distractors)
    for system in plan.systems:
        store.entries.put("system", system.label, system.identity)
        if system.binary_identity:
            store.entries.put("binary editor", system.label, system.binary_identity)
        for repeat in range(experiment.repeats):
            for name in plan.seeds:
                relays.plan_relay(store, system.label, name, repeat, plan.depth)


async def _run_system(session: Session, plan: Plan, system: System, assessor: Assessor) -> None:
    """Each system has its own relays in flight, so a slow one holds up no other."""
    planned = plan.relays_of(system, session.store)
    session.observer.begin(
        system.label, len(planned) * plan.depth, sum(min(each.reached, plan.depth) for each in planned)
    )
    warned: set[str] = set()

    def stored(relay: Relay, step: Step) -> None:
        if step.k % 2 == 0:
            assessor.add(relay.id, step.k)
        session.observer.advance(system.label)
        if step.notes and step.outcome not in warned:  # once for each kind; `show` has them all
            warned.add(step.outcome)
            session.observer.note(f"{system.label}, {relay.seed}, step {step.k}: {step.notes[0]}")

    async def continue_relay(relay: Relay) -> None:
        inputs = plan.inputs(system, plan.seeds[relay.seed], relay.repeat, session.store)
        await run_relay(session, inputs, relay, plan.depth, partial(stored, relay))

    unfinished = [relay for relay in planned if relay.reached < plan.depth]
    await for_each(unfinished, continue_relay, min(session.controls.concurrency, len(unfinished)))


def _relay_errors(session: Session, plan: Plan) -> list[str]:
    problems = []
    for system in plan.systems:
        unfinished = [relay for relay in plan.relays_of(system, session.store) if relay.reached < plan.depth]
        unexplained = [each for each in unfinished if not (each.error or "").endswith(tuple(session.caller.stops))]
        if unfinished:
            example = f" {unexplained[0].seed}: {unexplained[0].error}" if unexplained else ""
            problems.append(f"{system.label}: {len(unfinished)} incomplete.{example}")
    return problems
