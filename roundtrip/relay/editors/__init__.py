"""The ways in which a step can be carried out."""

from collections.abc import Callable, Mapping
from typing import Any

from roundtrip.relay.editors.base import Editor
from roundtrip.relay.editors.rewrite import Rewrite
from similarity import InputError

EditorChoice = str | Callable[..., Any]
"""An editor's name, or through the API a function."""


def make_editor(choice: EditorChoice, options: Mapping[str, Any], command: str | None) -> Editor:
    """`command` comes only from the command line or the API, never from a file."""
    if choice != "rewrite":
        raise InputError(f"Unknown editor '{choice}'.")
    return Rewrite()
