"""Asking a model for one new item."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from roundtrip.judge.asking import QUOTING, quoted, read_json
from roundtrip.library.cells import Text
from roundtrip.models.messages import Request

_MOST_RULES = 2
_SOURCES_SHOWN = 30
_NEARLY_THE_SAME = 90


class _Reply(BaseModel):
    source: Text
    reference: Text
    rules: list[Text]


@dataclass(frozen=True)
class Draft:
    source: str
    reference: str
    rules: tuple[str, ...]


def draft_request(mechanism: str, source: str, target: str, earlier: Sequence[str]) -> Request:
    shown = "\n".join(earlier[-_SOURCES_SHOWN:])
    return Request.of(
        f"Write one test item for translation from {source} into {target}. A good human translator should get it "
        f"right, and machine translation should get it wrong, because of this mechanism: {mechanism}\n\n",
        *((f"Make it unlike these. {QUOTING}\n", *quoted("earlier", shown)) if earlier else ()),
        "Reply with one JSON object and nothing else. It has three keys.\n"
        f'"source": a short text in {source}, such as a person would really write or say, which holds all the context '
        "that is needed.\n"
        f'"reference": an excellent translation of it into {target}.\n'
        '"rules": a list of one or two sentences in English. Each states one thing that a correct translation must do, '
        "can be decided from the source and the translation alone, and allows any wording that does that thing. "
        "The reference must meet every rule.",
    )


def read_draft(reply: str) -> Draft | None:
    data: Any = read_json(reply)
    try:
        written = _Reply.model_validate(data)
    except ValidationError:
        return None
    if not 1 <= len(written.rules) <= _MOST_RULES:
        return None
    return Draft(written.source.strip(), written.reference.strip(), tuple(rule.strip() for rule in written.rules))


def is_duplicate(source: str, others: Sequence[str]) -> bool:
    """Whether another source is the same, or nearly, apart from case, spacing and punctuation."""
    from rapidfuzz import fuzz, process

    return (
        process.extractOne(source, others, scorer=fuzz.ratio, processor=_bare, score_cutoff=_NEARLY_THE_SAME)
        is not None
    )


def _bare(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(character for character in folded if unicodedata.category(character)[0] not in "PZC")


def id_prefix(mechanism: str) -> str:
    words = re.findall(r"\w+", mechanism.casefold())
    return "-".join(words[:3])[:30] or "item"
