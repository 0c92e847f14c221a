"""From a model's reply to its text and outcome. Every task and editor reads replies through `read_reply`."""

import re
from dataclasses import dataclass
from typing import Literal

from roundtrip.calls.chatter import bare_text, is_refusal, without_reasoning
from roundtrip.models.messages import Reply
from similarity.documents import normalise

Form = Literal["answer", "files", "text"]
"""What was asked for: an answer in the model's own words, files in fenced blocks, or one bare text."""

_DECLINES = re.compile(r"\b(?:sorry|apolog|unfortunately|cannot|unable|not|no)\b|n['’]t\b", re.IGNORECASE)
_OPENING = 200


@dataclass(frozen=True)
class Said:
    text: str
    """Without reasoning. A bare text is also without chatter, and is empty if the model refused."""
    outcome: Literal["ok", "truncated", "refused", "empty"]


def read_reply(reply: Reply, form: Form = "answer", given: str = "", like: str | None = "") -> Said:
    """`given` is the text that the model was shown, whose own words are never taken for chatter.

    A bare text may rightly read like a refusal. `like` is a text in English, such as the seed, that the right answer
    resembles if it is in English too. It is None if the answer is in English and no such text is known.
    """
    text = normalise(reply.text)
    text = bare_text(text, given) if form == "text" else without_reasoning(text, given)
    if reply.finish == "refused" or _refuses_in_words(text, form, given, like):
        return Said("" if form == "text" else text, "refused")
    return Said(text, "truncated" if reply.finish == "truncated" else "ok" if text.strip() else "empty")


def _refuses_in_words(text: str, form: Form, given: str, like: str | None) -> bool:
    if form == "answer" or "```" in text or "<<<<<" in text or not is_refusal(text):
        return False
    if form == "files":
        return True
    if like is None:  # a translation of a text in another language is about as long as that text
        return not 0.5 < len(text.encode()) / max(len(given.encode()), 1) < 2
    return not is_refusal(given) and not _DECLINES.search(like[:_OPENING])
