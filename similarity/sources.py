"""The user's code and values behind a parser, a metric or an editor, so that a change to any of them is noticed."""

import ast
import dis
import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path, PurePath
from types import CodeType, FunctionType, ModuleType

_OURS = ("similarity", "roundtrip")
# A renewed key changes no result, and must not end a run.
_CREDENTIAL = re.compile(r"(?:^|_)(?:api_?key|key|token|secret|password)$", re.IGNORECASE)

_logs_and_caches: dict[int, object] = {}
"""The containers that were empty when they were first seen."""


def imported_sources(source: str | bytes, folder: Path, package: str = "") -> dict[str, bytes]:
    """The modules in `folder` that the code imports, directly or not, by name."""
    found: dict[str, bytes] = {}
    waiting = [(source, package)]
    while waiting:
        for name in _imports(*waiting.pop()):
            top, path = name.partition(".")[0], folder.joinpath(*name.split("."))
            if name in found or top in _OURS or (_is_installed(folder) and top != package.partition(".")[0]):
                continue
            for file, parent in ((path / "__init__.py", name), (path.with_suffix(".py"), name.rpartition(".")[0])):
                if name not in found and file.is_file():
                    found[name] = file.read_bytes()
                    waiting.append((found[name], parent))
    return found


def _imports(source: str | bytes, package: str) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, ImportError):  # running the code reports these
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{base}.{each.name}" for each in node.names]
            elif isinstance(node, ast.Import):
                names = [each.name for each in node.names]
            else:
                continue
            for name in names:
                yield from accumulate(name.split("."), "{}.{}".format)  # importing a.b runs a too


def _is_installed(path: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def sources_of(function: Callable[..., object]) -> list[object]:
    """An imported module counts whole. In a script or a notebook, only what the function reaches does."""
    if function.__module__ != "__main__":
        return _module_sources(sys.modules.get(function.__module__))
    found: list[object] = []
    reached: list[object] = [function]
    for value in reached:
        if _is_constant(value):
            found.append((value.pattern, value.flags) if isinstance(value, re.Pattern) else value)  # its repr is cut
        elif callable(value) and getattr(value, "__module__", None) == "__main__":
            found += _compiled(getattr(inspect.unwrap(value), "__code__", None))
            reached += [each for each in _used_by(value) if _is_constant(each) or id(each) not in map(id, reached)]
        elif (module := inspect.getmodule(value)) and _is_local(module):
            found += _module_sources(module)
    return found


def bound_values(function: Callable[..., object]) -> list[object]:
    """What tells apart callables that share their code: a partial's arguments, a closure, or an object's attributes."""
    if isinstance(function, partial):
        arguments = _as_data([function.args, function.keywords])
        return [function.func, getattr(function.func, "__qualname__", ""), *bound_values(function.func), arguments]
    if inspect.isfunction(function):
        # In a script or a notebook, `sources_of` has counted the closure already.
        scope, is_counted = _scope_of(function), function.__module__ == "__main__"
        named = {name: scope[name] for name in function.__code__.co_freevars if name in scope and not is_counted}
    else:
        owner = getattr(function, "__self__", function)
        named = {} if isinstance(owner, ModuleType | type) else _fixed_attributes(owner)
    constants = {name: value for name, value in named.items() if value is None or _is_constant(value)}
    return [_as_data(constants)] if constants else []


def _fixed_attributes(owner: object) -> dict[str, object]:
    """An attribute that a method assigns, such as a count of calls, is state and not a setting."""
    methods = (method for name, method in inspect.getmembers(type(owner), inspect.isfunction) if name != "__init__")
    uses = (use for method in methods for use in _instructions(method.__code__))
    assigned = {use.argval for use in uses if use.opname == "STORE_ATTR"}
    return {name: value for name, value in getattr(owner, "__dict__", {}).items() if name not in assigned}


def _as_data(value: object, depth: int = 0) -> object:
    """The same in every process, which the repr of a set or of most objects is not."""
    if value is None or isinstance(value, str | bytes | int | float | PurePath | Enum):
        return value
    if isinstance(value, re.Pattern):
        return value.pattern, value.flags
    if isinstance(value, Mapping | list | tuple | Set) and depth < 8:
        if not value or id(value) in _logs_and_caches:
            _logs_and_caches[id(value)] = value  # held, so that no other object takes its id
            return ()
        if isinstance(value, Mapping):
            value = [(key, each) for key, each in sorted(value.items(), key=str) if not _CREDENTIAL.search(str(key))]
        items = [repr(_as_data(each, depth + 1)) for each in value]
        return sorted(items) if isinstance(value, Set) else items
    if is_dataclass(value) and not isinstance(value, type):
        return _as_data(_fixed_attributes(value), depth + 1)
    return getattr(value, "__qualname__", type(value).__qualname__)


def _used_by(value: Callable[..., object]) -> list[object]:
    if isinstance(value, type):
        return [each for name, each in vars(value).items() if callable(each) or not name.startswith("__")]
    function = inspect.unwrap(value)
    if not inspect.isfunction(function):
        return [type(value)]
    scope = _scope_of(function)
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return [*scope.values(), *defaults]


def _scope_of(function: FunctionType) -> dict[str, object]:
    """The variables around a function that it reads and never assigns."""
    scope = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            scope[name] = cell.cell_contents
    uses = list(_instructions(function.__code__))
    counters = {each.argval for each in uses if each.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    read = {*function.__code__.co_freevars, *(each.argval for each in uses if each.opname == "LOAD_GLOBAL")}
    return {name: scope[name] for name in sorted(scope.keys() & (read - counters))}


def _compiled(code: object) -> list[object]:
    """Not the source, which a prompt does not keep, and which a script's file may no longer hold."""
    if isinstance(code, CodeType):
        return [code.co_code, code.co_names, *map(_compiled, code.co_consts)]
    return [*sorted(map(repr, code))] if isinstance(code, frozenset) else [code]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _is_constant(value: object) -> bool:
    """A list or a dict may be a cache, which must not make a parser differ from itself."""
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, str | int | float | re.Pattern)


def _is_local(module: ModuleType) -> bool:
    file, top = getattr(module, "__file__", None), module.__name__.partition(".")[0]
    is_known = top in (*_OURS, "__main__") or top in sys.stdlib_module_names
    return file is not None and not is_known and not _is_installed(Path(file))


def _module_sources(module: ModuleType | None) -> list[object]:
    try:
        file, package = Path(module.__file__), module.__package__ or ""  # type: ignore[union-attr, arg-type]
        source = file.read_bytes()
        root = file.parents[len(package.split(".")) if package else 0]
    except (AttributeError, TypeError, OSError, IndexError):  # it has no file of its own
        return []
    return [source, *imported_sources(source, root, package).items()]
