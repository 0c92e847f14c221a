"""Tags that do not pair up. A browser mends them in silence, so the parsed tree cannot show them.

It also lets one reach far: an unclosed <b> is reopened in every later paragraph, and an unclosed <style> takes the rest
of the page. So the missing tag is put in where it most likely stood, and the mistake is charged as a syntax error.
"""

import re
from dataclasses import dataclass

from similarity import Record
from similarity.domains._errors import closes_nothing, never_closed
from similarity.limits import check_depth


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = names("area base basefont br col embed frame hr img input keygen link meta param source track wbr")
OPTIONAL_END = names("html head body p li dt dd option optgroup caption colgroup thead tbody tfoot tr td th rt rp")
INLINE = names(
    "a abbr acronym b bdi bdo big br button cite code data del dfn em font i img input ins kbd label mark nobr "
    "output q rp rt ruby s samp small span strike strong sub sup time tt u var wbr"
)

_RAW_TEXT = ("script", "style", "textarea", "title", "xmp", "iframe")
_TABLE_PARTS = names("caption colgroup thead tbody tfoot tr td th")
_HOLDS_ONLY_TEXT = INLINE | names("pre h1 h2 h3 h4 h5 h6")
_TAG_OR_COMMENT = re.compile(
    r"""<!--|<(?P<closes>/?)(?P<name>[a-zA-Z][^\s/>]*+)"""
    # It matches even when it is not closed, which keeps the search linear.
    r"""(?P<rest>(?:[^>=]++|=\s*+"[^"]*+"?|=\s*+'[^']*+'?|=)*+)(?P<end>>?)"""
)
_LINE_OF_MARKUP = re.compile(r"\n[ \t]*+<[a-zA-Z/!]|\Z")
_MOST_MENDED = 100


@dataclass
class _Open:
    name: str
    line: int
    next_block: int | None = None
    """Where the first tag after it stands that is no part of a line of text."""


def with_paired_tags(text: str) -> tuple[str, list[Record]]:
    """The mended text and the errors. Raises ValueError if the nesting is so deep that parsing would take very long."""
    scan = _Scan(text)
    scan.run()
    parts, start = [], 0
    for at, tag in sorted(scan.missing, key=lambda each: each[0]):
        parts += [text[start:at], tag]
        start = at
    return "".join([*parts, text[start:]]), scan.errors


class _Scan:
    def __init__(self, text: str) -> None:
        self.text = text
        self.opened: list[_Open] = []
        self.errors: list[Record] = []
        self.missing: list[tuple[int, str]] = []
        self.line = 1
        self.after_markup = 0
        """The end of the last tag that ended a line."""
        self.in_headless_table = False

    def run(self) -> None:
        at = counted = 0
        while tag := _TAG_OR_COMMENT.search(self.text, at):
            self.line, counted = self.line + self.text.count("\n", counted, tag.start()), tag.start()
            at = self.read(tag) if tag["name"] else self.skip_text(tag.end(), "a comment", "<!--", "-->")
            if self.text.startswith("\n", at) and "\n" not in tag[0]:
                self.after_markup = at
        while self.opened:
            self.abandon(len(self.text))

    def read(self, tag: re.Match[str]) -> int:
        """Returns where to go on from."""
        name = tag["name"].lower()
        if name not in INLINE:
            for each in reversed(self.opened):
                if each.next_block:
                    break
                each.next_block = tag.start()
        if not tag["end"] or (tag["closes"] and tag["rest"].strip()):
            self.errors.append(Record.error("a tag is never finished", self.line))
        if name in _TABLE_PARTS and not (self.in_headless_table or self.is_open("table") or self.is_open("template")):
            # Outside a table its tags would be dropped. A file may be just some rows, so this alone is no error.
            self.in_headless_table = True
            self.missing.append((tag.start(), "<table>"))
        if not tag["end"] or name in VOID or name in OPTIONAL_END or tag[0].endswith("/>"):
            return tag.end()
        if tag["closes"]:
            self.close(name, tag.start())
        elif name in _RAW_TEXT:
            return self.skip_text(tag.end(), f"<{name}>", f"<{name}", f"</{name}")
        else:
            self.opened.append(_Open(name, self.line))
            check_depth(len(self.opened))
        return tag.end()

    def is_open(self, name: str) -> bool:
        return name in [each.name for each in self.opened]

    def skip_text(self, start: int, what: str, opener: str, closer: str) -> int:
        """Pass over text that holds no tags. It has lost its end if a line starts another of its kind first."""
        pattern = re.compile(rf"({closer})|\n[ \t]*+{opener}(?![\w[-])", re.IGNORECASE)
        if (found := pattern.search(self.text, start)) and found[1]:
            return found.end()
        self.errors.append(never_closed(what, self.line))
        markup = _LINE_OF_MARKUP.search(self.text, start) if len(self.errors) < _MOST_MENDED else None
        end = markup.start() if markup else len(self.text)
        self.missing.append((end, closer.removesuffix(">") + ">"))
        return end

    def close(self, name: str, at: int) -> None:
        if self.is_open(name):
            while self.opened[-1].name != name:
                self.abandon(at)
            self.opened.pop()
            return
        self.errors.append(closes_nothing(f"</{name[:40]}>", self.line))
        if name in ("script", "style"):
            self.missing.append((self.after_markup, f"<{name}>"))
        self.in_headless_table &= name != "table"

    def abandon(self, at: int) -> None:
        element = self.opened.pop()
        self.errors.append(never_closed(f"<{element.name[:40]}>", element.line))
        if element.name in _HOLDS_ONLY_TEXT:
            self.missing.append((element.next_block or at, f"</{element.name}>"))
