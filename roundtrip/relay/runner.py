"""Carrying out a plan: every relay that the run folder does not hold yet."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version

from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, for_each, run_session, together
from roundtrip.judge.panel import Panel
from roundtrip.library.seeds import Seed
from roundtrip.relay.assessor import Assessor, refuse_other_scorers
from roundtrip.relay.distractors import draw_distractors
from roundtrip.relay.loop import Course, run_relay
from roundtrip.relay.metrics.stored import refuse_other_metrics, score_metrics
from roundtrip.relay.plan import Plan
from roundtrip.relay.rules import judge_rules
from roundtrip.relay.systems import System
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import RECONSTRUCTION, Relay, Step

KIND = "relay"

Stage = Callable[[Session, Mapping[str, Seed], Panel | None], Awaitable[None]]
"""Work on the stored steps, after the relays. It reports what it cannot finish through `session.problems`."""


def run_plan(plan: Plan, observer: Observer, cluster: str | None = None, stages: Sequence[Stage] = ()) -> list[str]:
    """Returns what was left incomplete, and why."""

    async def work(session: Session) -> list[str]:
        for system in plan.systems:
            await system.editor.prepare(session.workers)
        with session.store.transaction():
            _store_plan(session.store, plan)
        assessor = Assessor(session, plan.seeds)

        async def run_systems() -> None:
            await together(*(_run_system(session, plan, system, assessor) for system in plan.systems))
            assessor.finish()

        await together(run_systems(), assessor.run())
        await score_metrics(session, plan.seeds, plan.experiment.metrics, plan.judge)
        for stage in (judge_rules, *stages):
            await stage(session, plan.seeds, plan.judge)
        return [*session.caller.stops, *_relay_errors(session, plan), *unscored(session.store), *session.problems]

    return run_session(plan.folder, KIND, plan.models, work, plan.experiment, observer, cluster)


def refuse_unlike(store: Store, plan: Plan) -> None:
    """A folder never mixes results that were made under different terms."""
    systems, seeds = relays.begun(store)
    if systems:
        store.entries.check("setting", "random_seed", {"value": plan.experiment.random_seed})
    for system in plan.systems:
        if system.label in systems:
            fix = "Change it back, give the system another label, or choose another --out."
            store.entries.check("system", system.label, system.identity, fix)
    for name in sorted(seeds & plan.seeds.keys()):
        store.entries.check("seed", name, plan.seeds[name].identity)
    refuse_other_scorers(relays.scorers_by_seed(store, RECONSTRUCTION), plan.seeds, store.folder)
    refuse_other_metrics(store, plan.experiment.metrics, plan.judge)


def _store_plan(store: Store, plan: Plan) -> None:
    refuse_unlike(store, plan)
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
    for system in plan.systems:
        store.entries.put("system", system.label, system.identity)
        for repeat in range(experiment.repeats):
            for name in plan.seeds:
                relays.plan_relay(store, system.label, name, repeat, plan.depth)


def store_seed(store: Store, seed: Seed) -> None:
    store.entries.put("seed", seed.name, seed.identity)
    about = {"domain": seed.domain, "tokens": seed.tokens, "description": seed.description, "origin": seed.origin}
    store.entries.put("about seed", seed.name, about)


def stored_seeds(store: Store) -> dict[str, Seed]:
    return {name: Seed.model_validate(data) for name, data in store.entries.all("seed").items()}


def make_course(plan: Plan, system: System, seed: Seed, repeat: int, store: Store | None = None) -> Course:
    distractors = seed.distractors if system.conditions.distractors else {}
    if system.conditions.distractors and (tokens := system.conditions.distractor_tokens):
        # Kept with the run, since a later release may have more seeds to draw from.
        key = f"{seed.name} {tokens}"
        drawn = store.entries.get("drawn distractors", key) if store else None
        if drawn is None:
            drawn = draw_distractors(seed, tokens, plan.experiment.random_seed)
            if store:
                store.entries.put("drawn distractors", key, drawn)
        distractors = {**distractors, **drawn}
    return Course(system, seed, repeat, plan.experiment.random_seed, distractors)


def _planned(store: Store, plan: Plan, system: System) -> list[Relay]:
    return [
        relay
        for relay in relays.all_relays(store)
        if relay.system == system.label and relay.seed in plan.seeds and relay.repeat < plan.experiment.repeats
    ]


async def _run_system(session: Session, plan: Plan, system: System, assessor: Assessor) -> None:
    """Each system has its own relays in flight, so a slow one holds up no other."""
    planned = _planned(session.store, plan, system)
    session.observer.begin(
        system.label, len(planned) * plan.depth, sum(min(each.reached, plan.depth) for each in planned)
    )
    warned: set[str] = set()

    def stored(relay: Relay, step: Step) -> None:
        if step.outcome != "skipped" or step.k % 2 == 0:
            assessor.add(relay.id, step.k)
        session.observer.advance(system.label)
        if step.notes and step.outcome not in warned:  # once for each kind; `show` has them all
            warned.add(step.outcome)
            session.observer.note(f"{system.label}, {relay.seed}, step {step.k}: {step.notes[0]}")

    async def continue_relay(relay: Relay) -> None:
        course = make_course(plan, system, plan.seeds[relay.seed], relay.repeat, session.store)
        await run_relay(session, course, relay, plan.depth, partial(stored, relay))

    unfinished = [relay for relay in planned if relay.reached < plan.depth]
    await for_each(unfinished, continue_relay, min(session.controls.concurrency, len(unfinished)))


def _relay_errors(session: Session, plan: Plan) -> list[str]:
    problems = []
    for system in plan.systems:
        unfinished = [relay for relay in _planned(session.store, plan, system) if relay.reached < plan.depth]
        unexplained = [each for each in unfinished if not (each.error or "").endswith(tuple(session.caller.stops))]
        if unfinished:
            example = f" {unexplained[0].seed}: {unexplained[0].error}" if unexplained else ""
            problems.append(f"{system.label}: {len(unfinished)} incomplete.{example}")
    return problems


def unscored(store: Store) -> list[str]:
    query = """SELECT count(*), min(error) FROM (
                   SELECT error FROM scores WHERE value IS NULL AND metric = ?
                   UNION ALL SELECT json_extract(warnings, '$[0]') FROM checks WHERE passed IS NULL)"""
    count, error = store.sql.execute(query, (RECONSTRUCTION,)).fetchone()
    return [f"{count} unscored. The documents are stored: put this right, then `rescore`. {error}"] if count else []
