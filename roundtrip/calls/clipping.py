"""Finding out whether a server showed the model the whole request.

A low count of prompt tokens proves nothing: tokenizers differ, and some servers leave out a prefix that they have
cached. So it only raises a doubt, which a probe settles. The probe is the same request with more words at its start,
where they defeat any cache. A server that reads everything must count more tokens for it.
"""

import json
from dataclasses import replace
from typing import Literal

from roundtrip.calls.output_caps import SMALLEST_CAP
from roundtrip.models.messages import Reply, Request, estimate_tokens, is_context_size

Doubt = Literal["prompt", "tools"]

# No server has a context this small, so a lower count is left over from a cache, or made up.
_SMALLEST_CONTEXT = 256
_FAR_SHORT, _GROSSLY_SHORT = 0.6, 0.35
_SHORTEST_WARNED_OF = 1000
_UNLIKE_LENGTH = 0.02
_PADDING = " ".join(f"pad {number}" for number in range(32))
_LEAST_RISE = 16


class Watch:
    """What one server has shown of how it counts prompts."""

    def __init__(self) -> None:
        self._sent_for: dict[int, int] = {}
        """By the count that was reported, the estimate for that prompt."""
        self._longest_whole = 0
        self._takes_tools = False

    def doubt(self, request: Request, reply: Reply) -> Doubt | None:
        sent, read = request.estimated_tokens, reply.input_tokens
        self._takes_tools |= bool(reply.tool_calls)
        if not self._takes_tools and may_lack_tools(request, reply):
            return "tools"
        if read is None or read < _SMALLEST_CONTEXT:
            return None
        is_repeated = abs(self._sent_for.setdefault(read, sent) - sent) > _UNLIKE_LENGTH * sent
        is_short = read < _FAR_SHORT * sent or (read < sent and is_repeated)
        return "prompt" if is_context_size(read) or (is_short and sent > self._longest_whole) else None

    def cleared(self, doubt: Doubt, request: Request) -> None:
        if doubt == "tools":
            self._takes_tools = True
        else:
            self._longest_whole = max(self._longest_whole, request.estimated_tokens)


def may_lack_tools(request: Request, reply: Reply) -> bool:
    if not request.tools or reply.tool_calls or not reply.input_tokens:
        return False
    if any(message.tool_calls for message in request.messages):
        return False
    return reply.input_tokens < request.estimated_tokens + _GROSSLY_SHORT * estimate_tokens(json.dumps(request.tools))


def is_grossly_short(request: Request, reply: Reply) -> bool:
    sent = request.estimated_tokens
    return sent >= _SHORTEST_WARNED_OF and (reply.input_tokens or sent) < _GROSSLY_SHORT * sent


def probe_for(doubt: Doubt, request: Request, call_id: int) -> Request:
    """The call's id keeps the padding from being cached itself."""
    padding, probe = f"{call_id} {_PADDING}\n\n", replace(request, copy=None, max_tokens=SMALLEST_CAP)
    if doubt == "prompt":
        first, *rest = request.messages
        return replace(probe, messages=(replace(first, parts=(padding, *first.parts)), *rest))
    tool, *others = request.tools
    function = {**tool["function"], "description": padding + tool["function"].get("description", "")}
    return replace(probe, tools=({**tool, "function": function}, *others))


def what_was_dropped(doubt: Doubt, request: Request, read: int, read_of_probe: int) -> str | None:
    """What the server did, with the fix, or None if it read everything."""
    if read_of_probe >= read + _LEAST_RISE:
        return None
    if doubt == "tools":
        return (
            "The server dropped the tools, so the model never saw them. "
            "Serve it with a chat template that has tools, or choose another --editor."
        )
    return (
        f"The server clipped the prompt: it read {read:,} tokens of about {request.estimated_tokens:,}. "
        "Enlarge its context (for Ollama, set OLLAMA_CONTEXT_LENGTH)."
    )


def shortfall_warning(request: Request, reply: Reply, is_unsettled: bool) -> str | None:
    """For a low count that no probe could settle."""
    read = reply.input_tokens or 0
    if is_unsettled or (read < _SMALLEST_CONTEXT and is_grossly_short(request, reply)):
        return f"The server read {read} tokens of about {request.estimated_tokens}: it may have clipped the prompt."
    return None
