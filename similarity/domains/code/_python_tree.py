"""Records for the statements of a Python syntax tree."""

import ast
import copy
import re
import warnings
from collections.abc import Iterator
from typing import Any

from similarity import Prose, Record
from similarity.domains.code._source import weight_of
from similarity.limits import TOO_DEEP

# Each matches even when it is not closed, which keeps the search linear.
STRINGS = "|".join(
    rf"{quote * 3}(?:[^{quote}\\]++|\\.|{quote}(?!{quote * 2}))*+(?:{quote * 3})?"
    rf"|{quote}(?:[^{quote}\\\n]++|\\.)*+{quote}?"
    for quote in "'\""
)
_SUBJECT = re.compile(r"(?:(?:async|await|def|class|raise|for|with) )*[\w.]*")
_UNICODE_PREFIX = re.compile(r"""u(?<=\bu)["']""")  # u"a" is "a"
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases", "decorator_list")
_SHORT_ENTRY, _SHORT_ENTRY_WEIGHT = 20, 0.25
_IMPORT_WEIGHT = 0.5


def syntax_tree(text: str) -> ast.Module:
    """Raises SyntaxError, or ValueError for a text that is past a limit."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd escapes, which are the document's business
            module = ast.parse(text)
    except ValueError as error:  # a null character, which later Pythons report as a SyntaxError
        raise SyntaxError(str(error)) from None
    except MemoryError:  # how the parser reports its own limit
        raise ValueError(TOO_DEEP) from None
    if _UNICODE_PREFIX.search(text):
        for node in ast.walk(module):
            if isinstance(node, ast.Constant):
                node.kind = None
    return module


def body_records(owner: Any, depth: int) -> Iterator[Record]:
    statements = owner.body
    if isinstance(owner, _DOCUMENTED) and (docstring := ast.get_docstring(owner, clean=False) or "").strip():
        for paragraph in re.split(r"\n\s*\n", docstring.strip()):
            text = Prose(paragraph)
            yield Record("docstring", {"text": text}, weight=weight_of(text), line=statements[0].lineno)
        statements = statements[1:]
    for statement in statements:
        yield from statement_records(statement, depth)


def statement_records(node: Any, depth: int) -> Iterator[Record]:
    """Order and depth together give the nesting, so renaming a function costs only its first line."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield from _imports(node, depth)
        return
    if not hasattr(node, "body") and not hasattr(node, "cases"):
        yield from _simple(node, depth)
        return
    for decorator in getattr(node, "decorator_list", ()):
        yield _record("decorator", ast.unparse(decorator), depth, decorator.lineno)
    yield _record(_kind(node), _header(node), depth, getattr(node, "pattern", node).lineno)
    if hasattr(node, "body"):
        yield from body_records(node, depth + 1)
    while isinstance(node, ast.If) and len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        node = node.orelse[0]
        yield _record("if", f"el{_header(node)}", depth, node.lineno)
        yield from body_records(node, depth + 1)
    for clause in getattr(node, "handlers", None) or getattr(node, "cases", ()):
        yield from statement_records(clause, depth + isinstance(node, ast.Match))
    for name, keyword in (("orelse", "else"), ("finalbody", "finally")):
        if block := getattr(node, name, None):
            yield _record(keyword, f"{keyword}:", depth, block[0].lineno)
            for statement in block:
                yield from statement_records(statement, depth + 1)


def _header(node: ast.AST) -> str:
    bare = copy.copy(node)
    for name in _BLOCKS:
        if hasattr(bare, name):
            setattr(bare, name, [])
    return ast.unparse(bare).strip()


def _imports(node: ast.Import | ast.ImportFrom, depth: int) -> Iterator[Record]:
    """A record for each name. Modules run in order, but the names taken from one have none."""
    source = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else None
    for alias in node.names:
        code = f"from {source} import {ast.unparse(alias)}" if source else f"import {ast.unparse(alias)}"
        fields = {"code": code, "subject": source or alias.name, "depth": depth}
        yield Record("import", fields, weight=_IMPORT_WEIGHT, line=node.lineno, tie=source)


def _simple(node: ast.stmt, depth: int) -> Iterator[Record]:
    """An assigned table is a record for each entry, so that one wrong figure does not cost it all."""
    entries: list[tuple[str, ast.expr]] = []
    tie = "set" if isinstance(getattr(node, "value", None), ast.Set) else None
    if isinstance(node, ast.Assign | ast.AnnAssign):
        node, table = copy.copy(node), node.value
        if isinstance(table, ast.Dict):
            names = (f"{ast.unparse(key)}: " if key else "**" for key in table.keys)
            entries, node.value = list(zip(names, table.values, strict=True)), ast.Dict([], [])
        elif isinstance(table, ast.List | ast.Tuple | ast.Set):
            entries, node.value = [("", each) for each in table.elts], type(table)([])
    yield _record(_kind(node), ast.unparse(node), depth, node.lineno)
    for name, value in entries:
        code = name + ast.unparse(value)
        weight = weight_of(code) if len(code) > _SHORT_ENTRY else _SHORT_ENTRY_WEIGHT
        yield Record("entry", {"code": code}, name or "item", weight, value.lineno, tie=tie)


def _kind(node: ast.AST) -> str:
    name = type(node).__name__.lower().removeprefix("async")
    return {"functiondef": "def", "classdef": "class", "expr": "expression", "excepthandler": "except"}.get(name, name)


def _record(kind: str, code: str, depth: int, line: int) -> Record:
    """The subject is what a statement defines, assigns or calls, by which a changed one is recognised."""
    subject = "".join(_SUBJECT.findall(code, endpos=200)[:1])
    return Record(kind, {"code": code, "subject": subject, "depth": depth}, weight=weight_of(code), line=line)
