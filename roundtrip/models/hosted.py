"""Any provider that litellm knows."""

import json
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from roundtrip.models import chat_format, streams
from roundtrip.models.base import Model
from roundtrip.models.failures import CallError, ModelUnusable, TransientError, Unavailable, Unreachable
from roundtrip.models.http_errors import failure_for
from roundtrip.models.messages import Reply, Request, is_context_size
from roundtrip.models.spec import ModelSpec, Price
from roundtrip.workers.local import Workers
from similarity import InputError
from similarity.arguments import foreign
from similarity.errors import suggestion

# Unless the user says otherwise, importing litellm neither fetches from GitHub nor reads a .env file.
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
# Some networks drop a connection that is silent for a few minutes, as one is while a model reasons.
os.environ.setdefault("AIOHTTP_SO_KEEPALIVE", "True")

import litellm

litellm.suppress_debug_info = True  # it prints to standard output, where the results go
warnings.filterwarnings("ignore", ".*`ReadOnly` qualifier")  # pydantic's remarks on litellm's own types

# These also sign in through files and roles, so a missing variable proves nothing.
_OTHER_SIGN_IN = ("bedrock", "sagemaker", "vertex_ai", "azure", "ollama")
_MEDIA_SUPPORT = {"image": "supports_vision", "audio": "supports_audio_input", "video": "supports_video_input"}
# A listed price for every token, for reasoning, or for prompts of over so many thousand tokens.
_RATE = re.compile(r"(input|output)_cost_per_(?:reasoning_)?token(?:_above_(\d+)k_tokens)?")
_CACHE_WRITE_PREMIUM = 1.25


