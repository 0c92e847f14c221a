"""A model's rating, from 0 to 100, of how much of a text came back."""

import re
from statistics import fmean

from roundtrip.calls.caller import Caller
from roundtrip.calls.usage import Usage
from roundtrip.judge.asking import QUOTING, ask_panel, panel_usage, quoted, read_json
from roundtrip.judge.panel import Panel
from roundtrip.models.messages import Request
from roundtrip.models.spec import ModelSpec
from similarity import Pair, metric
from similarity.metrics.registry import MetricError

_REPLY_TOKENS = 10
_RATING = re.compile(r"[*_]*(?:(?:rating|score)[*_\s]*:[*_\s]*)?(\d{1,3}(?:\.\d+)?)(?: ?/ ?100)?[*_.]*", re.I)


@metric("rating", range=(0, 100), version="1")  # raise the version whenever the prompt changes
async def rate(caller: Caller, panel: Panel, pair: Pair) -> float:
    """A judge's rating of how much of the seed's content came back. Needs --judge.

    The mean of every vote. Raises CallError, or MetricError if a vote cannot be read.
    """
    if not pair.candidate.strip():
        return 0.0
    votes = await ask_panel(caller, panel, _request(pair), read_rating, _REPLY_TOKENS, role="rating")
    if unread := [vote.judge for vote in votes if vote.value is None]:
        raise MetricError(f"{unread[0]} gave no number from 0 to 100, even when asked again. Try another --judge.")
    return fmean(vote.value or 0.0 for vote in votes)


def read_rating(reply: str) -> float | None:
    """A reply that is one number from 0 to 100, and no more than a label besides."""
    if isinstance(data := read_json(reply), dict):
        reply = str(data.get("rating", data.get("score")))
    found = _RATING.fullmatch(reply.strip().strip("`").strip())
    return float(found[1]) if found and float(found[1]) <= 100 else None


def rating_usage(panel: Panel, pair: Pair) -> list[tuple[ModelSpec, Usage]]:
    return panel_usage(panel, _request(pair), _REPLY_TOKENS)


def _request(pair: Pair) -> Request:
    return Request.of(
        f"Here is an original text, and a version of it that has been through several hands. {QUOTING}\n\n",
        *quoted("original", pair.original),
        *quoted("version", pair.candidate),
        "Rate how fully the version keeps the content of the original, from its first line to its last. Count what "
        "is lost, changed or added; different wording with the same meaning costs nothing. 100 means that all of it "
        "is kept, 50 that about half is, and 0 that none is.\nReply with one whole number from 0 to 100, and nothing "
        "else.",
    )
