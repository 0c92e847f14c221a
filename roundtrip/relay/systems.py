"""Systems: each model, crossed with each editor and each condition."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from roundtrip.inputs import validate
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.editors import EditorChoice, make_editor
from roundtrip.relay.editors.base import Editor
from roundtrip.relay.experiment import Conditions, Experiment, SystemEntry, explicit
from similarity import InputError


@dataclass(frozen=True)
class System:
    label: str
    model: ModelSpec
    inverse_model: ModelSpec
    editor: Editor
    conditions: Conditions

    @property
    def identity(self) -> dict[str, Any]:
        """What its results depend on."""
        return {
            **self.model.identity,
            "inverse_model": None if self.inverse_model is self.model else self.inverse_model.identity,
            "editor": self.editor.name,
            "editor_options": dict(self.editor.settings),
            **self.conditions.model_dump(include={"distractors", "distractor_tokens", "single_edit"}),
        }


def build_systems(
    experiment: Experiment,
    flags: Mapping[str, Any],
    models: Sequence[str | Mapping[str, Any]],
    editors: Sequence[EditorChoice],
    command: str | None,
) -> list[System]:
    """A setting comes from the flags, else the condition, else the system, else the top of the relay file."""
    entries = [entry for model in models for entry in _entries_for(model, experiment)] or list(experiment.systems)
    if not entries:
        raise InputError("No model to run. Name one with -m, such as -m hf/google/flan-t5-small or -m baseline/copy.")
    flagged = {key: getattr(experiment, key) for key in flags if key in Conditions.model_fields}
    choices: Sequence[EditorChoice | None] = editors or experiment.editors or (None,)
    systems = []
    for entry, editor_choice, condition in product(entries, choices, experiment.conditions or [None]):
        layers = [explicit(layer, Conditions) for layer in (experiment, entry, condition) if layer]
        conditions = Conditions().model_copy(update={k: v for layer in (*layers, flagged) for k, v in layer.items()})
        editor = make_editor(editor_choice or conditions.editor, conditions.editor_options, command)
        sampling: dict[str, Any] = {"temperature": conditions.temperature, "max_tokens": conditions.max_tokens}
        model = _addressed(ModelSpec.model_construct(**explicit(entry, ModelSpec) | sampling), experiment, flags)
        inverse = model
        label = entry.label or entry.model
        if conditions.inverse_model:
            own = explicit(conditions.inverse_model, ModelSpec)
            inverse = _addressed(ModelSpec.model_construct(**sampling | own), experiment, flags)
            label += "" if entry.label else f" > {inverse.model}"
        if editor.name != "rewrite" and (editor_choice or not entry.label):
            label += f" +{editor.name}"
        systems.append(
            System(label + (f" ({condition.label})" if condition else ""), model, inverse, editor, conditions)
        )
    [(label, uses)] = Counter(system.label for system in systems).most_common(1)
    if uses > 1:
        raise InputError(f"Two systems are called '{label}'. Name it once, or give each a `label` in a relay file.")
    return systems


def _entries_for(model: str | Mapping[str, Any], experiment: Experiment) -> list[SystemEntry]:
    """-m picks the relay file's systems of that label or model, so that they keep their settings."""
    labelled = [entry for entry in experiment.systems if entry.label == model]
    same_model = [entry for entry in experiment.systems if entry.model == model]
    return labelled or same_model or [validate(SystemEntry, model, "Bad model")]


def _addressed(spec: ModelSpec, experiment: Experiment, flags: Mapping[str, Any]) -> ModelSpec:
    api_base = flags.get("api_base") or spec.api_base or experiment.api_base
    return spec.completed(api_base, experiment.prices)
