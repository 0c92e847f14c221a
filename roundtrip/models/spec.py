"""A model as a user names and sets it."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator
from pydantic_core import PydanticSerializationError, from_json, to_json

from roundtrip.files.validation import Settings
from similarity import InputError

Kind = Literal["hf", "server", "baseline", "litellm"]

_CREDENTIAL = re.compile(
    r"(api|access).?key|^(key|auth)$|secret|password|credential|authorization|headers"
    r"|(?<!max_|bos_|eos_|pad_)token$",
    re.IGNORECASE,
)
_OWN_SETTING = {
    **{name: name for name in ("model", "temperature", "max_tokens", "api_base", "timeout", "stream")},
    **dict.fromkeys(("max_retries", "num_retries"), "retries"),
    "max_new_tokens": "max_tokens",
    "base_url": "api_base",
}
# The last two would let litellm change the experiment without a word.
_NEVER_SET = {"messages", "n", "tools", "drop_params", "fallbacks"}


class Price(Settings):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    @model_validator(mode="before")
    @classmethod
    def _has_two_named_parts(cls, data: Any) -> Any:
        if not isinstance(data, Mapping | Price):
            raise ValueError('write a price as {"input": IN, "output": OUT}, in US dollars for a million tokens')
        return data

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


FREE = Price(input=0, output=0)


class ModelSpec(Settings):
    model: str = Field(min_length=1)
    """The name, as `-m` takes it."""
    temperature: float | None = Field(None, ge=0)
    """The default is the provider's, and greedy for `hf/`."""
    max_tokens: int | None = Field(None, gt=0)
    """The output cap. The default is the model's listed maximum, else the server's, or 32,000 under `--max-cost`."""
    params: dict[str, Any] = {}
    """More fields for the request, such as `reasoning_effort`. They are stored, so credentials are refused."""
    api_base: str | None = None
    """The address of this model's server."""
    api_key_env: str | None = None
    """The environment variable that holds its key."""
    price: Price | None = None
    """`{input: USD, output: USD}` for a million tokens."""
    stream: bool = False
    """Streams each reply, for a gateway that drops a long silent request."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"model": data} if isinstance(data, str) else data

    @field_validator("params")
    @classmethod
    def _storable(cls, params: dict[str, Any]) -> dict[str, Any]:
        try:
            plain = from_json(to_json(params))
        except PydanticSerializationError:
            raise ValueError("should hold only what JSON can") from None
        if name := next(filter(_CREDENTIAL.search, _names_in(plain)), None):
            raise ValueError(f"'{name}' would be stored in the run. Name a variable with api_key_env instead")
        for name in params:
            if name in _OWN_SETTING:
                raise ValueError(f"'{name}' cannot be set here. Use the key `{_OWN_SETTING[name]}`, outside params")
            if name in _NEVER_SET:
                raise ValueError(f"'{name}' cannot be set. Remove it")
        return params

    @field_validator("api_base")
    @classmethod
    def _is_url(cls, api_base: str | None) -> str | None:
        if api_base is None:
            return None
        with suppress(ValueError):  # its message could quote a password
            parts = urlsplit(api_base.strip())
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return api_base.strip()
        raise ValueError("should be a URL such as http://127.0.0.1:8000/v1")

    @field_validator("api_key_env")
    @classmethod
    def _is_variable(cls, name: str | None) -> str | None:
        if name is not None and not name.isidentifier():
            raise ValueError("should be the name of an environment variable, not the key itself")
        return name

    @property
    def kind(self) -> Kind:
        kinds: dict[str, Kind] = {"hf": "hf", "server": "server", "baseline": "baseline"}
        prefix, slash, _ = self.model.partition("/")
        return kinds.get(prefix, "litellm") if slash else "litellm"

    @property
    def name(self) -> str:
        """The name that the model's own provider knows it by."""
        return self.model if self.kind == "litellm" else self.model.partition("/")[2]

    @property
    def identity(self) -> dict[str, Any]:
        """What decides the replies. The endpoint, key, price and streaming may change within a run."""
        return self.model_dump(mode="json", include={"model", "temperature", "max_tokens", "params"})

    @property
    def chosen_cap(self) -> int | None:
        """The output cap that the user set, under either of its names."""
        other = self.params.get("max_completion_tokens")
        return self.max_tokens or (other if isinstance(other, int) else None)

    def named_key(self) -> str | None:
        if self.api_key_env is None:
            return None
        if key := key_in(self.api_key_env):
            return key
        raise InputError(f"{self.model} needs an API key. Set the environment variable {self.api_key_env}.")


def key_in(variable: str) -> str:
    """Empty if the variable is not set."""
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds a line break or another character that no API key has. Set it again.")
    return key


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _names_in(inner)
