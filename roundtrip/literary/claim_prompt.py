"""Asking about a passage's claims, and reading the answers."""

import re
from collections.abc import Iterator

from roundtrip.calls.reasoning import without_reasoning
from roundtrip.literary.files import plain_index
from roundtrip.literary.passages import Passage
from roundtrip.literary.replies import first_of, objects_in, uncontradicted, words
from roundtrip.models.messages import Request

_TASK = (
    "Read this passage as a literary critic and translator would, then decide whether each claim about it is true or "
    "false. Decide from the passage. What else you know of the book may back up a decision, but may not replace the "
    "passage as its ground.\n\n"
)
_FORM = (
    "\n\nAnswer every claim. Reply with a JSON array and nothing else, with one object for each claim:\n"
    '{"idx": <the number of the claim>, "judgment": <"True" or "False">, "reasoning": <why, in a sentence or two>}'
)
_JUDGMENTS = {
    **dict.fromkeys(("true", "yes", "correct", "not false"), True),
    **dict.fromkeys(("false", "no", "incorrect", "not true", "untrue"), False),
}
_JUDGMENT_KEYS = ("judgment", "judgement", "answer", "verdict", "label")
# Such as "3. False: the passage says otherwise". A claim that merely begins with "True" does not match.
_PLAIN_ANSWER = re.compile(
    r"^[ *-]*(?:claim )?(\w+)\**[.):][ *]*(true|false)\**[ \t]*(?:$|[.,:;(–—]|- )", re.IGNORECASE | re.MULTILINE
)


def claims_request(passage: Passage) -> Request:
    context = f"Context: {passage.context}\n\n" if passage.context else ""
    claims = "\n".join(f"{claim.idx}. {' '.join(claim.text.split())}" for claim in passage.claims)
    return Request.of(_TASK, f"{context}Passage:\n{passage.quote}\n\nClaims:\n{claims}", _FORM)


def read_answers(reply: str, passage: Passage) -> dict[str, bool]:
    """By idx. A claim that has no clear answer is left out."""
    asked = {claim.idx for claim in passage.claims}
    given = [(plain_index(idx), judgment) for idx, judgment in _json_answers(reply)]
    if not any(idx in asked for idx, _ in given):
        given = [(plain_index(idx), judgment) for idx, judgment in _PLAIN_ANSWER.findall(without_reasoning(reply))]
    read = ((idx, _JUDGMENTS.get(" ".join(words(judgment)))) for idx, judgment in given if idx in asked)
    return uncontradicted((idx, truth) for idx, truth in read if truth is not None)


def _json_answers(reply: str) -> Iterator[tuple[object, object]]:
    for fields in objects_in(reply):
        if (idx := first_of(fields, "idx", "idx_claim", "index", "id")) is not None:
            yield idx, first_of(fields, *_JUDGMENT_KEYS)
        else:  # an object whose keys are the claims' numbers
            for key, value in fields.items():
                yield key, first_of(value, *_JUDGMENT_KEYS) if isinstance(value, dict) else value
