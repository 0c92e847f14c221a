"""HTML, as a browser parses it. Every weight is in characters."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from similarity import Ignored, Prose, Record, domain
from similarity.domains.markup._html_tags import INLINE, OPTIONAL_END, VOID, names, with_paired_tags
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME, LINE_LENGTH
from similarity.domains.programs.css import CSS
from similarity.domains.programs.javascript import JAVASCRIPT
from similarity.intact import SpanningRecord
from similarity.limits import check_depth
from similarity.sentences import compare_prose, sentence_records
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_PREFORMATTED = ("pre", "textarea", "listing", "xmp", "plaintext")
_HEADINGS = names("h1 h2 h3 h4 h5 h6 title")
_BOOLEAN = names("async autofocus checked controls defer disabled hidden multiple readonly required selected")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript")
_LONGEST_VALUE = 300

_DOCTYPE = re.compile(r"<!doctype\s([^<>]*+)>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*+>")
_SPACES = re.compile(r"[\t\n\f\r][ \t\n\f\r]*| [ \t\n\f\r]+")  # a single space needs no change
_OTHER_SPACE = re.compile(r"[^\S \t\n\f\r]")
_AFTER_BREAK = re.compile("(?<=<br>)")
_SPACE_AFTER_START_TAGS = re.compile(r"(?<!>)((?:<(?!/|img|input|br)[^<>]*+>)++) ")
_SPACE_BEFORE_END_TAGS = re.compile(r" ((?:</[^<>]*+> ?)++)")
_LOOSE_SPACE = re.compile(r" *+<br> *+|  ++")
_IMPLIED = rf"</(?:{'|'.join(sorted(OPTIONAL_END))})>|<(?:html|head|body|tbody|tr)>"


class _Code(NamedTuple):
    tag: str
    text: str


@domain(
    "html",
    extensions=[".html", ".htm"],
    ordered=True,
    compare=compare_prose,
    free=[OUTER_BLANK_LINES],
    ignores=[
        Ignored("implied tag", rf"(?i)^(?:[ \t]*(?:{_IMPLIED}))+[ \t]*$", "a browser supplies it"),
        COMMENT_FRAME,
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Sentences with their inline tags; other elements with their attributes; scripts and styles as code; comments."""
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    source, errors = with_paired_tags(text)
    yield from errors
    if doctype := _DOCTYPE.search(text):  # the parser keeps only its first word
        yield Record("doctype", {"text": " ".join(doctype[1].lower().replace("'", '"').split())}, "doctype", 15)
    root = LexborHTMLParser(source.encode(errors="replace"), options=LexborDocumentOptions.WO_EVENTS).root
    place, searched, line = None, 0, 1
    for found in _content(_children(root.parent) if root and root.parent else [], 0):
        if isinstance(found, _Code):
            # The parser gives no positions, but code is in the page as it stands.
            start = max(source.find(f">{found.text}<", searched), searched)
            searched, line = start, line + source.count("\n", searched, start)
            yield from _code_records(found, line)
        else:
            place = found.place = found.place or place
            yield found


def _code_records(code: _Code, line: int) -> Iterator[Record]:
    for record in read_program(CSS if code.tag == "style" else JAVASCRIPT, code.text):
        record.weight *= LINE_LENGTH
        record.place = " > ".join(filter(None, [f"<{code.tag}>", record.place]))
        record.line = (record.line or 1) + line - 1
        if isinstance(record, SpanningRecord):
            record.last_line += line - 1
        yield record


def _children(node: "LexborNode") -> list["LexborNode"]:
    if node.tag == "template":  # its content is kept outside the tree
        from selectolax.lexbor import LexborHTMLParser

        markup = _TAG.sub("", node.html or "", count=1).removesuffix("</template>")
        child = LexborHTMLParser(markup, is_fragment=True, fragment_tag="template").root
    else:
        child = node.first_child
    found = []
    while child:
        found.append(child)
        child = child.next
    return found


def _is_block(node: "LexborNode") -> bool:
    """Whether it is an element that is not part of a line of text."""
    if not node.is_element_node:
        return False
    return node.tag not in INLINE or any(each.is_element_node and each.tag not in INLINE for each in node.traverse())


