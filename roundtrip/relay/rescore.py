"""Scoring a run's stored documents again. No editor is called."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from roundtrip.calls.session import Session
from roundtrip.files.validation import Location
from roundtrip.library.seeds import Seed
from roundtrip.library.targets import select_seeds
from roundtrip.relay.assessor import assess_again, unscored
from roundtrip.relay.experiment import Assessing, Experiment
from roundtrip.relay.metrics.measuring import usable_metrics
from roundtrip.relay.metrics.stored import forget_metrics
from roundtrip.relay.runner import KIND, refuse_unreadable, stages_for
from roundtrip.relay.stages import Stage
from roundtrip.relay.stored_seeds import stored_seeds
from roundtrip.store.database import reading
from roundtrip.tasks.contract import Task
from roundtrip.tasks.settings import Parsing, Selecting
from similarity import InputError
from similarity.comparison import parse_seed
from similarity.registry import find_domain


class RescoreSettings(Assessing, Parsing, Selecting):
    pass


@dataclass(kw_only=True)
class Rescoring(Task):
    """Applies today's parsers, or the one that `domain` names, and adds any metrics."""

    kind = KIND

    settings: RescoreSettings
    seeds: Mapping[str, Seed]
    stages: Sequence[Stage]

    @classmethod
    def of(cls, run: Location, keywords: Mapping[str, Any], more_stages: Sequence[Stage]) -> Self:
        settings = RescoreSettings.of(keywords, known=Experiment).with_plugins()
        with reading(run) as store:
            folder, stored = store.folder, list(stored_seeds(store).values())
        if not stored:
            raise InputError(f"{folder} holds no relays to score.")
        seeds = {
            seed.name: _with_parser(seed, settings.domain_of(*seed.files)) for seed in select_seeds(stored, settings)
        }
        settings.warn_of_unmatched_extensions(name for seed in seeds.values() for name in seed.files)
        usable_metrics(settings.metrics, settings.panel)
        refuse_unreadable(seeds.values(), settings)
        stages = [*stages_for(settings), *more_stages]
        return cls(settings=settings, folder=folder, judge=settings.panel, seeds=seeds, stages=stages)

    async def work(self, session: Session) -> None:
        if not await assess_again(session, self.seeds):
            return
        session.problems.extend(unscored(session.store))
        with session.store.transaction():
            forget_metrics(session.store, self.seeds, self.settings.metrics, self.judge)
        for stage in self.stages:
            await stage.work(session, self.seeds, self.judge)


def _with_parser(seed: Seed, domain: str | None) -> Seed:
    parser = find_domain(domain or seed.domain)
    parse_seed(parser, seed.files)
    supplied = seed.supplied - {"domain"} if domain else seed.supplied
    seed = seed.model_copy(update={"domain": parser.name, "supplied": supplied})
    seed.require_parsers()
    return seed
