"""Getting one request through to a model: paced, within the budget, and tried again after passing faults."""

import asyncio
import time
from dataclasses import dataclass, replace
from functools import partial

from roundtrip.calls.budget import Budget
from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.output_caps import SMALLEST_CAP
from roundtrip.calls.records import reply_data, request_data
from roundtrip.calls.routes import Route, backoff
from roundtrip.calls.secrets import Redactor, public_endpoint
from roundtrip.models.base import Model
from roundtrip.models.failures import (
    CallError,
    ModelUnusable,
    PolicyRefusal,
    Throttled,
    TransientError,
    Unavailable,
    Unreachable,
)
from roundtrip.models.messages import Reply, Request
from roundtrip.store import calls
from roundtrip.store.calls import Aside, Call, Place
from roundtrip.store.database import Store
from similarity.documents import encodable
from similarity.wording import counted

OUTAGE_PROBE = replace(Request.of("Reply with the word OK."), max_tokens=SMALLEST_CAP)

_LONGEST_RETRY_AFTER = 900
# Being throttled is routine, so it uses up the retries more slowly than a fault does.
_THROTTLE_WEIGHT = 0.25
_TRIES_TO_FIRST_CONNECT = 3
_LONGEST_ERROR = 500


class GaveUp(CallError):
    """The retries ran out."""


@dataclass(frozen=True)
class Sent:
    """An attempt that the model answered, or may have begun to. It is counted against the budget already."""

    request: Request
    reply: Reply
    charged: float
    seconds: float
    attempts: int = 1


class Sender:
    def __init__(self, store: Store, models: list[Model], controls: Controls, observer: Observer) -> None:
        self._store, self._controls, self._observer = store, controls, observer
        self.budget = Budget(controls.max_cost, store, models)
        self._redact = Redactor(model.spec for model in models)

    def clean(self, error: Exception | str) -> str:
        text = " ".join(encodable(self._redact(str(error))).split())
        return text if len(text) <= _LONGEST_ERROR else text[:_LONGEST_ERROR] + "…"

    async def send(self, model: Model, route: Route, request: Request, place: Place) -> Sent:
        """Attempts that are lost on the way are stored here. The one that is returned is still to be recorded."""
        attempt, used, began, may_probe = 0, 0.0, time.monotonic(), True
        failing_since = began
        while True:
            attempt += 1
            request = request if route.takes_temperature else replace(request, greedy=False)
            try:
                return replace(await self._paced(model, route, request, place), attempts=attempt)
            except TransientError as error:
                used += _THROTTLE_WEIGHT if isinstance(error, Throttled) else 1
                exhausted = used > self._controls.retries
                never_connected = isinstance(error, Unreachable) and not route.has_answered
                if never_connected and (exhausted or attempt >= _TRIES_TO_FIRST_CONNECT):
                    raise ModelUnusable(f"It cannot be reached. Check --api-base and the network. ({error})") from None
                if (error.retry_after or 0) > _LONGEST_RETRY_AFTER:
                    raise ModelUnusable(f"It asks for a wait of {error.retry_after:.0f} s. Continue then.") from None
                if not exhausted:
                    await route.wait((error.retry_after or 0) + backoff(used))
                elif not (may_probe and isinstance(error, Unavailable) and self._waits_for_outages):
                    raise GaveUp(f"Gave up after {counted(attempt, 'attempt')}. {error}") from None
                elif await self._outlast_outage(model, route, place, failing_since):
                    used, failing_since = 0, time.monotonic()
                    may_probe = failing_since - began < self._controls.max_outage
                else:  # the model is up, but may have only just come back, so the request gets one more attempt
                    may_probe = False
            except CallError as error:
                # Reasoning models refuse a temperature. One that the user did not ask for is dropped.
                if not (request.greedy and model.spec.temperature is None and "temperature" in str(error).lower()):
                    raise
                route.takes_temperature = False

    @property
    def _waits_for_outages(self) -> bool:
        return self._controls.retries > 0 and self._controls.max_outage > 0

    async def _outlast_outage(self, model: Model, route: Route, place: Place, failing_since: float) -> bool:
        def tell(news: str) -> None:
            self._observer.note(f"{model.spec.model} {self.clean(news)}")

        probe = partial(self._probe, model, route, place)
        return await route.outlast_outage(failing_since, self._controls.max_outage, probe, tell)

    async def _probe(self, model: Model, route: Route, place: Place) -> None:
        self.record(model, await self._attempt(model, route, OUTAGE_PROBE, place, "unused"), place, aside="unused")

    async def _paced(self, model: Model, route: Route, request: Request, place: Place) -> Sent:
        async with route.pacer.slot():
            await route.until_open()
            sent_at = time.monotonic()
            try:
                sent = await self._attempt(model, route, request, place, "discarded")
            except Throttled as error:
                route.pacer.throttled(sent_at, error.retry_after)
                raise
            route.pacer.succeeded()
            return sent

    async def _attempt(self, model: Model, route: Route, request: Request, place: Place, if_lost: Aside) -> Sent:
        route.require_running()
        async with self.budget.reserve(model, request):
            route.require_running()
            sent_at = time.monotonic()
            try:
                reply = await self._complete(model, request)
            except CallError as error:
                if error.lost:
                    # A lost attempt that reported no usage is not charged, or an outage would use up the budget.
                    lost = _priced(model, error.lost)
                    charged = self.budget.charge(model, request, lost.cost or 0.0)
                    sent = Sent(request, lost, charged, time.monotonic() - sent_at)
                    self.record(model, sent, place, aside=if_lost, error=self.clean(error))
                raise
            route.has_answered = True
            return Sent(request, reply, self.budget.charge(model, request, reply.cost), time.monotonic() - sent_at)

    async def _complete(self, model: Model, request: Request) -> Reply:
        try:
            async with asyncio.timeout(self._controls.timeout if model.remote else None):
                return _priced(model, await model.complete(request, self._controls.timeout))
        except TimeoutError:
            raise TransientError(f"No answer within {self._controls.timeout:g} s (--timeout).").losing() from None
        except PolicyRefusal as error:
            billed = error.lost or Reply("", input_tokens=0, output_tokens=0, cost=0.0)
            return _priced(model, replace(billed, finish="refused", reasoning=self.clean(error)))

    def record(self, model: Model, sent: Sent, place: Place, aside: Aside | None = None, **remarks: str | None) -> int:
        """Store an attempt as the answer at its place, or else set aside. `remarks` are kept with its reply."""
        request, reply = sent.request, sent.reply
        call = Call(
            model.spec.model,
            public_endpoint(model.spec.api_base),
            request_data(request),
            reply_data(reply) | {name: remark for name, remark in remarks.items() if remark},
            reply.input_tokens,
            reply.output_tokens,
            reply.cost,
            sent.charged,
            sent.attempts,
            sent.seconds,
            reply.cached_tokens,
        )
        with self._store.transaction():
            call_id = calls.add_call(self._store, place, call, max(request.copy or (), key=len, default=None))
            if aside:
                calls.set_aside(self._store, call_id, aside)
        self._observer.has_paid |= model.spec.kind != "baseline"
        self._observer.spent(self.budget.spent)
        return call_id


def _priced(model: Model, reply: Reply) -> Reply:
    if reply.cost is not None or reply.input_tokens is None or reply.output_tokens is None:
        return reply
    price = model.highest_price(reply.input_tokens)
    return replace(reply, cost=price.of(reply.input_tokens, reply.output_tokens)) if price else reply
