"""The cap on a reply's length: which one to send, and whether a reply that was cut off had reached it."""

import re

from roundtrip.models.base import Model
from roundtrip.models.messages import Reply, Request

DEFAULT_CAP = 32_000
"""For a model with no listed maximum, when a call must have a cap."""
SMALLEST_CAP = 16
"""OpenAI refuses a lower one."""

# Several providers count the cap against the tokens allowed a minute, so a short answer should not ask for more.
_TIMES_THE_ANSWER = 4
_ROOM_WITHOUT_REASONING, _ROOM_FOR_REASONING = 1000, 8000
_ASKS_FOR_REASONING = re.compile("reason|think")
# Servers differ a little in which tokens they count.
_NEARLY = 0.95


def full_cap(model: Model, request: Request, is_required: bool) -> int | None:
    """The longest reply that the model is allowed, if its context has the room. None leaves it to the server."""
    if request.answer_tokens is None or model.spec.chosen_cap or not model.remote:
        return model.max_tokens or (DEFAULT_CAP if is_required else None)
    room = _ROOM_FOR_REASONING if model.may_reason else _ROOM_WITHOUT_REASONING
    if _ASKS_FOR_REASONING.search(str(model.spec.params)):
        room = DEFAULT_CAP
    sized = _TIMES_THE_ANSWER * request.answer_tokens + room
    return min(sized, model.max_tokens or sized)


def cap_to_send(model: Model, request: Request, is_required: bool) -> int | None:
    """The full cap, unless the prompt and the reply share a context that may not hold both."""
    cap = full_cap(model, request, is_required)
    if cap is None or model.context is None or model.spec.chosen_cap:
        return cap
    room = model.context - 2 * request.estimated_tokens
    if room >= cap:
        return cap
    if not is_required:  # the provider decides, since a guess could cut a reply that would have fitted
        return None
    # If this is too much, the provider's refusal gives the exact room.
    return min(cap, max(model.context - request.estimated_tokens, SMALLEST_CAP))


def cut_by_server(reply: Reply, allowed: int | None) -> str | None:
    """Why a reply that was cut off is not the model's doing, with the fix. `allowed` is the full cap."""
    read, written = reply.input_tokens, reply.output_tokens
    if reply.finish != "truncated":
        return None
    if read is None or written is None:
        is_lowered = reply.max_tokens != allowed
        return (
            "The reply was cut off where the model's context ended. Set a lower --max-tokens." if is_lowered else None
        )
    if written >= min(_NEARLY * (allowed or DEFAULT_CAP), DEFAULT_CAP):
        return None
    if reply.max_tokens is None and not _is_round(read + written) and _is_round(written):
        return (
            f"The server cut the reply off at {written:,} tokens, which is its own default. "
            "Set a higher --max-tokens, with another --out."
        )
    if allowed is None and not _is_round(read + written):
        return None
    return (
        f"The server's context filled up: it cut the reply off at {written:,} tokens, after a prompt of {read:,}. "
        "Enlarge the context. To score such replies as truncated, set a --max-tokens that fits, with another --out."
    )


def uncapped_warning(reply: Reply) -> str | None:
    if reply.finish == "truncated" and reply.max_tokens is None:
        return "A reply was cut off although no output cap was sent. Set --max-tokens, so that the limit is known."
    return None


def _is_round(tokens: int) -> bool:
    """Whether a count looks like a limit that someone chose."""
    return tokens > 200 and any(near % 256 == 0 or near % 500 == 0 for near in range(tokens - 2, tokens + 3))
