"""Putting a streamed chat completion together, so that it reads like one that arrived whole."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

# Each chunk continues these texts. It replaces any other value.
_CONTINUED = {"content", "reasoning", "reasoning_content", "refusal", "arguments", "text", "summary"}

BROKEN_OFF = {"message": "The stream ended before the reply did."}
"""The error of a stream that never gave a reason for ending."""


class _Pieces(list[str]):
    """A text that is joined only at the end, which keeps a long stream linear."""


def events_in(body: bytes | bytearray) -> Iterator[Any]:
    """The JSON of each server-sent event. Raises ValueError for one that is not JSON."""
    for line in body.splitlines():
        if line.startswith(b"data:") and (data := line[5:].strip()) not in (b"", b"[DONE]"):
            yield json.loads(data)


def merged(parts: Iterable[Any]) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for part in parts:
        _merge(whole, part)
    return dict(_whole(whole))


def joined(chunks: Iterable[Any]) -> dict[str, Any]:
    body = merged(chunks)
    choices = body.get("choices") or []
    for choice in choices:
        choice["message"] = choice.pop("delta", {})
    if not any(choice.get("finish_reason") for choice in choices):
        body.setdefault("error", BROKEN_OFF)
    return body


def _merge(whole: dict[str, Any], part: dict[str, Any]) -> None:
    for key, value in part.items():
        if isinstance(value, dict):
            _merge(whole.setdefault(key, {}), value)
        elif isinstance(value, list):
            _merge_items(whole.setdefault(key, []), value)
        elif isinstance(value, str) and key in _CONTINUED:
            whole.setdefault(key, _Pieces()).append(value)
        elif value is not None and value != "":
            whole[key] = value


def _merge_items(items: list[Any], more: list[Any]) -> None:
    """An item continues the last one with its index, unless it has another type or id."""
    for item in more:
        if not isinstance(item, dict):
            items.append(item)
            continue
        is_named = item.get("index") is not None or "delta" in item
        last = next((each for each in reversed(items) if is_named and each.get("index") == item.get("index")), None)
        if last is None or any(item.get(key) and last.get(key, item[key]) != item[key] for key in ("type", "id")):
            items.append(last := {})
        _merge(last, item)


def _whole(value: Any) -> Any:
    if isinstance(value, _Pieces):
        return "".join(value)
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return {key: _whole(item) for key, item in value.items()} if isinstance(value, dict) else value
