"""Finding a model's answers in a reply that was meant to be a JSON array."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_OBJECTS = 5_000
_OPENING = re.compile(r"""\{\s*["'“*\w]""")
# Models break lines inside strings, and claim 1.10 is not claim 1.1.
_DECODER = json.JSONDecoder(strict=False, parse_float=str)
# A value counts only if its field visibly ends there, so `"True" or "False"` and a cut-off `"Tr` are no answer.
_FIELD = re.compile(
    r"""(?:[{,\n])[ \t]*["'“*]*(\w[\w ]{0,30})["'”*]*[ \t]*:\s{0,20}"""
    r"""(?:"([^"\n]*)"|'([^'\n]*)'|“([^”\n]*)”|([\w*][\w *.()-]*(?=[,}\r\n])))(?=[ \t]*(?:[,}\r\n]|//|\Z))"""
)


def objects_in(text: str) -> Iterator[dict[str, Any]]:
    """Every object, wherever it stands, with lower-case keys. A broken one gives the fields that can be read."""
    starts = [found.start() for found in islice(_OPENING.finditer(text), _MOST_OBJECTS)]
    for start, following in zip(starts, [*starts[1:], len(text)], strict=False):
        try:
            fields = _DECODER.raw_decode(text, start)[0].items()
        except (ValueError, RecursionError):
            # Reversed, so that a field outranks a later likeness of it inside the reasoning.
            fields = [(key, "".join(value)) for key, *value in reversed(_FIELD.findall(text[start:following]))]
        yield {"_".join(words(key)): value for key, value in fields}


def first_of(fields: Mapping[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def words(value: object) -> list[str]:
    return re.findall(r"[^\W_]+", str(value).casefold())


def uncontradicted(answers: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By index. Two different answers under one index are no answer."""
    found: dict[str, T] = {}
    contradicted = set()
    for index, answer in answers:
        if found.setdefault(index, answer) != answer:
            contradicted.add(index)
    return {index: answer for index, answer in found.items() if index not in contradicted}
