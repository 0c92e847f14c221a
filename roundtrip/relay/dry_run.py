"""What the rest of a plan would cost, if the document kept its size."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext

from roundtrip.calls.estimate import price_usage
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.edits import Edit
from roundtrip.relay.metrics.stored import metric_usage
from roundtrip.relay.plan import Plan
from roundtrip.relay.rules import rule_usage
from roundtrip.relay.runner import make_course, refuse_unlike
from roundtrip.relay.seeds import Seed
from roundtrip.store import relays
from roundtrip.store.database import has_run, reading
from roundtrip.usage import Estimate, Usage

StageUsage = Callable[[Seed, Edit, Panel | None], list[tuple[ModelSpec, Usage]]]
"""The calls that a later stage makes for one round trip."""


def estimate_plan(plan: Plan, *stages: StageUsage) -> list[Estimate]:
    reached = {}
    with reading(plan.folder) if has_run(plan.folder) else nullcontext() as store:
        if store is not None:
            refuse_unlike(store, plan)
            reached = {(each.system, each.seed, each.repeat): each.reached for each in relays.all_relays(store)}
    return price_usage(_usage(plan, reached, (rule_usage, *stages)))


def _usage(
    plan: Plan, reached: dict[tuple[str, str, int], int], stages: Sequence[StageUsage]
) -> Iterator[tuple[str, ModelSpec | None, Usage]]:
    for system in plan.systems:
        models = (system.inverse_model, system.model) if system.called_models else (None, None)
        yield system.label, models[1], Usage()
        for seed in plan.seeds.values():
            for repeat in range(plan.experiment.repeats):
                course = make_course(plan, system, seed, repeat)
                for k, edit in course.edits(reached.get((system.label, seed.name, repeat), 0), plan.depth):
                    usage = system.editor.estimate(course.task(k, edit, seed.files))
                    yield system.label, models[k % 2], usage
                    if k % 2 == 0:
                        judged = [each for stage in stages for each in stage(seed, edit, plan.judge)]
                        judged += metric_usage(seed, plan.experiment.metrics, plan.judge)
                        yield from (("judge", spec, calls) for spec, calls in judged)
