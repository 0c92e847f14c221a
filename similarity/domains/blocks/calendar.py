"""iCalendar (RFC 5545)."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from similarity import Prose, Record, domain
from similarity.domains._errors import never_closed, rejected
from similarity.domains._values import quantity
from similarity.domains.blocks._calendar_time import duration, end_after
from similarity.domains.blocks._repeats import gather
from similarity.limits import check_depth
from similarity.spellings import replacing

_LOGICAL_LINE = re.compile(r"(\n*+)(.+(?:\n[ \t].*)*+)?")
_FOLD = re.compile(r"\n[ \t]")
_NAME = re.compile(r"[\w-]+")
_ESCAPE = re.compile(r"\\([\\;,nN])")
_PARAMETER = re.compile(r';([\w-]++)=((?:"[^"]*+"|[^";:]++)*+)')
_PROPERTY = re.compile(r'([\w-]++)((?:;[\w-]++=(?:"[^"]*+"|[^";:]++)*+)*+):(.*)')
# Exchange has been seen to close a zone's quotation marks after the time.
_LATE_QUOTE = re.compile(r'(?<=;TZID=")([^":]*+)(:\d{8}T\d{6})"\Z')
_LIST_ITEM = re.compile(r"(?:\\.?|[^\\,]++)++")

_ENTRIES = {"VEVENT": "event", "VTODO": "to-do", "VJOURNAL": "journal entry", "VFREEBUSY": "free/busy time"}
_KINDS = {**_ENTRIES, "VCALENDAR": "calendar", "VTIMEZONE": "time zone", "VALARM": "alarm"}
_TIMES = {"DTSTART", "DTEND", "DUE", "EXDATE", "RDATE", "RECURRENCE-ID"}
_LISTS = {"CATEGORIES", "RESOURCES", "EXDATE", "RDATE"}
_PROSE = {"SUMMARY", "DESCRIPTION", "COMMENT"}
_NUMBERS = {"PRIORITY", "SEQUENCE", "PERCENT-COMPLETE", "REPEAT", "GEO"}
_KEYWORDS = {"STATUS", "CLASS", "TRANSP", "ACTION", "METHOD", "CALSCALE"}
_KEYWORD_PARAMETERS = {"VALUE", "ROLE", "PARTSTAT", "RSVP", "CUTYPE", "RELATED", "RELTYPE", "FBTYPE", "RANGE"}
_DEFAULT_PARAMETERS = {
    ("CUTYPE", "INDIVIDUAL"),
    ("FBTYPE", "BUSY"),
    ("PARTSTAT", "NEEDS-ACTION"),
    ("RELATED", "START"),
    ("RELTYPE", "PARENT"),
    ("ROLE", "REQ-PARTICIPANT"),
    ("RSVP", "FALSE"),
}
_DEFAULT_RULE_PARTS = ("", "INTERVAL=1", "WKST=MO")
_DEFAULT_TYPES = {
    **dict.fromkeys(_TIMES, "DATE-TIME"),
    **dict.fromkeys((*_PROSE, "LOCATION"), "TEXT"),
    "TRIGGER": "DURATION",
    "URL": "URI",
}


@dataclass(slots=True)
class _Property:
    name: str
    parameters: tuple[tuple[str, str], ...]
    value: str


@dataclass
class _Component:
    name: str
    line: int
    properties: list[_Property] = field(default_factory=list)
    children: list["_Component"] = field(default_factory=list)

    def find(self, name: str) -> _Property | None:
        for each in self.properties:
            if each.name == name:
                return each
        return None

    def value(self, name: str) -> str:
        found = self.find(name)
        return found.value if found else ""


@domain(
    "calendar",
    version="2",
    extensions=[".ics"],
    free=[
        replacing("lines folded elsewhere", r"^([A-Z-]+:.)(?=.)", "\\1\n "),
        replacing("lower-case property names", r"^[A-Z-]+(?=[:;])", lambda name: name.group().lower()),
        replacing("blank lines between components", r"^BEGIN:", "\nBEGIN:"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Events, to-dos and journal entries by UID, with every property; their alarms; time zones; the calendar."""
    root = _Component("", 1)
    yield from _read(text, root)
    zone_uses = Counter(
        zone
        for calendar in root.children
        for entry in calendar.children
        for zone in {value for each in entry.properties for name, value in each.parameters if name == "TZID"}
    )
    for component in root.children:
        yield from _records(component, "", "", zone_uses)


