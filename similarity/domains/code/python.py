"""Python, by its syntax tree. It is never compiled to code or run."""

import heapq
import sys
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from similarity import Record, domain
from similarity.domains._comments import empty_comment, hash_comments
from similarity.domains.code._broken_python import salvage_python
from similarity.domains.code._python_tree import STRINGS, body_records, syntax_tree
from similarity.domains.trees.json import data_records
from similarity.spellings import OUTER_BLANK_LINES


@domain(
    "python",
    extensions=[".py", ".pyi"],
    version="2",
    ordered=True,
    order="counts, except among the names imported from one module and in an assigned set",
    named=True,
    free=[OUTER_BLANK_LINES],
    ignores=[empty_comment("#")],
)
def parse(text: str, name: str) -> Iterator[Record]:
    """Statements by syntax tree; the entries of assigned literals; docstrings; comments; any data file's content."""
    suffix = PurePath(name).suffix.lower()
    if suffix in (".py", ".pyi", ".pyw", "") or ".py." in name:
        return _source_records(text)
    return data_records(name, text) if suffix in (".json", ".yaml", ".yml") else _lines(text)


def _lines(text: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield Record("data line", {"text": line}, line=number)


def _source_records(text: str) -> Iterator[Record]:
    code: Iterable[Record]
    other_lines: Iterable[Record]
    try:
        code, other_lines = body_records(syntax_tree(text), 0), hash_comments(text, STRINGS)
    except SyntaxError as error:
        place = f"line {error.lineno}: " if error.lineno else ""
        reason = f"{place}{error.msg}, as Python 3.{sys.version_info.minor} reads it"
        yield Record.error(reason, error.lineno, fatal=True)
        code, other_lines = salvage_python(text)
    yield from heapq.merge(code, other_lines, key=lambda record: record.line or 0)
