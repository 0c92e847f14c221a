"""gettext catalogues (PO and POT)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import rejected
from similarity.spellings import BLANK_LINES, INDENTATION, TRAILING_SPACES, replacing

_STRING = re.compile(r'"((?:[^"\\]++|\\[abfnrtv"\\0-7x])*+)"')
# Its groups are the keyword, the first string's content, and any further strings.
_STATEMENT = re.compile(
    rf"(msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)?\s*+{_STRING.pattern}\s*+((?:{_STRING.pattern}\s*+)*+)"
)
_MARKER = re.compile(r"#~\||#[~|:,.]?")
_ESCAPE = re.compile(r"\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|.)")
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_COMMENTS = {"#": "translator's comment", "#.": "extracted comment", "#:": "references", "#,": "flags"}
_HEADER_WEIGHT = 0.25


@dataclass
class _Entry:
    line: int
    strings: dict[str, list[str]] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    obsolete: bool = False
    translated: bool = False

    def text(self, keyword: str) -> str:
        text = "".join(self.strings[keyword])
        return _ESCAPE.sub(_unescape, text) if "\\" in text else text


@domain(
    "translation",
    version="2",
    extensions=[".po", ".pot"],
    free=[
        INDENTATION,
        TRAILING_SPACES,
        BLANK_LINES,
        replacing("strings wrapped elsewhere", r'^(msgid|msgstr) "(?!")', '\\1 ""\n"'),
    ],
    ignores=[Ignored("empty comment or continuation", r'^[ \t]*(?:#[.:,~]?|"")[ \t]*$', "it holds nothing")],
)
def parse(text: str) -> Iterator[Record]:
    """Entries by context and msgid, obsolete ones too, with translations, flags, comments and references; headers."""
    entries: list[_Entry] = []
    yield from _read(text, entries)
    plural_rule = ""
    for entry in entries:
        if ("msgid" in entry.strings) != entry.translated:
            yield Record.error("an entry needs both msgid and msgstr", entry.line)
        fields = {keyword: entry.text(keyword) for keyword in entry.strings} | _comment_fields(entry)
        if fields.get("msgid") == "" and "msgstr" in fields and "msgctxt" not in fields and not entry.obsolete:
            for header in filter(str.strip, str(fields.pop("msgstr")).split("\n")):
                name, _, value = (part.strip() for part in header.partition(":"))
                if name == "Plural-Forms":
                    value = plural_rule = "".join(value.split()).rstrip(";")
                # The language is that of every entry.
                weight = max(1, len(entries) / 10) if name == "Language" else _HEADER_WEIGHT
                yield Record("header", {name: value}, name, weight, entry.line)
            del fields["msgid"]
            if fields:
                yield Record("heading", fields, "heading", 2 * _HEADER_WEIGHT, entry.line)
        elif entry.strings:
            if plural_rule and "msgid_plural" in fields:
                fields["plural rule"] = plural_rule
            if entry.obsolete:
                fields["obsolete"] = True
            yield Record("entry", fields, (fields.get("msgctxt"), fields.get("msgid")), line=entry.line)
        elif fields:
            yield Record("comment", fields, weight=_HEADER_WEIGHT, line=entry.line)


def _read(text: str, entries: list[_Entry]) -> Iterator[Record]:
    """Fill `entries`, and yield the lines that belong to none."""
    continued: list[str] | None = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        marker = found[0] if line.startswith("#") and (found := _MARKER.match(line)) else ""
        if not (content := line[len(marker) :].strip() if marker else line):
            continue
        statement = None if marker in _COMMENTS else _STATEMENT.fullmatch(content)
        if statement and not statement[1] and continued is not None:
            continued += _strings(statement)
            continue
        keyword = statement[1] if statement else None
        if marker or content.startswith("msg"):  # any other stray line leaves a string free to go on
            continued = None
        if not keyword and marker not in _COMMENTS:
            yield from rejected(line, number, "a keyword, a quoted string or a comment", _HEADER_WEIGHT)
            continue
        name = f"previous {keyword}" if "|" in marker else keyword or ""
        if not entries or name in entries[-1].strings or (entries[-1].translated and not name.startswith("msgstr")):
            entries.append(_Entry(number))
        entry = entries[-1]
        if statement:
            continued = entry.strings[name] = _strings(statement)
            entry.translated |= name.startswith("msgstr")
            entry.obsolete |= marker == "#~"
        else:
            entry.comments[marker].append(content)


def _strings(statement: re.Match[str]) -> list[str]:
    return [statement[2], *_STRING.findall(statement[3])] if statement[3] else [statement[2]]


def _comment_fields(entry: _Entry) -> dict[str, object]:
    fields: dict[str, object] = {}
    for marker, lines in entry.comments.items():
        if marker == "#:":
            fields[_COMMENTS[marker]] = " ".join(sorted(" ".join(lines).split()))
        elif marker == "#,":
            fields[_COMMENTS[marker]] = ", ".join(sorted(flag.strip() for flag in ",".join(lines).split(",")))
        else:
            fields[_COMMENTS[marker]] = Prose(" ".join(lines))
    return fields


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)
