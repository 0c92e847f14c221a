"""A run, fully resolved from its targets, relay file and flags. Making one pays for nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import similarity
from roundtrip.editors.choice import EditorChoice
from roundtrip.judge.panel import Panel
from roundtrip.library.seeds import Seed
from roundtrip.library.targets import DataSetReader, is_relay_file, load_relay_file, load_seeds, locate
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.metrics.stored import check_metrics
from roundtrip.relay.systems import System, build_systems
from roundtrip.store.database import has_run
from similarity import InputError
from similarity.errors import suggestion

_RUNS = Path("runs")


@dataclass(frozen=True)
class Plan:
    experiment: Experiment
    seeds: dict[str, Seed]
    systems: list[System]
    judge: Panel | None
    folder: Path

    @property
    def depth(self) -> int:
        return 2 * self.experiment.round_trips

    @property
    def models(self) -> list[ModelSpec]:
        editing = [spec for system in self.systems for spec in system.called_models]
        return [*editing, *(self.judge.models if self.judge else ())]


def make_plan(
    targets: Sequence[str],
    flags: Mapping[str, Any],
    *,
    models: Sequence[str | Mapping[str, Any]] = (),
    editors: Sequence[EditorChoice] = (),
    command: str | None = None,
    judge_api_base: str | None = None,
    out: Path | None = None,
    readers: Sequence[DataSetReader] = (),
) -> Plan:
    """`flags` holds the keys of a relay file that the user set by flag or by argument."""
    sources, written = _sources(targets, flags)
    experiment = written.overridden({key: value for key, value in flags.items() if (key, value) != ("as", "relay")})
    for plugin in dict.fromkeys((*written.plugins, *experiment.plugins)):
        similarity.load_plugin(plugin)
    seeds = load_seeds(sources, experiment, readers)
    systems = build_systems(experiment, flags, models, editors, command)
    _check_single_edits(systems, seeds)
    judge = experiment.judge and experiment.judge.addressed(judge_api_base, experiment.api_base, experiment.prices)
    check_metrics(experiment.metrics, judge)
    # The same command must find the same folder, so its name holds no date.
    folder = out or _RUNS / "+".join(Path(target).resolve().stem for target in targets[:3])
    if not has_run(folder) and any(isinstance(each, Path) and each.resolve() == folder.resolve() for each in sources):
        raise InputError(f"{folder} is a target, so it cannot hold the run too. Choose another --out.")
    return Plan(experiment, {seed.name: seed for seed in seeds}, systems, judge, folder)


def _sources(targets: Sequence[str], flags: Mapping[str, Any]) -> tuple[list[str | Path], Experiment]:
    located = [locate(target) for target in targets]
    files = [
        each for each in located if isinstance(each, Path) and is_relay_file(each, flags.get("as"), flags.get("domain"))
    ]
    if len(files) > 1:
        raise InputError(f"{files[0].name} and {files[1].name} are both relay files. Run them one at a time.")
    if not files:
        return located, Experiment()
    experiment = load_relay_file(files[0])
    sources = [locate(name, files[0]) for name in experiment.seeds] + [each for each in located if each != files[0]]
    if not sources:
        raise InputError(f"{files[0]} names no seeds. Add `seeds: [FILE]`, or name one after it.")
    return sources, experiment


def _check_single_edits(systems: Sequence[System], seeds: Sequence[Seed]) -> None:
    for wanted in {system.conditions.single_edit for system in systems}:
        for seed in seeds if isinstance(wanted, str) else ():
            if wanted not in (names := [edit.name for edit in seed.edits]):
                hint = suggestion(str(wanted), names) or f" It has: {', '.join(names)}."
                raise InputError(f"The seed {seed.name} has no edit '{wanted}'.{hint}")
