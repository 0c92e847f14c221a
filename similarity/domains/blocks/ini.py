"""INI files. Their dialects disagree on case, quotes and inline comments, so all of those count."""

import re
from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.spellings import BLANK_LINES, INDENTATION, TRAILING_SPACES

_SECTION = re.compile(r"\[(.+?)\](?:\s*+[;#](.*))?")
_SETTING = re.compile(r"([^=\[][^=]*+)=(.*)|([\w.-]++)\s*+(?::(.*))?")


@domain(
    "ini",
    extensions=[".ini", "setup.cfg", ".editorconfig", ".gitconfig", ".gitmodules"],
    order="counts among a setting's lines and repeats",
    free=[INDENTATION, TRAILING_SPACES, BLANK_LINES],
    ignores=[empty_comment("[;#]+")],
)
def parse(text: str) -> Iterator[Record]:
    """Sections; settings by section and name, with each line that continues one; comments."""
    section, name, indentation = "", "", 0
    for number, raw in enumerate(text.split("\n"), 1):
        line, depth = raw.strip(), len(raw) - len(raw.lstrip())
        if line.startswith((";", "#")):
            if comment := line.lstrip(";#").strip():
                yield Record.comment(comment, number, weight=0.5)
        elif name and line and depth > indentation:
            path = f"[{section}] {name}"
            yield Record("continuation", {"value": line}, name, line=number, sequence=path, place=path)
        elif heading := _SECTION.fullmatch(line):
            section, name = heading[1].strip(), ""
            yield Record("section", {"name": section}, line=number)
            if heading[2]:
                yield Record.comment(heading[2], number, weight=0.5)
        elif setting := _SETTING.fullmatch(line):
            name, indentation = (setting[1] or setting[3]).strip(), depth
            path, value = f"[{section}] {name}", setting[2] if setting[1] else setting[4]
            # The section is only in the sequence, so a setting whose heading is lost is moved, and not lost too.
            fields = {"value": value and value.strip()}
            yield Record("setting", fields, name, line=number, sequence=path, place=path)
        elif line:
            yield Record.error("a line is neither a section nor a setting", number, line)
            yield Record.opaque(line, number)
