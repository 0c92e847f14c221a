"""Records for any tree of mappings, lists and scalars."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from similarity import Record
from similarity.limits import check_depth

# Members that name the object that holds them.
_KEY_MEMBERS = ("id", "name", "key")


def tree_records(value: object, path: str = "$", depth: int = 0) -> Iterator[Record]:
    """A record for each scalar outside any array, keyed by its path, and for each element of an array.

    A path never holds an index, since a position is order and not a key. All that lies under an outermost
    array is one sequence, so an element that changes parents is moved.
    """
    check_depth(depth)
    if isinstance(value, Mapping) and value:
        for name, member in value.items():
            yield from tree_records(member, _member_path(path, name), depth + 1)
    elif isinstance(value, list) and value:
        for element in value:
            yield from _element_records(element, f"{path}[]", path, depth + 1)
    else:
        yield Record("value", {"value": _leaf(value)}, key=path)


def _element_records(value: object, path: str, sequence: str, depth: int) -> Iterator[Record]:
    check_depth(depth)
    if not _is_branch(value):
        yield Record("element", {"path": path, "value": _leaf(value)}, sequence=sequence)
    elif isinstance(value, Mapping):
        yield from _object_records(value, path, sequence, depth)
    elif isinstance(value, list) and not any(map(_is_branch, value)) and len(value) <= 4:
        # A short row of scalars, such as a coordinate, is one thing.
        fields = {f"[{index}]": _leaf(item) for index, item in enumerate(value)}
        yield Record(f"{path} row", fields, weight=len(value), sequence=sequence)
    elif isinstance(value, list):
        yield Record("array", {"path": path}, sequence=sequence)  # marks where its elements begin
        for element in value:
            yield from _element_records(element, f"{path}[]", sequence, depth + 1)


def _object_records(value: Mapping[Any, object], path: str, sequence: str, depth: int) -> Iterator[Record]:
    """An object's scalars are the fields of one record; its branches follow it, in order of name."""
    fields = {_name(name): _leaf(member) for name, member in value.items() if not _is_branch(member)}
    key = next((fields[name] for name in _KEY_MEMBERS if name in fields), None)
    yield Record(path, fields, key, weight=len(fields) or 1, sequence=sequence)
    for name in sorted((name for name in value if _is_branch(value[name])), key=_name):
        member, member_path = value[name], _member_path(path, name)
        if isinstance(member, list):
            for element in member:
                yield from _element_records(element, f"{member_path}[]", sequence, depth + 2)
        else:
            yield from _element_records(member, member_path, sequence, depth + 1)


def _is_branch(value: object) -> bool:
    return isinstance(value, Mapping | list) and bool(value)


def _leaf(value: object) -> object:
    return frozenset() if isinstance(value, Mapping) else value  # an empty object is not an empty array


def _name(name: object) -> str:
    return name if isinstance(name, str) else f"<{name!r}>"


def _member_path(path: str, name: object) -> str:
    text = _name(name)
    return f"{path}.{text}" if text.isidentifier() else f"{path}[{json.dumps(text, ensure_ascii=False)}]"
