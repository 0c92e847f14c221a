"""Classifying a provider's error: by its status first, then by the codes in its body, and by its words last.

Only an overflow and a refusal can be scored, so only those need certainty. An error that is not recognised leaves
its relay incomplete.
"""

import json
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

from roundtrip.models.failures import (
    CallError,
    CapRefused,
    ContextOverflow,
    ModelUnusable,
    PolicyRefusal,
    Throttled,
    Unavailable,
)
from roundtrip.models.messages import Request
from similarity.arguments import foreign

_LONGEST_BODY = 50_000
_LONGEST_MESSAGE = 2000
_GATEWAY_TIMEOUTS = (408, 504, 524)
_OVERLOADED = 529
# A server that says only "at least" stopped counting there, so the next try leaves the prompt this much more room.
_PROMPT_MARGIN = 1.1

_CODE_KEYS = ("code", "type", "status", "reason", "error_type")
_NO_CREDIT_CODES = {"insufficient_quota", "billing_hard_limit_reached", "billing_not_active", "billing_error"}
_BAD_KEY_CODES = {"invalid_api_key", "api_key_invalid", "authentication_error"}
_OVERFLOW_CODES = {"context_length_exceeded", "exceed_context_size_error"}
_FILTER_CODES = {"content_filter", "content_policy_violation", "data_inspection_failed", "responsibleaipolicyviolation"}


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_CACHE_FULL = _words(r"context size has been exceeded")
_NO_CREDIT = _words(r"credit balance is too low|reached your .{0,40}usage limits")
_BAD_KEY = _words(r"(invalid|incorrect).(x-)?api.?key|api.?key (is )?(not valid|invalid)")
_UNKNOWN_MODEL = _words(r"model_not_found|(unknown|invalid) model|model .{0,100}does not exist")
_FIREWALL = _words(r"proxy|firewall|filter|blocked|policy")
_VIOLATION = _words(r"content violates|requires moderation")
_FILTER = _words(
    r"content.?(policy|filter|management|moderation|exists risk)|(inappropriate|unsafe|sensitive) content"
    r"|flagged as potentially violating"
)
_OVERFLOW = _words(
    r"context.(length|window|size|limit)|maximum (context|model length)|(prompt|input) is too long"
    r"|too many (input )?tokens|input token count .{0,20}exceeds"
)
_CAP_NAME = _words(r"max_?(completion_?|new_?|output_?)?tokens")
_OUTPUT = _words(r"\b(completion|output)\b")
_WINDOW = _words(r"(?:context (?:length|window|size)(?: is| of)?(?: only)? \(?|\d > |must be <= )(\d+)")
_PROMPT = _words(r"(at least )?(\d+) (?:`?inputs?`? tokens|in (?:the|your) (?:messages|prompt)|of text input|\+ \d)")


@dataclass(frozen=True)
class _Body:
    message: str
    codes: set[str]
    fields: dict[str, list[Any]]
    """Every value under its key, from any depth. It is empty unless the body is JSON, as a provider's own error is."""

    @classmethod
    def of(cls, text: str) -> "_Body":
        fields: dict[str, list[Any]] = {}
        try:
            for key, value in _members(json.loads(text[:_LONGEST_BODY])):
                fields.setdefault(key, []).append(value)
        except (ValueError, RecursionError):
            fields = {}
        said = [each for key in ("message", "error", "detail", "raw") for each in fields.get(key, ())]
        message = " ".join(each for each in said if isinstance(each, str)) or text
        codes = {each.lower() for key in _CODE_KEYS for each in fields.get(key, ()) if isinstance(each, str)}
        return cls(message[:_LONGEST_MESSAGE], codes, fields)


def _members(value: object) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _members(inner)


