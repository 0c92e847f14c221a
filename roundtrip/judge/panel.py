"""Who judges, and how."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, model_validator

from roundtrip.inputs import Many, Settings
from roundtrip.models.spec import ModelSpec, Price


class Panel(Settings):
    models: Many[ModelSpec] = Field(min_length=1)
    votes: int = Field(1, ge=1)
    show_reference: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_models(cls, data: Any) -> Any:
        """`judge: NAME`, a list of names, or one model with its settings."""
        is_panel = isinstance(data, Panel) or (isinstance(data, Mapping) and "model" not in data)
        return data if is_panel else {"models": data}

    def addressed(self, judge_api_base: str | None, api_base: str | None, prices: Mapping[str, Price]) -> "Panel":
        """The editors' `api_base` covers only a server/ judge, so that a hosted judge's key never goes there."""
        models = tuple(
            spec.completed(judge_api_base or spec.api_base or (api_base if spec.kind == "server" else None), prices)
            for spec in self.models
        )
        return self.model_copy(update={"models": models})
