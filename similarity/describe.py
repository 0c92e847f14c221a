"""Differences as plain data and short text, for JSON, tables and stored runs."""

from typing import Any

from similarity.records import Record
from similarity.result import Difference

_LONGEST_VALUE = 400


def as_data(difference: Difference) -> dict[str, Any]:
    """`before` and `after` hold the altered fields, or for any other change the whole record, as text."""
    record = difference.original or difference.candidate
    return {
        "change": difference.change,
        "loss": difference.loss,
        "kind": difference.kind,
        "label": _label(record) if record else "",
        "file": difference.file,
        "line": difference.line,
        "fields": list(difference.fields),
        "before": _values(difference.original, difference.fields),
        "after": _values(difference.candidate, difference.fields),
    }


def _label(record: Record) -> str:
    if record.place:
        return _clip(record.place, 120)
    known_by = record.key if record.key is not None else next(iter(record.fields.values()), "")
    return _clip(_text(known_by), 60)


def _values(record: Record | None, names: tuple[str, ...]) -> dict[str, str] | None:
    if record is None:
        return None
    values = {"key": record.key, **record.fields}
    return {str(name): _clip(_text(values[name]), _LONGEST_VALUE) for name in names or record.fields if name in values}


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_text, value)) + ")"
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(_text, value))) + "}"
    return "null" if value is None else str(value)


def _clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
