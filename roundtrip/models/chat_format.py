"""OpenAI's chat completions format, which both servers and litellm speak."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from roundtrip.models.failures import CallError, ContextOverflow, TransientError
from roundtrip.models.http_errors import failure_for
from roundtrip.models.messages import Finish, Message, Reply, Request, ToolCall
from roundtrip.models.spec import ModelSpec
from similarity.documents import encodable

_FINISHES: dict[str, Finish] = {
    **dict.fromkeys(("length", "max_tokens", "model_length", "model_context_window_exceeded"), "truncated"),
    **dict.fromkeys(("content_filter", "refusal", "safety", "recitation", "prohibited_content"), "refused"),
}
# The last four are Gemini's. litellm reports them as a refusal or as a finished reply.
_PROVIDER_FAULTS = {
    *("error", "abort", "network_error", "insufficient_system_resource"),
    *("other", "finish_reason_unspecified", "malformed_response", "missing_thought_signature"),
}
_REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content")
_SIGNATURE_FIELDS = ("extra_content", "provider_specific_fields")


def payload(spec: ModelSpec, request: Request) -> dict[str, Any]:
    temperature = 0 if request.greedy and spec.temperature is None else spec.temperature
    # A provider refuses two caps, so the name that the user chose is kept.
    cap = "max_completion_tokens" if "max_completion_tokens" in spec.params and not spec.max_tokens else "max_tokens"
    optional = {"temperature": temperature, cap: request.max_tokens, "tools": list(request.tools) or None}
    return {
        **({"stream": True, "stream_options": {"include_usage": True}} if spec.stream else {}),
        **spec.params,
        "model": spec.name,
        "messages": [_message(message) for message in request.messages],
        **{name: value for name, value in optional.items() if value is not None},
    }


def _message(message: Message) -> dict[str, Any]:
    data: dict[str, Any] = {"role": message.role, "content": encodable(message.text), **message.carried}
    if message.media:
        data["content"] = [
            {"type": "text", "text": data["content"]},
            *(_media(encodable(uri)) for uri in message.media),
        ]
    if message.tool_calls:
        data["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            | dict(call.carried)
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


def read_reply(body: Any, request: Request, key_variable: str, cost: float | None = None) -> Reply:
    """Raises CallError for an answer that is the provider's and not the model's.

    `cost` is a figure from a price list, which the provider's own outranks.
    """
    if failure := error_in(body, request, key_variable):
        raise failure
    billed = billed_for(body, request, cost)
    try:
        reply, fault = _reply(body["choices"][0], billed, keeps_reasoning=bool(request.tools))
    except (KeyError, IndexError, TypeError, AttributeError):
        failure = TransientError(f"The answer is not a chat completion: {str(body)[:2000]}")
        raise (failure.losing(billed) if billed.input_tokens else failure) from None
    if fault:
        raise TransientError(f"The provider ended the reply with '{fault}'.").losing(reply)
    if reply.finish != "refused" and not (reply.text.strip() or reply.reasoning or reply.tool_calls):
        if not reply.input_tokens:
            raise TransientError("The answer is empty and counts no prompt tokens, so the model may not have run.")
        if not reply.output_tokens and reply.finish == "stop":  # even a model that ends at once writes one token
            raise TransientError("The answer is empty and counts no output tokens.").losing(reply)
    return reply


def error_in(body: Any, request: Request, key_variable: str) -> CallError | None:
    """An error may arrive with status 200, once the provider has begun to answer."""
    if not isinstance(body, dict) or not (error := body.get("error")):
        return None
    code = error.get("code") if isinstance(error, dict) else None
    status = code if isinstance(code, int) and 400 <= code < 600 else 500
    failure = failure_for(status, json.dumps({"error": error}, default=str), {}, request, key_variable)
    billed = billed_for(body, request)
    if not (billed.input_tokens or body.get("choices")):
        return failure
    if isinstance(failure, ContextOverflow):  # the prompt did fit, since a reply began
        failure = CallError(f"The server's context filled up during the reply. Enlarge it. ({failure})")
    return failure.losing(billed)


def billed_for(body: Any, request: Request, cost: float | None = None) -> Reply:
    """A reply with only the usage that a body reports, whatever else is wrong with that body."""
    usage = body.get("usage") if isinstance(body, dict) else None
    usage = usage if isinstance(usage, dict) else {}
    read, written, total = (_count(usage.get(f"{part}_tokens")) for part in ("prompt", "completion", "total"))
    own = _own_cost(usage)
    billed = Reply("", cost=cost if own is None else own, max_tokens=request.max_tokens)
    # No prompt is empty, so zero stands for a count that was never reported.
    if not read or written is None:
        return billed
    # xAI counts reasoning only in the total.
    written = max(written, (total or 0) - read)
    return replace(billed, input_tokens=read, output_tokens=written, cached_tokens=_cached(usage, read))


def _cached(usage: Mapping[str, Any], read: int) -> int | None:
    """The second name is DeepSeek's."""
    details = usage.get("prompt_tokens_details")
    count = _count(details.get("cached_tokens")) if isinstance(details, dict) else None
    count = _count(usage.get("prompt_cache_hit_tokens")) if count is None else count
    return count and min(count, read)


