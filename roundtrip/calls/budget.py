"""The cap on what a run folder may cost, over all of its models."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from roundtrip.models.base import Model
from roundtrip.models.messages import Request, estimate_tokens
from roundtrip.store import calls
from roundtrip.store.database import Store
from similarity import InputError

_SHORT_REPLY_TOKENS = 300
# Token counts are estimates, and a reply may be longer than any before it.
_MARGIN = 2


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
    reply_tokens = min(reply_tokens, model.max_tokens or reply_tokens)
    return model.price.of(request.estimated_tokens, reply_tokens) if model.price else 0.0


class Budget:
    """Calls run side by side while the worst case of each fits under the cap, then singly while the likely one does."""

    def __init__(self, cap: float | None, store: Store, models: list[Model]) -> None:
        self.cap = cap
        self.spent = calls.total_charged(store)
        prices = {model.spec.model: model.price for model in models}
        for name, tokens in calls.unpriced_usage(store).items():
            self.spent += price.of(*tokens) if (price := prices.get(name)) else 0
        self._dearest = calls.dearest_calls(store)
        self._reserved: list[float] = []
        self._released = asyncio.Condition()

    @asynccontextmanager
    async def reserve(self, model: Model, request: Request) -> AsyncIterator[None]:
        if self.cap is None or not model.price or not model.price.of(1, 1):
            yield
            return
        async with self._released:
            while True:
                likely, worst = self._forecast(model, request)
                if self.spent + likely > self.cap:
                    raise BudgetReached(
                        f"Reached --max-cost ${self.cap:g}: ${self.spent:.4f} is spent, and the next call may cost "
                        f"${likely:.4f}. Raise it to go on."
                    )
                if not self._reserved or self.spent + sum(self._reserved) + worst <= self.cap:
                    break
                await self._released.wait()
            self._reserved.append(worst)
        try:
            yield
        finally:
            async with self._released:
                self._reserved.remove(worst)
                self._released.notify_all()

    def _forecast(self, model: Model, request: Request) -> tuple[float, float]:
        assert model.price is not None
        dearest = self._dearest.get(model.spec.model)
        likely = max(estimated_cost(model, request), dearest or 0)
        if model.max_tokens is not None:
            return likely, max(likely, model.price.of(_MARGIN * request.estimated_tokens, model.max_tokens))
        # With no cap on the reply and nothing to go by, the first call goes alone.
        return likely, _MARGIN * likely if dearest else math.inf

    def charge(self, model: Model, dollars: float) -> None:
        self.spent += dollars
        self._dearest[model.spec.model] = max(self._dearest.get(model.spec.model, 0), dollars)