def _read(text: str, root: _Component) -> Iterator[Record]:
    """Build the tree under `root`, and yield the lines that have no place in it."""
    stack, line, folds = [root], 1, 0
    for line_ends, folded in _LOGICAL_LINE.findall(text):
        line, folds = line + folds + len(line_ends), folded.count("\n")
        content = (_FOLD.sub("", folded) if folds else folded).strip()
        match = _PROPERTY.fullmatch(content) or _PROPERTY.fullmatch(_LATE_QUOTE.sub(r'\1"\2', content))
        name, value = (match[1].upper(), match[3].strip()) if match else ("", "")
        if name == "BEGIN" and _NAME.fullmatch(value):
            component = _Component(value.upper(), line)
            if component.name in _ENTRIES or component.name == "VTIMEZONE":
                # These never nest, so a missing END costs only its own entry.
                while stack[-1] is not root and stack[-1].name != "VCALENDAR":
                    yield _unclosed(stack.pop())
            stack[-1].children.append(component)
            stack.append(component)
            check_depth(len(stack))
        elif name == "END" and any(each.name == value.upper() for each in stack[1:]):
            while (innermost := stack.pop()).name != value.upper():
                yield _unclosed(innermost)
        elif match and name not in ("BEGIN", "END") and len(stack) > 1:
            stack[-1].properties.append(_Property(name, _parameters(name, match[2]) if match[2] else (), value))
        elif content:
            yield from rejected(content, line, "a property inside a component", 0.25)
    yield from map(_unclosed, reversed(stack[1:]))


def _unclosed(component: _Component) -> Record:
    return never_closed(f"BEGIN:{component.name}", component.line)


def _parameters(owner: str, text: str) -> tuple[tuple[str, str], ...]:
    pairs = []
    for written, value in _PARAMETER.findall(text):
        name, value = written.upper(), value.replace('"', "")
        pair = name, value.upper() if name in _KEYWORD_PARAMETERS else value
        if pair not in _DEFAULT_PARAMETERS and pair != ("VALUE", _DEFAULT_TYPES.get(owner)):
            pairs.append(pair)
    return tuple(sorted(pairs))


def _records(component: _Component, owner: str, default_zone: str, zone_uses: Counter[str]) -> Iterator[Record]:
    kind = _KINDS.get(component.name, component.name)
    if component.name == "VTIMEZONE":
        # One record however long its history is, and heavier for each entry that depends on it.
        zone = component.value("TZID")
        fields = gather(_zone_pairs(component))
        yield Record(kind, fields, zone, max(1, zone_uses[zone] / 4), component.line)
        return
    fields = gather(_pairs(component, default_zone))
    key = f"{component.value('UID')} {component.value('RECURRENCE-ID')}".strip()
    if owner:
        yield Record(kind, {**fields, "of": owner}, owner, 0.25, component.line)
    elif component.name == "VCALENDAR":
        default_zone = component.value("X-WR-TIMEZONE")
        yield Record(kind, fields, kind, 0.5, component.line)
    else:
        yield Record(kind, fields, key or None, line=component.line)
    if component.name != "VCALENDAR":
        owner = key or owner or component.value("SUMMARY")
    for child in component.children:
        yield from _records(child, owner, default_zone, zone_uses)


def _zone_pairs(component: _Component) -> Iterator[tuple[str, object]]:
    yield from _pairs(component, "")
    for rule in component.children:
        parts = sorted(f"{name}={value}" for name, value in _zone_pairs(rule))
        yield f"{rule.name} from {rule.value('DTSTART')}", " ".join(parts)


def _pairs(component: _Component, default_zone: str) -> Iterator[tuple[str, object]]:
    start = component.find("DTSTART")
    for each in component.properties:
        name, value, parameters = each.name, each.value, each.parameters
        if name == "DURATION" and start and not parameters:
            zone = dict(start.parameters).get("TZID", default_zone)
            if end := end_after(start.value, value, zone):
                name, value, parameters = "DUE" if component.name == "VTODO" else "DTEND", end, start.parameters
        if name in _TIMES and default_zone and not parameters and not value.endswith("Z"):
            parameters = (("TZID", default_zone),)
        detail = ";".join(map("=".join, parameters)) if parameters else ""
        if name in _PROSE:
            # Prose would make a line break free.
            yield name, Prose(_unescape(value).replace("\n", " ↵ "))
            if detail:
                yield f"{name} parameters", detail
            continue
        for item in (name in _LISTS and _LIST_ITEM.findall(value)) or [value]:
            meaning = _meaning(name, item.strip())
            yield name, f"{meaning} ({detail})" if detail else meaning


def _meaning(name: str, value: str) -> object:
    if name in _KEYWORDS:
        return value.upper()
    if name in _NUMBERS:
        return tuple(map(quantity, value.split(";"))) if ";" in value else quantity(value)
    if name in ("TZOFFSETFROM", "TZOFFSETTO") and re.fullmatch(r"[+-][0-9]{4}00", value):
        return value[:-2]  # the seconds are optional
    if name in ("RRULE", "EXRULE"):
        parts = (part.partition("=") for part in value.upper().split(";") if part not in _DEFAULT_RULE_PARTS)
        return ";".join(sorted(f"{part}={','.join(sorted(items.split(',')))}" for part, _, items in parts))
    if name in ("TRIGGER", "DURATION") and (length := duration(value)):
        return f"{length.days} days, {length.seconds} seconds"
    if value[:7].lower() == "mailto:":
        return f"mailto:{value[7:]}"
    return _unescape(value)


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], text) if "\\" in text else text
