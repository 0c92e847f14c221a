"""Reading broken Python a statement at a time, so that a bad line costs no other."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from similarity import Record
from similarity.domains._statements import Statement, statements
from similarity.domains.code._python_tree import STRINGS, body_records, statement_records, syntax_tree
from similarity.limits import check_depth
from similarity.records import COMMENT

_USUAL_INDENT = 4
_KEYWORD = re.compile(r"@|\w*")
_DOCUMENTED = re.compile(r"(?:async\s+)?def\b|class\b")


class _Frame(NamedTuple):
    """The code that makes a lone clause a whole statement, and how many records it adds before and after."""

    before: str = ""
    after: str = ""
    records_before: int = 0
    records_after: int = 0


_FRAMES = {
    "@": _Frame(after="\ndef f(): pass", records_after=2),
    "try": _Frame(after="\nfinally: pass", records_after=2),
    **dict.fromkeys(("elif", "else"), _Frame("if 0: pass\n", records_before=2)),
    **dict.fromkeys(("except", "finally"), _Frame("try: pass\n", records_before=2)),
}
_MATCH = _Frame(after="\n case 0: pass", records_after=2)
_CASE = _Frame("match 0:\n ", records_before=1)


class _Placed(NamedTuple):
    code: str
    line: int
    depth: int

    @property
    def keyword(self) -> str:
        return _keyword(self.code)


def salvage_python(text: str) -> tuple[list[Record], list[Record]]:
    """The records of the code, and those of the comments and the unreadable lines."""
    pieces = list(statements(text, STRINGS, lambda code: _framed(code) is not None))
    placed = list(_with_depths(pieces))
    _join_else_to_if(placed)
    records = []
    for index, statement in enumerate(placed):
        found = _records(statement, may_be_docstring=not index or bool(_DOCUMENTED.match(placed[index - 1].code)))
        if statement.code in ("else:", "finally:") and index + 1 < len(placed):
            found[0].line = placed[index + 1].line  # the syntax tree knows only where their bodies start
        records += found
    return records, [each for each in pieces if isinstance(each, Record)]


def _keyword(code: str) -> str:
    return "".join(_KEYWORD.findall(code, endpos=10)[:1])


def _framed(code: str) -> tuple[ast.Module, _Frame] | None:
    keyword, is_header = _keyword(code), code.endswith(":")
    frames = [_FRAMES.get(keyword, _Frame())]
    frames += {"match": [_MATCH], "case": [_CASE]}.get(keyword, [])
    for frame in frames:
        if is_header and frame is not _MATCH:
            frame = frame._replace(after=f"\n  pass{frame.after}", records_after=frame.records_after + 1)
        try:
            return syntax_tree(frame.before + code + frame.after), frame
        except SyntaxError:
            continue
    return None


def _records(statement: _Placed, may_be_docstring: bool) -> list[Record]:
    framed = _framed(statement.code)
    if framed is None:
        return [Record.opaque(statement.code, statement.line)]
    module, frame = framed
    depth = statement.depth - (frame.before == _CASE.before)
    if may_be_docstring:
        records = list(body_records(module, depth))
    else:
        records = [record for node in module.body for record in statement_records(node, depth)]
    records = records[frame.records_before : len(records) - frame.records_after]
    for record in records:
        record.line = (record.line or 1) + statement.line - 1 - frame.before.count("\n")
    return records


def _with_depths(pieces: list[Statement | Record]) -> Iterator[_Placed]:
    """A line is as deep as the last one of its indentation, so that a lost header moves nothing else."""
    depths, step = {0: 0}, _USUAL_INDENT
    header: Statement | None = None
    for piece in pieces:
        if isinstance(piece, Record):
            header = header if piece.kind == COMMENT else None
            continue
        if header and piece.indent > header.indent:
            depths[piece.indent], step = depths[header.indent] + 1, piece.indent - header.indent
        depth = depths.setdefault(piece.indent, round(piece.indent / step))
        yield _Placed(piece.code, piece.line, depth)
        header = piece if piece.code.endswith(":") else None


def _join_else_to_if(placed: list[_Placed]) -> None:
    """Write an `else` that holds only an `if` as `elif`, since the syntax tree makes no difference between them."""
    last_keyword: dict[int, str] = {}
    for index, statement in enumerate(placed):
        depth = statement.depth
        if statement.code == "else:" and last_keyword.get(depth) in ("if", "elif"):
            check_depth(depth)
            block = list(takewhile(lambda at: placed[at].depth > depth, range(index + 1, len(placed))))  # noqa: B023
            keywords = [placed[at].keyword for at in block if placed[at].depth == depth + 1]
            if keywords[:1] == ["if"] and placed[block[0]].keyword == "if" and set(keywords[1:]) <= {"elif", "else"}:
                placed[index] = statement._replace(code="")
                for at in block:
                    code = "el" + placed[at].code if at == block[0] else placed[at].code
                    placed[at] = _Placed(code, placed[at].line, placed[at].depth - 1)
        last_keyword[depth] = statement.keyword