def _content(nodes: list["LexborNode"], depth: int) -> Iterator[Record | _Code]:
    """Order gives the nesting, so one lost tag does not alter all that follows it."""
    check_depth(depth)
    run: list[LexborNode] = []
    unended = None
    for node in [*nodes, None]:
        if node is not None and not _is_block(node):
            run.append(node)
            continue
        comments: list[Record] = []
        if run and (text := _flowed(_markup(run, comments, depth))):
            yield from [_end(unended)] if unended else []
            for line in _AFTER_BREAK.split(text) if "<br>" in text else [text]:
                for sentence in sentence_records(line, exact=_TAG):
                    sentence.line = None
                    yield sentence
        yield from comments
        run = []
        if node is not None:
            children = _children(node)
            yield from _element(node, children, depth)
            # An end tag is needed only where what follows could be taken for the element's own content.
            holds_blocks = any(map(_is_block, children))
            yield from [_end(node)] if holds_blocks and node.tag not in ("html", "head", "body") else []
            unended = None if holds_blocks or node.tag in VOID else node


def _end(node: "LexborNode") -> Record:
    return Record("end tag", {"tag": node.tag}, weight=3)


def _element(node: "LexborNode", children: list["LexborNode"], depth: int) -> Iterator[Record | _Code]:
    tag, attributes = node.tag or "", _attributes(node)
    if attributes or tag not in ("html", "head", "body"):
        place = Prose(node.text()) if tag in _HEADINGS else f"<{tag}>" if tag in ("script", "style") else None
        weight = len(tag) + 2 + sum(len(name) + len(value) for name, value in attributes.items())
        key = attributes.get("id") or attributes.get("name")
        yield Record(f"<{tag}>", attributes, key, weight, place=place and str(place))
    if tag == "style" or (tag == "script" and attributes.get("type", "").lower() in _SCRIPT_TYPES):
        if node.text().strip():
            yield _Code(tag, node.text())
    elif tag == "script":
        yield from _lines(filter(None, map(str.strip, node.text().split("\n"))))
    elif tag in _PREFORMATTED:
        comments: list[Record] = []
        if markup := _markup(children, comments, depth):
            yield from _lines(markup.removesuffix("\n").split("\n"))
        yield from comments
    else:
        yield from _content(children, depth + 1)


def _lines(lines: Iterable[str]) -> Iterator[Record]:
    return (Record("line", {"text": line}, weight=len(line.strip()) or 1) for line in lines)


def _attributes(node: "LexborNode") -> dict[str, str]:
    return {name: _value(name, value or "") for name, value in sorted(node.attributes.items())}


def _value(name: str, value: str) -> str:
    if name in ("class", "rel"):
        value = " ".join(sorted(set(value.split())))
    elif name in ("style", "srcset", "sizes"):
        value = re.sub(r" ?([:;,]) ?", r"\1", " ".join(value.split())).rstrip(";")
    elif name == "charset":
        value = value.lower()
    elif name in _BOOLEAN and value.lower() == name:
        value = ""
    if len(value) > _LONGEST_VALUE:  # an embedded picture must not outweigh the page
        return f"{value[:100]}…{hashlib.sha256(value.encode()).hexdigest()[:16]}"
    return value


def _markup(nodes: list["LexborNode"], comments: list[Record], depth: int) -> str:
    """Text and inline tags in one spelling. The comments among them are added to `comments`."""
    check_depth(depth)
    parts = []
    for node in nodes:
        if node.is_text_node:
            parts.append(escape(node.text_content or "", quote=False))
        elif node.is_element_node:
            written = "".join(f' {name}="{escape(value)}"' for name, value in _attributes(node).items())
            inner = _markup(_children(node), comments, depth + 1)
            inner = inner.strip(" \t\n") if node.tag == "button" else inner
            parts.append(f"<{node.tag}{written}>" + ("" if node.tag in VOID else f"{inner}</{node.tag}>"))
        elif node.tag != "-doctype":
            text = Prose((node.html or "").removeprefix("<!--").removesuffix("-->"))
            comments.append(Record.comment(text, weight=len(text) or 1))
    return "".join(parts)


def _flowed(markup: str) -> str:
    """White space as a browser collapses it. A space that does not collapse is spelled out, so that it counts."""
    if not markup.strip(" \t\n"):
        return ""
    text = _SPACES.sub(" ", markup)
    if not text.isprintable():
        text = _OTHER_SPACE.sub(lambda space: f"&#{ord(space[0])};", text)
    if "<" in text:
        text = _SPACE_AFTER_START_TAGS.sub(r" \1", text)
        text = _SPACE_BEFORE_END_TAGS.sub(lambda tags: tags[1].replace(" ", "") + " ", text)
        text = _LOOSE_SPACE.sub(lambda found: found[0].strip() or " ", text)
    return text.strip()
