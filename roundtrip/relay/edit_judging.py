"""--judge-edits: a judge gives `done` for the edits that have no measures."""

from collections.abc import Mapping

from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.judge.attempts import UNJUDGED, attempt_usage, rate_attempt
from roundtrip.judge.panel import Panel
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed, current_edits
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.rules import edited_text
from roundtrip.relay.stages import Stage
from roundtrip.relay.targeted.edits import TargetedEdit
from roundtrip.store import attempts, relays
from roundtrip.store.database import Store
from roundtrip.tasks.batches import work_through
from similarity.wording import counted


def edit_judging(is_wanted: bool) -> Stage:
    if is_wanted:
        return Stage(_rate_steps, _usage, _is_rated)
    return Stage(_report_unrated, lambda *_: [], lambda *_: True)


async def _rate_steps(session: Session, seeds: Mapping[str, Seed], judge: Panel | None) -> None:
    assert judge is not None
    store, categories = session.store, []

    async def rate(place: tuple[int, int, str]) -> None:
        relay, k, name = place
        step = relays.get_step(store, relay, k)
        edit = next(edit for edit in seeds[name].edits if edit.name == step.edit)
        before = relays.get_step(store, relay, k - 1).files if k > 1 else seeds[name].files
        texts = edited_text(edit, before), edited_text(edit, step.files)
        attempt = await rate_attempt(session.caller, judge, edit.forward, *texts)
        attempts.put_attempt(store, relay, k, judge.name, attempt)
        categories.append(attempt.category)

    waiting = [place for place in attempts.unrated_steps(store, judge.name) if place[2] in seeds]
    # Only whole results count, so that a judge that fails leaves the earned scores as they were.
    if await work_through(session, "judging edits", waiting, rate):
        with store.transaction():
            attempts.count_ratings_of(store, judge.name, seeds)
    if unjudged := categories.count(UNJUDGED):
        edits = counted(unjudged, "edit")
        session.observer.note(f"The judge's reply on {edits} was unreadable, so the share done is not measured.")


async def _report_unrated(session: Session, seeds: Mapping[str, Seed], _judge: Panel | None) -> None:
    if waiting := sum(seed in seeds for *_, seed in attempts.unrated_steps(session.store)):
        session.problems.append(
            f"A judge rated this run's earlier edits, but not its last {waiting:,}. Add --judge-edits and --judge."
        )


def _usage(seed: Seed, edit: Edit, judge: Panel) -> list[tuple[ModelSpec, Usage]]:
    if isinstance(edit, TargetedEdit):
        return []
    if edit.measures or any(each.measures for each in current_edits(seed) if each.name == edit.name):
        return []
    return attempt_usage(judge, edit.forward, edited_text(edit, seed.files))


def _is_rated(store: Store, judge: Panel, relay: int, k: int) -> bool:
    checked = relays.get_compliance(store, relay, k - 1)
    return bool(checked and checked.passed is False) or attempts.is_rated(store, judge.name, relay, k - 1)
