"""Answers in providers' own wire formats, for the scripted server."""

import json

from aiohttp import web


def events(*chunks, named=False, opening=""):
    """Server-sent events. Anthropic names each after its type."""
    lines = (f"event: {chunk.get('type')}\n" * named + f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
    return web.Response(text=opening + "".join(lines), content_type="text/event-stream")


def chunk(finish=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return {"id": "scripted", "object": "chat.completion.chunk", "created": 0, "model": "m", "choices": [choice]}


def usage_chunk(**more):
    return chunk() | {
        "choices": [],
        "usage": {"prompt_tokens": 700, "completion_tokens": 90, "total_tokens": 790} | more,
    }


def anthropic_message(*blocks, stop="end_turn", written=100):
    usage = {"input_tokens": 1000, "output_tokens": written}
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-sonnet-4-5"}
    return head | {"content": list(blocks), "stop_reason": stop, "usage": usage}


def anthropic(*blocks, **options):
    return web.json_response(anthropic_message(*blocks, **options))


def anthropic_stream(*blocks, stop="end_turn"):
    """Without a `stop`, it breaks off after the last block."""
    sent = [{"type": "message_start", "message": anthropic_message(stop=None, written=1)}]
    for index, block in enumerate(blocks):
        deltas = [
            {"type": f"{key}_delta", key: block[key]} for key in ("text", "thinking", "signature") if key in block
        ]
        opening = block | {key: "" for key in ("text", "thinking", "signature") if key in block}
        if "input" in block:
            deltas, opening["input"] = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}], {}
        sent.append({"type": "content_block_start", "index": index, "content_block": opening})
        sent += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        sent.append({"type": "content_block_stop", "index": index})
    ending = [{"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 100}}]
    return events(*sent, *([*ending, {"type": "message_stop"}] if stop else []), named=True)


def anthropic_error(status, kind, message):
    return web.json_response({"type": "error", "error": {"type": kind, "message": message}}, status=status)


def gemini(*parts, finish="STOP", thoughts=0, streamed=False):
    usage = {"promptTokenCount": 1000, "candidatesTokenCount": 100, "thoughtsTokenCount": thoughts}
    candidate = {"content": {"role": "model", "parts": list(parts)}, "finishReason": finish}
    body = {"candidates": [candidate], "usageMetadata": usage | {"totalTokenCount": 1100 + thoughts}}
    return events(body) if streamed else web.json_response(body)


def gemini_exhausted(quota, delay):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    failure = {"code": 429, "message": "You exceeded your quota.", "status": "RESOURCE_EXHAUSTED", "details": details}
    return web.json_response({"error": failure}, status=429)
