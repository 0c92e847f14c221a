"""Any provider that litellm knows."""

import os
import warnings
from typing import Any

from roundtrip.models import chat_format
from roundtrip.models.base import Model
from roundtrip.models.failures import (
    CallError,
    ContextOverflow,
    ModelUnusable,
    PolicyRefusal,
    TransientError,
    Unreachable,
    failure_for,
)
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec, Price
from roundtrip.workers.local import Workers
from similarity import InputError
from similarity.errors import suggestion

# Unless the user says otherwise, importing litellm neither fetches from GitHub nor reads a .env file.
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
os.environ.setdefault("LITELLM_MODE", "PRODUCTION")

import litellm

litellm.suppress_debug_info = True  # it prints to standard output, where the results go
warnings.filterwarnings("ignore", ".*`ReadOnly` qualifier")  # pydantic's remarks on litellm's own types

# These also sign in through files and roles, so a missing variable proves nothing.
_OTHER_SIGN_IN = ("bedrock", "sagemaker", "vertex_ai", "azure", "ollama")
_MEDIA_SUPPORT = {"image": "supports_vision", "audio": "supports_audio_input", "video": "supports_video_input"}


class HostedModel(Model):
    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        try:
            self._provider = litellm.get_llm_provider(spec.model)[1]
        except litellm.BadRequestError:
            raise InputError(
                f"Unknown model '{spec.model}'.{suggestion(spec.model, litellm.model_cost)} Write PROVIDER/NAME "
                "(such as openai/gpt-4o), hf/NAME for a local model, or server/NAME with --api-base."
            ) from None
        self._info = self._listing()
        if "max_completion_tokens" not in spec.params:  # a provider refuses two caps
            self.max_tokens = spec.max_tokens or self._info.get("max_output_tokens")
        prices = self._info.get("input_cost_per_token"), self._info.get("output_cost_per_token")
        if self.price is None and None not in prices:
            self.price = Price(input=1e6 * prices[0], output=1e6 * prices[1])  # type: ignore[operator]

    def _listing(self) -> dict[str, Any]:
        """Read from the table itself: get_model_info can call the provider, and prices unknown models at zero."""
        bare = self.spec.model.removeprefix(f"{self._provider}/")
        for name in (f"{self._provider}/{bare}", bare):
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

    def _cap(self, request: Request) -> int | None:
        """The model's own maximum, less the prompt where the two share one window."""
        window = self._info.get("max_input_tokens")
        if self.spec.max_tokens or not self.max_tokens or not window:
            return self.max_tokens
        room = int(window) - 2 * request.estimated_tokens
        # With no sure room, the provider decides: a guess could cut a reply that would have fitted.
        return self.max_tokens if room >= self.max_tokens else None

    async def complete(self, request: Request, timeout: float) -> Reply:
        cap = self._cap(request)
        try:
            response = await litellm.acompletion(
                **chat_format.payload(self.spec, request, cap),
                api_base=self.spec.api_base,
                api_key=self._key,
                timeout=timeout,
                max_retries=0,
                num_retries=0,
                drop_params=False,
            )
        except Exception as error:  # litellm's errors share no base of their own
            raise self._failure(error) from None
        # litellm's figure knows of cached tokens and tiers, so it stands unless the user gave a price.
        cost = response._hidden_params.get("response_cost") if self.price and not self.spec.price else None
        return chat_format.read_reply(response.model_dump(warnings=False), cap, cost or None)

    def _failure(self, error: Exception) -> CallError:
        said = str(error).partition("Traceback (most recent call last)")[0]
        if isinstance(error, litellm.ContextWindowExceededError):
            return ContextOverflow(said)
        if isinstance(error, litellm.ContentPolicyViolationError):
            return PolicyRefusal(said)
        if isinstance(error, litellm.UnsupportedParamsError):
            return ModelUnusable(f"It does not take one of its settings. Remove that one. ({said})")
        if _could_not_connect(error):
            return Unreachable(said)
        status = getattr(error, "status_code", None)
        if not isinstance(status, int) or status < 400:
            return TransientError(said)
        headers = getattr(error, "litellm_response_headers", None) or {}
        key_variable = self.spec.api_key_env or f"the API key for {self._provider}"
        return failure_for(status, said, {name.lower(): value for name, value in headers.items()}, key_variable)

    async def close(self) -> None:
        await litellm.close_litellm_async_clients()
        litellm.in_memory_llm_clients_cache.flush_cache()  # its clients belong to this event loop


def _could_not_connect(error: BaseException | None) -> bool:
    while error is not None:
        if isinstance(error, ConnectionRefusedError) or type(error).__name__.startswith("ClientConnector"):
            return True
        error = error.__cause__ or error.__context__
    return False
