"""The cap on what a run folder may cost, over all of its models."""

import asyncio
import json
import math
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from roundtrip.models.base import Model
from roundtrip.models.messages import Request, estimate_tokens
from roundtrip.store import calls
from roundtrip.store.database import Store
from similarity import InputError

_SHORT_REPLY_TOKENS = 300
# A chat template adds tokens of its own, most of them to explain tools.
_TEMPLATE_TOKENS, _TOKENS_AROUND_A_MESSAGE = 1000, 20
_TOKENS_FOR_MEDIA = 50_000


class BudgetReached(Exception):
    pass


def require_prices(models: list[Model]) -> None:
    for model in models:
        if model.price is None:
            raise InputError(
                f"--max-cost needs a price for {model.spec.model}, and none is known. Add "
                f"--price {model.spec.model}=IN,OUT (USD for a million tokens), or `prices` in the relay file."
            )


def estimated_cost(model: Model, request: Request) -> float:
    reply_tokens = _SHORT_REPLY_TOKENS if request.copy is None else estimate_tokens(*request.copy)
    reply_tokens = min(reply_tokens, request.max_tokens or reply_tokens)
    return model.price.of(request.estimated_tokens, reply_tokens) if model.price else 0.0


def _most_input_tokens(request: Request) -> int:
    """No token is shorter than a byte."""
    texts = [json.dumps(request.tools)]
    for message in request.messages:
        texts += [*message.parts, json.dumps([message.carried, *map(vars, message.tool_calls)], ensure_ascii=False)]
    around = sum(_TOKENS_AROUND_A_MESSAGE + _TOKENS_FOR_MEDIA * len(message.media) for message in request.messages)
    return sum(len(text.encode(errors="replace")) for text in texts) + around + _TEMPLATE_TOKENS


class Budget:
    """A call is sent only while the most that it could cost fits under the cap, beside all that are in flight."""

    def __init__(self, cap: float | None, store: Store, models: list[Model]) -> None:
        self.cap = cap
        self.spent = calls.total_charged(store)
        prices = {model.spec.model: model.price for model in models}
        for name, tokens in calls.unpriced_usage(store).items():
            self.spent += price.of(*tokens) if (price := prices.get(name)) else 0
        self._overruns = calls.overruns(store) if cap is not None else {}
        self._reserved: list[float] = []
        self._released = asyncio.Condition()

    def covers(self, model: Model) -> bool:
        """Whether its calls count against a cap, and must therefore carry an output cap."""
        return self.cap is not None and model.price is not None and model.price.of(1, 1) > 0

    def reserve(self, model: Model, request: Request) -> AbstractAsyncContextManager[None]:
        if (cap := self.cap) is None or not self.covers(model):
            return nullcontext()
        return self.hold(lambda: self._worst(model, request), lambda: self._advice(model, request, cap))

    @asynccontextmanager
    async def hold(self, most: Callable[[], float], advice: Callable[[], str]) -> AsyncIterator[None]:
        """Keep room under the cap for something that may cost `most`, which can rise while it waits."""
        assert self.cap is not None
        async with self._released:
            while self.spent + sum(self._reserved) + (worst := most()) > self.cap:
                if not self._reserved:
                    raise BudgetReached(advice())
                await self._released.wait()
            self._reserved.append(worst)
        try:
            yield
        finally:
            async with self._released:
                self._reserved.remove(worst)
                self._released.notify_all()

    def _worst(self, model: Model, request: Request) -> float:
        read = _most_input_tokens(request)
        price = model.highest_price(read)
        assert price is not None and request.max_tokens is not None
        # A provider that once charged more than the output cap allows, as for reasoning outside it, may do so again.
        return max(price.of(read, request.max_tokens), self._overruns.get(model.spec.model, 0))

    def _advice(self, model: Model, request: Request, cap: float) -> str:
        worst, read = self._worst(model, request), _most_input_tokens(request)
        price, left = model.highest_price(read), cap - self.spent
        assert price is not None
        fitting = int((left - price.of(read, 0)) / price.of(0, 1)) if price.output else 0
        # Judges take no --max-tokens, and a cap under the document's own length would only cut the reply short.
        needed = estimate_tokens(*request.copy or ()) or _SHORT_REPLY_TOKENS
        would_do = request.answer_tokens is None and fitting >= needed and model.spec.model not in self._overruns
        enough = math.ceil(100 * (self.spent + worst)) / 100
        other = f", or begin a run with --max-tokens {fitting} or less" * would_do
        return (
            f"Reached --max-cost ${cap:g}: ${self.spent:.4f} is spent, and the next call to {model.spec.model} could "
            f"cost ${worst:.4f}. To go on, raise it to at least {enough:.2f}{other}."
        )

    def charge(self, model: Model, request: Request, cost: float | None) -> float:
        """Count an answered call, and return what it counts as. `cost` is None if it reported no usage."""
        if not self.covers(model):
            charged = estimated_cost(model, request) if cost is None else cost
        elif (charged := self._worst(model, request) if cost is None else cost) > self._worst(model, request):
            self._overruns[model.spec.model] = charged
        self.spent += charged
        return charged
