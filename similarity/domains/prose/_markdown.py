"""Markdown as a flat list of blocks, each in one spelling, for the domains that are written in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from similarity import Ignored, Record
from similarity.domains.prose._extensions import SPAN, add_extensions, extension_records
from similarity.domains.prose._fences import confine_stray_fences
from similarity.domains.prose._front_matter import split_front_matter
from similarity.domains.prose._paragraphs import (
    MARK_WEIGHT,
    code_lines,
    comment,
    heading,
    opaque,
    paragraph,
    table_row,
)
from similarity.domains.prose._shortcuts import add_shortcuts
from similarity.limits import MAX_NESTING, check_depth

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LIST_NUMBER = Ignored("list number", r"^[ >]*(\d+)[.)] ", "only a list's first number is shown; the rest are counted")
LINE_BREAK = " ↵"
# Code spans, link targets, tags and inline extensions, as `_inline` writes them.
LITERAL = rf"(?<!\\)(?:{SPAN}|`[^`]*`|\]\([^()]*\)|<[^<>]*>)"

_LITERAL = re.compile(LITERAL)
_MARKUP = re.compile(r"[\\*`\[\]<]|~~")
_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_COMMENT = re.compile(r"<!--((?:(?!-->).)*)-->", re.DOTALL)
_TASK_BOX = re.compile(r"\A\\\[([ xX])\\\]")
_EDGE_SPACE = re.compile(r"\A\u00a0|\u00a0\Z")
_READ_WITH_THEIR_OPENING = frozenset({"inline", "paragraph_close", "heading_close", "td_open", "td_close"})
_CELL_END = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph or a comment. `within` names the lists and quotations around it, outermost first."""

    kind: str
    text: str
    line: int
    within: str = ""
    level: int = 0

    def records(self, exact: re.Pattern[str] = _LITERAL) -> Iterator[Record]:
        context = {"within": self.within} if self.within else {}
        if self.kind == "heading":
            yield heading(self.text, self.line, "heading", level=self.level, **context)
        elif self.kind == "comment":
            yield comment(self.text, self.line)
        else:
            yield from paragraph(self.text, self.line, exact, **context)


@cache
def _reader() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # The library drops whatever lies deeper than maxNesting, so our own limit must come first.
    options = {"maxNesting": MAX_NESTING + 3, "inline_definitions": True, "store_labels": True}
    reader = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    return reader.use(add_extensions).use(confine_stray_fences).use(add_shortcuts)


def read_markdown(text: str) -> Iterator[Block | Record]:
    """Blocks, which each domain reads in its own way, and finished records for everything else."""
    settings, body = split_front_matter(text)
    yield from settings
    tokens, lines = _reader().parse(body.removesuffix("\n") + "\n"), body.split("\n")
    linked = {child.meta.get("label") for token in tokens if token.children for child in token.children}
    containers: list[str] = []
    for index, token in enumerate(tokens):
        check_depth(token.level)
        if token.type in _READ_WITH_THEIR_OPENING:
            continue
        line, kind, previous = token.map[0] + 1 if token.map else 0, token.type, tokens[index - 1]
        if kind == "blockquote_open":
            containers.append("quotation")
        elif kind == "admonition_open":
            containers.append("admonition")
        elif kind == "admonition_close":
            containers.pop()
        elif kind == "list_item_open":
            start = previous.attrs.get("start")
            containers.append("bullet" if not token.info else "number" if start is None else f"number {start}")
        elif kind in ("blockquote_close", "list_item_close"):
            container = containers.pop()
            if previous.nesting == 1:
                yield Record("empty block", {"within": container}, line=(previous.map and previous.map[0] + 1) or None)
        elif kind in ("heading_open", "paragraph_open"):
            later = (
                containers and containers[-1] not in ("quotation", "admonition") and previous.type != "list_item_open"
            )
            within = " > ".join(containers) + (", continued" if later else "")
            level = int(token.tag[1]) if kind == "heading_open" else 0
            words = _inline(tokens[index + 1])
            if previous.type == "list_item_open" and tokens[index + 1].content.startswith(("[ ]", "[x]", "[X]")):
                words = _TASK_BOX.sub(lambda box: f"[{box[1].lower()}]", words)  # a ticked box has either case
            yield Block(kind.removesuffix("_open"), words, line, within, level)
        elif kind == "tr_open":
            yield from _row(tokens, index, lines[line - 1], line)
        elif kind == "definition" and token.meta["id"] in linked:
            linked.remove(token.meta["id"])  # it counts in its links; a second one of that label does not
        else:
            yield from _leaf(token, line, " > ".join(containers))


