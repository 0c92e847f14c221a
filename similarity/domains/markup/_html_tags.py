"""Tags that do not pair up. A browser mends them in silence, so the parsed tree cannot show them."""

import re
from collections.abc import Iterator

from similarity import Record
from similarity.limits import check_depth


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = names("area base basefont br col embed frame hr img input keygen link meta param source track wbr")
OPTIONAL_END = names("html head body p li dt dd option optgroup caption colgroup thead tbody tfoot tr td th rt rp")

_RAW_TEXT = ("script", "style", "textarea", "title", "xmp", "iframe")
# Each matches even when it is not closed, which keeps the search linear.
_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(?P<closes>/?)(?P<name>[a-zA-Z][^\s/>]*+)"""
    r"""(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+(?P<end>>?)""",
    re.DOTALL,
)


def unpaired_tags(text: str) -> Iterator[Record]:
    """An error for each. Raises ValueError if the nesting is too deep, which would take the parser very long."""
    opened: list[tuple[str, int]] = []
    at, line, counted = 0, 1, 0
    while tag := _TAG.search(text, at):
        at, line, counted = tag.end(), line + text.count("\n", counted, tag.start()), tag.start()
        name = (tag["name"] or "").lower()
        if not (tag["end"] if name else tag[0].endswith("-->")):
            yield Record.error("a tag or comment is never finished", line)
        elif not name or name in VOID or name in OPTIONAL_END or tag[0].endswith("/>"):
            continue
        elif not tag["closes"]:
            opened.append((name, line))
            check_depth(len(opened))
            if name in _RAW_TEXT:
                end = re.compile(f"</{name}", re.IGNORECASE).search(text, at)
                at = end.start() if end else len(text)
        elif any(name == each for each, _ in opened):
            while (inner := opened.pop())[0] != name:
                yield _never_closed(*inner)
        else:
            yield Record.error(f"</{name[:40]}> closes nothing", line)
    yield from (_never_closed(*each) for each in opened)


def _never_closed(name: str, line: int) -> Record:
    return Record.error(f"<{name[:40]}> is never closed", line)
