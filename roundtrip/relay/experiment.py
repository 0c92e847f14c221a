"""A relay file: what to run, on which systems, and for how long. Flags override it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from roundtrip.calls.controls import Controls
from roundtrip.files.validation import Many, Settings, load_yaml, validate
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec

TargetKind = Literal["document", "sentences", "relay", "ltb"]


class Conditions(Settings):
    """What, besides its model, makes a system. Each can be set for the file, for a system, or as a condition."""

    temperature: float | None = Field(None, ge=0)
    max_tokens: int | None = Field(None, gt=0)
    editor: str = "rewrite"
    editor_options: dict[str, Any] = {}
    distractors: bool = True
    distractor_tokens: int = Field(0, ge=0, le=1_000_000)
    single_edit: bool | str = False
    inverse_model: ModelSpec | None = None


class Condition(Conditions):
    label: str


class SystemEntry(ModelSpec, Conditions):
    label: str | None = None


class Experiment(Conditions, Controls):
    """docs/relays.md explains the keys."""

    description: str = ""
    seeds: Many[str] = ()
    kind: TargetKind | None = Field(None, alias="as")
    domain: str | None = None
    only: Many[str] = ()
    limit: int | None = Field(None, ge=1)
    language: str | None = None
    pivots: Many[Many[str]] = ()

    systems: Many[SystemEntry] = ()
    editors: Many[str] = ()
    conditions: Many[Condition] = ()
    api_base: str | None = None

    round_trips: int = Field(10, ge=1, le=10_000)
    repeats: int = Field(1, ge=1, le=10_000)
    random_seed: int = 0
    metrics: Many[str] = ()
    judge: Panel | None = None
    plugins: Many[str] = ()

    def overridden(self, flags: Mapping[str, Any]) -> "Experiment":
        # Flags change only their own part of these.
        in_part = {"judge": dict(self.judge or {}), "prices": self.prices, "editor_options": self.editor_options}
        for key, written in in_part.items():
            if written and isinstance(flags.get(key), Mapping) and "model" not in flags[key]:
                flags = {**flags, key: {**written, **flags[key]}}
        given = validate(Experiment, flags, "Bad option")
        return self.model_copy(update=explicit(given, Experiment))


def explicit(settings: Settings, keys_of: type[Settings]) -> dict[str, Any]:
    """The values that were really written, among the keys of `keys_of`."""
    return {key: getattr(settings, key) for key in settings.model_fields_set & keys_of.model_fields.keys()}


def load_experiment(file: Path) -> Experiment:
    experiment = load_yaml(file, Experiment)
    return experiment.model_copy(update={"plugins": tuple(str(beside(file, name)) for name in experiment.plugins)})


def beside(file: Path, name: str) -> Path:
    """A path in a relay file is relative to that file."""
    return file.parent / Path(name.replace("\\", "/")).expanduser()
