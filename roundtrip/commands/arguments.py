"""Arguments as they were given, in the form that the engine takes."""

import os
from collections.abc import Mapping
from typing import Any


def listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def given_flags(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were given, under a relay file's keys."""
    flags = {"as" if key == "kind" else key: value for key, value in settings.items() if value not in (None, [], ())}
    if "plugins" in flags:
        flags["plugins"] = [os.fspath(path) for path in listed(flags["plugins"])]
    return flags
