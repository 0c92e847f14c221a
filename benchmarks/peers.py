"""The engine's workload without Roundtrip: `peers.py bare|inspect|litellm URL RELAYS FOLDER`. None scores for real."""

import asyncio
import sys

from workload import INSTRUCTION, STEPS, distractor, subtitles, talk_in

DISTRACTOR = distractor()


def prompt(talk: str) -> str:
    return f"```notes.txt\n{DISTRACTOR}```\n\n```talk.srt\n{talk}```\n\n{INSTRUCTION}"


def with_bare_client(url: str, relays: int, folder: str) -> None:
    import aiohttp

    async def relay(session: aiohttp.ClientSession, talk: str) -> None:
        for _ in range(STEPS):
            request = {"model": "m", "messages": [{"role": "user", "content": prompt(talk)}]}
            async with session.post(f"{url}/chat/completions", json=request) as response:
                talk = talk_in((await response.json())["choices"][0]["message"]["content"])

    async def everything() -> None:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            await asyncio.gather(*(relay(session, subtitles(number)) for number in range(relays)))

    asyncio.run(everything())


def with_inspect(url: str, relays: int, folder: str) -> None:
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.model import get_model
    from inspect_ai.scorer import includes
    from inspect_ai.solver import solver

    @solver
    def relay():
        async def solve(state, generate):
            talk = state.input_text
            for _ in range(STEPS):
                state.output = await get_model().generate(prompt(talk))
                talk = talk_in(state.output.completion)
            return state

        return solve

    samples = [Sample(input=subtitles(number), target="-->") for number in range(relays)]
    [log] = inspect_ai.eval(
        inspect_ai.Task(samples, solver=relay(), scorer=includes()),
        model="openai-api/loopback/m",
        model_base_url=url,
        model_args={"api_key": "none"},
        max_connections=relays,
        max_samples=relays,
        log_dir=folder,
        display="none",
    )
    assert log.status == "success", log.error


def with_litellm(url: str, relays: int, folder: str) -> None:
    import litellm

    async def relay(talk: str) -> None:
        for _ in range(STEPS):
            messages = [{"role": "user", "content": prompt(talk)}]
            reply = await litellm.acompletion("openai/m", messages, api_base=url, max_retries=0)
            talk = talk_in(reply.choices[0].message.content)

    async def everything() -> None:
        await asyncio.gather(*(relay(subtitles(number)) for number in range(relays)))

    asyncio.run(everything())


PEERS = {"bare": with_bare_client, "inspect": with_inspect, "litellm": with_litellm}
PEERS[sys.argv[1]](sys.argv[2], int(sys.argv[3]), sys.argv[4])
