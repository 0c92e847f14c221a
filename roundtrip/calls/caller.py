"""Asking a model: at most once for each place in a run, however often the run is stopped and continued."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from roundtrip.calls import clipping, output_caps
from roundtrip.calls.budget import BudgetReached
from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.pacing import Pacer
from roundtrip.calls.records import stored_reply, stored_request
from roundtrip.calls.reported import ReportedSpending
from roundtrip.calls.routes import Route, Stopped
from roundtrip.calls.sender import GaveUp, Sender, Sent
from roundtrip.models.base import Model
from roundtrip.models.failures import CallError, CapRefused, ModelUnusable
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec
from roundtrip.store import calls
from roundtrip.store.calls import Place
from roundtrip.store.database import Store


@dataclass(frozen=True)
class Answer:
    id: int
    reply: Reply
    warnings: Sequence[str] = ()


def spec_key(spec: ModelSpec) -> str:
    return spec.model_dump_json(include=set(ModelSpec.model_fields))


def superseded_place(place: Place) -> Place:
    """Where an answer waits whose step was taken back. It is used again if the same request comes to its place."""
    return "superseded", 0, *place


class Caller:
    def __init__(self, store: Store, models: list[Model], controls: Controls, observer: Observer) -> None:
        self._store, self._observer = store, observer
        self._models = {spec_key(model.spec): model for model in models}
        self._routes = {_address(model): Route(Pacer(controls.concurrency)) for model in models}
        self._sender = Sender(store, models, controls, observer)
        self.reported = ReportedSpending(store, self._sender.budget, observer)
        self._asking: dict[tuple[str | int, ...], asyncio.Event] = {}
        self._warned: set[str] = set()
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
        self._asking[place] = asyncio.Event()
        try:
            return await self._answer(spec, request, place)
        except ModelUnusable as error:
            reason = f"{spec.model} stopped. {self._sender.clean(error)}"
            self._stop([self._route(self.model(spec))], reason)
            raise Stopped(reason) from None
        except BudgetReached as error:
            self.stop(str(error))
            raise Stopped(str(error)) from None
        except CallError as error:
            raise type(error)(self._sender.clean(error)) from None
        finally:
            self._asking.pop(place).set()

    def stop(self, reason: str) -> None:
        """Send nothing more. Calls in flight still finish and are stored."""
        self.halted = self.halted or reason
        self._stop(list(self._routes.values()), reason)

    def _stop(self, routes: list[Route], reason: str) -> None:
        if running := [route for route in routes if route.stopped is None]:
            self.stops.append(reason)
            self._observer.note(reason)
        for route in running:
            route.stop(reason)

    def _route(self, model: Model) -> Route:
        return self._routes[_address(model)]

    async def _answer(self, spec: ModelSpec, request: Request, place: Place) -> Answer:
        if (call_id := calls.find_call(self._store, place) or self._reinstated(request, place)) is not None:
            call = calls.get_call(self._store, call_id)
            reply, doubt = stored_reply(call), call.reply.get("doubt")
        else:
            call_id, reply, doubt = await self._new_answer(self.model(spec), request, place)
        is_unsettled = doubt is not None and not await self._settle(self.model(spec), request, place, call_id, doubt)
        found = clipping.shortfall_warning(request, reply, is_unsettled), output_caps.uncapped_warning(reply)
        warnings = list(filter(None, found))
        if warnings and place[0] != "step" and spec.model not in self._warned:  # a step keeps its own as notes
            self._warned.add(spec.model)
            self._observer.note(f"{spec.model}: {warnings[0]}")
        return Answer(call_id, reply, warnings)

    def _reinstated(self, request: Request, place: Place) -> int | None:
        if self._store.edition > 1 or (call_id := calls.find_call(self._store, superseded_place(place))) is None:
            return None
        before = stored_request(calls.get_call(self._store, call_id))
        if before.messages != request.messages:
            return None
        calls.move_call(self._store, call_id, place)
        return call_id

    async def _new_answer(
        self, model: Model, request: Request, place: Place
    ) -> tuple[int, Reply, clipping.Doubt | None]:
        route, needs_cap = self._route(model), self._sender.budget.covers(model)
        request = model.adapt(request)
        if self._store.edition == 1 and not needs_cap:
            request = replace(request, answer_tokens=None)
        allowed = output_caps.full_cap(model, request, needs_cap)
        request = replace(request, max_tokens=output_caps.cap_to_send(model, request, needs_cap))
        sent = await self._with_cap_fitted(model, request, place)
        reply = sent.reply
        # A judge's cap was only a guess at its need, so a reply that is cut off is treated as one that is unreadable.
        is_checked = model.remote and request.answer_tokens is None
        if is_checked and (fault := output_caps.cut_by_server(reply, allowed)):
            self._sender.record(model, sent, place, aside="discarded")
            raise CallError(fault)
        doubt = route.watch.doubt(request, reply) if model.may_clip() else None
        return self._sender.record(model, sent, place, doubt=doubt), reply, doubt

    async def _with_cap_fitted(self, model: Model, request: Request, place: Place) -> Sent:
        """If the provider refuses a cap that the user did not choose, the call goes with a lower one, or with none."""
        while True:
            try:
                return await self._sender.send(model, self._route(model), request, place)
            except CapRefused as error:
                if model.spec.chosen_cap:
                    room = f" to {error.room} or less" if (error.room or 0) > 0 else ""
                    fix = f"Lower --max-tokens{room}, with another --out if this one holds replies."
                    raise CallError(f"The output cap was refused. {fix} ({error})") from None
                if not self._sender.budget.covers(model):
                    request = replace(request, max_tokens=None)
                elif output_caps.SMALLEST_CAP <= (error.room or 0) < (request.max_tokens or 0):
                    request = replace(request, max_tokens=error.room)
                else:
                    fix = "Set a lower --max-tokens, or `max_completion_tokens` in the model's params."
                    raise CallError(f"--max-cost needs an output cap, which was refused. {fix} ({error})") from None

    async def _settle(self, model: Model, request: Request, place: Place, call_id: int, doubt: clipping.Doubt) -> bool:
        """Whether a probe shows that the model saw the whole request. Raises CallError if it shows the opposite."""
        route, probe_place = self._route(model), ("probe", call_id, *place)
        if (probe_id := calls.find_call(self._store, probe_place)) is None:
            try:
                sent = await self._sender.send(model, route, clipping.probe_for(doubt, request, call_id), probe_place)
            except (GaveUp, ModelUnusable, Stopped):
                raise
            except CallError:
                return False
            probe_id = self._sender.record(model, sent, probe_place)
        read, read_of_probe = (calls.get_call(self._store, each).input_tokens for each in (call_id, probe_id))
        if not read or not read_of_probe:
            return False
        if dropped := clipping.what_was_dropped(doubt, request, read, read_of_probe):
            calls.set_aside(self._store, call_id, "unused")
            raise CallError(dropped)
        route.watch.cleared(doubt, request)
        return True


def _address(model: Model) -> tuple[str | None, ...]:
    return model.spec.model, model.spec.api_base, model.spec.api_key_env
