"""A judge's view of how much of an instruction was carried out."""

from collections import Counter
from statistics import median

from roundtrip.calls.caller import Caller
from roundtrip.calls.usage import Usage
from roundtrip.files.validation import plain_key
from roundtrip.judge.asking import QUOTING, ask_panel, panel_usage, quoted, read_json
from roundtrip.judge.panel import Panel
from roundtrip.models.messages import Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store.attempts import Attempt

UNJUDGED = "unjudged"

_PARTIAL = "partially executed"
# DELEGATE-52's categories, each with the share that it stands for.
_SHARES = {
    "fully executed": 1.0,
    _PARTIAL: None,
    "not executed": 0.0,
    "empty response": 0.0,
    "hallucinated output": 0.0,
}
_REPLY_TOKENS = 60


async def rate_attempt(caller: Caller, panel: Panel, instruction: str, before: str, after: str) -> Attempt:
    """The median of the votes that can be read. Raises CallError."""
    request = _request(instruction, before, after)
    votes = await ask_panel(caller, panel, request, read_attempt, _REPLY_TOKENS, role="attempt")
    if not (read := [vote.value for vote in votes if vote.value]):
        return Attempt(UNJUDGED, None, "")
    share = median(each.done or 0.0 for each in read)
    nearest = [each for each in read if each.done == share] or [each for each in read if each.done != 1]
    [(category, _)] = Counter(each.category for each in nearest).most_common(1)
    return Attempt(category if share in (0, 1) else _PARTIAL, share, nearest[0].reason)


def read_attempt(reply: str) -> Attempt | None:
    if not isinstance(data := read_json(reply), dict):
        return None
    category = plain_key(data.get("category")).replace("_", " ")
    if category not in _SHARES:
        return None
    share = _SHARES[category]
    if share is None:
        percent = data.get("percent_done")
        # A fraction such as 0.5 could mean a half or half a percent.
        if isinstance(percent, bool) or not isinstance(percent, int | float) or not 1 <= percent <= 100:
            return None
        share = percent / 100
    return Attempt(category, share, str(data.get("reason", "")))


def attempt_usage(panel: Panel, instruction: str, text: str) -> list[tuple[ModelSpec, Usage]]:
    return panel_usage(panel, _request(instruction, text, text), _REPLY_TOKENS)


def _request(instruction: str, before: str, after: str) -> Request:
    return Request.of(
        f"An editor was given an instruction and an input, and returned an output. {QUOTING}\n\n",
        *quoted("instruction", instruction),
        *quoted("input", before),
        *quoted("output", after),
        "Say how much of the instruction was carried out. Go through the whole input, and count the places that "
        "should have been changed and were left as they were. Mistakes made while doing the work, and content that "
        "was lost, are scored elsewhere, so do not count them.\n"
        "Reply with one JSON object and nothing else. It has three keys.\n"
        '"reason": one sentence on what was left undone.\n'
        '"category": "fully executed", "partially executed", "not executed", "empty response", or "hallucinated '
        'output" if the output is not made from the input.\n'
        '"percent_done": a whole number from 0 to 100.',
    )
