"""Asking a model: at most once for each place in a run, however often the run is stopped and continued."""

import asyncio
import random
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from roundtrip.calls.budget import Budget, BudgetReached, estimated_cost
from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.pacing import Pacer
from roundtrip.calls.secrets import Redactor, public_endpoint
from roundtrip.models.base import Model
from roundtrip.models.failures import CallError, ModelUnusable, PolicyRefusal, Throttled, TransientError, Unreachable
from roundtrip.models.messages import Reply, Request, ToolCall
from roundtrip.models.spec import ModelSpec
from roundtrip.store import calls
from roundtrip.store.calls import Call, Place
from roundtrip.store.database import Store
from similarity.documents import encodable

_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.5, 60.0
_LONGEST_RETRY_AFTER = 900
# Being throttled is routine, so it uses up the retries more slowly than a fault does.
_THROTTLE_WEIGHT = 0.25
_TRIES_TO_FIRST_CONNECT = 3
_LONGEST_ERROR = 400


class Stopped(CallError):
    """The call was not made, since its model or the whole run has stopped."""


@dataclass(frozen=True)
class Answer:
    id: int
    reply: Reply


@dataclass
class _Route:
    """The state of one model at one address, which every system that uses it shares."""

    pacer: Pacer
    has_answered: bool = False
    takes_temperature: bool = True
    stopped: str | None = None
    stop_signal: asyncio.Event = field(default_factory=asyncio.Event)


def spec_key(spec: ModelSpec) -> str:
    return spec.model_dump_json(include=set(ModelSpec.model_fields))


