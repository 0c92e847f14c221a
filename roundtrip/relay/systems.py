"""Systems: each model, crossed with each editor and each condition."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from roundtrip.editors.base import Editor
from roundtrip.editors.choice import EditorChoice, make_editor, refuse_unknown_options
from roundtrip.editors.rewrite import Rewrite
from roundtrip.editors.tools import Tools
from roundtrip.files.validation import explicit, listed, plain_key, validate
from roundtrip.library.seeds import Seed
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.experiment import Conditions, Experiment, SystemEntry
from roundtrip.relay.system_prompts import read_system_prompt
from roundtrip.tasks.settings import NamedModel, Sampling
from similarity import InputError

Commands = str | Sequence[str] | Mapping[str, str] | None
"""One command line, several, or several by their labels."""

_FOR_MODELS = {"system_prompt", "history", "review"}


@dataclass(frozen=True)
class System:
    label: str
    model: ModelSpec
    inverse_model: ModelSpec
    editor: Editor
    conditions: Conditions
    binary_editor: Editor | None = None
    """The editor for binary seeds, where none was chosen: the default one handles only text."""
    must_report_cost: bool = False
    """Whether --max-cost was given for commands and functions alone, so that without their reports it caps nothing."""

    def editor_for(self, seed: Seed) -> Editor:
        return self.binary_editor if self.binary_editor and seed.binary_suffixes else self.editor

    @property
    def editors(self) -> list[Editor]:
        return [self.editor, *filter(None, [self.binary_editor])]

    @property
    def binary_identity(self) -> dict[str, Any] | None:
        """This is kept apart from `identity`, so that binary seeds can be added to a run that began without any."""
        editor = self.binary_editor
        return {"editor": editor.name, "editor_options": dict(editor.settings)} if editor else None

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
            # Left out by default, as in the systems that were stored before there was a choice.
            **self.conditions.model_dump(include={"bare_text", "edits", *_FOR_MODELS}, exclude_defaults=True),
        }

    def as_in_first_edition(self) -> "System":
        """There all plain text is bare, so asking for that changes nothing."""
        return replace(self, conditions=self.conditions.model_copy(update={"bare_text": False}))

    def identity_as_in(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """The first release kept no digest of a function's helpers and arguments, so its runs cannot be held to one."""
        identity = self.identity
        if "code" not in stored.get("editor_options", {}):
            identity["editor_options"].pop("code", None)
        return identity


def build_systems(
    experiment: Experiment,
    seeds: Sequence[Seed],
    models: Sequence[NamedModel],
    editors: Sequence[EditorChoice],
    command: Commands,
) -> list[System]:
    commands = _by_label(command)
    named = [entry for model in models for entry in _entries_for(model, experiment)]
    if commands and not editors and "command" not in _editors_in(experiment):
        editors = ["command"]
    entries: Sequence[SystemEntry | None] = named or experiment.systems or (None,)
    choices: Sequence[EditorChoice | None] = editors or experiment.editors or (None,)
    binary = [seed for seed in seeds if seed.binary_suffixes]
    suffixes = frozenset(suffix for seed in binary for suffix in seed.binary_suffixes)
    systems = []
    lines = enumerate(commands.items() or [("", None)])
    for entry, choice, (number, (own_label, line)), condition in product(
        entries, choices, lines, experiment.conditions or [None]
    ):
        # A command or function that the user brings to a relay file is one system, whatever models the file names.
        if editors and not named and (callable(choice) or plain_key(choice) == "command"):
            if entry is not entries[0]:
                continue
            entry = None
        given = experiment.layered(Conditions, entry, condition)
        conditions = Conditions().model_copy(update=given)
        conditions = conditions.model_copy(update={"system_prompt": read_system_prompt(conditions.system_prompt)})
        editor = make_editor(choice or conditions.editor, conditions.editor_options, line, suffixes)
        if editor.name != "command" and number:  # only the command editor is crossed with the commands
            continue
        name = own_label if editor.name == "command" else ""
        system = _system(entry, editor, conditions, experiment)
        if binary and not editor.handles_binary:
            if choice or "editor" in given:
                raise InputError(
                    f"The {editor.name} editor handles only text, and {binary[0].name} has binary files. Use --editor "
                    "tools, --command or a Python function, or leave it out with --only."
                )
            system = replace(system, binary_editor=make_editor("tools", conditions.editor_options, None, suffixes))
        label = system.label
        if name and not entry:
            label = name
        elif entry and not isinstance(editor, Rewrite) and (name or choice or not entry.label):
            label += f" +{name or editor.name}"
        systems.append(replace(system, label=label + (f" ({condition.label})" if condition else "")))
    used = {editor.name for system in systems for editor in system.editors}
    refuse_unknown_options(experiment.given_part("editor_options"), used)
    # A file's options may be for its own editors, which --editor has set aside.
    options = (key for system in systems for key in system.conditions.editor_options)
    refuse_unknown_options(options, used | _editors_in(experiment))
    _check_systems(systems, bool(commands))
    if experiment.was_given("max_cost") and not experiment.judge and not any(each.called_models for each in systems):
        return [replace(system, must_report_cost=True) for system in systems]
    return systems


