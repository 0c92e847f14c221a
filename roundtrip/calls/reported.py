"""What a user's command or function says that it spent: checking it, storing it, and holding it to the cap."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from pydantic import BaseModel, ConfigDict, Field

from roundtrip.calls.budget import Budget, BudgetReached
from roundtrip.calls.observer import Observer
from roundtrip.files.validation import validate
from roundtrip.models.spec import ModelSpec
from roundtrip.store import calls
from roundtrip.store.calls import Call, Place
from roundtrip.store.database import Store
from similarity import InputError


class Reported(BaseModel):
    """The usage of one step. What is left out is unknown."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False, defer_build=True)

    input_tokens: int | None = Field(None, ge=0, lt=2**40)
    output_tokens: int | None = Field(None, ge=0, lt=2**40)
    cached_tokens: int | None = Field(None, ge=0, lt=2**40)
    cost: float | None = Field(None, ge=0)


def read_reported(data: object, spec: ModelSpec) -> Reported:
    """Tokens without a cost are priced by the user's --price. Raises InputError."""
    if not isinstance(data, Mapping) or not data.keys() & Reported.model_fields.keys():
        raise InputError(f"Its usage must have input_tokens, output_tokens or cost, and is {data!r:.80}.")
    usage = validate(Reported, dict(data), "Its usage")
    if usage.cost is None and spec.price and usage.input_tokens is not None and usage.output_tokens is not None:
        return usage.model_copy(update={"cost": spec.price.of(usage.input_tokens, usage.output_tokens)})
    return usage


class ReportedSpending:
    """A step's cost is known only afterwards, so each is taken to cost as much as its system's dearest so far."""

    def __init__(self, store: Store, budget: Budget, observer: Observer) -> None:
        self._store, self._budget, self._observer = store, budget, observer
        self._dearest = calls.dearest_reported(store) if budget.cap is not None else {}
        self._first_step: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def room_for_step(self, system: str) -> AsyncIterator[None]:
        """Raises BudgetReached. Under a cap, a system takes one step at a time until one has shown its cost."""
        async with AsyncExitStack() as stack:
            if self._budget.cap is not None:
                await stack.enter_async_context(self._first_step[system])
                if system in self._dearest:
                    await stack.aclose()
                elif self._budget.spent >= self._budget.cap:
                    raise BudgetReached(self._advice(system))
                await stack.enter_async_context(
                    self._budget.hold(lambda: self._dearest.get(system, 0.0), lambda: self._advice(system))
                )
            yield

    def _advice(self, system: str) -> str:
        step = f", and a step of {system} has cost ${self._dearest[system]:.4f}" if system in self._dearest else ""
        return f"Reached --max-cost ${self._budget.cap:g}: ${self._budget.spent:.4f} is spent{step}. Raise it to go on."

    def record(self, spec: ModelSpec, step: Place, usage: Reported, seconds: float, is_used: bool) -> None:
        """`is_used` is false for an attempt that failed, whose cost counts all the same."""
        system, charged = str(step[1]), usage.cost or 0.0
        if is_used or charged:
            self._dearest[system] = max(self._dearest.get(system, 0.0), charged)
        if usage == Reported():
            return
        said = {"messages": ()}, {"text": ""}
        call = Call(spec.model, None, *said, charged=charged, attempts=1, seconds=seconds, **usage.model_dump())
        with self._store.transaction():
            call_id = calls.add_call(self._store, (*step, 0), call)
            calls.set_aside(self._store, call_id, "reported" if is_used else "unused")
        self._budget.spent += charged
        self._observer.spent(self._budget.spent)
