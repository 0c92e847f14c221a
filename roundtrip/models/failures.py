"""Why a call gave no reply. The kind decides what happens next."""

import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime


class CallError(Exception):
    """This request failed, and asking again now would not help. Other requests go on."""


class TransientError(CallError):
    """Worth asking again."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Throttled(TransientError):
    """The provider wants fewer calls."""


class Unreachable(TransientError):
    """No connection could be made."""


class ContextOverflow(CallError):
    """The prompt is too long for the model."""


class PolicyRefusal(CallError):
    """The provider's filter refused the content. This counts as the model's reply."""


class ModelUnusable(CallError):
    """No call to this model can succeed until the user fixes something."""


_OVERFLOW = re.compile(
    r"context.(length|window|size)|maximum (context|model length)|(prompt|input) is too long|too many (input )?tokens"
    r"|ContextWindowExceeded",
    re.IGNORECASE,
)
_POLICY = re.compile(r"content.?(policy|filter|management)", re.IGNORECASE)
_BAD_KEY = re.compile(r"(invalid|incorrect).(x-)?api.?key|api.?key (is )?(not valid|invalid)", re.IGNORECASE)
_UNKNOWN_MODEL = re.compile(r"model_not_found|(unknown|invalid) model|model .{0,100}does not exist", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low", re.IGNORECASE)


def failure_for(status: int, detail: str, headers: Mapping[str, str], key_variable: str) -> CallError:
    """Classify an HTTP error. Providers disagree on statuses, so some are known only by their words."""
    said = f"HTTP {status}: {' '.join(detail.split())}"
    if status == 403 and _POLICY.search(detail):
        return PolicyRefusal(said)
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(detail)):
        return ModelUnusable(f"The credentials were refused. Check {key_variable}. ({said})")
    if status == 402 or _NO_CREDIT.search(detail):
        return ModelUnusable(f"The account has no credit left. Add some. ({said})")
    if status == 404 or (status == 400 and _UNKNOWN_MODEL.search(detail)):
        return ModelUnusable(
            f"The model was not found. Check its name and --api-base, which often ends in /v1. ({said})"
        )
    if status == 405 or 300 <= status < 400:
        return ModelUnusable(f"That address takes no chat requests. Check --api-base. ({said})")
    if status == 429:
        return Throttled(said, _retry_after(headers))
    if status == 413 or _OVERFLOW.search(detail):
        return ContextOverflow(said)
    if status in (408, 409, 425) or status >= 500:
        return TransientError(said, _retry_after(headers))
    return PolicyRefusal(said) if _POLICY.search(detail) else CallError(said)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """The header holds either seconds or a date."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0.0)
    except ValueError:
        return None
