"""Giving a step its targeted edit. It is stored first, so a stored reply always meets the edit that it answered."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from roundtrip.calls.session import Session
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.models.failures import CallError
from roundtrip.relay.schedule import schedule, shuffled
from roundtrip.relay.scoring import Parser
from roundtrip.relay.targeted.drawing import draw_edit, word_inverse
from roundtrip.relay.targeted.edits import KINDS, TargetedEdit
from roundtrip.store import relays
from roundtrip.store.database import Store
from roundtrip.store.drawn_edits import get_drawn_edit, put_drawn_edit
from roundtrip.store.relays import Relay
from roundtrip.tasks.settings import ParserLimits
from roundtrip.workers.limits import Limits, WorkerDied
from similarity import ParserError
from similarity.documents import Document

T = TypeVar("T")

# A draw parses many candidates, so it may take as long as scoring this many round trips.
_SCORINGS_IN_A_DRAW = 10
_STOOD_IN = "No intact target was found for a targeted edit, so one of the seed's own edits stands in."


async def edit_for_step(
    session: Session, relay: Relay, seed: Seed, random_seed: int, k: int, scheduled: Edit, document: Document
) -> tuple[Edit, list[str]]:
    """The edit to apply where the schedule has a targeted one, and any notes for the step. Raises CallError."""
    store = session.store
    if (stored := get_drawn_edit(store, relay.id, k)) is None:
        if k % 2:
            stored = await _draw(session, relay, seed, random_seed, k, scheduled.name, document)
        else:
            stored = await _invert(session, relay, seed, k, document)
        put_drawn_edit(store, relay.id, k, stored)
    edit = stored_edit(store, relay.id, k, seed.edits, stored["name"])
    stands_in = k % 2 == 1 and not isinstance(edit, TargetedEdit) and any(map(str.strip, document.values()))
    return edit, [_STOOD_IN] * stands_in


def stored_edit(store: Store, relay: int, k: int, own: Iterable[Edit], name: str) -> Edit:
    """The targeted edit that was drawn for a step, or else the one of that name among its seed's `own`."""
    stored = get_drawn_edit(store, relay, k) or {}
    return TargetedEdit.model_validate(stored) if "changes" in stored else next(e for e in own if e.name == name)


async def _draw(
    session: Session, relay: Relay, seed: Seed, random_seed: int, k: int, kind: str, document: Document
) -> dict[str, Any]:
    # The system is no part of the place, so that all systems meet the same edits.
    place = random_seed, seed.name, relay.repeat, k
    kinds = [kind, *shuffled(set(KINDS) - {kind}, *place)]
    if edit := await _compute(session, seed, draw_edit, seed.files, document, kinds, place):
        return edit.model_dump(mode="json", exclude_defaults=True)
    # To pass the turn would spare a damaged document the wear that an intact one meets.
    return {"name": next(islice(schedule(seed, random_seed, relay.repeat), k // 2, None)).name}


async def _invert(session: Session, relay: Relay, seed: Seed, k: int, document: Document) -> dict[str, Any]:
    store = session.store
    forward = relays.step_summary(store, relay.id, k - 1)
    edit = stored_edit(store, relay.id, k - 1, seed.edits, forward.edit)
    if not isinstance(edit, TargetedEdit):
        return {"name": edit.name}
    before = relays.get_step(store, relay.id, k - 2).files if k > 2 else seed.files
    worded = await _compute(session, seed, word_inverse, edit, before, document)
    return worded.model_dump(mode="json", exclude_defaults=True)


async def _compute(session: Session, seed: Seed, function: Callable[..., T], *arguments: object) -> T:
    settings = session.controls if isinstance(session.controls, ParserLimits) else ParserLimits()
    megabytes = max(1, sum(map(len, seed.files.values())) / 1e6)
    limits = Limits(_SCORINGS_IN_A_DRAW * settings.parser_timeout * megabytes, settings.parser_memory)
    try:
        parser = Parser.named(seed.domain)
        return await session.workers.compute(_with_parser, function, parser, *arguments, limits=limits)
    except (ParserError, WorkerDied) as error:
        raise CallError(f"The targeted edit could not be drawn. {error}") from None


def _with_parser(function: Callable[..., T], parser: Parser, *arguments: object) -> T:
    return function(parser.load(), *arguments)
