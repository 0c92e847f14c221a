"""`run` and `rescore`: the engine, joined to the data sets that it can run."""

import os
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import similarity
from roundtrip.calls.observer import Observer
from roundtrip.calls.usage import Estimate
from roundtrip.commands.arguments import given_flags, listed
from roundtrip.delegate52.seeds import read_delegate52
from roundtrip.files.validation import Location
from roundtrip.literary.seeds import follow_units, has_unit_labels, read_excerpt_seeds, unit_usage
from roundtrip.ltb.seeds import read_ltb_seeds
from roundtrip.relay.dry_run import Judging, estimate_plan
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.metrics.measuring import is_judged
from roundtrip.relay.plan import Plan, make_plan
from roundtrip.relay.rescore import rescore_run
from roundtrip.relay.runner import run_plan
from similarity.metrics.registry import find_metric

READERS = (read_delegate52, read_ltb_seeds, read_excerpt_seeds)
_STAGES = (follow_units,)


def plan_run(
    targets: Any,
    models: Any,
    out: Location | None,
    editors: Any,
    command: str | None,
    judge_api_base: str | None,
    settings: Mapping[str, Any],
) -> Plan:
    """`targets`, `models` and `editors` are each one value or several."""
    return make_plan(
        [os.fspath(target) for target in listed(targets)],
        given_flags(settings),
        models=listed(models),
        editors=listed(editors),
        command=command,
        judge_api_base=judge_api_base,
        out=None if out is None else Path(out),
        readers=READERS,
    )


def run(plan: Plan, observer: Observer, cluster: str | None) -> list[str]:
    if plan.judge and not _needs_judge(plan):
        observer.note("The judge has nothing to do: no seed or edit has rules in plain words.")
    return run_plan(plan, observer, cluster, _STAGES)


def _needs_judge(plan: Plan) -> bool:
    seeds = plan.seeds.values()
    rules = (rule for seed in seeds for rule in chain(seed.rules, *(edit.rules for edit in seed.edits)))
    return (
        any(seed.annotations for seed in seeds)
        or any(isinstance(rule, str) for rule in rules)
        or any(is_judged(find_metric(name)) for name in plan.experiment.metrics)
    )


def estimate(plan: Plan) -> list[Estimate]:
    return estimate_plan(plan, Judging(unit_usage, has_unit_labels))


def rescore(
    folder: Path, judge_api_base: str | None, settings: Mapping[str, Any], observer: Observer, cluster: str | None
) -> list[str]:
    given = Experiment().overridden(given_flags(settings))
    for plugin in given.plugins:
        similarity.load_plugin(plugin)
    judge = given.judge and given.judge.addressed(judge_api_base, given.api_base, given.prices)
    return rescore_run(folder, given.domain, given.metrics, judge, given, observer, cluster, _STAGES)
