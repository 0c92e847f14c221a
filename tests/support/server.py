"""A real OpenAI-compatible server on loopback, whose models are Python functions."""

import asyncio
import inspect
import re
import threading
import time
from collections import Counter
from contextvars import ContextVar
from dataclasses import dataclass

from aiohttp import web

from roundtrip.models.messages import is_context_size


@dataclass
class Asked:
    """One request, as a model's function receives it."""

    body: dict
    headers: dict
    http: web.Request
    number: int
    """Among this model's requests, from 1."""
    at: float

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else content[0]["text"]

    @property
    def files(self):
        return {name: text for _, name, text in re.findall(r"^(`{3,})(\S+)\n(.*?)^\1$", self.prompt, re.S | re.M)}


_asked = ContextVar("asked")


def plausible_usage(finish):
    """A token for three characters, and at least 1,000. A reply has 100, unless it was cut off at its cap."""
    body = _asked.get().body
    texts = [message["content"] for message in body["messages"] if isinstance(message["content"], str)]
    calls = [str(message.get("tool_calls", "")) for message in body["messages"]]
    read = max(1000, sum(len(text.encode()) for text in (*texts, *calls)) // 3)
    # A count that looks like the size of a context would be probed, which is one more request.
    return read + 10 * is_context_size(read), body.get("max_tokens", 100) if finish == "length" else 100


def completion(content, finish="stop", usage=plausible_usage, **message):
    """`usage` is the prompt's and the reply's tokens, or else the whole object."""
    usage = usage(finish) if callable(usage) else usage
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
    body = {"id": "scripted", "object": "chat.completion", "created": 0, "model": "scripted", "choices": [choice]}
    if isinstance(usage, dict):
        body["usage"] = usage
    elif usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return web.json_response(body)


def error(status, message="scripted failure", headers=None, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status, headers=headers)


def fence(name, text):
    return f"```{name}\n{text}```\n"


class Server:
    """Set `models[NAME]` to a function, plain or async, from `Asked` to a reply's text or to an aiohttp response."""

    def __init__(self):
        self.models = {}
        self.asked = []
        self.most_at_once = Counter()
        self._in_flight = Counter()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def count(self, model=None):
        return sum(model in (None, each.model) for each in self.asked)

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            time.sleep(0.01)

    async def _answer(self, request):
        body = await request.json()
        body.setdefault("model", request.match_info.get("model"))  # Gemini names it in the path
        asked = Asked(body, dict(request.headers), request, self.count(body["model"]) + 1, time.monotonic())
        self.asked.append(asked)
        _asked.set(asked)
        if asked.model not in self.models:
            return error(404, f"The model {asked.model} does not exist")
        self._in_flight[asked.model] += 1
        self.most_at_once[asked.model] = max(self.most_at_once[asked.model], self._in_flight[asked.model])
        try:
            reply = self.models[asked.model](asked)
            reply = await reply if inspect.isawaitable(reply) else reply
        finally:
            self._in_flight[asked.model] -= 1
        return completion(reply) if isinstance(reply, str) else reply

    async def _start(self):
        app = web.Application(client_max_size=2**28)
        for path in ("chat/completions", "messages", "models/{model}:{method}", "api/generate"):
            app.router.add_post(f"/v1/{path}", self._answer)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    def __enter__(self):
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
