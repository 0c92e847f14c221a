"""Making the tags of broken XML nest.

libxml2 recovers from a lost tag by closing whichever element is innermost, which moves all that follows to another
parent. Here the names and the indentation decide instead, and libxml2 is left the errors inside texts and values.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from similarity import Record
from similarity.domains._recovery import Layout

_NAME = r"[^\W\d][\w:.·-]*+"
_ATTRIBUTE = re.compile(rf"""(?<![\w:.·-]){_NAME}\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')""")
_MARKUP = re.compile(
    rf"""(?P<aside><!--(?:(?!-->|<!--).)*+-->|<\?(?:(?!\?>|<\?).)*+\?>)
    |(?P<cdata><!\[CDATA\[(?:(?!]]>|<!\[CDATA\[).)*+]]>)
    |(?P<doctype><!DOCTYPE[^<>\[]*+(?:\[(?:(?!]\s*+>|<!DOCTYPE).)*+]\s*+)?>)
    |</(?P<end>{_NAME})\s*+>
    |<(?P<start>{_NAME})(?:\s*+{_ATTRIBUTE.pattern})*+(?P<rest>[^<>]*+)(?P<bracket>>?)""",
    re.VERBOSE | re.DOTALL,
)
_FIRST_MARKUP = (re.compile(r"<\?xml\s"), re.compile(r"^[ \t]*+<[\w!?]", re.MULTILINE))
_DECLARATION = re.compile(r"<\?xml\s", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(r"&(?!(?:lt|gt|amp|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")


class Nested(NamedTuple):
    root: str
    """The root element with the comments and instructions around it, on the same lines as in the file."""
    doctypes: list[str]
    unread: list[Record]


@dataclass(slots=True)
class _Tag:
    """A piece of markup. `partnered` says that a start tag has its end tag, or an end tag its start tag.

    The lost tags are supplied before this one: first the end tags, and then the start tags, last to first.
    """

    match: re.Match[str]
    name: str
    indent: int
    leads: bool
    opens: bool
    after_text: bool
    partnered: bool = False
    cut_off: bool = False
    lost_ends: list[str] = field(default_factory=list)
    lost_starts: list[str] = field(default_factory=list)


class _Child(NamedTuple):
    name: str
    indent: int
    first: _Tag


@dataclass
class _Open:
    tag: _Tag | None
    children: list[_Child] = field(default_factory=list)


def nest_tags(text: str) -> Nested | None:
    """Returns None if the text has no element."""
    layout = Layout(text)
    start = next((match.start() for pattern in _FIRST_MARKUP if (match := pattern.search(text))), 0)
    tags = list(_tags(layout, start))
    _pair(tags)
    outermost, unclosed = _supply_lost_tags(tags)
    return _write(tags, outermost, unclosed, layout) if outermost else None


def _tags(layout: Layout, position: int) -> Iterator[_Tag]:
    for match in _MARKUP.finditer(layout.text, position):
        start, name = match.start(), match["start"] or match["end"] or ""
        opens = bool(match["start"]) and not (match["bracket"] and match["rest"].endswith("/"))
        after_text = bool(layout.text[position:start].strip())
        yield _Tag(match, name, layout.indent(start), layout.leads(start), opens, after_text)
        position = match.end()


def _pair(tags: list[_Tag]) -> None:
    """Give each end tag the nearest open tag of its name. Where one of that name is lost, indentation decides."""
    surplus = Counter(tag.name for tag in tags if tag.match["end"])
    surplus.subtract(tag.name for tag in tags if tag.opens)
    stack: list[_Tag] = []
    by_name: dict[str, list[_Tag]] = defaultdict(list)
    for at, tag in enumerate(tags):
        namesakes = by_name[tag.name]
        if tag.opens:
            if stack and _is_next_sibling(stack[-1], tags[at - 1], tag):
                # Left open, it would take the end tag of a later namesake that has lost its start.
                by_name[stack.pop().name].pop()
                surplus[tag.name] += 1
            stack.append(tag)
            namesakes.append(tag)
        elif tag.match["end"]:
            if not namesakes or (surplus[tag.name] > 0 and tag.leads and tag.indent > namesakes[-1].indent):
                surplus[tag.name] -= 1
                continue
            partner = namesakes[-1]
            if surplus[tag.name] < 0 and tag.leads:
                partner = next((each for each in namesakes[:-4:-1] if each.indent == tag.indent), partner)
            tag.partnered = partner.partnered = True
            while (last := stack.pop()) is not partner:
                by_name[last.name].pop()
                surplus[last.name] += 1
            namesakes.pop()
    for tag in stack:
        tag.cut_off = True


def _is_next_sibling(innermost: _Tag, previous: _Tag, tag: _Tag) -> bool:
    """Whether a start tag lines up with the open namesake, whose content is indented further."""
    is_namesake = innermost.name == tag.name and innermost.leads and tag.leads
    return is_namesake and 0 < innermost.indent == tag.indent < previous.indent


def _supply_lost_tags(tags: list[_Tag]) -> tuple[list[_Child], list[str]]:
    """Returns the outermost elements, and the end tags that the end of the text lacks."""
    stack = [_Open(None)]
    for tag in tags:
        if not tag.name:
            continue
        while (last := stack[-1].tag) and not last.partnered and _ends_before(stack[-1], last, tag):
            children = stack.pop().children
            # One gap can take an element's end and the next one's start. A placeholder shows where it is.
            meets_next = tag.match["end"] and not tag.partnered and tag.indent == last.indent
            gap = next((at for at, child in enumerate(children) if meets_next and child.first.after_text), None)
            (tag if gap is None else children[gap].first).lost_ends.append(f"</{last.name}>")
            stack[-1].children += [] if gap is None else children[gap:]
        if tag.match["start"]:
            stack[-1].children.append(_Child(tag.name, tag.indent, tag))
            if tag.opens:
                stack.append(_Open(tag))
        elif tag.partnered:
            stack.pop()
        elif content := _take_content(stack[-1], tag):
            tag.partnered = True
            content.first.lost_starts.append(f"<{tag.name}>")
            stack[-1].children.append(_Child(tag.name, tag.indent, content.first))
    return stack[0].children, [f"</{each.tag.name}>" for each in reversed(stack) if each.tag]


def _ends_before(element: _Open, start: _Tag, tag: _Tag) -> bool:
    """Whether an element that has no end tag is over when `tag` comes."""
    if start.after_text and not start.leads and tag.leads and tag.match["start"]:  # a tag in a line of chatter
        return True
    if tag.match["end"]:
        return tag.partnered or (tag.leads and tag.indent <= start.indent)
    if start.cut_off:  # most likely nothing is lost but the end of the file
        return tag.name == start.name and tag.leads and tag.indent == start.indent > 0
    if tag.indent > start.indent or not (tag.leads or tag.name == start.name):
        return False
    is_indented = bool(element.children) and element.children[-1].indent > start.indent
    return tag.name == start.name or is_indented or tag.indent == start.indent > 0


def _take_content(parent: _Open, end: _Tag) -> _Child | None:
    """Take from the parent the children that belong to an end tag whose start is lost, and return the first."""
    children = parent.children
    if not children or children[-1].name == end.name or (parent.tag and end.indent < parent.tag.indent):
        return None
    first, last = None, children[-1]
    if last.indent > end.indent and (parent.tag or end.indent):
        while children and children[-1].indent > end.indent:
            first = children.pop()
    elif parent.tag is None:
        if len(children) > 1 or last.indent > end.indent:
            first = children[0]
            children.clear()
    elif last.indent < end.indent or not end.leads:  # rows are often written at the margin
        while children and children[-1].name == last.name:
            first = children.pop()
    return first


def _write(tags: list[_Tag], outermost: list[_Child], unclosed: list[str], layout: Layout) -> Nested:
    text = layout.text
    starts = [child.first.match.start() for child in outermost]
    # Chatter may quote an element, so the longest one is the document.
    root_start, _ = max(zip(starts, [*starts[1:], len(text)], strict=True), key=lambda span: span[1] - span[0])
    parts: list[str] = []
    doctypes: list[str] = []
    unread: list[Record] = []
    depth = copied = skipped_from = 0

    def leave_out(start: int, end: int) -> None:
        unread.extend(layout.opaque(start, end))
        parts.append("\n" * text.count("\n", start, end))

    for tag in tags:
        match, (start, end) = tag.match, tag.match.span()
        if depth:
            parts += [_escaped(text[copied:start]).replace("<", "&lt;"), *tag.lost_ends]
            depth, skipped_from = depth - len(tag.lost_ends), start
        if depth <= 0:
            depth = 0
            if start != root_start and not match["aside"] and not match["doctype"]:
                continue
            leave_out(skipped_from, start)
        parts += reversed(tag.lost_starts)
        depth += len(tag.lost_starts) + tag.opens - bool(match["end"] and tag.partnered)
        copied = skipped_from = end
        if match["start"]:
            parts.append(f"<{tag.name}")
            position = match.end("start")
            for attribute in _ATTRIBUTE.finditer(text, position, end):
                leave_out(position, attribute.start())
                parts.append(f" {_escaped(attribute[0])}")
                position = attribute.end()
            leave_out(position, match.end("rest") - (not tag.opens))
            parts.append(">" if tag.opens else "/>")
        elif match["doctype"] or _DECLARATION.match(match[0]):
            doctypes += filter(None, [match["doctype"]])
            parts.append("\n" * match[0].count("\n"))
        elif match["end"] and not tag.partnered:
            leave_out(start, end)
        else:
            parts.append(match[0])
    if depth:
        # What follows the last tag is an element's text only as far as its line goes.
        last_text = re.split(r"<|\n", text[copied:], maxsplit=1)[0]
        parts += [_escaped(last_text), *unclosed]
        skipped_from += len(last_text)
    leave_out(skipped_from, len(text))
    return Nested("".join(parts), doctypes, unread)


def _escaped(text: str) -> str:
    return _BARE_AMPERSAND.sub("&amp;", text)
