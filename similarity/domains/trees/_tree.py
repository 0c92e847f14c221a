"""Records for any tree of mappings, lists and scalars."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from similarity import Record
from similarity.limits import check_depth, check_records

# What a member is called when a broken file has lost its name.
UNNAMED = "(name lost)"
# Members that name the object that holds them.
_KEY_MEMBERS = ("id", "name", "key")
# Every record repeats its path, so a longer one is shortened.
_LONGEST_PATH = 400
_ROW_FIELDS = ("[0]", "[1]", "[2]", "[3]")
_CONTAINERS = (dict, list)


class Members(dict[object, object]):
    """A mapping that keeps a repeated name, and knows the line of each member."""

    def __init__(self, pairs: Iterable[tuple[str, object]] = ()) -> None:
        self.lines: dict[object, int] = {}
        self._repeats: dict[str, int] = {}
        for name, value in pairs:
            self.add(name, value)

    def add(self, name: str, value: object, line: int | None = None) -> None:
        place: object = name
        if name in self:
            self._repeats[name] = self._repeats.get(name, 1) + 1
            place = (name, self._repeats[name])
        self[place] = value
        if line:
            self.lines[place] = line


def json_object(pairs: list[tuple[str, object]]) -> dict[Any, object]:
    """A plain dict unless a name is repeated, since it takes a third of the memory."""
    members = dict(pairs)
    return members if len(members) == len(pairs) else Members(pairs)


class Elements(list[object]):
    """A list that knows the line of each element."""

    def __init__(self) -> None:
        self.lines: dict[object, int] = {}

    def add(self, value: object, line: int) -> None:
        self.lines[len(self)] = line
        self.append(value)


def tree_records(value: object, path: str = "$", depth: int = 0, line: int | None = None) -> Iterator[Record]:
    """A record for each scalar outside any array, keyed by its path, and for each element of an array.

    A path never holds an index, since a position is order and not a key. All that lies under an outermost
    array is one sequence, so an element that changes parents is moved.
    """
    check_depth(depth)
    if not _is_branch(value):
        yield Record("value", {"value": _leaf(value)}, path, line=line)
    elif isinstance(value, dict):
        lines = _lines(value)
        for name, member in value.items():
            yield from tree_records(member, _member_path(path, name), depth + 1, lines.get(name, line))
    elif isinstance(value, list):
        yield from _array_records(value, path, path, depth + 1, line)


def _array_records(array: list[object], path: str, sequence: str, depth: int, line: int | None) -> Iterator[Record]:
    """The records of the elements, which lie at `depth`."""
    check_depth(depth)
    check_records(len(array))  # each element makes at least one
    path, lines = f"{path}[]", _lines(array)
    for index, value in enumerate(array):
        at = lines.get(index, line)
        if not _is_branch(value):
            yield Record("element", {"value": _leaf(value)}, path, line=at, sequence=sequence)
        elif isinstance(value, dict):
            yield from _object_records(value, path, sequence, depth, at, None)
        elif isinstance(value, list) and len(value) <= len(_ROW_FIELDS) and not any(map(_is_branch, value)):
            # A short row of scalars, such as a coordinate, is one thing.
            fields = dict(zip(_ROW_FIELDS, map(_leaf, value), strict=False))
            yield Record(f"{path} row", fields, weight=len(value), line=at, sequence=sequence)
        elif isinstance(value, list):
            yield Record("array", {"path": path}, line=at, sequence=sequence)  # marks where its elements begin
            yield from _array_records(value, path, sequence, depth + 1, at)


def _object_records(
    value: dict[Any, object], path: str, sequence: str, depth: int, line: int | None, owner: object
) -> Iterator[Record]:
    """An object's scalars are the fields of one record; its branches follow it, in order of name.

    An object that is a member of a named one is known by that `owner`, so that two customers who swap addresses
    are altered, and not merely moved.
    """
    check_depth(depth)
    fields, branches = {}, []
    for name, member in value.items():
        if not isinstance(member, _CONTAINERS):
            fields[name if type(name) is str else _name(name)] = member
        elif member:
            branches.append(name)
        else:
            fields[_name(name)] = _leaf(member)
    known_by = next((fields[name] for name in _KEY_MEMBERS if name in fields), None) if owner is None else owner
    key = known_by if owner is None else ("of", owner)
    yield Record(path, fields, key, len(fields) or 1, line, sequence=sequence)
    for name in sorted(branches, key=_name):
        member, member_path = value[name], _member_path(path, name)
        if isinstance(member, list):
            yield from _array_records(member, member_path, sequence, depth + 2, line)
        elif isinstance(member, dict):
            yield from _object_records(
                member, member_path, sequence, depth + 1, _lines(value).get(name, line), known_by
            )


def _lines(branch: object) -> Mapping[object, int]:
    return branch.lines if isinstance(branch, (Members, Elements)) else {}


def _is_branch(value: object) -> bool:
    return isinstance(value, _CONTAINERS) and bool(value)


def _leaf(value: object) -> object:
    return frozenset() if isinstance(value, dict) else value  # an empty object is not an empty array


def _name(name: object) -> str:
    return name if isinstance(name, str) else f"<{name!r}>"


def _member_path(path: str, name: object) -> str:
    text = _name(name)
    path = f"{path}.{text}" if text.isidentifier() else f"{path}[{json.dumps(text, ensure_ascii=False)}]"
    if len(path) <= _LONGEST_PATH:
        return path
    return f"{hashlib.sha256(path.encode(errors='surrogatepass')).hexdigest()[:16]}…{path[-100:]}"
