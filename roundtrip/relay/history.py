"""What a model sees before a step's own turns: its system prompt, and the turns of its last steps."""

import json
from dataclasses import replace

from roundtrip.calls.records import message_data, stored_message
from roundtrip.editors.base import Conversation
from roundtrip.models.messages import Message
from roundtrip.relay.systems import System
from roundtrip.store.calls import Place

_COLLECTION = "turns"


def set_the_scene(conversation: Conversation, system: System, k: int) -> None:
    conditions, store = system.conditions, conversation.session.store
    one_model = system.inverse_model is system.model
    for earlier in range(max(1, k - conditions.history), k):
        stored = store.entries.get(_COLLECTION, _key(conversation.place, earlier)) or {}
        turns = map(stored_message, stored.get("messages", ()))
        conversation.history += turns if one_model else map(_without_reasoning, turns)
    conversation.system_prompt = conditions.system_prompt
    # Once the oldest step has dropped out, no request begins like one of an earlier step, so caching would only cost.
    conversation.history_is_cached = one_model and k <= conditions.history + 1
    conversation.is_resent_later = one_model and k <= conditions.history


def remember(conversation: Conversation, k: int) -> None:
    """Keep a step's turns for later steps. Call inside the transaction that stores the step."""
    messages = [message_data(message) for message in conversation.turns]
    conversation.session.store.entries.put(_COLLECTION, _key(conversation.place, k), {"messages": messages})


def _key(step: Place, k: int) -> str:
    return json.dumps([*step[:-1], k])


def _without_reasoning(message: Message) -> Message:
    """One provider refuses the fields in which another keeps its reasoning."""
    return replace(message, carried={}, tool_calls=tuple(replace(call, carried={}) for call in message.tool_calls))