class HostedModel(Model):
    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        try:
            self._bare_name, self._provider = litellm.get_llm_provider(spec.model)[:2]
        except litellm.BadRequestError:
            raise InputError(
                f"Unknown model '{spec.model}'.{suggestion(spec.model, litellm.model_cost)} Write PROVIDER/NAME "
                "(such as openai/gpt-4o), hf/NAME for a local model, or server/NAME with --api-base."
            ) from None
        self._info = self._listing()
        self._key_variable = spec.api_key_env or f"the API key for {self._provider}"
        self.max_tokens = spec.chosen_cap or self._info.get("max_output_tokens")
        self.context = self._info.get("max_input_tokens")
        self.may_reason = not self._info or bool(self._info.get("supports_reasoning"))
        prices = self._info.get("input_cost_per_token"), self._info.get("output_cost_per_token")
        if self.price is None and None not in prices:
            self.price = Price(input=1e6 * prices[0], output=1e6 * prices[1])  # type: ignore[operator]

    def _listing(self) -> dict[str, Any]:
        """Read from the table itself: get_model_info can call the provider, and prices unknown models at zero."""
        bare = self.spec.model.removeprefix(f"{self._provider}/")
        for name in (f"{self._provider}/{bare}", bare, self._bare_name):  # cohere/ is listed under cohere_chat
            entry = litellm.model_cost.get(name, {})
            if entry.get("litellm_provider", "").startswith(self._provider):
                return dict(entry)
        return {}

    def open(self, workers: Workers) -> None:
        self._key = self.spec.named_key()
        found = litellm.validate_environment(self.spec.model, api_key=self._key, api_base=self.spec.api_base)
        if found["missing_keys"] and not found["keys_in_environment"] and not self._provider.startswith(_OTHER_SIGN_IN):
            hint = " For a server that needs none, use server/NAME." if self.spec.api_base else ""
            raise InputError(f"{self.spec.model} needs an API key. Set {' or '.join(found['missing_keys'])}.{hint}")

    def accepts(self, media_type: str) -> bool:
        return not self._info or bool(self._info.get(_MEDIA_SUPPORT[media_type]))

    def may_clip(self) -> bool:
        """A provider refuses a prompt that is too long for a model that it lists."""
        return not self._info or self.spec.api_base is not None or self._provider.startswith("ollama")

    def highest_price(self, input_tokens: int) -> Price | None:
        if self.spec.price or self.price is None:
            return self.price
        rates = self.price.model_dump()
        for name, rate in self._info.items():
            if rate and (found := _RATE.fullmatch(name)) and input_tokens > 1000 * int(found[2] or 0):
                rates[found[1]] = max(rates[found[1]], 1e6 * rate)
        if self._caches_only_what_is_marked:
            rates["input"] *= _CACHE_WRITE_PREMIUM
        return Price(**rates)

    @property
    def _caches_only_what_is_marked(self) -> bool:
        """Claude does, whoever serves it. A user who has placed marks of their own keeps just those."""
        if "cache_control" in str(self.spec.params):
            return False
        is_claude = "claude" in self.spec.model.lower() and bool(self._info.get("supports_prompt_caching"))
        return self._provider == "anthropic" or is_claude

    def _payload(self, request: Request) -> dict[str, Any]:
        payload = chat_format.payload(self.spec, request)
        for position in request.cache_after if self._caches_only_what_is_marked else ():
            payload["messages"][position]["cache_control"] = {"type": "ephemeral"}
        return payload

    async def complete(self, request: Request, timeout: float) -> Reply:
        logged: dict[str, Any] = {}
        try:
            response = await litellm.acompletion(
                **self._payload(request),
                api_base=self.spec.api_base,
                api_key=self._key,
                timeout=timeout,
                max_retries=0,
                num_retries=0,
                drop_params=False,
                logger_fn=logged.update,
            )
        except Exception as error:  # litellm's errors share no base of their own
            raise self._failure(error, request, logged.get("original_response")) from None
        if self.spec.stream:
            body, cost = await self._gathered(response, request), None
        else:
            body = response.model_dump(warnings=False)
            cost = self._listed_cost(response._hidden_params.get("response_cost"), body, request)
        reply = chat_format.read_reply(body, request, self._key_variable, cost)
        return _with_cut_found(reply) if self._provider == "ollama" else reply

    async def _gathered(self, stream: Any, request: Request) -> dict[str, Any]:
        chunks = []
        try:
            async for chunk in stream:
                chunks.append(chunk)
            body: dict[str, Any] = litellm.stream_chunk_builder(chunks).model_dump(warnings=False)
        except Exception as error:
            failure = self._failure(error, request)  # for Gemini, the request itself is sent only now
            raise (failure.losing() if chunks else failure) from None
        # litellm ends with "stop" even if the provider's stream broke off, and guesses any usage that is missing.
        if not (stream.received_finish_reason or stream.intermittent_finish_reason):
            body["error"] = streams.BROKEN_OFF
        if not any(getattr(chunk, "usage", None) for chunk in stream.chunks):
            body["usage"] = None
        # It also leaves out OpenRouter's reasoning when it joins the chunks.
        deltas = (choice.delta for chunk in chunks for choice in chunk.choices)
        details = ({"reasoning_details": getattr(delta, "reasoning_details", None)} for delta in deltas)
        body["choices"][0]["message"] |= streams.merged(details)
        return body

    def _listed_cost(self, figure: float | None, body: Any, request: Request) -> float | None:
        """litellm's figure knows of cached tokens and tiers, so it stands unless the user gave a price."""
        if not figure or self.price is None or self.spec.price:
            return None
        written = chat_format.billed_for(body, request).output_tokens
        return figure + self.price.of(0, written - body["usage"]["completion_tokens"] if written else 0)

    def _failure(self, error: Exception, request: Request, answer: object = None) -> CallError:
        """litellm chooses its own errors by their words, and drops codes, so the provider's answer is read instead.

        `answer` is the body of one that came with status 200.
        """
        said, causes = foreign(str(error).partition("Traceback (most recent call last)")[0]), list(_causes(error))
        if isinstance(error, litellm.UnsupportedParamsError):
            return ModelUnusable(f"It does not take one of its settings. Remove that one. ({said})")
        if any(isinstance(each, ConnectionRefusedError) or "ClientConnector" in type(each).__name__ for each in causes):
            return Unreachable(said)
        if response := next((each.response for each in causes if type(each).__name__.endswith("StatusError")), None):
            with suppress(RuntimeError):  # the body of a stream may not have been read
                said = response.text
            return failure_for(response.status_code, said, response.headers, request, self._key_variable)
        if (body := _as_object(answer)) is not None:
            reported = chat_format.error_in(body, request, self._key_variable)
            return reported or TransientError(said).losing(chat_format.billed_for(body, request))
        status = getattr(error, "status_code", None)
        if not isinstance(status, int) or status < 400:
            return TransientError(said)
        if status >= 500 and any(type(each).__module__.startswith(("aiohttp", "httpx")) for each in causes):
            return Unavailable(f"The connection broke: {said}").losing()
        return failure_for(status, said, {}, request, self._key_variable)

    async def close(self) -> None:
        await litellm.close_litellm_async_clients()
        litellm.in_memory_llm_clients_cache.flush_cache()  # its clients belong to this event loop


def _causes(error: BaseException | None) -> Iterator[Any]:
    seen = set()
    while error is not None and id(error) not in seen:  # litellm may raise an error again from its own wrapper
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _as_object(answer: object) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        answer = json.loads(answer) if isinstance(answer, str) else answer
    return answer if isinstance(answer, dict) else None


def _with_cut_found(reply: Reply) -> Reply:
    """litellm reports every reply of ollama/ as finished, so only the counts can show that one was cut off."""
    read, written = reply.input_tokens or 0, reply.output_tokens or 0
    is_cut = written >= (reply.max_tokens or float("inf")) or is_context_size(read + written)
    return replace(reply, finish="truncated") if is_cut else reply
