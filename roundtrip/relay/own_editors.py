"""A step of a user's own command or function, which pays its provider itself and may report what it spent."""

import time

from roundtrip.calls.budget import BudgetReached
from roundtrip.editors.base import Conversation, Edited, StepTask
from roundtrip.models.failures import CallError
from roundtrip.relay.systems import System


async def edit_within_budget(system: System, task: StepTask, conversation: Conversation) -> Edited:
    caller = conversation.session.caller
    try:
        async with caller.reported.room_for_step(system.label):
            if caller.halted:
                raise CallError(caller.halted)
            began, edited = time.monotonic(), None
            try:
                edited = await system.editor.edit(task, conversation)
            finally:
                spent = conversation.reported, time.monotonic() - began
                caller.reported.record(conversation.model, conversation.place, *spent, is_used=edited is not None)
            if conversation.reported.cost is None and conversation.session.controls.max_cost is not None:
                _cannot_cap(system, conversation)
            return edited
    except BudgetReached as error:
        caller.stop(str(error))
        raise CallError(str(error)) from None


def _cannot_cap(system: System, conversation: Conversation) -> None:
    problem = f"{system.label} reported no cost for a step, so --max-cost cannot cap what it spends."
    if system.must_report_cost:
        fix = "Have it report one (a command writes it to the file $ROUNDTRIP_USAGE), or leave out --max-cost."
        conversation.session.caller.stop(f"{problem} {fix}")
    else:
        conversation.notes.append(problem)
