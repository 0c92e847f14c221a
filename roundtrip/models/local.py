"""A transformers model in this process. Calls that arrive together are generated as one batch."""

import asyncio
from dataclasses import replace

from roundtrip.models import generation
from roundtrip.models.base import Model
from roundtrip.models.failures import CallError, ModelUnusable
from roundtrip.models.messages import Message, Reply, Request
from roundtrip.models.spec import FREE, ModelSpec
from roundtrip.workers.local import Workers, keep_staffed

_LARGEST_BATCH = 32
# Long enough for the relays of the last batch to store their steps and ask again.
_GATHERING_SECONDS = 0.05

_Waiting = tuple[Request, asyncio.Future[Reply]]


class LocalModel(Model):
    remote = False

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        self.price = spec.price or FREE
        self._queue: asyncio.Queue[_Waiting] = asyncio.Queue()
        self._servers: list[asyncio.Task[None]] = []

    def open(self, workers: Workers) -> None:
        self._translator = generation.find_translator(self.spec)
        self.is_translator = self._translator is not None
        self._servers = [asyncio.create_task(keep_staffed(lambda: self._serve(workers), lambda: workers.model_slots))]

    def adapt(self, request: Request) -> Request:
        if self._translator is None:
            return request
        if len(request.messages) > 1 and (request.translation or self._translator.only_translates):
            raise ModelUnusable("A translation model takes no system prompt, history or review. Leave them out.")
        if (asked := request.translation) is not None:
            prompt = Message("user", (self._translator.form(asked).prefix, asked.text))
            return replace(request, messages=(prompt,))
        if self._translator.only_translates:
            raise ModelUnusable(
                "It can only translate. Give it a --pivot, or choose a model that follows instructions."
            )
        return request

    async def complete(self, request: Request, timeout: float) -> Reply:
        if request.tools:
            raise ModelUnusable("An hf/ model cannot call tools. Serve it, and use server/NAME.")
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._queue.put_nowait((request, answer))
        return await answer

    async def _serve(self, workers: Workers) -> None:
        while True:
            batch = [await self._queue.get()]
            await asyncio.sleep(_GATHERING_SECONDS)
            share = min(_LARGEST_BATCH, 1 + self._queue.qsize() // workers.model_slots)
            batch += [self._queue.get_nowait() for _ in range(share - 1)]
            outcomes: list[Reply | CallError]
            requests = [request for request, _ in batch]
            caps = [request.max_tokens or 0 for request in requests]
            spec = self.spec.model_copy(update={"max_tokens": max(caps)}) if all(caps) else self.spec
            try:
                outcomes = await workers.infer(generation.generate, spec, requests)
            except Exception as error:  # whatever torch raises, the waiting relays must hear of it
                outcomes = [ModelUnusable(f"Generation failed: {type(error).__name__}: {error}")] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Reply):
                    answer.set_result(outcome)
                else:
                    answer.set_exception(outcome)

    async def close(self) -> None:
        for server in self._servers:
            server.cancel()
        generation.abandon_batches()
