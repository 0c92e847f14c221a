"""What a table's cell may hold: a text, a list of names, or rules."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from roundtrip.judge.deterministic import TextRule
from similarity.documents import encodable

_STRUCTURED = re.compile(r"""\s*(\[\s*['"{\]]|\{\s*['"])""")


def _as_list(value: Any) -> Any:
    """In a table's cell, a list is written as JSON, as pandas prints it, or with a line for each member."""
    if not isinstance(value, str):
        return [value] if isinstance(value, Mapping) else value
    if _STRUCTURED.match(value):
        return _as_list(_literal(value))
    return [line.strip() for line in value.split("\n") if line.strip()]


def _literal(cell: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    # Python would join the members of a NumPy array, which are printed without commas.
    if not re.search(r"""['"]\s+['"]""", cell):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(cell.strip())
    raise ValueError('begins like a list or a condition, but cannot be read. Write it as JSON: ["one", "two"]')


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("should not be empty")
    return encodable(text)


def _rule(value: Any) -> str | TextRule:
    if not isinstance(value, str | Mapping):
        raise ValueError(f"each should be a sentence, or a condition such as contains, not {value!r}")
    if isinstance(value, str) and re.match(r"""\{\s*['"]""", value):  # a condition in a table's cell
        value = _literal(value)
    return _not_blank(value) if isinstance(value, str) else TextRule.model_validate(value)


Text = Annotated[str, AfterValidator(_not_blank)]
TextOrBlank = Annotated[str, AfterValidator(encodable)]
Rules = Annotated[tuple[Annotated[Any, AfterValidator(_rule)], ...], BeforeValidator(_as_list), Field(min_length=1)]
Names = Annotated[tuple[TextOrBlank, ...], BeforeValidator(_as_list)]
