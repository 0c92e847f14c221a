"""The task of `seed new`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from roundtrip.authoring.proposals import proposal_usage, propose_edits
from roundtrip.authoring.writing import draft_seeds, still_to_write, write_seed
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session
from roundtrip.files.validation import Location
from roundtrip.library.seeds import Seed
from roundtrip.library.settings import CHOOSING_FILES, SeedSettings
from roundtrip.models.failures import CallError
from roundtrip.relay.experiment import Experiment
from roundtrip.store.database import Store
from roundtrip.tasks.batches import work_through
from roundtrip.tasks.contract import RUNS, PlannedCalls, Task, run
from roundtrip.tasks.settings import Calling, Descending, NamedModel, Parsing, Sampling, Selecting
from similarity import InputError


class NewSeedSettings(Calling, Sampling, Parsing, Descending, Selecting):
    pass


@dataclass(kw_only=True)
class NewSeeds(Task):
    kind = "proposal"

    drafts: dict[Path, Seed]
    kept: list[Path]
    """The folders that hold a seed already."""
    proposals: int
    written: dict[Path, int] = field(default_factory=dict)
    """How many edits were proposed for each seed that has been written."""

    @classmethod
    def of(
        cls,
        paths: Sequence[Path],
        out: Location | None,
        together: bool,
        sizes: Sequence[int],
        model: NamedModel | None,
        proposals: int,
        keywords: Mapping[str, Any],
    ) -> Self:
        if min(proposals, *sizes, 1) < 1:
            raise InputError("The numbers of proposals and of tokens should be at least 1.")
        settings = NewSeedSettings.of(keywords, known=Experiment).with_plugins()
        models = settings.models(model)
        chosen = SeedSettings.of({"as": "document", **settings.model_dump(include=CHOOSING_FILES)})
        drafts = draft_seeds(paths, chosen, None if out is None else Path(out), together, sizes)
        new = still_to_write(drafts)
        kept = [folder for folder in drafts if folder not in new]
        return cls(
            settings=settings, folder=RUNS / "seed-new", models=models, drafts=new, kept=kept, proposals=proposals
        )

    def write(self, observer: Observer) -> list[str]:
        """Returns why any seed was not written. Without a model, no run folder is made."""
        if self.models:
            return run(self, observer)
        self.warn_of_unused_settings()
        for folder, seed in self.drafts.items():
            write_seed(folder, seed)
            self.written[folder] = 0
        return []

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        for spec in self.models:
            yield from ((spec.model, spec, proposal_usage(seed, self.proposals)) for seed in self.drafts.values())

    async def work(self, session: Session) -> None:
        [model] = self.models

        async def propose(folder: Path) -> None:
            try:
                edits = await propose_edits(session, model, self.drafts[folder], self.proposals)
            except CallError as error:
                if str(error) not in session.caller.stops:
                    session.problems.append(f"{folder} was not written. {error}")
            else:
                write_seed(folder, self.drafts[folder], edits, model.model)
                self.written[folder] = len(edits)

        await work_through(session, "proposing edits", list(self.drafts), propose)
