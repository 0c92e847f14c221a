"""What the rest of a plan would cost, if the document kept its size."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roundtrip.calls.estimate import price_usage
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.judge.panel import Panel
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.metrics.measuring import is_judged
from roundtrip.relay.metrics.stored import metric_usage
from roundtrip.relay.plan import Plan
from roundtrip.relay.rules import rule_usage
from roundtrip.relay.runner import make_course, refuse_unlike
from roundtrip.store import relays, verdicts
from roundtrip.store.database import Store, stored_so_far
from similarity.metrics.registry import find_metric

_Planned = Iterator[tuple[str, ModelSpec | None, Usage]]


@dataclass(frozen=True)
class Judging:
    """A stage that asks the judge about stored steps."""

    usage: Callable[[Seed, Edit, Panel], list[tuple[ModelSpec, Usage]]]
    """Its calls for one round trip."""
    is_done: Callable[[Store, Panel, int, int], bool]
    """Whether it has judged the round trip of this relay that ends at this k."""


def estimate_plan(plan: Plan, *stages: Judging) -> list[Estimate]:
    stages = (Judging(rule_usage, _has_verdicts), _rating(plan.experiment.metrics), *stages)
    with stored_so_far(plan.folder) as store:
        if store is None:
            return price_usage(_new_steps(plan, {}, stages))
        refuse_unlike(store, plan)
        reached = {(each.system, each.seed, each.repeat): each.reached for each in relays.all_relays(store)}
        return price_usage([*_new_steps(plan, reached, stages), *_unjudged_steps(plan, store, stages)])


def _new_steps(plan: Plan, reached: dict[tuple[str, str, int], int], stages: Sequence[Judging]) -> _Planned:
    for system in plan.systems:
        models = (system.inverse_model, system.model) if system.called_models else (None, None)
        yield system.label, models[1], Usage()
        for seed in plan.seeds.values():
            for repeat in range(plan.experiment.repeats):
                course = make_course(plan, system, seed, repeat)
                for k, edit in course.edits(reached.get((system.label, seed.name, repeat), 0), plan.depth):
                    yield system.label, models[k % 2], system.editor.estimate(course.task(k, edit, seed.files))
                    if plan.judge and k % 2 == 0:
                        for stage in stages:
                            yield from (("judge", *calls) for calls in stage.usage(seed, edit, plan.judge))


def _unjudged_steps(plan: Plan, store: Store, stages: Sequence[Judging]) -> _Planned:
    """Judging comes after the relays, so a run that stopped, or that gains a judge, still owes all of it."""
    if plan.judge is None:
        return
    edits = {(name, edit.name): edit for name, seed in plan.seeds.items() for edit in seed.edits}
    query = """SELECT relay, k, seed, edit FROM steps JOIN relays ON relays.id = relay
               WHERE k % 2 = 0 AND outcome != 'skipped'"""
    for relay, k, seed, edit in store.sql.execute(query).fetchall():
        for stage in stages if seed in plan.seeds else ():
            if not stage.is_done(store, plan.judge, relay, k):
                yield from (("judge", *calls) for calls in stage.usage(plan.seeds[seed], edits[seed, edit], plan.judge))


def _has_verdicts(store: Store, judge: Panel, relay: int, k: int) -> bool:
    return any(each.judge == judge.name for at in (k - 1, k) for each in verdicts.get_verdicts(store, relay, at))


def _rating(metrics: Sequence[str]) -> Judging:
    judged = [metric.name for metric in map(find_metric, metrics) if is_judged(metric)]

    def is_done(store: Store, judge: Panel, relay: int, k: int) -> bool:
        return not judged or relays.get_scores(store, relay, k).keys() >= set(judged)

    return Judging(lambda seed, _, judge: metric_usage(seed, judge) if judged else [], is_done)