def _by_label(command: Commands) -> Mapping[str, str]:
    """The first of several without labels is named as it would be alone, so that a run can gain a second."""
    if isinstance(command, Mapping):
        return command
    return {f"command {number}" if number > 1 else "": line for number, line in enumerate(listed(command), 1)}


def _editors_in(experiment: Experiment) -> set[str]:
    layers = (experiment, *experiment.systems, *experiment.conditions)
    return set(map(plain_key, (*experiment.editors, *(layer.editor for layer in layers))))


def _system(entry: SystemEntry | None, editor: Editor, conditions: Conditions, experiment: Experiment) -> System:
    if entry is None and editor.calls_model:
        raise InputError("No model to run. Name one with -m, such as -m hf/google/flan-t5-small or -m baseline/copy.")
    entry = entry or SystemEntry(model=editor.name)
    model = inverse = experiment.model(entry, conditions)
    label = entry.label or entry.model
    if own := conditions.inverse_model:
        # Its own sampling settings were written for it alone, so they outrank even a flag.
        inverse = experiment.model(own, conditions).model_copy(update=explicit(own, Sampling))
        label += "" if entry.label else f" > {inverse.model}"
    return System(label, model, inverse, editor, conditions)


def _check_systems(systems: Sequence[System], has_command: bool) -> None:
    if has_command and all(system.editor.name != "command" for system in systems):
        raise InputError("--command is for the command editor, which this run does not use. Add --editor command.")
    for system in systems:
        keys = system.conditions.model_dump(include=_FOR_MODELS, exclude_defaults=True)
        if keys and not system.called_models:
            flag = "--" + next(iter(keys)).replace("_", "-")
            raise InputError(f"{flag} is for a model, and {system.label} writes its own prompts. Leave it out.")
        uses_tools = any(isinstance(editor, Tools) for editor in system.editors)
        if uses_tools and any(model.kind == "hf" for model in system.called_models):
            why = ", which binary seeds need" if system.binary_editor else ""
            raise InputError(f"{system.label}: an hf/ model cannot call tools{why}. Serve it, and use server/NAME.")
    [(label, uses)] = Counter(system.label for system in systems).most_common(1)
    if uses > 1:
        raise InputError(f"Two systems are called '{label}'. Name it once, or give each a `label` in a relay file.")


def _entries_for(model: NamedModel, experiment: Experiment) -> list[SystemEntry]:
    """-m picks the relay file's systems of that label or model, so that they keep their settings."""
    labelled = [entry for entry in experiment.systems if entry.label == model]
    same_model = [entry for entry in experiment.systems if entry.model == model]
    return labelled or same_model or [validate(SystemEntry, model, "Bad model")]
