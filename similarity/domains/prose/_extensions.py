"""Markdown's common extensions. CommonMark reads them as running text, in which lines may be joined for free."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from similarity import Prose, Record
from similarity.domains.prose._paragraphs import code_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

SPAN = r"⟦[^⟦⟧]*⟧"
"""An inline extension, as it is written into a block's text."""

# MkDocs' admonitions and tabs, whose body is indented.
_INDENTED = re.compile(
    r'(?P<marker>(?:!!!|\?\?\?\+?) *[\w-]+(?: [\w-]+){0,4}(?= *(?:"|$))|===[+!]{0,2}(?= +"))(?P<title>.*)'
)
# Alerts and callouts, and the fences of containers.
_TITLED = re.compile(r"(?P<marker>\[![\w-]+\][+-]?(?![(\[])|(?::{3,}+|/{3,}+) *(?:\{[^{}]*\}|[\w-]*))(?P<title>.*)")
# Attribute lists, template tags, tables of contents, snippets, abbreviations, grid tables, and MDX's imports.
_WHOLE_LINE = re.compile(
    r"(?P<marker>\{[:.#%{].*\}|\[TOC\]|\[\[_?(?i:toc)_?\]\]|--8<--.*|\*\[[^\]]+\]:.*|\+[-=:][-=:+]+\+"
    r"""|import .* from ["'].*)(?P<title>)"""
)
# Footnotes, definitions, line blocks and lettered lists are prose, but each must begin its own line.
_OWN_PARAGRAPH = re.compile(r"\[\^[^\]\s]+\]:|[:~|] +\S|(?:[a-z#][.)]|\([a-z@]\)) +\S")
_VERBATIM = {"$$": "$$", r"\[": r"\]", "+++": "+++"}
_MOST_VERBATIM_LINES = 200
# A quick test of a line's beginning, which every pattern above passes.
_MAY_BEGIN_ONE = re.compile(r"[!?=\[:/{+~|($\\]|--8|\*\[|import |[a-z#][.)]")
# Mathematics, wiki links, footnote marks and template tags. An escape would stop each from working.
_INLINE = re.compile(
    r"\$\$[^$]{1,500}\$\$|\$(?=\S)(?:[^$`\\]|\\.){1,200}(?<=\S)\$(?!\d)|\\\(.{1,200}?\\\)"
    r"|(?:\[\[[^\[\]]{1,200}\]\]|\[\^[^\]\s]{1,50}\])(?!\()|\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}",
    re.DOTALL,
)


def add_extensions(reader: "MarkdownIt") -> None:
    reader.block.ruler.before("reference", "extension", _block, {"alt": ["paragraph", "reference"]})
    reader.inline.ruler.before("escape", "extension", _span)


def extension_records(token: "Token", line: int, within: str) -> Iterator[Record]:
    """The records of a token of type `extension`."""
    fields: dict[str, object] = {"marker": token.markup, **({"within": within} if within else {})}
    if token.info:
        fields["title"] = Prose(token.info)
    yield Record("extension", fields, token.markup, len(token.markup + token.info), line)
    if token.markup == "+++":
        yield from code_lines(token.content, line + 1)
    elif formula := " ".join(token.content.split()):
        yield Record("formula", {"formula": formula}, weight=len(formula), line=line)


def _block(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    if not _MAY_BEGIN_ONE.match(state.src, state.bMarks[start] + state.tShift[start]) or state.is_code_block(start):
        return False
    from markdown_it.rules_block import paragraph

    text = _line(state, start)
    if last := _verbatim_end(state, start, end):
        if not silent:
            marker = next(marker for marker in _VERBATIM if text.startswith(marker))
            source = "\n".join(_line(state, at) for at in range(start, last))
            _push(state, start, last, marker).content = source[len(marker) : -len(marker)].strip("\n")
        return True
    if found := _INDENTED.match(text) or _TITLED.match(text) or _WHOLE_LINE.fullmatch(text):
        if not silent:
            _push(state, start, start + 1, _respelt(found["marker"])).info = found["title"].strip()
            if found.re is _INDENTED:
                _indented_body(state, start + 1, end)
        return True
    return bool(_OWN_PARAGRAPH.match(text)) and (silent or paragraph(state, start, end, False))


def _line(state: "StateBlock", at: int) -> str:
    return state.src[state.bMarks[at] + state.tShift[at] : state.eMarks[at]].rstrip()


def _verbatim_end(state: "StateBlock", start: int, end: int) -> int | None:
    """The line after a displayed formula or TOML front matter, if one begins here and is closed."""
    text = _line(state, start)
    opener = "$$" if text.startswith("$$") else text
    if opener not in _VERBATIM or (opener == "+++" and start):
        return None
    for at in range(start, min(end, start + _MOST_VERBATIM_LINES)):
        rest = _line(state, at)[len(opener) if at == start else 0 :]
        if _VERBATIM[opener] in rest:
            return at + 1 if rest.endswith(_VERBATIM[opener]) else None
        if state.isEmpty(at) and opener != "+++":
            break
    return None


def _respelt(marker: str) -> str:
    """An alert's name has either case, and the space after a fence is optional."""
    return marker.upper() if marker.startswith("[!") else re.sub(r"^([!?:/+]++) *", r"\1", " ".join(marker.split()))


def _push(state: "StateBlock", start: int, end: int, marker: str) -> "Token":
    token = state.push("extension", "", 0)
    token.map, token.markup, state.line = [start, end], marker, end
    return token


def _indented_body(state: "StateBlock", start: int, end: int) -> None:
    last = start
    while last < end and (state.isEmpty(last) or state.sCount[last] >= state.blkIndent + 4):
        last += 1
    line_max, state.lineMax = state.lineMax, last  # so that a line that has lost its indentation falls outside
    state.push("admonition_open", "", 1)
    state.blkIndent += 4
    state.md.block.tokenize(state, start, last)
    state.blkIndent -= 4
    state.push("admonition_close", "", -1)
    state.line, state.lineMax = last, line_max


def _span(state: "StateInline", silent: bool) -> bool:
    found = _INLINE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("extension", "", 0).content = f"⟦{' '.join(found[0].split())}⟧"
    state.pos = found.end()
    return True
