"""Taking back steps in which the first release scored a provider's fault, so that they are asked for again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roundtrip.calls import clipping
from roundtrip.calls.caller import superseded_place
from roundtrip.calls.output_caps import cut_by_server
from roundtrip.calls.records import stored_reply, stored_request
from roundtrip.calls.session import Session
from roundtrip.models.messages import is_context_size
from roundtrip.relay.plan import Plan
from roundtrip.relay.stages import Stage
from roundtrip.store import calls, relays, unvetted
from roundtrip.store.actions import forget_actions, step_place
from roundtrip.store.calls import Aside, Call
from roundtrip.store.database import Store
from roundtrip.store.relays import Relay


@dataclass(frozen=True)
class _Suspect:
    relay: Relay
    k: int
    turn: int
    """The first turn that is in doubt. The earlier ones are replayed."""


def steps_kept(plan: Plan, store: Store) -> dict[int, int]:
    """For a dry run: how many steps each relay keeps, of those relays that would lose some."""
    suspects = _suspects(store, _unvetted(plan, store)) if plan.experiment.ask_again else ()
    return {each.relay.id: each.k - 1 for each in reversed(list(suspects))}


def review_old_steps(session: Session, plan: Plan, stages: Sequence[Stage]) -> None:
    """Take back each relay from its first step that is in doubt, or else say that --ask-again would."""
    store = session.store
    steps = _unvetted(plan, store)
    suspects = list(_suspects(store, steps))
    with store.transaction():
        unvetted.mark_vetted(
            store, {(each.id, k) for each, k in steps} - {(each.relay.id, each.k) for each in suspects}
        )
        first = {each.relay.id: each for each in reversed(suspects)}
        for suspect in first.values() if plan.experiment.ask_again else ():
            _take_back(store, suspect, stages)
    found = f"Steps in which an earlier release may have scored a provider's fault: {len(suspects):,}."
    if plan.experiment.ask_again:
        session.observer.note(f"{found} Their relays go on from there." if suspects else "No step needs asking again.")
    elif suspects:
        session.observer.note(f"{found} Add --ask-again to ask for them again.")


def _unvetted(plan: Plan, store: Store) -> list[tuple[Relay, int]]:
    if not (steps := unvetted.unvetted_steps(store)):
        return []
    remote = [system for system in plan.systems if {"server", "litellm"} & {m.kind for m in system.called_models}]
    # A relay that is longer than this command plans would not get all of its steps back.
    planned = {
        each.id: each for system in remote for each in plan.relays_of(system, store) if each.reached <= plan.depth
    }
    return [(planned[relay], k) for relay, k in steps if relay in planned]


def _suspects(store: Store, steps: Sequence[tuple[Relay, int]]) -> Iterator[_Suspect]:
    for relay, k in steps:
        step = relays.step_summary(store, relay.id, k)
        turns = [turn for turn, call in enumerate(step.calls) if _fault_in(calls.get_call(store, call))]
        # An overflow is an error and not a sample, so asking for a real one again costs and changes nothing.
        if turns or step.outcome == "overflow":
            yield _Suspect(relay, k, turns[0] if turns else len(step.calls))


def _fault_in(call: Call) -> Aside | None:
    """How to set a call aside, if today's rules would not take it for the model's own reply."""
    request, reply = stored_request(call), stored_reply(call)
    if call.model.startswith(("hf/", "baseline/")):
        return None
    if not (reply.text.strip() or reply.tool_calls or reply.input_tokens):  # an error, or a model that never ran
        return "unused"
    # The server may have been enlarged since, so a probe could not settle these.
    is_clipped = is_context_size(reply.input_tokens or 0) or clipping.is_grossly_short(request, reply)
    if is_clipped or clipping.may_lack_tools(request, reply):
        return "unused"
    return "discarded" if cut_by_server(reply, reply.max_tokens) else None


def _take_back(store: Store, suspect: _Suspect, stages: Sequence[Stage]) -> None:
    relay = suspect.relay
    # The step after the last may have been begun.
    for k in range(suspect.k, relay.reached + 2):
        step = step_place(relay.system, relay.seed, relay.repeat, k)
        turn = suspect.turn if k == suspect.k else 0
        forget_actions(store, step, turn)
        while (call_id := calls.find_call(store, (*step, turn))) is not None:
            if aside := _fault_in(calls.get_call(store, call_id)):
                calls.set_aside(store, call_id, aside)
            else:
                calls.move_call(store, call_id, superseded_place((*step, turn)))
            turn += 1
    unvetted.take_back_steps(store, relay.id, suspect.k)
    for stage in stages:
        if stage.forget:
            stage.forget(store, relay.id, suspect.k)
