"""The engine's workload. Run as a program, it is the loopback server, and prints its address."""

import asyncio
import random
import re
import socket
import sys
from pathlib import Path

STEPS = 20
INSTRUCTION = "Tidy the wording of talk.srt."
LATENCY = 0.5

# Real prose, so that the texts compress no better than real ones do.
_WORDS = re.findall(r"[A-Za-z']+", " ".join(
    file.read_text(encoding="utf-8")
    for domain in ("fiction", "text", "earncall", "screenplay")
    for file in sorted(Path(__file__).parents[1].glob(f"seeds/{domain}/*/*.txt"))
))  # fmt: skip


def sentence(chooser: random.Random) -> str:
    return " ".join(chooser.choices(_WORDS, k=chooser.randint(6, 12))).capitalize() + "."


def _time(ms: int) -> str:
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02},{ms % 1000:03}"


def subtitles(number: int, size: int = 12_000) -> str:
    """Different for each number."""
    chooser, text, clock = random.Random(number), "", 0
    while len(text) < size:
        start, clock = clock + chooser.randint(50, 900), clock + chooser.randint(2000, 5000)
        times = " --> ".join(_time(ms) for ms in (start, clock))
        text += f"{text.count('-->') + 1}\n{times}\n{sentence(chooser)}\n\n"
    return text


def distractor() -> str:
    """30 KB."""
    chooser = random.Random(-1)
    return "\n".join(sentence(chooser) for _ in range(900))[:30_000] + "\n"


def damaged(text: str) -> str:
    """One cue gains a word, so that no two replies are the same."""
    at = text.find(".\n", random.randrange(len(text) - 100))
    return f"{text[:at]} {random.choice(_WORDS)}{text[at:]}"


def talk_in(text: str) -> str:
    return text.partition("```talk.srt\n")[2].partition("```")[0]


def serve(latency: float) -> None:
    from aiohttp import web

    async def answer(request: web.Request) -> web.Response:
        prompt = (await request.json())["messages"][-1]["content"]
        tokens = len(prompt) // 3
        await asyncio.sleep(latency)
        message = {"role": "assistant", "content": f"Here it is.\n\n```talk.srt\n{damaged(talk_in(prompt))}```\n"}
        return web.json_response(
            {
                "id": "benchmark",
                "object": "chat.completion",
                "created": 0,
                "model": "m",
                "choices": [{"index": 0, "finish_reason": "stop", "message": message}],
                "usage": {"prompt_tokens": tokens, "completion_tokens": 4000, "total_tokens": tokens + 4000},
            }
        )

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/v1", flush=True)
    web.run_app(app, sock=listener, backlog=1024, print=None, access_log=None)


if __name__ == "__main__":
    serve(float(sys.argv[1]))
