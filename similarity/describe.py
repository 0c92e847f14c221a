"""Differences as plain data and short text, for JSON, tables and stored runs."""

from typing import Any

from similarity.records import Record
from similarity.result import Difference
from similarity.word_changes import around_changes, clip, word_changes
from similarity.wording import counted

_LONGEST_VALUE = 400
_CONTEXT = 60
_MOST_CHANGES = 20


def as_data(difference: Difference) -> dict[str, Any]:
    """`before` and `after` hold the altered fields, or for any other change the whole record, as text.

    A long value is cut around what changed in it.
    """
    record = difference.original or difference.candidate
    before, after = (_values(each, difference.fields) for each in (difference.original, difference.candidate))
    for name in {*before, *after}:
        if name in before and name in after and before[name] != after[name]:
            before[name], after[name] = _cut(before[name], after[name])
        else:
            for values in (before, after):
                if name in values:
                    values[name] = clip(values[name], _LONGEST_VALUE)
    return {
        "change": difference.change,
        "loss": difference.loss,
        "kind": difference.kind,
        "label": _label(record) if record else "",
        "file": difference.file,
        "line": difference.line,
        "fields": list(difference.fields),
        "before": before if difference.original else None,
        "after": after if difference.candidate else None,
    }


def _cut(old: str, new: str) -> tuple[str, str]:
    if max(len(old), len(new)) <= _LONGEST_VALUE:
        return old, new
    pieces = around_changes(word_changes(old, new), _CONTEXT, _LONGEST_VALUE)
    later = [at for at, piece in enumerate(pieces) if piece.changed][_MOST_CHANGES:]
    kept, rest = (pieces[: later[0]], f"… ({counted(len(later), 'more change')})") if later else (pieces, "")
    return "".join(piece.old for piece in kept) + rest, "".join(piece.new for piece in kept) + rest


def _label(record: Record) -> str:
    if record.place:
        return clip(record.place, 120)
    known_by = record.key if record.key is not None else next(iter(record.fields.values()), "")
    return clip(_text(known_by), 60)


def _values(record: Record | None, names: tuple[str, ...]) -> dict[str, str]:
    if record is None:
        return {}
    values = {"key": record.key, **record.fields}
    return {str(name): _text(values[name]) for name in names or record.fields if name in values}


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_text, value)) + ")"
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(_text, value))) + "}"
    return "null" if value is None else str(value)