class Caller:
    def __init__(self, store: Store, models: list[Model], controls: Controls, observer: Observer) -> None:
        self._store, self._controls, self._observer = store, controls, observer
        self._models = {spec_key(model.spec): model for model in models}
        self._routes = {_address(model): _Route(Pacer(controls.concurrency)) for model in models}
        self._budget = Budget(controls.max_cost, store, models)
        self._redact = Redactor(model.spec for model in models)
        self._asking: dict[tuple[str | int, ...], asyncio.Event] = {}
        self.halted: str | None = None
        """Why the whole run has stopped, if it has."""
        self.stops: list[str] = []
        """Why models or the run stopped early, each with its fix."""

    def model(self, spec: ModelSpec) -> Model:
        return self._models[spec_key(spec)]

    async def ask(self, spec: ModelSpec, request: Request, place: Place) -> Answer:
        """The stored answer for this place, or a new one, stored before it is returned. Raises CallError."""
        place = tuple(place)
        while other := self._asking.get(place):
            await other.wait()
        if (call_id := calls.find_call(self._store, place)) is not None:
            return Answer(call_id, _stored_reply(calls.get_call(self._store, call_id)))
        self._asking[place] = asyncio.Event()
        model = self.model(spec)
        try:
            return await self._with_retries(model, model.adapt(request), place)
        except ModelUnusable as error:
            reason = f"{spec.model} stopped. {self._clean(error)}"
            self._stop([self._routes[_address(model)]], reason)
            raise Stopped(reason) from None
        except BudgetReached as error:
            self.stop(str(error))
            raise Stopped(str(error)) from None
        except CallError as error:
            raise type(error)(self._clean(error)) from None
        finally:
            self._asking.pop(place).set()

    def stop(self, reason: str) -> None:
        """Send nothing more. Calls in flight still finish and are stored."""
        self.halted = self.halted or reason
        self._stop(list(self._routes.values()), reason)

    def _stop(self, routes: list[_Route], reason: str) -> None:
        if running := [route for route in routes if route.stopped is None]:
            self.stops.append(reason)
            self._observer.note(reason)
        for route in running:
            route.stopped = reason
            route.stop_signal.set()

    def _clean(self, error: Exception) -> str:
        text = " ".join(encodable(self._redact(str(error))).split())
        return text if len(text) <= _LONGEST_ERROR else text[:_LONGEST_ERROR] + "…"

    async def _with_retries(self, model: Model, request: Request, place: Place) -> Answer:
        route = self._routes[_address(model)]
        attempt, used = 0, 0.0
        while True:
            attempt += 1
            request = request if route.takes_temperature else replace(request, greedy=False)
            try:
                return await self._attempt(model, route, request, place, attempt)
            except TransientError as error:
                used += _THROTTLE_WEIGHT if isinstance(error, Throttled) else 1
                exhausted = used > self._controls.retries
                never_connected = isinstance(error, Unreachable) and not route.has_answered
                if never_connected and (exhausted or attempt >= _TRIES_TO_FIRST_CONNECT):
                    raise ModelUnusable(f"It cannot be reached. Check --api-base and the network. ({error})") from None
                if (error.retry_after or 0) > _LONGEST_RETRY_AFTER:
                    raise ModelUnusable(f"It asks for a wait of {error.retry_after:.0f} s. Continue then.") from None
                if exhausted:
                    raise CallError(f"Gave up after {attempt} attempts. {error}") from None
                backoff = min(_FIRST_BACKOFF * 2 ** min(used - 1, 10), _LONGEST_BACKOFF) * random.uniform(0.5, 1)
                await _wait(route, (error.retry_after or 0) + backoff)
            except CallError as error:
                # Reasoning models refuse a temperature. One that the user did not ask for is dropped.
                if not (request.greedy and model.spec.temperature is None and "temperature" in str(error).lower()):
                    raise
                route.takes_temperature = False

    async def _attempt(self, model: Model, route: _Route, request: Request, place: Place, attempt: int) -> Answer:
        async with route.pacer.slot(), self._budget.reserve(model, request):
            while route.pacer.pause and route.stopped is None:
                await _wait(route, route.pacer.pause)
            if route.stopped is not None:
                raise Stopped(route.stopped)
            sent_at = time.monotonic()
            try:
                async with asyncio.timeout(self._controls.timeout if model.remote else None):
                    reply = await model.complete(request, self._controls.timeout)
            except TimeoutError:
                raise TransientError(f"No answer within {self._controls.timeout:g} s (--timeout).") from None
            except Throttled as error:
                route.pacer.throttled(sent_at, error.retry_after)
                raise
            except PolicyRefusal as error:
                reply = Reply("", "refused", self._clean(error), input_tokens=0, output_tokens=0, cost=0.0)
            route.has_answered = True
            route.pacer.succeeded()
            return self._record(model, request, place, _priced(model, reply), attempt, time.monotonic() - sent_at)

    def _record(
        self, model: Model, request: Request, place: Place, reply: Reply, attempts: int, seconds: float
    ) -> Answer:
        charged = estimated_cost(model, request) if reply.cost is None else reply.cost
        said = {name: getattr(reply, name) for name in ("text", "finish", "reasoning", "tool_calls", "max_tokens")}
        messages = [_as_data(vars(message)) for message in request.messages]
        call = Call(
            model.spec.model,
            public_endpoint(model.spec.api_base),
            _as_data({"messages": messages, "tools": request.tools}),
            {"text": "", **_as_data(said)},
            reply.input_tokens,
            reply.output_tokens,
            reply.cost,
            charged,
            attempts,
            seconds,
        )
        with self._store.transaction():
            call_id = calls.add_call(self._store, place, call, max(request.copy or (), key=len, default=None))
        self._budget.charge(model, charged)
        self._observer.spent(self._budget.spent)
        return Answer(call_id, reply)


def _address(model: Model) -> tuple[str | None, ...]:
    return model.spec.model, model.spec.api_base, model.spec.api_key_env


async def _wait(route: _Route, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(route.stop_signal.wait(), seconds)


def _priced(model: Model, reply: Reply) -> Reply:
    if reply.cost is not None or model.price is None or reply.input_tokens is None or reply.output_tokens is None:
        return reply
    return replace(reply, cost=model.price.of(reply.input_tokens, reply.output_tokens))


def _as_data(values: Mapping[str, Any]) -> dict[str, Any]:
    data = {name: value for name, value in values.items() if value}
    if "tool_calls" in data:
        data["tool_calls"] = [vars(call) for call in data["tool_calls"]]
    return data


def _stored_reply(call: Call) -> Reply:
    said = {**call.reply, "tool_calls": tuple(ToolCall(**each) for each in call.reply.get("tool_calls", ()))}
    return Reply(**said, input_tokens=call.input_tokens, output_tokens=call.output_tokens, cost=call.cost)
