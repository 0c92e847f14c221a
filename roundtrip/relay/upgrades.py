"""Applying the scorers and checks of a later release to a run's stored steps. No model is called."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext, suppress

from roundtrip.calls.session import Session
from roundtrip.files.commands import pasteable
from roundtrip.judge.panel import Panel
from roundtrip.library.seeds import Seed
from roundtrip.relay.assessor import assess_again, checks_signature
from roundtrip.relay.metrics.stored import metrics_stage, upgraded_metrics
from roundtrip.relay.scoring import scorer_of
from roundtrip.relay.stored_seeds import stored_seeds
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.relays import CHECKED_WITH, RECONSTRUCTION, Scorer
from similarity import InputError
from similarity.plugins import is_same_code
from similarity.registry import Domain, find_domain


async def apply_upgrades(
    session: Session, planned: Mapping[str, Seed], metrics: Sequence[str] = (), judge: Panel | None = None
) -> None:
    """This covers the seeds that the command leaves out too, since a folder's scores are averaged together."""
    store = session.store
    if outdated := outdated_seeds(store, planned):
        session.observer.note(
            f"This release scores or checks differently, so the steps in {store.folder} are scored again. "
            "No model is called."
        )
        if not await assess_again(session, outdated):
            raise InputError(session.problems.pop())
    with store.transaction():
        for name, seed in planned.items():
            store.entries.put(CHECKED_WITH, name, checks_signature(seed))
    for name in upgraded_metrics(store, metrics, judge):
        session.observer.note(f"This release computes {name} differently, so it is applied to the stored steps again.")
        relays.forget_metric(store, name)
        await metrics_stage([name]).work(session, stored_seeds(store), judge)


def outdated_seeds(store: Store, planned: Collection[str]) -> dict[str, Seed]:
    """The seeds whose stored steps this release would score or check differently.

    Raises InputError if the user has changed the parser of a `planned` seed.
    """
    scorers, outdated = relays.scorers_by_seed(store, RECONSTRUCTION), {}
    checked, signatures = relays.checked_seeds(store), store.entries.all(CHECKED_WITH)
    for name, seed in stored_seeds(store).items() if checked or scorers else ():
        # A seed that is not planned may need a plugin that this command does not load.
        with nullcontext() if name in planned else suppress(InputError):
            is_rescored = name in scorers and _has_changed(scorers[name], find_domain(seed.domain), store)
            if is_rescored or (name in checked and signatures.get(name) != checks_signature(seed)):
                seed.require_parsers()
                outdated[name] = seed
    return outdated


def _has_changed(old: Scorer, parser: Domain, store: Store) -> bool:
    new = scorer_of(parser)
    # A user's parser that takes a built-in name has a digest for its version.
    is_ours = parser.built_in and old.version.isdigit() and len(old.version) < 4
    is_the_same = is_same_code(old.version, new.version) and old.settings["ordered"] == parser.ordered
    if old.name != new.name or not (is_ours or is_the_same):
        raise InputError(
            f"{store.folder} was scored by {old.name} version {old.version}, and the parser is now {new.name} version "
            f"{new.version}. Run `{pasteable('rescore', store.folder)}` first, with any `--plugin`; it calls no model."
        )
    return old != new
