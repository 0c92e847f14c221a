"""DNS zone files (RFC 1035). Nothing is included or generated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from similarity import Ignored, Record, Result, compare_records, domain
from similarity.domains._errors import rejected
from similarity.domains.blocks._resource_data import absolute, data_fields, is_type, seconds
from similarity.spellings import BLANK_LINES, TRAILING_SPACES, replacing

_TOKEN = re.compile(r';.*|[()]|(?:"(?:[^"\\]++|\\.)*+"|[^\s;()"\\]++|\\.)++|["\\].*')
_SPECIAL = re.compile(r'[;()"\\]')
_UNFINISHED = re.compile(r'"(?:[^"\\]++|\\.)*+\\?|\\')
_CLASSES = {"IN", "CH", "HS"}
_COMMENT_WEIGHT = 0.25
_LONGEST_NAME = 255


@dataclass(slots=True)
class _Entry:
    line: int
    text: str
    tokens: list[str]
    broken: bool = False


@dataclass
class _Zone:
    """What a record inherits from the lines above it."""

    origin: str = "@"  # until the file names it, since the server's configuration may
    owner: str = ""
    default_ttl: int | None = None
    last_ttl: object = None
    family: str = "IN"


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel, except that a lost origin costs one record, since the server's configuration then supplies it."""
    origin = next((str(each.key) for each in original if each.kind == "SOA record"), "@")
    if _lacks_origin(origin) or not any(_lacks_origin(each.key) for each in candidate):
        return compare_records(original, candidate)

    def completed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(completed, value))
        return absolute(str(value).removesuffix(".@"), origin) if _lacks_origin(value) else value

    settled = [
        replace(each, key=completed(each.key), fields={name: completed(value) for name, value in each.fields.items()})
        for each in candidate
    ]
    return compare_records([*original, Record("origin", {"name": origin})], settled)


def _lacks_origin(value: object) -> bool:
    return isinstance(value, str) and (value == "@" or value.endswith(".@"))


@domain(
    "dns",
    version="2",
    compare=_compare,
    extensions=[".zone", ".db"],
    free=[BLANK_LINES, TRAILING_SPACES, replacing("more space after the owner", r"^([\w@.*-]+)[ \t]", "\\1 \t")],
    ignores=[
        Ignored("empty comment", r"^[ \t]*;[; \t]*$", "it holds nothing"),
        Ignored("directive", r"^\$(?:ORIGIN|TTL)[ \t]+[^\s;]+", "it counts in the records that it governs, if any"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Resource records by full name and type, with their TTL and data; comments."""
    zone = _Zone()
    for entry in _entries(text):
        if isinstance(entry, Record):
            yield entry
        elif entry.broken:
            if entry.tokens and not entry.text[0].isspace():  # the lines below may inherit its owner
                zone.owner = absolute(entry.tokens[0], zone.origin)
            yield from rejected(entry.text, entry.line, "quotes and parentheses in pairs")
        elif entry.tokens[0].startswith("$"):
            yield from _directive(entry, zone)
        else:
            yield from _resource(entry, zone)


def _entries(text: str) -> Iterator[_Entry | Record]:
    """Comments, and entries with the lines inside parentheses joined."""
    held: list[_Entry] = []
    for number, line in enumerate(text.split("\n"), 1):
        tokens = _TOKEN.findall(line) if _SPECIAL.search(line) else line.split()
        if tokens and tokens[-1].startswith(";") and (comment := tokens.pop().lstrip("; \t").strip()):
            yield Record.comment(comment, number, weight=_COMMENT_WEIGHT)
        if not tokens:
            continue
        entry = _Entry(number, line, tokens, bool(_UNFINISHED.fullmatch(tokens[-1])))
        if not held and "(" not in line and ")" not in line:
            yield entry
            continue
        opened = tokens.count("(") - tokens.count(")")
        if held and "(" in tokens:
            yield from _never_closed(held)
            held = []
        if opened > 0 or (held and not opened):
            held.append(entry)
            continue
        parts, held = [*held, entry], []
        tokens = [token for part in parts for token in part.tokens]
        words = [token for token in tokens if token not in ("(", ")")]
        broken = not words or tokens.count("(") != tokens.count(")") or any(part.broken for part in parts)
        yield _Entry(parts[0].line, "\n".join(part.text for part in parts), words, broken)
    yield from _never_closed(held)


def _never_closed(held: list[_Entry]) -> Iterator[_Entry]:
    """Read the lines one by one, so that a lost parenthesis does not take the rest of the zone along."""
    if held:
        held[0].broken = True
    yield from held


def _directive(entry: _Entry, zone: _Zone) -> Iterator[Record]:
    name, *arguments = entry.tokens
    name = name.upper()
    if name == "$ORIGIN" and len(arguments) == 1:
        if len(origin := absolute(arguments[0], zone.origin)) > _LONGEST_NAME:
            yield Record.error(f"line {entry.line}: the origin is longer than {_LONGEST_NAME} characters", fatal=True)
            yield Record.opaque(entry.text, entry.line)
        else:
            zone.origin = origin
    elif name == "$TTL" and len(arguments) == 1 and (ttl := seconds(arguments[0])) is not None:
        zone.default_ttl = ttl
    elif name in ("$INCLUDE", "$GENERATE"):
        fields = {"arguments": " ".join(arguments), "origin": zone.origin, "ttl": zone.default_ttl}
        yield Record(name, fields, line=entry.line)
    else:
        yield from rejected(entry.text, entry.line, "a directive with its argument")


def _resource(entry: _Entry, zone: _Zone) -> list[Record]:
    tokens = iter(entry.tokens)
    owner = (zone.owner or zone.origin) if entry.text[0].isspace() else absolute(next(tokens), zone.origin)
    stated_ttl, family, kind = None, None, ""
    for token in tokens:  # the TTL and the class may come in either order
        if stated_ttl is None and (stated_ttl := seconds(token)) is not None:
            continue
        if family or token.upper() not in _CLASSES:
            kind = token.upper()
            break
        family = token.upper()
    if not is_type(kind):
        return rejected(entry.text, entry.line, "a resource record")
    if kind == "SOA" and zone.origin == "@":
        zone.origin = owner
    data = data_fields(kind, list(tokens), zone.origin)
    for ttl in (stated_ttl, zone.default_ttl, zone.last_ttl, data.get("minimum")):
        if ttl is not None:
            break
    zone.owner, zone.last_ttl, zone.family = owner, ttl, family or zone.family
    label = f"{kind} record" if zone.family == "IN" else f"{zone.family} {kind} record"
    record = Record(label, {"name": owner, "ttl": ttl, **data}, owner, line=entry.line)
    if data.get("data") == () and kind not in ("APL", "NULL"):  # only these two may be empty
        return [record, Record.error("a resource record has no data", entry.line)]
    return [record]
