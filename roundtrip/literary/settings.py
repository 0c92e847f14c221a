"""The flags of a literary command, or the keywords of its function, as models, a judge and controls."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from roundtrip.calls.controls import Controls
from roundtrip.inputs import Many, validate
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec, specs_for


class TaskSettings(Controls):
    temperature: float | None = None
    max_tokens: int | None = None
    api_base: str | None = None
    judge: Panel | None = None
    judge_api_base: str | None = None
    only: Many[str] = ()
    limit: int | None = Field(None, ge=1)

    @classmethod
    def of(cls, **given: Any) -> "TaskSettings":
        return validate(cls, given, "Bad option")

    def specs(self, models: Sequence[str] | None, usual_temperature: float) -> list[ModelSpec]:
        temperature = usual_temperature if self.temperature is None else self.temperature
        return specs_for(models or (), self.api_base, self.prices, temperature=temperature, max_tokens=self.max_tokens)

    @property
    def panel(self) -> Panel | None:
        return self.judge and self.judge.addressed(self.judge_api_base, self.api_base, self.prices)
