"""OpenAI's chat completions format, which both servers and litellm speak."""

import json
from collections.abc import Mapping
from typing import Any

from roundtrip.models.failures import TransientError
from roundtrip.models.messages import Finish, Message, Reply, Request, ToolCall
from roundtrip.models.spec import ModelSpec
from similarity.documents import encodable

_FINISHES: dict[str, Finish] = {
    **dict.fromkeys(("length", "max_tokens", "model_length", "model_context_window_exceeded"), "truncated"),
    **dict.fromkeys(("content_filter", "refusal", "safety", "recitation", "prohibited_content"), "refused"),
}
_PROVIDER_FAULTS = {"error", "abort", "network_error", "insufficient_system_resource"}


def payload(spec: ModelSpec, request: Request, max_tokens: int | None) -> dict[str, Any]:
    temperature = 0 if request.greedy and spec.temperature is None else spec.temperature
    optional = {"temperature": temperature, "max_tokens": max_tokens, "tools": list(request.tools) or None}
    return {
        **spec.params,
        "model": spec.name,
        "messages": [_message(message) for message in request.messages],
        **{name: value for name, value in optional.items() if value is not None},
    }


def _message(message: Message) -> dict[str, Any]:
    data: dict[str, Any] = {"role": message.role, "content": encodable(message.text)}
    if message.media:
        data["content"] = [
            {"type": "text", "text": data["content"]},
            *(_media(encodable(uri)) for uri in message.media),
        ]
    if message.tool_calls:
        data["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in message.tool_calls
        ]
    if message.tool_call_id is not None:
        data["tool_call_id"] = message.tool_call_id
    return data


def media_type(uri: str) -> str:
    header = uri.partition(",")[0]
    return next((kind for kind in ("audio", "video") if kind in header), "image")


def _media(uri: str) -> dict[str, Any]:
    header, _, data = uri.partition(",")
    match media_type(uri):
        case "audio":
            encoding = header.partition("/")[2].partition(";")[0].removeprefix("x-").replace("mpeg", "mp3")
            return {"type": "input_audio", "input_audio": {"data": data, "format": encoding}}
        case "video":
            return {"type": "file", "file": {"file_data": uri}}
    return {"type": "image_url", "image_url": {"url": uri}}


def read_reply(body: Any, max_tokens: int | None, cost: float | None = None) -> Reply:
    """A body in any other shape is the provider's fault and not the model's, so it is asked again."""
    try:
        return _reply(body, max_tokens, cost)
    except (KeyError, IndexError, TypeError, AttributeError):
        raise TransientError(f"The answer is not a chat completion: {str(body)[:2000]}") from None


def _reply(body: Mapping[str, Any], max_tokens: int | None, cost: float | None) -> Reply:
    choice = body["choices"][0]
    message, usage = choice["message"], body.get("usage") or {}
    # litellm reports a reason that it does not know as "stop", and keeps the real one aside.
    native = (choice.get("provider_specific_fields") or {}).get("native_finish_reason")
    reasons = [str(reason).lower() for reason in (native, choice.get("finish_reason"))]
    if faults := _PROVIDER_FAULTS.intersection(reasons):
        raise TransientError(f"The provider ended the reply with '{faults.pop()}'.")
    finish: Finish = next((_FINISHES[reason] for reason in reasons if reason in _FINISHES), "stop")
    refusal = message.get("refusal") or (message.get("provider_specific_fields") or {}).get("refusal")
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return Reply(
        encodable(content or refusal or ""),
        "refused" if refusal else finish,
        encodable(message.get("reasoning_content") or message.get("reasoning") or "") or None,
        tuple(_tool_call(call, index) for index, call in enumerate(message.get("tool_calls") or ())),
        *_tokens(usage),
        cost,
        max_tokens,
    )


def _tool_call(call: Mapping[str, Any], index: int) -> ToolCall:
    arguments = call["function"].get("arguments") or ""
    written = arguments if isinstance(arguments, str) else json.dumps(arguments)  # some servers send them parsed
    return ToolCall(*map(encodable, (str(call.get("id") or index), call["function"]["name"], written)))


def _tokens(usage: Mapping[str, Any]) -> tuple[int | None, int | None]:
    counts = usage.get("prompt_tokens"), usage.get("completion_tokens")
    # No prompt is empty, so zero stands for a count that was never reported.
    return counts if counts[0] and all(isinstance(count, int) for count in counts) else (None, None)
