"""The flags of a command that sets models a task and has it judged, or the keywords of its function."""

from collections.abc import Sequence
from typing import Any, Self

from roundtrip.calls.controls import Controls
from roundtrip.files.validation import validate
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec, specs_for


class JudgedSettings(Controls):
    temperature: float | None = None
    max_tokens: int | None = None
    api_base: str | None = None
    judge: Panel | None = None
    judge_api_base: str | None = None

    @classmethod
    def of(cls, **given: Any) -> Self:
        return validate(cls, given, "Bad option")

    def specs(self, models: Sequence[str] | None, usual_temperature: float | None = None) -> list[ModelSpec]:
        temperature = usual_temperature if self.temperature is None else self.temperature
        return specs_for(models or (), self.api_base, self.prices, temperature=temperature, max_tokens=self.max_tokens)

    @property
    def panel(self) -> Panel | None:
        return self.judge and self.judge.addressed(self.judge_api_base, self.api_base, self.prices)