def failure_for(status: int, text: str, headers: Mapping[str, str], request: Request, key_variable: str) -> CallError:
    body = _Body.of(text)
    said = foreign(f"HTTP {status}: {' '.join(text[:_LONGEST_MESSAGE].split())}")
    if status >= 500 or status in (408, 409, 425):
        return _passing_fault(status, body, said, _retry_after(headers, body))
    if status == 402 or body.codes & _NO_CREDIT_CODES or (status == 400 and _NO_CREDIT.search(body.message)):
        return ModelUnusable(f"The account has no credit left, or has reached its limit. Add some. ({said})")
    if status == 429 and any("PerDay" in str(quota) for quota in body.fields.get("quotaId", ())):
        return ModelUnusable(f"Its quota for the day is used up. Continue tomorrow, or raise the quota. ({said})")
    if status == 429:
        return Throttled(said, _retry_after(headers, body))
    if status == 403 and body.fields and _is_moderation(body):
        return PolicyRefusal(said)
    if status == 403 and _FIREWALL.search(body.message):
        return CallError(f"A proxy or firewall blocked the request. Have it let through. ({said})")
    if status in (401, 403) or body.codes & _BAD_KEY_CODES or _BAD_KEY.search(body.message):
        return ModelUnusable(f"The credentials were refused. Check {key_variable}. ({said})")
    if status == 404 or "model_not_found" in body.codes or _UNKNOWN_MODEL.search(body.message):
        return ModelUnusable(
            f"The model was not found. Check its name and --api-base, which often ends in /v1. ({said})"
        )
    if status == 405 or status < 400:
        return ModelUnusable(f"That address takes no chat requests. Check --api-base. ({said})")
    if status == 413:
        return CallError(f"The request is larger than the server or its proxy allows. Raise that limit. ({said})")
    return _bad_request(body, said, request)


def _passing_fault(status: int, body: _Body, said: str, retry_after: float | None) -> CallError:
    if _CACHE_FULL.search(body.message):
        # llama.cpp gives up on every reply in progress, and the longest replies fill the cache most often.
        fix = "The calls in flight filled the server's cache. Enlarge its context, or lower --concurrency."
        return Throttled(f"{fix} ({said})").losing()
    failure = (Throttled if status == _OVERLOADED else Unavailable)(said, retry_after)
    return failure.losing() if status in _GATEWAY_TIMEOUTS else failure


def _is_moderation(body: _Body) -> bool:
    """A proxy's 403 may speak of filters and policies too, so those words prove nothing here."""
    return bool(body.codes & _FILTER_CODES or "reasons" in body.fields or _VIOLATION.search(body.message))


def _bad_request(body: _Body, said: str, request: Request) -> CallError:
    if body.codes & _FILTER_CODES:
        return PolicyRefusal(said)
    overflows = bool(body.codes & _OVERFLOW_CODES or _OVERFLOW.search(body.message))
    if request.max_tokens and (refused := _cap_refused(body.message, said, request, overflows)):
        return refused
    if overflows:
        return ContextOverflow(said)
    return PolicyRefusal(said) if body.fields and _FILTER.search(body.message) else CallError(said)


def _cap_refused(message: str, said: str, request: Request, overflows: bool) -> CallError | None:
    """Many servers add the cap to the prompt. Once they mention it, only their numbers can prove an overflow."""
    cap = request.max_tokens or 0
    message = re.sub(r"(?<=\d),(?=\d{3})", "", message)
    numbers = [int(each) for each in re.findall(r"\b\d{3,9}\b", message)]
    if not (_CAP_NAME.search(message) or (overflows and (cap in numbers or _OUTPUT.search(message)))):
        return None
    window, prompt = _WINDOW.search(message), _PROMPT.search(message)
    if window is None:  # the model's own maximum is then the only other large number
        return CapRefused(said, max((each for each in numbers if each < cap), default=None))
    if prompt and int(prompt[2]) >= int(window[1]):
        return ContextOverflow(said)
    if prompt and not prompt[1]:
        return CapRefused(said, int(window[1]) - int(prompt[2]))
    least = max(request.estimated_tokens, int(window[1]) - cap)
    return CapRefused(said, int(window[1]) - round(_PROMPT_MARGIN * least))


def _retry_after(headers: Mapping[str, str], body: _Body) -> float | None:
    """The header holds either seconds or a date. Gemini gives the seconds in its body instead."""
    value = str(headers.get("retry-after") or next(iter(body.fields.get("retryDelay", ())), "")).strip()
    if seconds := re.fullmatch(r"(\d+(?:\.\d+)?)s?", value):
        return float(seconds[1])
    try:
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0.0)
    except ValueError:
        return None
