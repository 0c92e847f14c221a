"""Records for any tree of mappings, lists and scalars."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from similarity import Record
from similarity.limits import check_depth

# What a member is called when a broken file has lost its name.
UNNAMED = "(name lost)"
# Members that name the object that holds them.
_KEY_MEMBERS = ("id", "name", "key")
# Every record repeats its path, so a longer one is shortened.
_LONGEST_PATH = 400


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
    if isinstance(value, Mapping) and value:
        for name, member in value.items():
            yield from tree_records(member, _member_path(path, name), depth + 1, _line(value, name, line))
    elif isinstance(value, list) and value:
        for index, element in enumerate(value):
            yield from _element_records(element, f"{path}[]", path, depth + 1, _line(value, index, line))
    else:
        yield Record("value", {"value": _leaf(value)}, key=path, line=line)


def _element_records(
    value: object, path: str, sequence: str, depth: int, line: int | None, owner: object = None
) -> Iterator[Record]:
    check_depth(depth)
    if not _is_branch(value):
        yield Record("element", {"value": _leaf(value)}, path, line=line, sequence=sequence)
    elif isinstance(value, Mapping):
        yield from _object_records(value, path, sequence, depth, line, owner)
    elif isinstance(value, list) and not any(map(_is_branch, value)) and len(value) <= 4:
        # A short row of scalars, such as a coordinate, is one thing.
        fields = {f"[{index}]": _leaf(item) for index, item in enumerate(value)}
        yield Record(f"{path} row", fields, weight=len(value), line=line, sequence=sequence)
    elif isinstance(value, list):
        yield Record("array", {"path": path}, line=line, sequence=sequence)  # marks where its elements begin
        for index, element in enumerate(value):
            yield from _element_records(element, f"{path}[]", sequence, depth + 1, _line(value, index, line))


def _object_records(
    value: Mapping[Any, object], path: str, sequence: str, depth: int, line: int | None, owner: object
) -> Iterator[Record]:
    """An object's scalars are the fields of one record; its branches follow it, in order of name.

    An object that is a member of a named one is known by that `owner`, so that two customers who swap addresses
    are altered, and not merely moved.
    """
    fields = {_name(name): _leaf(member) for name, member in value.items() if not _is_branch(member)}
    known_by = next((fields[name] for name in _KEY_MEMBERS if name in fields), None) if owner is None else owner
    key = known_by if owner is None else ("of", owner)
    yield Record(path, fields, key, weight=len(fields) or 1, line=line, sequence=sequence)
    for name in sorted((name for name in value if _is_branch(value[name])), key=_name):
        member, member_path = value[name], _member_path(path, name)
        if isinstance(member, list):
            for index, element in enumerate(member):
                yield from _element_records(
                    element, f"{member_path}[]", sequence, depth + 2, _line(member, index, line)
                )
        else:
            yield from _element_records(member, member_path, sequence, depth + 1, _line(value, name, line), known_by)


def _line(branch: object, place: object, default: int | None) -> int | None:
    return branch.lines.get(place, default) if isinstance(branch, Members | Elements) else default


def _is_branch(value: object) -> bool:
    return isinstance(value, Mapping | list) and bool(value)


def _leaf(value: object) -> object:
    return frozenset() if isinstance(value, Mapping) else value  # an empty object is not an empty array


def _name(name: object) -> str:
    return name if isinstance(name, str) else f"<{name!r}>"


def _member_path(path: str, name: object) -> str:
    text = _name(name)
    path = f"{path}.{text}" if text.isidentifier() else f"{path}[{json.dumps(text, ensure_ascii=False)}]"
    if len(path) <= _LONGEST_PATH:
        return path
    return f"{hashlib.sha256(path.encode(errors='surrogatepass')).hexdigest()[:16]}…{path[-100:]}"
