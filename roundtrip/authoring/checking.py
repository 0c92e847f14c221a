"""Checking many seeds, so that one that does not load hides none of the others."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from roundtrip.authoring.lint import Finding, lint_seed
from roundtrip.authoring.trials import Trial, run_trials
from roundtrip.calls.observer import Observer
from roundtrip.delegate52.seeds import find_entries, seed_of
from roundtrip.library.seeds import SEED_FILE, Seed, load_seed
from roundtrip.library.targets import DataSetReader, is_selected, locate
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.plan import Plan, make_plan
from similarity import InputError, ParserError

_TASK = "checking"


@dataclass(frozen=True)
class Checked:
    name: str
    seed: Seed | None
    """None if it does not load."""
    findings: Sequence[Finding] = ()
    trials: Sequence[Trial] = ()

    @property
    def passed(self) -> bool:
        return not self.findings and all(trial.complete for trial in self.trials)

    def as_data(self) -> dict[str, Any]:
        seed = self.seed
        return {
            "name": self.name,
            "domain": seed and seed.domain,
            "tokens": seed and seed.tokens,
            "edits": seed and len(seed.edits),
            "passed": self.passed,
            "findings": [asdict(finding) for finding in self.findings],
            "trials": [{key: value for key, value in vars(each).items() if key != "findings"} for each in self.trials],
        }


def check_offline(
    targets: Sequence[str], experiment: Experiment, readers: Sequence[DataSetReader], sample: int, observer: Observer
) -> list[Checked]:
    loaded = list(islice((each for target in targets for each in _load(target, experiment, readers)), experiment.limit))
    if not loaded:
        raise InputError(f"No seed matches --only {', '.join(experiment.only)}.")
    [(name, uses)] = Counter(each.name for each in loaded).most_common(1)
    if uses > 1:
        raise InputError(f"Two seeds are named '{name}'. Rename one, or check them one at a time.")
    observer.begin(_TASK, len(loaded))
    checked = []
    for each in loaded:
        checked.append(replace(each, findings=lint_seed(each.seed, sample)) if each.seed else each)
        observer.advance(_TASK)
    return checked


def _load(target: str, experiment: Experiment, readers: Sequence[DataSetReader]) -> Iterator[Checked]:
    located = locate(target)
    if files := seed_files_in(located):
        for file in files:
            each = _loaded(file.resolve().parent.name, partial(load_seed, file, experiment.domain))
            if is_selected(each.name, each.seed.domain if each.seed else each.name, experiment):
                yield each
    elif (entries := find_entries(located)) is not None:  # `run` only warns of those that do not load
        for entry in entries:
            if is_selected(entry.name, entry.domain, experiment):
                yield _loaded(entry.name, partial(seed_of, entry, experiment.domain))
    else:
        flags = experiment.model_dump(include={"only", "limit", "domain"}, exclude_defaults=True)
        plan = make_plan([target], flags, models=["baseline/copy"], editors=["rewrite"], readers=readers)
        yield from (Checked(name, seed) for name, seed in plan.seeds.items())


def _loaded(name: str, load: Callable[[], Seed]) -> Checked:
    try:
        return Checked(name, load())
    except (InputError, ParserError) as error:
        return Checked(name, None, [Finding("does not load", str(error).rstrip("."))])


def seed_files_in(target: str | Path) -> list[Path]:
    if isinstance(target, str):
        return []
    if target.name == SEED_FILE:
        return [target]
    return [*target.glob(SEED_FILE)] or sorted([*target.glob(f"*/{SEED_FILE}"), *target.glob(f"*/*/{SEED_FILE}")])


def loaded_seeds(checked: Sequence[Checked]) -> list[Seed]:
    return [each.seed for each in checked if each.seed]


def with_trials(checked: Sequence[Checked], plan: Plan, observer: Observer) -> tuple[list[Checked], list[str]]:
    """Adds what the models showed. Also returns what was left incomplete."""
    trials, problems = run_trials(plan, loaded_seeds(checked), observer) if plan.seeds else ({}, [])
    tried = []
    for each in checked:
        own = trials.get(each.name, [])
        findings = [*each.findings, *(finding for trial in own for finding in trial.findings)]
        tried.append(replace(each, findings=findings, trials=own))
    return tried, problems
