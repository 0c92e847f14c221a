"""Systems: each model, crossed with each editor and each condition."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from roundtrip.editors.base import Editor
from roundtrip.editors.choice import EditorChoice, make_editor, plain_name, refuse_unknown_options
from roundtrip.editors.rewrite import Rewrite
from roundtrip.editors.tools import Tools
from roundtrip.files.validation import validate
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.experiment import Condition, Conditions, Experiment, SystemEntry, explicit
from similarity import InputError


@dataclass(frozen=True)
class System:
    label: str
    model: ModelSpec
    inverse_model: ModelSpec
    editor: Editor
    conditions: Conditions

    @property
    def called_models(self) -> tuple[ModelSpec, ...]:
        """None for a command or a function, whose model is only a label."""
        return (self.model, self.inverse_model) if self.editor.calls_model else ()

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
    named = [entry for model in models for entry in _entries_for(model, experiment)]
    if command is not None and not editors and "command" not in _editors_in(experiment):
        editors = ["command"]
    flagged = {key: getattr(experiment, key) for key in flags if key in Conditions.model_fields}
    entries: Sequence[SystemEntry | None] = named or experiment.systems or (None,)
    choices: Sequence[EditorChoice | None] = editors or experiment.editors or (None,)
    systems = []
    for entry, choice, condition in product(entries, choices, experiment.conditions or [None]):
        # A command or function that the user brings to a relay file is one system, whatever models the file names.
        if editors and not named and (callable(choice) or plain_name(choice) == "command"):
            if entry is not entries[0]:
                continue
            entry = None
        conditions = _layered(experiment, entry, condition, flagged)
        editor = make_editor(choice or conditions.editor, conditions.editor_options, command)
        system = _system(entry, editor, conditions, experiment, flags)
        label = system.label
        if entry and not isinstance(editor, Rewrite) and (choice or not entry.label):
            label += f" +{editor.name}"
        systems.append(replace(system, label=label + (f" ({condition.label})" if condition else "")))
    used = {system.editor.name for system in systems}
    refuse_unknown_options(map(plain_name, flags.get("editor_options", ())), used)
    # A file's options may be for its own editors, which --editor has set aside.
    options = (key for system in systems for key in system.conditions.editor_options)
    refuse_unknown_options(options, used | _editors_in(experiment))
    _check_systems(systems, command, capped="max_cost" in flags and experiment.judge is None)
    return systems


def _editors_in(experiment: Experiment) -> set[str]:
    layers = (experiment, *experiment.systems, *experiment.conditions)
    return set(map(plain_name, (*experiment.editors, *(layer.editor for layer in layers))))


def _layered(
    experiment: Experiment, entry: SystemEntry | None, condition: Condition | None, flagged: Mapping[str, Any]
) -> Conditions:
    layers = [*(explicit(layer, Conditions) for layer in (experiment, entry, condition) if layer), flagged]
    options = {plain_name(key): value for layer in layers for key, value in layer.get("editor_options", {}).items()}
    settings = {key: value for layer in layers for key, value in layer.items()}
    return Conditions().model_copy(update=settings | {"editor_options": options})


def _system(
    entry: SystemEntry | None, editor: Editor, conditions: Conditions, experiment: Experiment, flags: Mapping[str, Any]
) -> System:
    if entry is None and editor.calls_model:
        raise InputError("No model to run. Name one with -m, such as -m hf/google/flan-t5-small or -m baseline/copy.")
    entry = entry or SystemEntry(model=editor.name)
    sampling: dict[str, Any] = {"temperature": conditions.temperature, "max_tokens": conditions.max_tokens}
    model = inverse = _addressed(ModelSpec.model_construct(**explicit(entry, ModelSpec) | sampling), experiment, flags)
    label = entry.label or entry.model
    if conditions.inverse_model:
        own = explicit(conditions.inverse_model, ModelSpec)
        inverse = _addressed(ModelSpec.model_construct(**sampling | own), experiment, flags)
        label += "" if entry.label else f" > {inverse.model}"
    return System(label, model, inverse, editor, conditions)


def _check_systems(systems: Sequence[System], command: str | None, capped: bool) -> None:
    """`capped` if --max-cost was given for these systems alone."""
    if command is not None and all(system.editor.name != "command" for system in systems):
        raise InputError("--command is for the command editor, which this run does not use. Add --editor command.")
    if capped and not any(system.called_models for system in systems):
        raise InputError("--max-cost cannot cap what a command or a function spends. Leave it out.")
    for system in systems:
        if isinstance(system.editor, Tools) and any(model.kind == "hf" for model in system.called_models):
            raise InputError(f"{system.label}: an hf/ model cannot call tools. Serve it, and use server/NAME.")
    [(label, uses)] = Counter(system.label for system in systems).most_common(1)
    if uses > 1:
        raise InputError(f"Two systems are called '{label}'. Name it once, or give each a `label` in a relay file.")


def _entries_for(model: str | Mapping[str, Any], experiment: Experiment) -> list[SystemEntry]:
    """-m picks the relay file's systems of that label or model, so that they keep their settings."""
    labelled = [entry for entry in experiment.systems if entry.label == model]
    same_model = [entry for entry in experiment.systems if entry.model == model]
    return labelled or same_model or [validate(SystemEntry, model, "Bad model")]


def _addressed(spec: ModelSpec, experiment: Experiment, flags: Mapping[str, Any]) -> ModelSpec:
    api_base = flags.get("api_base") or spec.api_base or experiment.api_base
    return spec.completed(api_base, experiment.prices)
