"""Checking many seeds, so that one that does not load hides none of the others."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from roundtrip.authoring.lint import Finding, lint_seed
from roundtrip.authoring.trials import Trial, Trials
from roundtrip.calls.observer import Observer
from roundtrip.delegate52.seeds import find_entries, seed_of
from roundtrip.files.commands import flagged
from roundtrip.files.validation import Location, explicit, listed
from roundtrip.library.seeds import SEED_FILE, Seed, load_seed
from roundtrip.library.settings import CHOOSING_FILES
from roundtrip.library.targets import DataSetReader, is_selected, load_seeds, locate
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.plan import resolve_targets
from roundtrip.relay.schedule import with_enough_to_do
from roundtrip.tasks.settings import Calling, Descending, NamedModels, Parsing, Sampling, Selecting, warn_unused
from similarity import InputError, ParserError
from similarity.arguments import for_caller

_TASK = "checking"
_UNUSED_BY_TRIALS = {"judge", "judge_api_base", "round_trips", "repeats", "pivots", "language", "kind"}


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
            "edits": seed and len(seed.scheduled),
            "left_out": seed and list(seed.left_out),
            "passed": self.passed,
            "findings": [asdict(finding) | {"detail": for_caller(finding.detail)} for finding in self.findings],
            "trials": [{key: value for key, value in vars(each).items() if key != "findings"} for each in self.trials],
        }


class CheckSettings(Calling, Sampling, Parsing, Descending, Selecting):
    """The flags of `seed check`. From Python, the trials also take the other settings of a relay."""


def plan_check(
    targets: Location | Sequence[Location],
    models: NamedModels,
    out: Location | None,
    tries: int,
    sample: int,
    keywords: Mapping[str, Any],
    readers: Sequence[DataSetReader],
    observer: Observer,
) -> tuple[list[Checked], Trials | None]:
    """The offline checks and, with `models`, the trials that are still to run."""
    given = Experiment.of(keywords).with_plugins()
    used = Experiment.model_fields.keys() - _UNUSED_BY_TRIALS if models else CheckSettings.model_fields.keys()
    for key in sorted(given.model_fields_set - used):
        warn_unused(key, "this check does not use it")
    kept = {key: value for key, value in explicit(given, Experiment).items() if key in used}
    experiment = Experiment.of(kept | {"round_trips": 1, "repeats": tries})
    checked = _check_offline([os.fspath(each) for each in listed(targets)], experiment, readers, sample, observer)
    seeds = [each.seed for each in checked if each.seed]
    if not models:
        experiment.warn_of_unused((), None)
    return checked, Trials.of_seeds(seeds, models, experiment, out) if models and seeds else None


def _check_offline(
    targets: Sequence[str], experiment: Experiment, readers: Sequence[DataSetReader], sample: int, observer: Observer
) -> list[Checked]:
    loaded = list(islice((each for target in targets for each in _load(target, experiment, readers)), experiment.limit))
    if not loaded:
        raise InputError(f"No seed matches {flagged('--only', *experiment.only)}.")
    [(name, uses)] = Counter(each.name for each in loaded).most_common(1)
    if uses > 1:
        raise InputError(f"Two seeds are named '{name}'. Rename one, or check them one at a time.")
    observer.begin(_TASK, len(loaded))
    checked = []
    for each in loaded:
        seed = each.seed and with_enough_to_do(each.seed)
        checked.append(replace(each, seed=seed, findings=lint_seed(seed, sample)) if seed else each)
        observer.advance(_TASK)
    return checked


def _load(target: str, experiment: Experiment, readers: Sequence[DataSetReader]) -> Iterator[Checked]:
    located = locate(target)
    if not experiment.recursive and (files := seed_files_in(located)):
        for file in files:
            each = _loaded(
                file.resolve().parent.name, partial(load_seed, file, experiment.domain, experiment.mapped_domain)
            )
            if is_selected(each.name, each.seed.domain if each.seed else each.name, experiment):
                yield each
    elif (entries := find_entries(located)) is not None:  # `run` only warns of those that do not load
        for entry in entries:
            if is_selected(entry.name, entry.domain, experiment):
                yield _loaded(entry.name, partial(seed_of, entry, experiment.domain))
    else:
        flags = experiment.model_dump(include=CHOOSING_FILES, exclude_defaults=True)
        yield from (Checked(seed.name, seed) for seed in load_seeds(*resolve_targets([target], flags), readers))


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


def with_trials(checked: Sequence[Checked], trials: Trials) -> list[Checked]:
    """Adds what the models showed, once the trials have run."""
    tried = []
    for each in checked:
        own = trials.of_edits(each.seed) if each.seed else []
        findings = [*each.findings, *(finding for trial in own for finding in trial.findings)]
        tried.append(replace(each, findings=findings, trials=own))
    return tried
