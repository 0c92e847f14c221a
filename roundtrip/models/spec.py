"""A model as a user names and sets it."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from roundtrip.inputs import Settings, validate
from similarity import InputError

Kind = Literal["hf", "server", "baseline", "litellm"]

_CREDENTIAL = re.compile(r"api.?key|secret|password|credential|authorization|headers|(?<!max_)token$", re.IGNORECASE)
_SET_BY_ROUNDTRIP = {"model", "messages", "stream", "n", "tools", "temperature", "max_tokens", "api_base"}


class Price(Settings):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


FREE = Price(input=0, output=0)


class ModelSpec(Settings):
    model: str = Field(min_length=1)
    temperature: float | None = Field(None, ge=0)
    max_tokens: int | None = Field(None, gt=0)
    params: dict[str, Any] = {}
    api_base: str | None = None
    api_key_env: str | None = None
    price: Price | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"model": data} if isinstance(data, str) else data

    @field_validator("params")
    @classmethod
    def _storable(cls, params: dict[str, Any]) -> dict[str, Any]:
        for name in params:
            if _CREDENTIAL.search(name):
                raise ValueError(f"'{name}' would be stored in the run. Name a variable with api_key_env instead")
            if name in _SET_BY_ROUNDTRIP:
                raise ValueError(f"'{name}' cannot be set under params")
        return params

    @field_validator("api_base")
    @classmethod
    def _is_url(cls, api_base: str | None) -> str | None:
        if api_base is not None and not re.match(r"https?://[^/\s]", api_base):
            raise ValueError("should be a URL such as http://127.0.0.1:8000/v1")
        return api_base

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
        """What decides the replies. The endpoint, key and price may change within a run."""
        return self.model_dump(mode="json", include={"model", "temperature", "max_tokens", "params"})

    def completed(self, api_base: str | None, prices: Mapping[str, Price]) -> "ModelSpec":
        """With its address, and its price from the relay file's list unless it has its own."""
        given = {"api_base": api_base, "price": self.price or prices.get(self.model)}
        return validate(ModelSpec, {**dict(self), **given}, "Bad option")

    def named_key(self) -> str | None:
        if self.api_key_env is None:
            return None
        if key := os.environ.get(self.api_key_env, "").strip():
            return key
        raise InputError(f"{self.model} needs an API key. Set the environment variable {self.api_key_env}.")


def specs_for(
    models: Iterable[str], api_base: str | None, prices: Mapping[str, Price], **settings: Any
) -> list[ModelSpec]:
    """The models that flags name, for a command that has no relay file. `settings` that are None are left unset."""
    named = (validate(ModelSpec, {"model": model, **settings}, "Bad option") for model in dict.fromkeys(models))
    return [spec.completed(api_base, prices) for spec in named]
