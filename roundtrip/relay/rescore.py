"""Scoring a run's stored documents again. No editor is called."""

from collections.abc import Sequence
from pathlib import Path

from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session
from roundtrip.judge.panel import Panel
from roundtrip.library.seeds import Seed
from roundtrip.relay.assessor import Assessor
from roundtrip.relay.metrics.stored import check_metrics, forget_metrics, score_metrics
from roundtrip.relay.rules import judge_rules
from roundtrip.relay.runner import KIND, Stage, store_seed, stored_seeds, unscored
from roundtrip.store import relays
from roundtrip.store.database import reading
from similarity import InputError
from similarity.comparison import parse_seed
from similarity.registry import find_domain


def rescore_run(
    folder: Path,
    domain: str | None,
    metrics: Sequence[str],
    judge: Panel | None,
    controls: Controls,
    observer: Observer,
    cluster: str | None = None,
    stages: Sequence[Stage] = (),
) -> list[str]:
    """Apply today's parsers, or `domain`, and add `metrics`. Returns what was left incomplete."""
    with reading(folder) as store:
        folder, seeds = store.folder, stored_seeds(store)
        if not seeds:
            raise InputError(f"{folder} holds no relays to score.")
    # Every parser must read its seed before a single old score is dropped.
    seeds = {name: _with_parser(seed, domain) for name, seed in seeds.items()}
    check_metrics(metrics, judge)

    async def work(session: Session) -> list[str]:
        with session.store.transaction():
            forget_metrics(session.store, metrics, judge)
            for name, seed in seeds.items():
                relays.forget_assessments(session.store, name)
                if domain:
                    store_seed(session.store, seed)
        assessor = Assessor(session, seeds)
        assessor.finish()
        await assessor.run()
        await score_metrics(session, seeds, metrics, judge)
        for stage in (judge_rules, *stages):
            await stage(session, seeds, judge)
        return [*session.caller.stops, *unscored(session.store), *session.problems]

    return run_session(folder, KIND, judge.models if judge else (), work, controls, observer, cluster)


def _with_parser(seed: Seed, domain: str | None) -> Seed:
    parser = find_domain(domain or seed.domain)
    parse_seed(parser, seed.files)
    for check in (check for edit in seed.edits for check in edit.checks):
        if check.parses_as:
            find_domain(check.parses_as)
    return seed.model_copy(update={"domain": parser.name})
