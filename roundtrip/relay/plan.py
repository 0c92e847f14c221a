"""A run, fully resolved from its targets, relay file and flags. Making one pays for nothing."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from roundtrip.editors.choice import EditorChoice
from roundtrip.files.validation import Location
from roundtrip.library.real import RealLibrary
from roundtrip.library.seeds import Seed
from roundtrip.library.targets import DataSetReader, is_relay_file, load_seeds, locate
from roundtrip.relay.distractors import draw_distractors
from roundtrip.relay.experiment import Experiment, load_experiment
from roundtrip.relay.loop import RelayInputs
from roundtrip.relay.metrics.measuring import usable_metrics
from roundtrip.relay.schedule import edits_to_schedule, with_enough_to_do
from roundtrip.relay.systems import Commands, System, build_systems
from roundtrip.relay.targeted.edits import KINDS
from roundtrip.store import relays
from roundtrip.store.database import Store, has_run, stored_so_far
from roundtrip.store.relays import Relay
from roundtrip.tasks.contract import RUNS
from roundtrip.tasks.settings import NamedModel
from similarity import InputError
from similarity.documents import AnyDocument
from similarity.errors import suggestion


@dataclass(frozen=True)
class Plan:
    experiment: Experiment
    seeds: dict[str, Seed]
    systems: list[System]
    folder: Path
    real_distractors: Mapping[str, AnyDocument] = field(default_factory=dict)
    """By the name of the seed that they are shown with."""
    targets: Sequence[Location] = ()
    """As the user named them."""

    @property
    def depth(self) -> int:
        return 2 * self.experiment.round_trips

    def inputs(self, system: System, seed: Seed, repeat: int, store: Store | None = None) -> RelayInputs:
        own = {**seed.distractors, **self.real_distractors.get(seed.name, {})}
        distractors = own if system.conditions.distractors else {}
        if system.conditions.distractors and (tokens := system.conditions.distractor_tokens):
            # Kept with the run, since a later release may have more seeds to draw from.
            key = f"{seed.name} {tokens}"
            drawn = store.entries.get("drawn distractors", key) if store else None
            if drawn is None:
                with_own = seed.model_copy(update={"distractors": own})
                drawn = draw_distractors(with_own, tokens, self.experiment.random_seed)
                if store:
                    store.entries.put("drawn distractors", key, drawn)
            distractors = {**distractors, **drawn}
        return RelayInputs(system, seed, repeat, self.experiment.random_seed, distractors)

    def relays_of(self, system: System, store: Store) -> list[Relay]:
        return [
            relay
            for relay in relays.all_relays(store)
            if relay.system == system.label and relay.seed in self.seeds and relay.repeat < self.experiment.repeats
        ]


def make_plan(
    targets: Sequence[Location],
    keywords: Mapping[str, Any],
    readers: Sequence[DataSetReader],
    models: Sequence[NamedModel] = (),
    editors: Sequence[EditorChoice] = (),
    command: Commands = None,
    out: Location | None = None,
    progress: bool = True,
) -> Plan:
    """`keywords` holds the settings that the user gave by flag or by keyword."""
    sources, experiment = resolve_targets(targets, keywords)
    # The same command must find the same folder, so its name holds no date.
    folder = RUNS / "+".join(Path(target).resolve().stem for target in targets[:3]) if out is None else Path(out)
    with stored_so_far(folder) as store:
        begun = relays.begun(store)[1] if store else set()
    library = RealLibrary(folder, progress)
    seeds = load_seeds(sources, experiment, readers, begun, library)
    systems = build_systems(experiment, seeds, models, editors, command)
    usable_metrics(experiment.metrics, experiment.panel)
    if not has_run(folder) and any(isinstance(each, Path) and each.resolve() == folder.resolve() for each in sources):
        raise InputError(f"{folder} is a target, so it cannot hold the run too. Choose another --out.")
    distractors = library.distractors(seeds) if any(system.conditions.distractors for system in systems) else {}
    planned = {seed.name: with_enough_to_do(seed) for seed in seeds}
    return Plan(experiment, planned, systems, folder, distractors, targets)


def resolve_targets(targets: Sequence[Location], keywords: Mapping[str, Any]) -> tuple[list[str | Path], Experiment]:
    """Where the seeds are, and the settings of any relay file among the targets with the keywords over them."""
    kind = keywords.get("as") or keywords.get("kind")
    located = [locate(os.fspath(target)) for target in targets]
    files = [each for each in located if isinstance(each, Path) and is_relay_file(each, kind, keywords.get("domain"))]
    if len(files) > 1:
        raise InputError(f"{files[0].name} and {files[1].name} are both relay files. Run them one at a time.")
    written = load_experiment(files[0]).with_plugins() if files else Experiment()
    sources = [locate(name, files[0]) for name in written.seeds] + [each for each in located if each not in files]
    if files and not sources:
        raise InputError(f"{files[0]} names no seeds. Add `seeds: [FILE]`, or name one after it.")
    # "relay" describes the target, and not the seeds that the target names.
    given = {key: value for key, value in keywords.items() if key not in ("as", "kind") or value != "relay"}
    return sources, Experiment.of(given, written).with_plugins()


def check_single_edits(plan: Plan) -> None:
    for wanted, which in {(system.conditions.single_edit, system.conditions.edits) for system in plan.systems}:
        for seed in plan.seeds.values() if isinstance(wanted, str) else ():
            if wanted not in (names := [edit.name for edit in edits_to_schedule(seed, which, True)]):
                hint = suggestion(str(wanted), names) or f" It has: {', '.join(names)}."
                hint = " Add --edits targeted." if wanted in KINDS else hint
                raise InputError(f"The seed {seed.name} has no edit '{wanted}'.{hint}")


def unused_settings(plan: Plan) -> Iterator[tuple[str, str]]:
    """The settings of relays that would change nothing in this plan, each with the reason."""
    translates = any(edit.pivots for seed in plan.seeds.values() for edit in seed.edits)
    if plan.experiment.was_given("seeds"):
        yield "seeds", "the targets name the seeds"
    if not translates:
        yield from ((key, "no seed is translated") for key in ("pivots", "language"))
    rewrites = any(system.editor.name == "rewrite" for system in plan.systems)
    if not rewrites or not (translates or any(seed.domain == "text" for seed in plan.seeds.values())):
        yield "bare_text", "no plain text goes to the rewrite editor"
    if not any(system.conditions.distractors for system in plan.systems):
        yield "distractor_tokens", "distractors are turned off"
    if not any(system.called_models for system in plan.systems):
        yield "inverse_model", "no model is under test"
