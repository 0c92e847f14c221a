"""Loading users' parsers and metrics from files and from installed packages."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from similarity.documents import read_text
from similarity.errors import InputError, located

ENTRY_POINT_GROUP = "roundtrip.domains"


@dataclass(frozen=True)
class Plugin:
    """A plugin file with its source, so that another process or machine runs exactly the same code."""

    path: str
    source: str

    @property
    def module_name(self) -> str:
        return "roundtrip_plugin_" + hashlib.sha256(self.path.encode()).hexdigest()[:12]

    def load(self) -> None:
        if _loaded.get(self.module_name) == self:
            return
        module = ModuleType(self.module_name)
        module.__file__ = self.path
        sys.modules[self.module_name], _loaded[self.module_name] = module, self
        folder = str(Path(self.path).parent)
        if folder not in sys.path:
            sys.path.append(folder)  # last, so that it can import its neighbours but shadow nothing
        try:
            exec(compile(self.source, self.path, "exec"), module.__dict__)
        except (Exception, SystemExit) as error:
            del sys.modules[self.module_name], _loaded[self.module_name]
            raise InputError(f"A plugin failed to load: {located(error, self.path)}") from error


_loaded: dict[str, Plugin] = {}


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file for the domains and metrics that it registers."""
    source = read_text(Path(path))
    Plugin(str(Path(path).resolve()), source).load()


def plugin_of(function: Callable[..., object]) -> Plugin | None:
    """The plugin file that defined a function, if one did."""
    return _loaded.get(function.__module__)


def source_of(function: Callable[..., object]) -> str:
    """The code that a function's results depend on, as far as it can be found."""
    if plugin := plugin_of(function):
        return plugin.source
    try:
        return inspect.getsource(function if function.__module__ == "__main__" else sys.modules[function.__module__])
    except (OSError, TypeError, KeyError):  # typed at a prompt, or not a plain function
        return ""


@cache
def load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except Exception as error:
            place = located(error, error.filename if isinstance(error, SyntaxError) else None)
            raise InputError(f"The installed plugin '{entry.name}' failed to load: {place}") from error
