"""Reading source code as statements and comments.

The syntax tree supplies tokens and names, but statements are cut at tokens. After a syntax error the tree may be
wrong for half of the file, while nearly all of its tokens are still right.
"""

import importlib
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from similarity import Record
from similarity.domains._errors import never_closed
from similarity.domains.programs._language import END, Language, text_of
from similarity.domains.programs._statements import Position, Statements

if TYPE_CHECKING:
    import tree_sitter
    from tree_sitter import Node

_CONTINUATION = re.compile(r"\\\n")
_SPACE_OR_TEXT = re.compile(r"\s+|(?:\\.|\S)+")
# A semicolon in these separates parts of one statement.
_HEADERS = ("for_statement", "for_clause", "c_style_for_statement", "array_type", "array_expression")
_LONGEST_NAME = 40
_MOST_NAMES = 3
_MOST_LINES_OF_A_SHORT_ERROR = 3
_MOST_UNCLOSED_COMMENTS = 100
_QUOTED = ("string", "raw_string", "string_value")
_INNER_COMMENT = re.compile(rb"\n[ \t]*/\*")


class _Context(NamedTuple):
    parent: "Node"
    names: tuple[str, ...] = ()
    spaced: bool = False
    unordered: bool = False


class _Gap(str):
    """What lies between two nodes: white space, and any text that the grammar gave no node."""

    __slots__ = ()


class _Exact(str):
    """A piece of a literal that follows a substitution, or precedes one."""

    __slots__ = ()


@cache
def _grammar(module: str, function: str) -> "tree_sitter.Language":
    import tree_sitter

    return tree_sitter.Language(getattr(importlib.import_module(module), function)())


def _parse(language: Language, text: str) -> tuple[bytes, "Node"]:
    import tree_sitter

    source = (text.removesuffix("\n") + "\n").encode(errors="replace")
    if language.has_block_comments and source.count(b"/*", source.rfind(b"*/") + 1) > _MOST_UNCLOSED_COMMENTS:
        source += b"/**/"  # or the grammar would search to the end of the file for each of them
    return source, tree_sitter.Parser(_grammar(*language.grammar)).parse(source).root_node


def read_program(language: Language, text: str) -> Iterator[Record]:
    source, root = _parse(language, text)
    yield from _runaways(language, source, root)
    yield from _errors(root)
    yield from _Walk(language, source).records(root)


def syntax_errors(language: Language, text: str) -> list[Record]:
    return _errors(_parse(language, text)[1])


