"""From a model's reply to its text and outcome. Every task and editor reads replies through `read_reply`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from roundtrip.calls.chatter import bare_text, has_chatter, is_refusal, offers_alternatives
from roundtrip.calls.reasoning import without_reasoning, without_special_tokens
from roundtrip.models.messages import Reply
from roundtrip.store.relays import Surplus
from similarity.documents import normalise

Form = Literal["answer", "files", "text", "translation"]
"""What was asked for: an answer in the model's own words, files in fenced blocks, or one text or its translation."""

_DECLINES = re.compile(r"\b(?:sorry|apolog|unfortunately|cannot|unable|not|no)\b|n['’]t\b", re.IGNORECASE)
_OPENING = 200


@dataclass(frozen=True)
class Said:
    text: str
    """Without reasoning or special tokens. A single text is also without chatter, and is empty if the model refused."""
    outcome: Literal["ok", "truncated", "refused", "empty"]
    surplus: tuple[Surplus, ...] = ()
    """What else the reply held."""
    fenced: bool = False
    """Whether a single text came in the fence that was asked for."""


def read_reply(
    reply: Reply,
    form: Form = "answer",
    given: str = "",
    like: str | None = "",
    unfence: Callable[[str, str], str | None] | None = None,
) -> Said:
    """`given` is the text that the model was shown, whose own words are never taken for chatter.

    A single text may rightly read like a refusal. `like` is a text in English, such as the seed, that the right answer
    resembles if it is in English too. It is None if the answer is in English and no such text is known.
    If the text was asked for in a fence, `unfence` takes it out of the reply, and returns None if it came bare.
    """
    whole = normalise(reply.text)
    answer = without_reasoning(whole, given)
    text = words = without_special_tokens(answer, given)
    is_single, inside = form in ("text", "translation"), unfence(words, given) if unfence else None
    if is_single:
        text = bare_text(words, given, form == "translation") if inside is None else inside.strip()
    if reply.finish == "refused" or _refuses_in_words(text, form, given, like):
        return Said("" if is_single else text, "refused")
    held: dict[Surplus, bool] = {
        "reasoning": answer != whole,
        "special tokens": words != answer,
        "chatter": is_single and has_chatter(words, [text]),
        "alternatives": form == "translation" and offers_alternatives(text, given),
    }
    surplus = tuple(kind for kind, found in held.items() if found)
    outcome: Literal["ok", "empty"] = "ok" if text.strip() else "empty"
    return Said(text, "truncated" if reply.finish == "truncated" else outcome, surplus, inside is not None)


def _refuses_in_words(text: str, form: Form, given: str, like: str | None) -> bool:
    if form == "answer" or "```" in text or "<<<<<" in text or not is_refusal(text):
        return False
    if form == "files":
        return True
    if like is None:  # a translation of a text in another language is about as long as that text
        return not 0.5 < len(text.encode(errors="replace")) / max(len(given.encode(errors="replace")), 1) < 2
    return not is_refusal(given) and not _DECLINES.search(like[:_OPENING])
