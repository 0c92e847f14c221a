"""Who judges, and how."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from pydantic import Field, field_validator, model_validator

from roundtrip.files.validation import Many, Settings
from roundtrip.models.spec import ModelSpec


class Panel(Settings):
    models: Many[ModelSpec] = Field(min_length=1)
    votes: int = Field(1, ge=1, le=99)
    show_reference: bool = False
    show_context: bool = False
    """Whether the judges are told the languages and an item's instructions. Showing the reference implies it."""

    @model_validator(mode="before")
    @classmethod
    def _from_models(cls, data: Any) -> Any:
        """`judge: NAME`, a list of names, or one model with its settings."""
        is_panel = isinstance(data, Panel) or (isinstance(data, Mapping) and "model" not in data)
        return data if is_panel else {"models": data}

    @field_validator("models")
    @classmethod
    def _each_once(cls, models: tuple[ModelSpec, ...]) -> tuple[ModelSpec, ...]:
        identities = [spec.identity for spec in models]
        if any(identities.count(each) > 1 for each in identities):
            raise ValueError("a judge is named twice. Name it once, and use votes to ask it several times")
        return models

    @property
    def identity(self) -> dict[str, Any]:
        """What decides the verdicts."""
        models = sorted((spec.identity for spec in self.models), key=json.dumps)
        return {"models": models, **self.model_dump(exclude={"models"})}

    @property
    def name(self) -> str:
        """What its verdicts are stored under. Panels that could judge differently have different names."""
        settings = json.dumps(self.identity["models"], sort_keys=True)
        is_plain = all(spec.identity == ModelSpec(model=spec.model).identity for spec in self.models)
        notes = [
            f"{self.votes} votes" if self.votes > 1 else "",
            "sees the reference" if self.show_reference else "sees the context" if self.show_context else "",
            "" if is_plain else f"settings {zlib.crc32(settings.encode()):08x}",
        ]
        names = " + ".join(sorted(spec.model for spec in self.models))
        return f"{names} ({', '.join(filter(None, notes))})" if any(notes) else names
