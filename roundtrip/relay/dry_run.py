"""The calls that the rest of a plan would make, if the document kept its size."""

from collections.abc import Iterator, Sequence

from roundtrip.calls.usage import Usage
from roundtrip.relay.asking_again import steps_kept
from roundtrip.relay.plan import Plan
from roundtrip.relay.stages import Stage
from roundtrip.relay.targeted.edits import possible_edits
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.tasks.contract import PlannedCalls


def unpaid_steps(plan: Plan, store: Store | None, stages: Sequence[Stage]) -> Iterator[PlannedCalls]:
    judge, stored = plan.experiment.panel, relays.all_relays(store) if store else []
    kept = steps_kept(plan, store) if store else {}
    reached = {(each.system, each.seed, each.repeat): kept.get(each.id, each.reached) for each in stored}
    for system in plan.systems:
        models = (system.inverse_model, system.model) if system.called_models else (None, None)
        yield system.label, models[1], Usage()
        for seed in plan.seeds.values():
            for repeat in range(plan.experiment.repeats):
                inputs = plan.inputs(system, seed, repeat)
                for k, edit in inputs.edits(reached.get((system.label, seed.name, repeat), 0), plan.depth):
                    yield system.label, models[k % 2], inputs.editor.estimate(inputs.task(k, edit, seed.files))
                    if judge and k % 2 == 0:
                        yield from (("judge", *calls) for stage in stages for calls in stage.usage(seed, edit, judge))


def unpaid_judging(plan: Plan, store: Store | None, stages: Sequence[Stage]) -> Iterator[PlannedCalls]:
    """Judging comes after the relays, so a run that stopped, or that gains a judge, still owes all of it."""
    if store is None or (judge := plan.experiment.panel) is None:
        return
    edits = {(name, edit.name): edit for name, seed in plan.seeds.items() for edit in possible_edits(seed)}
    for relay, k, seed, edit, outcome in relays.all_steps(store):
        for stage in stages if seed in plan.seeds and k % 2 == 0 and outcome != "skipped" else ():
            if not stage.is_judged(store, judge, relay, k):
                yield from (("judge", *calls) for calls in stage.usage(plan.seeds[seed], edits[seed, edit], judge))