def _count(value: object) -> int | None:
    return value if isinstance(value, int) and 0 <= value < 2**40 else None


def _own_cost(usage: Mapping[str, Any]) -> float | None:
    """OpenRouter's figure. With the user's own key for a provider, that provider's bill comes on top."""
    parts = [usage.get("cost")]
    if usage.get("is_byok") and isinstance(details := usage.get("cost_details"), dict):
        parts.append(details.get("upstream_inference_cost"))
    amounts = [part for part in parts if isinstance(part, int | float) and 0 <= part < math.inf]
    return float(sum(amounts)) if len(amounts) == len(parts) else None


def _reply(choice: Mapping[str, Any], billed: Reply, keeps_reasoning: bool) -> tuple[Reply, str | None]:
    """The reply, and the provider's fault if one ended it."""
    # litellm sets aside the fields that it does not know, and the real reason behind one that it reports as "stop".
    message, aside = choice["message"], choice["message"].get("provider_specific_fields") or {}
    native = (choice.get("provider_specific_fields") or {}).get("native_finish_reason")
    reasons = [str(reason).lower() for reason in (native, choice.get("finish_reason"))]
    fault = "error" if choice.get("error") else next((each for each in reasons if each in _PROVIDER_FAULTS), None)
    finish: Finish = next((_FINISHES[reason] for reason in reasons if reason in _FINISHES), "stop")
    refusal = message.get("refusal") or aside.get("refusal")
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    reply = replace(
        billed,
        text=encodable(content or refusal or ""),
        finish="refused" if refusal else finish,
        reasoning=encodable(message.get("reasoning_content") or message.get("reasoning") or "") or None,
        tool_calls=tuple(_tool_call(call, index) for index, call in enumerate(message.get("tool_calls") or ())),
    )
    if not keeps_reasoning:
        return reply, fault
    carried = _picked(aside, _REASONING_FIELDS) | _picked(message, _REASONING_FIELDS)
    if aside.get("reasoning"):  # litellm copied it under this name, which the provider that sent it may refuse
        carried.pop("reasoning_content", None)
    return replace(reply, carried=carried), fault


def _tool_call(call: Mapping[str, Any], index: int) -> ToolCall:
    arguments = call["function"].get("arguments") or ""
    written = arguments if isinstance(arguments, str) else json.dumps(arguments)  # some servers send them parsed
    identifier, name = str(call.get("id") or index), call["function"]["name"]
    return ToolCall(encodable(identifier), encodable(name), encodable(written), _picked(call, _SIGNATURE_FIELDS))


def _picked(fields: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """An empty text is kept, since DeepSeek wants the field back even then."""
    found = {name: fields[name] for name in names if fields.get(name) or fields.get(name) == ""}
    return dict(json.loads(encodable(json.dumps(found, ensure_ascii=False))))
