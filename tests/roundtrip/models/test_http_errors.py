"""Error bodies in the shapes that providers and servers give them."""

import json
from dataclasses import replace

import pytest

from roundtrip.models.failures import (
    CallError,
    CapRefused,
    ContextOverflow,
    ModelUnusable,
    PolicyRefusal,
    Throttled,
    Unavailable,
)
from roundtrip.models.http_errors import failure_for
from roundtrip.models.messages import Request

WINDOW = "This model's maximum context length is 8192 tokens."


def classify(status, body, cap=None):
    text = body if isinstance(body, str) else json.dumps({"error": body})
    return failure_for(status, text, {}, replace(Request.of("word " * 140), max_tokens=cap), "KEY")


@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (500, {"message": "Context size has been exceeded."}, Throttled),
        (500, {"message": WINDOW, "code": "context_length_exceeded"}, Unavailable),
        (502, {"message": "The content filter is down; insufficient_quota"}, Unavailable),
        (529, {"type": "overloaded_error"}, Throttled),
        (413, "<html>Request Entity Too Large</html>", CallError),
        (413, {"message": "Too many tokens for the context window of your plan"}, CallError),
        (403, "<html>Blocked by the content filtering policy</html>", CallError),
        (403, {"message": "Denied by your company's content policy"}, CallError),
        (400, "<html>The content filter of this network says no</html>", CallError),
        (403, {"message": "Flagged", "metadata": {"reasons": ["violence"]}}, PolicyRefusal),
        (403, json.dumps({"code": "Denied", "error": "Content violates usage guidelines."}), PolicyRefusal),
        (403, {"message": "This key may not use that model"}, ModelUnusable),
        (400, {"message": "Content Exists Risk"}, PolicyRefusal),
        (400, {"message": "Nein.", "code": "data_inspection_failed"}, PolicyRefusal),
        (400, {"message": "Nein.", "innererror": {"code": "ResponsibleAIPolicyViolation"}}, PolicyRefusal),
        (400, {"message": "Zu lang.", "code": "context_length_exceeded"}, ContextOverflow),
        (400, {"message": "Something that nobody has seen before"}, CallError),
        (400, {"message": "You have reached your specified API usage limits."}, ModelUnusable),
        (429, {"message": "See your plan.", "code": "insufficient_quota"}, ModelUnusable),
        (429, {"details": [{"violations": [{"quotaId": "RequestsPerDayPerProject"}]}]}, ModelUnusable),
        (429, {"details": [{"violations": [{"quotaId": "RequestsPerMinutePerProject"}]}]}, Throttled),
        (429, {"message": "Too many tokens for this context window"}, Throttled),
        (400, "[" * 5000, CallError),
    ],
    ids=lambda value: str(value)[:40],
)
def test_the_status_and_the_code_outrank_the_words(status, body, kind):
    assert type(classify(status, body)) is kind


@pytest.mark.parametrize(
    ("message", "room"),
    [
        (f"'max_tokens' is too large: 8000. {WINDOW} Your request has 203 input tokens.", 7989),
        (f"{WINDOW} You requested 8,203 tokens (203 in the messages, 8,000 in the completion).", 7989),
        (f"{WINDOW} You requested 8000 output tokens and have at least 193 input tokens.", 7972),
        ("input length and `max_tokens` exceed context limit: 195000 + 8000 > 200000", 5000),
        ("max_tokens is too large: 8000. This model supports at most 4096 completion tokens.", 4096),
        ("The context length is exceeded. Reduce the length of the messages or completion.", None),
    ],
)
def test_a_cap_that_does_not_fit_is_no_overflow(message, room):
    failure = classify(400, {"message": message}, cap=8000)
    assert (type(failure), failure.room) == (CapRefused, room)


@pytest.mark.parametrize(
    "message",
    [
        f"{WINDOW} You requested 17000 tokens (9000 in the messages, 8000 in the completion).",
        f"{WINDOW} However, your messages resulted in 9000 tokens.",
        "prompt is too long: 210000 tokens > 200000 maximum",
    ],
)
def test_a_prompt_that_is_too_long_by_itself_overflows_whatever_the_cap(message):
    assert type(classify(400, {"message": message}, cap=8000)) is ContextOverflow


def test_a_wait_is_read_from_the_body():
    assert classify(429, {"details": [{"retryDelay": "17.5s"}]}).retry_after == 17.5
