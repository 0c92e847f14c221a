"""The calls that the rest of a plan would make, if the document kept its size."""

from collections.abc import Iterator, Sequence

from roundtrip.calls.usage import Seen, Usage
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.asking_again import steps_kept
from roundtrip.relay.plan import Plan
from roundtrip.relay.stages import Stage
from roundtrip.relay.step_estimates import estimated_steps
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
                for k, edit, usage in estimated_steps(
                    inputs, reached.get((system.label, seed.name, repeat), 0), plan.depth
                ):
                    yield system.label, models[k % 2], usage
                    if judge and k % 2 == 0:
                        yield from (("judge", *calls) for stage in stages for calls in stage.usage(seed, edit, judge))


def paid_steps(plan: Plan, store: Store, label: str, spec: ModelSpec | None) -> Iterator[Seen]:
    """For each of a system's relays, the stored steps that this model took and whose usage is known."""
    for system in (each for each in plan.systems if each.label == label):
        for relay in plan.relays_of(system, store):
            steps = relays.usage_of_steps(store, relay.id)
            inputs = plan.inputs(system, plan.seeds[relay.seed], relay.repeat)
            planned, used, known = Usage(), Usage(), []
            for k, _, usage in estimated_steps(inputs, 0, relay.reached):
                step, is_its_model = steps.get(k), spec in (None, system.model if k % 2 else system.inverse_model)
                if step and is_its_model and (step.input_tokens or (spec is None and step.cost is not None)):
                    planned += usage
                    used += Usage(len(step.calls) or 1, step.input_tokens or 0, step.output_tokens or 0)
                    known.append(step)
            costs = [step.cost for step in known if step.cost is not None]
            if known:
                cached = sum(step.cached_tokens or 0 for step in known)
                yield Seen(planned, used, cached, sum(costs) if len(costs) == len(known) else None)


def unpaid_judging(plan: Plan, store: Store | None, stages: Sequence[Stage]) -> Iterator[PlannedCalls]:
    """Judging comes after the relays, so a run that stopped, or that gains a judge, still owes all of it."""
    if store is None or (judge := plan.experiment.panel) is None:
        return
    edits = {(name, edit.name): edit for name, seed in plan.seeds.items() for edit in possible_edits(seed)}
    for relay, k, seed, edit, outcome in relays.all_steps(store):
        for stage in stages if seed in plan.seeds and k % 2 == 0 and outcome != "skipped" else ():
            if not stage.is_judged(store, judge, relay, k):
                yield from (("judge", *calls) for calls in stage.usage(plan.seeds[seed], edits[seed, edit], judge))
