"""What `seed new` and `seed check` share with the Python API."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import similarity
from roundtrip.authoring.checking import Checked, check_offline, loaded_seeds
from roundtrip.authoring.proposals import write_proposed_seeds
from roundtrip.authoring.trials import plan_trials
from roundtrip.authoring.writing import draft_seeds, still_to_write, write_seed
from roundtrip.calls.observer import Observer
from roundtrip.commands.arguments import given_flags
from roundtrip.commands.relays import READERS
from roundtrip.library.seeds import Seed
from roundtrip.models.spec import ModelSpec, specs_for
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.plan import Plan
from similarity import InputError

TRIALS_FOLDER = Path("runs", "seed-check")


@dataclass(frozen=True)
class NewSeeds:
    drafts: dict[Path, Seed]
    kept: list[Path]
    """The folders that hold a seed already."""
    model: ModelSpec | None
    proposals: int
    experiment: Experiment

    def write(self, observer: Observer) -> tuple[dict[Path, int], list[str]]:
        """Returns how many edits were proposed for each seed that was written, and why any other was not."""
        if self.model:
            return write_proposed_seeds(self.drafts, self.model, self.proposals, self.experiment, observer)
        for folder, seed in self.drafts.items():
            write_seed(folder, seed)
        return dict.fromkeys(self.drafts, 0), []


def plan_new(
    paths: Sequence[Path],
    out: Path | None,
    together: bool,
    sizes: Sequence[int],
    model: str | None,
    proposals: int,
    settings: Mapping[str, Any],
) -> NewSeeds:
    if min(proposals, *sizes, 1) < 1:
        raise InputError("The numbers of proposals and of tokens should be at least 1.")
    given = _experiment(settings)
    sampling = {"temperature": given.temperature, "max_tokens": given.max_tokens}
    spec = specs_for([model], given.api_base, given.prices, **sampling)[0] if model else None
    drafts = draft_seeds(paths, given, out, together, sizes)
    new = still_to_write(drafts)
    return NewSeeds(new, [folder for folder in drafts if folder not in new], spec, proposals, given)


def plan_check(
    targets: Sequence[str],
    models: Sequence[str],
    out: Path | None,
    sample: int,
    settings: Mapping[str, Any],
    observer: Observer,
) -> tuple[list[Checked], Plan | None]:
    """The offline checks, and with `models` the trials that are still to run."""
    checked = check_offline(targets, _experiment(settings), READERS, sample, observer)
    if not models:
        return checked, None
    return checked, plan_trials(loaded_seeds(checked), models, given_flags(settings), out or TRIALS_FOLDER)


def _experiment(settings: Mapping[str, Any]) -> Experiment:
    experiment = Experiment().overridden(given_flags(settings))
    for plugin in experiment.plugins:
        similarity.load_plugin(plugin)
    return experiment
