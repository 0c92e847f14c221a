"""BibTeX databases."""

import re
from collections.abc import Iterator

from similarity import Prose, Record
from similarity.domains._errors import never_closed
from similarity.domains.prose._paragraphs import comment, opaque

ENTRY_START = re.compile(r"^[ \t]*+(?=@[A-Za-z]+\s*[{(])", re.MULTILINE)

_OPENING = re.compile(r"@([A-Za-z]+)\s*([{(])\s*")
_KEY = re.compile(r"([^\s,{}]+)\s*")
_FIELD = re.compile(r"""[\s,]*+([^\s=,{}()"#%]++)\s*=\s*""")
_BARE = re.compile(r"""[^\s,{}()"#%]+""")
_JOIN = re.compile(r"\s*+#\s*")
_CLOSING = {"{": re.compile(r"[\s,]*\}"), "(": re.compile(r"[\s,]*\)")}
_DELIMITER = re.compile(r'[{}"]')
_REMARK = re.compile(r"\s*+%(.*)")
_REST_OF_LINE = re.compile(r"[\s,]*+(.+)")
_NEXT_FIELD = re.compile(r",[ \t]*+\n[ \t]*+\w++[ \t]*+=")
_GOES_ON = re.compile(r"\s*+[,})]")
_MOST_BAD_LINES = 20  # in one entry; each may be read to the entry's end
_PROSE_FIELDS = frozenset({"abstract", "annote", "note", "title"})


def bibtex_records(text: str) -> Iterator[Record]:
    """An entry ends before the next one starts, so that a lost brace cannot spoil the others."""
    line = 1
    for chunk in ENTRY_START.split(text):
        end = 0
        if opening := _OPENING.match(chunk):
            try:
                records, end = _entry(chunk, opening, line)
            except ValueError:
                records, end = [opaque(" ".join(chunk.split()), line), never_closed("an entry", line)], len(chunk)
            yield from records
        for number, rest in enumerate(chunk[end:].split("\n"), line + chunk.count("\n", 0, end)):
            if rest.strip():
                yield _unordered(comment(rest.strip().removeprefix("%"), number))
        line += chunk.count("\n")


def _unordered(record: Record) -> Record:
    record.sequence, record.tie = "bibliography", True
    return record


def _entry(chunk: str, opening: re.Match[str], line: int) -> tuple[list[Record], int]:
    kind, at = opening[1].lower(), opening.end()
    if kind == "comment":
        text, at = _delimited(chunk, opening.start(2))
        return [_unordered(comment(text, line))], at
    fields: dict[str, str] = {"@type": kind}
    remarks: list[Record] = []
    errors: list[Record] = []
    if kind == "preamble":
        fields["text"], at = _value(chunk, at)
    elif kind != "string" and (key := _KEY.match(chunk, at)):
        fields["@key"], at = key[1], key.end()
    while not (closing := _CLOSING[opening[2]].match(chunk, at)):
        if remark := _REMARK.match(chunk, at + chunk.startswith(",", at)):
            remarks.append(comment(remark[1], line))
            at = remark.end()
        elif len(errors) < _MOST_BAD_LINES and (field := _field(chunk, at)):
            name, value, end = field
            if fields.keys() - {"@type"} and not chunk[at:end].lstrip().startswith(",") and not (remarks or errors):
                errors.append(Record.error("a comma is missing between fields", line + chunk.count("\n", 0, at)))
            name, at = f"{name} ({len(fields)})" if name in fields else name, end
            fields[name] = Prose(value) if name in _PROSE_FIELDS else value
        elif len(errors) < _MOST_BAD_LINES and (bad := _REST_OF_LINE.match(chunk, at)):
            number, at = line + chunk.count("\n", 0, bad.start(1)), bad.end()
            remarks.append(opaque(" ".join(bad[1].split()), number))
            errors.append(Record.error("expected a field", number, bad[1]))
        else:
            errors.append(never_closed("an entry", line))
            break
    weight = sum(len(name) + len(value) for name, value in fields.items())
    entry = Record("entry", fields, fields.get("@key") or tuple(fields), weight, line)
    return [_unordered(record) for record in (entry, *remarks)] + errors, closing.end() if closing else at


def _field(chunk: str, at: int) -> tuple[str, str, int] | None:
    """A field's name and value, and where it ends. A value that takes the entry's closing brace has lost its own."""
    if not (field := _FIELD.match(chunk, at)):
        return None
    try:
        value, end = _value(chunk, field.end())
    except ValueError:
        return None
    if _NEXT_FIELD.search(chunk, field.end(), end) and not _GOES_ON.match(chunk, end):
        return None
    return field[1].lower(), value, end


def _value(chunk: str, at: int) -> tuple[str, int]:
    """Braces, quotes and a bare number are alike; the name of a string is marked, so as to differ from its letters."""
    parts = []
    while True:
        if chunk.startswith(("{", '"'), at):
            text, at = _delimited(chunk, at)
        elif bare := _BARE.match(chunk, at):
            text, at = bare[0] if bare[0].isdigit() else f"‹{bare[0].lower()}›", bare.end()
        else:
            raise ValueError("expected a value")
        parts.append(text)
        if not (join := _JOIN.match(chunk, at)):
            return " ".join("".join(parts).split()), at
        at = join.end()


def _delimited(chunk: str, start: int) -> tuple[str, int]:
    depth, closer = 0, '"' if chunk[start] == '"' else "}"
    for found in _DELIMITER.finditer(chunk, start + 1):
        if not depth and found[0] == closer:
            return chunk[start + 1 : found.start()], found.end()
        depth += (found[0] == "{") - (found[0] == "}")
    raise ValueError("unclosed value")
