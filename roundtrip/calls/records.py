"""Requests and replies as the store keeps them."""

from collections.abc import Mapping
from typing import Any

from roundtrip.models.messages import Message, Reply, Request, ToolCall
from roundtrip.store.calls import Call


def request_data(request: Request) -> dict[str, Any]:
    return _as_data({"messages": list(map(message_data, request.messages)), "tools": request.tools})


def message_data(message: Message) -> dict[str, Any]:
    return _as_data(vars(message))


def reply_data(reply: Reply) -> dict[str, Any]:
    names = ("text", "finish", "reasoning", "tool_calls", "max_tokens", "carried")
    return {"text": "", **_as_data({name: getattr(reply, name) for name in names})}


def stored_message(data: Mapping[str, Any]) -> Message:
    return Message(**{**data, **{name: tuple(data.get(name, ())) for name in ("parts", "media")}, **_calls(data)})


def stored_request(call: Call) -> Request:
    messages = map(stored_message, call.request.get("messages", ()))
    return Request(tuple(messages), tuple(call.request.get("tools", ())), max_tokens=call.reply.get("max_tokens"))


def stored_reply(call: Call) -> Reply:
    said = {name: value for name, value in call.reply.items() if name in Reply.__dataclass_fields__}
    usage = {name: getattr(call, name) for name in ("input_tokens", "output_tokens", "cached_tokens", "cost")}
    return Reply(**said | _calls(said) | usage)


def _calls(data: Mapping[str, Any]) -> dict[str, Any]:
    return {"tool_calls": tuple(ToolCall(**each) for each in data.get("tool_calls", ()))}


def _as_data(values: Mapping[str, Any]) -> dict[str, Any]:
    data = {name: value for name, value in values.items() if value}
    if "tool_calls" in data:
        data["tool_calls"] = [
            {name: value for name, value in vars(call).items() if value != {}} for call in data["tool_calls"]
        ]
    return data
