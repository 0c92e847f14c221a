"""Aerodrome weather in the METAR, SPECI and TAF codes, as loose reports or in a WMO bulletin."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, compress, filterfalse

from similarity import Ignored, Record, domain
from similarity.domains.blocks._banners import (
    BANNER_WEIGHT,
    LONGER_RULES,
    RULES,
    banner_records,
    indentation,
    is_rule,
)
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_CHANGE_WEIGHT = 0.5
_PHENOMENA = "DZ|RA|SN|SG|IC|PL|GR|GS|UP|BR|FG|FU|VA|DU|SA|HZ|PY|PO|SQ|FC|SS|DS|MI|PR|BC|DR|BL|SH|TS|FZ"

_TYPE = r"(?P<type>METAR|SPECI|TAF)(?P<flags>(?: (?:AMD|COR|RTD))*)"
_TYPE_LINE = re.compile(_TYPE)
_OPENING = re.compile(rf"(?:{_TYPE} )?(?P<station>[A-Z][A-Z0-9]{{3}}) (?:(?P<time>\d{{6}})Z\b|(?=\d{{4}}/\d{{4}}))")
_BULLETIN = re.compile(r"(?P<product>[A-Z]{4}\d\d) (?P<centre>[A-Z]{4}) (?P<time>\d{6})(?: (?P<version>[A-Z]{3}))?")
_CLOSER = re.compile(r"=(?:(?<=[^=\s]=)|(?<=[^=\s] =))[ \t]*$", re.MULTILINE)
_CHANGE = re.compile(r"FM\d{6}|TEMPO|BECMG|INTER|PROB\d\d")
# Each named part of a group is a field of the report.
_GROUP = re.compile(
    "|".join(
        [
            r"(?P<wind_from>\d{3}|VRB|///)(?P<wind_speed>P?\d{1,3}|//)(?:G(?P<gust>P?\d{1,3}))?(?P<wind_unit>KT|MPS|KMH)",
            r"(?P<wind_varying>\d{3}V\d{3})",
            r"(?P<visibility>CAVOK|\d|\d{4}(?:NDV|[NESW]{1,2})?|[PM]?\d{1,2}(?:/\d{1,2})?SM)",
            r"(?P<sky>(?:FEW|SCT|BKN|OVC|VV)(?:\d{3}|///)(?:CB|TCU|///)?|CLR|SKC|NSC|NCD)",
            r"(?P<valid>\d{4}/\d{4})",
            r"(?P<temperature>M?\d{1,2})/(?P<dew_point>M?\d{1,2})?",
            r"(?P<pressure>[AQ]\d{4})",
            r"(?P<flags>AUTO|COR|AMD|RTD|NIL|CNL|CC[A-Z])",
            rf"(?P<weather>[+-]?(?:VC|RE)?(?:{_PHENOMENA}){{1,5}}|NSW)",
            r"(?P<runways>R\d\d[LCR]?/\S+)",
            r"(?P<wind_shear>WS\d{3}/\S+)",
            r"(?P<extremes>T[XN]M?\d\d/\d{4}Z)",
            r"(?P<trend>NOSIG)",
        ]
    )
)
_PARTS = tuple(_GROUP.groupindex)
_MEASURED = frozenset({"wind_speed", "gust", "temperature", "dew_point"})
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")


@domain(
    "weather",
    extensions=[".metar", ".taf"],
    order="counts among a forecast's change groups",
    free=[
        INDENTATION,
        TRAILING_SPACES,
        LONGER_RULES,
        replacing("remarks on their own line", r"(?<=[AQ]\d{4}) RMK ", "\n     RMK "),
    ],
    ignores=[
        RULES,
        Ignored("type line", r"^ *(METAR|TAF) *$", "a report is a TAF if it has a period, and otherwise a METAR"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Observations and forecasts by station and time, with a field for each group; change groups; headings."""
    announced = None
    for number, entry in _entries(text):
        if opening := _OPENING.match(entry):
            yield from _report(opening if opening["type"] else announced, opening, number)
            if announced and announced["flags"]:  # "TAF AMD" speaks of one report only
                announced = None
        elif type_line := _TYPE_LINE.fullmatch(entry):
            announced = type_line
        elif heading := _BULLETIN.fullmatch(entry):
            announced = None
            yield Record("bulletin", heading.groupdict(), weight=BANNER_WEIGHT, line=number)
        else:
            yield from banner_records(entry, number)


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each report on one line, without its closing `=`, and each other line as it is."""
    start, margin = 0, 0
    report: list[str] = []
    # A WMO bulletin ends its lines with CR CR LF, which reads as a blank line. It closes its reports instead.
    closes_reports = _CLOSER.search(text)
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(raw.split())
        if not line and (closes_reports or not report):
            continue
        opens = _OPENING.match(line)
        if report and (opens or not _continues(line, indentation(raw) > margin)):
            yield start, " ".join(report)
            report = []
        if opens:
            start, margin = number, indentation(raw)
        if not opens and not report:
            yield number, line
            continue
        *closed, rest = map(str.strip, line.split("="))
        for part in closed:
            yield start, " ".join([*report, part])
            start, report = number, []
        if rest:
            report.append(rest)
    if report:
        yield start, " ".join(report)


def _continues(line: str, indented: bool) -> bool:
    if not line or is_rule(line) or _TYPE_LINE.fullmatch(line):
        return False
    first = line.partition(" ")[0].rstrip("=")
    return indented or line.endswith("=") or first == "RMK" or bool(_CHANGE.fullmatch(first) or _GROUP.fullmatch(first))


def _report(announced: re.Match[str] | None, opening: re.Match[str], line: int) -> Iterator[Record]:
    body, has_remarks, remarks = f"{opening.string[opening.end() :]} ".partition(" RMK ")
    parts = [announced["flags"].split() if announced else []]
    if _CHANGE.search(body):
        for group in body.split():
            if _CHANGE.fullmatch(group) and not _is_probability(parts[-1], group):
                parts.append([])
            parts[-1].append(group)
    else:
        parts[0] += body.split()
    fields = _decode(parts[0])
    kind = announced["type"] if announced else "TAF" if "valid" in fields else "METAR"
    if has_remarks:
        fields["remarks"] = remarks.strip()
    owner = {"station": opening["station"], "time": opening["time"]}
    name = " ".join(filter(None, owner.values()))
    yield Record("forecast" if kind == "TAF" else "observation", {**owner, "type": kind, **fields}, name, line=line)
    for part in parts[1:]:
        change = " ".join(filter(_CHANGE.fullmatch, part))
        fields = {**owner, "change": change, **_decode(list(filterfalse(_CHANGE.fullmatch, part)))}
        key = f"{name} {change} {fields.get('valid', '')}".strip()
        yield Record("change group", fields, key, _CHANGE_WEIGHT, line, sequence=name)


def _is_probability(before: list[str], group: str) -> bool:
    """Whether `group` completes a marker such as PROB30 TEMPO."""
    return group in ("TEMPO", "INTER") and len(before) == 1 and before[0].startswith("PROB")


def _decode(groups: list[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    repeats: dict[str, list[str]] = {}
    for name, value in chain.from_iterable(map(_group_fields, groups)):
        if name in fields:
            repeats.setdefault(name, [fields[name]]).append(value)
        else:
            fields[name] = value
    for name, values in repeats.items():
        fields[name] = " ".join(sorted(values) if name == "flags" else values)
    return fields


@lru_cache(maxsize=1024)
def _group_fields(group: str) -> tuple[tuple[str, str], ...]:
    if not (match := _GROUP.fullmatch(group)):
        return (("other groups", group),)
    if (name := match.lastgroup) and match[name] == group:  # a group of one part
        return ((name.replace("_", " "), group),)
    # Kept as text, since M00 (just below freezing) is not 00.
    return tuple(
        (name.replace("_", " "), _PADDING.sub("", match[name]) if name in _MEASURED else match[name])
        for name in compress(_PARTS, match.groups())
    )