def _leaf(token: "Token", line: int, within: str) -> Iterator[Block | Record]:
    if token.type in ("fence", "code_block"):
        info = " ".join(token.info.split())
        fields: dict[str, object] = {"language": info, **({"within": within} if within else {})}
        if token.type == "fence" and token.map and token.map[1] - line == token.content.count("\n"):
            fields["closed"] = False  # it renders alike, but swallows whatever is added after it
        yield Record("code block", fields, key="code block", weight=len(info) + 6, line=line)
        yield from code_lines(token.content, line + (token.type == "fence"))
    elif token.type == "extension":
        yield from extension_records(token, line, within)
    elif token.type == "hr":
        yield Record("rule", {}, weight=MARK_WEIGHT, line=line)
    elif token.type == "definition":
        fields = {name: token.meta[name] for name in ("id", "url", "title")}
        yield Record("unused link", fields, token.meta["id"], len("".join(map(str, fields.values()))), line)
    elif token.type == "html_block":
        if found := _COMMENT.fullmatch(token.content.strip()):
            yield Block("comment", found[1].strip(), line)
            return
        for number, html in enumerate(token.content.split("\n"), line):
            if html := html.strip():
                yield Record("HTML", {"html": html}, weight=len(html), line=number)


def _row(tokens: list["Token"], index: int, source: str, line: int) -> Iterator[Record]:
    cells, alignment = [], []
    while (cell := tokens[index + 1]).type != "tr_close":
        cells.append(_inline(tokens[index + 2]))
        if cell.tag == "th":
            alignment.append(str(cell.attrs.get("style", "")).removeprefix("text-align:"))
        index += 3
    if alignment:
        yield Record("table", {"alignment": alignment}, key="table", weight=MARK_WEIGHT, line=line)
    yield table_row(cells, line)
    # The library drops cells beyond the header's.
    if surplus := "|".join(_CELL_END.split(source.lstrip("> \t").removeprefix("|"))[len(cells) :]).strip("| \t"):
        yield opaque(surplus, line)


def _inline(parent: "Token") -> str:
    """One spelling for emphasis, escapes, entities and links."""
    parts, targets = [], []
    for token in parent.children or ():
        if token.tag in _MARKS:
            parts.append(_MARKS[token.tag])
        elif token.type == "link_open":
            parts.append("[")
            targets.append(_target(token, "href"))
        elif token.type == "link_close":
            parts.append(targets.pop())
        elif token.type == "image":
            parts.append(f"![{_inline(token)}{_target(token, 'src')}")
        elif token.type == "code_inline":
            parts.append(f"`{token.content.replace('  ', '␣␣')}`")
        elif token.type in ("html_inline", "extension"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n" if token.type == "softbreak" else f"{LINE_BREAK}\n")
        else:
            parts.append(_MARKUP.sub(lambda mark: "\\" + mark[0], token.content))
    text = "".join(parts)
    return _EDGE_SPACE.sub("&nbsp;", text) if "\u00a0" in text else text  # stripping a paragraph would lose it


def _target(token: "Token", attribute: str) -> str:
    title = f' "{token.attrs["title"]}"' if token.attrs.get("title") else ""
    return f"]({token.attrs[attribute]}{title})"
