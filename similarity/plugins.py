"""Loading users' parsers and metrics from files and from installed packages."""

import hashlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from similarity.documents import read_text
from similarity.errors import InputError, located
from similarity.sources import bound_values, imported_sources, sources_of

ENTRY_POINT_GROUP = "roundtrip.domains"


@dataclass(frozen=True)
class Plugin:
    """A plugin file with its source, so that another process or machine runs exactly the same code."""

    path: str
    source: str
    neighbours: tuple[tuple[str, bytes], ...] = ()
    """The modules beside it that it imports."""

    @property
    def module_name(self) -> str:
        return "roundtrip_plugin_" + hashlib.sha256(self.path.encode()).hexdigest()[:12]

    def load(self) -> None:
        if _loaded.get(self.module_name) == self:
            return
        self._forget_neighbours()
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

    def _forget_neighbours(self) -> None:
        """So that, in a process that lives on, an edited helper is imported afresh."""
        earlier = _loaded.get(self.module_name)
        if earlier is None or earlier.neighbours == self.neighbours:
            return
        for name, _ in earlier.neighbours:
            if Path(getattr(sys.modules.get(name), "__file__", None) or "").is_relative_to(Path(self.path).parent):
                del sys.modules[name]


_loaded: dict[str, Plugin] = {}


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file for the domains and metrics that it registers."""
    source, file = read_text(Path(path)), Path(path).resolve()
    Plugin(str(file), source, tuple(imported_sources(source, file.parent).items())).load()


def plugin_of(function: Callable[..., object]) -> Plugin | None:
    """The plugin file that defined a function, if one did."""
    return _loaded.get(function.__module__)


def code_version(function: Callable[..., object]) -> str:
    """A digest of the code behind a parser, metric or editor and, after a plus sign, of any values bound to it."""
    version = _digest(_code_of(function))
    bound = [_code_of(each) if callable(each) else each for each in bound_values(function)]
    return f"{version}+{_digest(bound)}" if bound else version


def is_same_code(stored: str, now: str) -> bool:
    """The first release stored no digest of bound values, so its runs are held to the code alone."""
    return stored in (now, now.partition("+")[0])


def _code_of(function: Callable[..., object]) -> list[object]:
    plugin = plugin_of(function)
    return [plugin.source, *plugin.neighbours] if plugin else sources_of(function)


def _digest(parts: list[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


def is_live(function: Callable[..., object]) -> bool:
    """Whether it is a script's or a notebook's, which may define its helpers later, or define them again."""
    return function.__module__ == "__main__"


@cache
def load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except Exception as error:
            place = located(error, error.filename if isinstance(error, SyntaxError) else None)
            raise InputError(f"The installed plugin '{entry.name}' failed to load: {place}") from error
