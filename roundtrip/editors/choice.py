"""From an editor's name and options to the editor."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from roundtrip.editors.base import Editor
from roundtrip.editors.command import Command, CommandOptions
from roundtrip.editors.function import Function
from roundtrip.editors.patch import Patch
from roundtrip.editors.rewrite import Rewrite
from roundtrip.editors.tools import ToolOptions, Tools
from roundtrip.files.validation import Settings, plain_key, validate
from similarity import InputError
from similarity.errors import suggestion

EditorChoice = str | Callable[..., Any]
"""An editor's name, or through the API a function."""

_NAMES = ("rewrite", "patch", "tools", "command")
_OPTIONS: dict[str, type[Settings]] = {"tools": ToolOptions, "command": CommandOptions}


def make_editor(
    choice: EditorChoice, options: Mapping[str, Any], command: str | None, binary_suffixes: frozenset[str]
) -> Editor:
    """It takes the options that it knows. `command` comes only from the command line or the API, never from a file.

    `binary_suffixes` are the extensions of the run's binary files.
    """
    if callable(choice):
        return Function(choice)
    name = plain_key(choice)
    own = {key: value for key, value in options.items() if name in _OPTIONS and key in _OPTIONS[name].model_fields}
    match name:
        case "rewrite":
            return Rewrite()
        case "patch":
            return Patch()
        case "tools":
            return Tools(validate(ToolOptions, own, "Bad editor option"), binary_suffixes)
        case "command" if command and command.strip():
            return Command(command, validate(CommandOptions, own, "Bad editor option"))
        case "command":
            raise InputError("The command editor needs --command PROGRAM. A relay file cannot name the program.")
    hint = suggestion(name, _NAMES) or f" The editors are: {', '.join(_NAMES)}."
    raise InputError(f"Unknown editor '{choice}'.{hint}")


def refuse_unknown_options(keys: Iterable[str], editors: Collection[str]) -> None:
    """An option is for those of a run's editors that know it, and at least one must."""
    owners = {key: name for name, options in _OPTIONS.items() for key in options.model_fields}
    for key in keys:
        if key not in owners:
            hint = suggestion(key, owners) or f" The options are: {', '.join(owners)}."
            raise InputError(f"Unknown editor option '{key}'.{hint}")
        if owners[key] not in editors:
            raise InputError(f"The editor option '{key}' is for --editor {owners[key]}, which this run does not use.")