def _runaways(language: Language, source: bytes, root: "Node") -> Iterator[Record]:
    """A string or comment that was opened by mistake, or lost its end, may be closed by another's and still parse."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        waiting += reversed([child for child in node.named_children if child.end_point.row > child.start_point.row])
        start, line = node.start_byte, node.start_point.row + 1
        follows_a_word = source[start - 1 : start].isalnum()
        is_comment = node.type.endswith("comment") and source.startswith(b"/*", start)
        is_string = node.type in _QUOTED and source.startswith((b'"', b"'"), start)
        if is_comment and (follows_a_word or _INNER_COMMENT.search(source, start, node.end_byte)):
            yield never_closed("a comment", line)
        elif is_string and (follows_a_word or not language.has_long_strings):
            yield never_closed("a quote", line)


def _errors(root: "Node") -> list[Record]:
    """The short ones come first, since a long one often starts far before its cause."""
    found, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        line, faulty = node.start_point.row + 1, [child for child in node.children if child.has_error]
        is_long = node.end_point.row - node.start_point.row > _MOST_LINES_OF_A_SHORT_ERROR
        if node.is_missing:
            found.append((False, Record.error(f"'{node.type}' is missing", line)))
        elif node.is_error:
            found.append((is_long, Record.error("invalid syntax", line, text_of(node))))
        elif node.has_error and not faulty:
            found.append((is_long, Record.error("a token is missing", line)))
        waiting += reversed(faulty)
    return [error for _, error in sorted(found, key=lambda each: each[0])]


class _Walk:
    """It keeps its own stack, since a long chain of operators makes a tree too deep for recursion."""

    def __init__(self, language: Language, source: bytes) -> None:
        self.language, self.source = language, source
        self.statements = Statements(language.trailing_commas)
        self.line = self.last_line = 1
        self.after_space = self.after_loose = self.glued = False

    def records(self, root: "Node") -> list[Record]:
        context = _Context(root, spaced=self.language.spacing.get("", False))
        stack = [(self.parts(root, 0, len(self.source)), context)]
        while stack:
            parts, context = stack[-1]
            part = next(parts, None)
            if part is None:
                stack.pop()
            elif isinstance(part, _Gap):
                self.gap(part, context)
            elif isinstance(part, _Exact):
                self.glued = True
                self.token(part, context)
                self.glued = True
            elif isinstance(part, str):
                self.token(part, context, loose=True)
            elif inner := self.enter(part, context):
                stack.append(inner)
        return self.statements.finish()

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def parts(self, node: "Node", start: int, end: int) -> Iterator["Node | str"]:
        for child in node.children:
            if start < child.start_byte:
                yield _Gap(self.text(start, child.start_byte))
            yield child
            start = child.end_byte
        if start < end:
            yield _Gap(self.text(start, end))

    def enter(self, node: "Node", outer: _Context) -> tuple[Iterator["Node | str"], _Context] | None:
        """Emit a leaf, or return the parts of a branch."""
        language, kind = self.language, node.type
        if node.is_missing:
            return None
        self.line = self.last_line = node.start_point.row + 1
        if kind.endswith("comment") and node.is_named:
            self.statements.comment(text_of(node), self.position(outer))
            return None
        context = _Context(
            node,
            (*outer.names, *self.name_of(node))[-_MOST_NAMES:] if kind in language.declarations else outer.names,
            language.spacing.get(kind, outer.spaced),
            outer.unordered or kind in language.unordered,
        )
        if (parts := language.respell(node, outer.parent)) is not None:
            if all(isinstance(part, str) and "\n" not in part for part in parts):  # its line breaks were left out
                self.last_line = node.end_point.row + 1
            if len(parts) != 1 or not isinstance(parts[0], str) or parts[0] == END:
                return iter(parts), context
            self.token(parts[0], context._replace(spaced=outer.spaced))
        elif kind in language.literals and node.is_named:
            return self.literal(node, outer), context
        elif node.child_count:
            return self.parts(node, node.start_byte, node.end_byte), context
        else:
            self.leaf(node, outer)
        return None

    def name_of(self, node: "Node") -> list[str]:
        field = self.language.declarations[node.type]
        named = node.child_by_field_name(field) if field else node.child(0)
        while named and (inner := named.child_by_field_name(field)):  # C wraps a name in its declarators
            named = inner
        name = " ".join(text_of(named)[: 2 * _LONGEST_NAME].split())[:_LONGEST_NAME]
        return [name] if name and node.end_point.row > node.start_point.row else []

    def literal(self, node: "Node", context: _Context) -> Iterator["Node | str"]:
        start = node.start_byte
        for child in node.children:
            if child.type in self.language.substitutions:
                # The shell's grammar counts the spaces before a substitution as part of it.
                end = child.end_byte - len((child.text or b"").lstrip())
                yield from self.piece(node, start, end, context)
                self.glued = True
                yield child
                start = child.end_byte
        yield from self.piece(node, start, node.end_byte, context)
        self.glued = False

    def piece(self, node: "Node", start: int, end: int, context: _Context) -> Iterator[str]:
        if start == node.start_byte:
            self.token(self.text(start, end), context)
        elif start < end:
            yield _Exact(self.text(start, end))

    def leaf(self, node: "Node", context: _Context) -> None:
        text, kind, parent = text_of(node), node.type, context.parent
        if not text.strip():
            self.gap(text, context)
            return
        if node.is_named:
            self.token(text, context)
            return
        if kind == "," and (first := parent.child(0)) and (first.type == "{" or self.is_entry_in_error(parent)):
            self.statements.end_entry()
            return
        if kind == "}":
            self.statements.end()
        loose = kind in self.language.loose or f"{parent.type} {kind}" in self.language.loose
        self.token(text.strip(), context, loose)
        if kind == "{" or (kind == ";" and parent.type not in _HEADERS):
            self.statements.end()

    def is_entry_in_error(self, parent: "Node") -> bool:
        """A table that is never closed must still be cut into its entries."""
        return parent.is_error and "}" in self.language.trailing_commas and self.statements.is_balanced()

    def gap(self, text: str, context: _Context) -> None:
        for piece in _SPACE_OR_TEXT.findall(_CONTINUATION.sub("", text)):
            if not piece.isspace():
                self.token(piece, context)
                continue
            self.after_space = True
            tokens = self.statements.tokens
            if "\n" in piece and tokens and self.language.ends_statement(tokens, context.parent.type):
                self.statements.end()

    def token(self, text: str, context: _Context, loose: bool = False) -> None:
        if text == END:
            self.statements.end()
            return
        counts = context.spaced and not loose and not self.after_loose
        space = False if self.glued else self.after_space if counts else None
        self.statements.add(text, space, self.position(context))
        self.after_space, self.after_loose, self.glued = False, loose, False

    def position(self, context: _Context) -> Position:
        return Position(self.line, self.last_line, " > ".join(context.names), context.unordered)
