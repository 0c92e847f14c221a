"""Weaving drafts in the Weaving Information File format (WIF 1.1)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains._errors import rejected
from similarity.domains._values import number_or_text, quantity
from similarity.spellings import BLANK_LINES, INDENTATION, TRAILING_SPACES, replacing

# What the number before "=" counts, in the sections that are lists.
_NUMBERED = {
    "threading": "end",
    "treadling": "pick",
    "liftplan": "pick",
    "tieup": "treadle",
    "color table": "color",
    "notes": "line",
    **{
        f"{side} {detail}": thread
        for side, thread in (("warp", "end"), ("weft", "pick"))
        for detail in ("colors", "spacing", "spacing zoom", "thickness", "thickness zoom", "symbols")
    },
}
_SETS = ("threading", "treadling", "liftplan", "tieup")  # of shafts or of treadles
# Here a semicolon starts a comment. In other sections, it may be part of the text.
_NUMERIC = {*_NUMBERED, "contents", "weaving", "warp", "weft", "color palette"} - {"notes"}
_BOOLEANS = dict.fromkeys(["true", "yes", "on", "1"], "true") | dict.fromkeys(["false", "no", "off", "0"], "false")
_HEADING = re.compile(r"\[([^\[\]]+)\]\s*(?:;(.*))?")
_INDEX = re.compile("[0-9]{1,9}")
_PLAIN_ENTRY = re.compile("([1-9][0-9]{0,8})=([0-9]{1,9}(?:,[0-9]{1,9})*+)")

# An entry that others depend on gains this much weight for each end or pick that it governs.
_PER_THREAD_GOVERNED = 0.25


_Sections = defaultdict[str, dict[str, object]]


@domain(
    "weaving",
    version="2",
    extensions=[".wif"],
    order="free: ends, picks and treadles carry their numbers",
    free=[
        INDENTATION,
        TRAILING_SPACES,
        BLANK_LINES,
        replacing("spaces around =", r"^([\w ]+)=", r"\1 = "),
        replacing("lower-case section names", r"^\[[A-Z ]+\]", lambda match: match[0].lower()),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Numbered entries (threading, tie-up, treadling, lift plan, each thread's colour), settings, text and notes."""
    sections: _Sections = defaultdict(dict)
    records = list(_records(text, sections))
    governed = {(_kind(section), name): count for (section, name), count in _threads_governed(sections).items()}
    kinds = {kind for kind, _ in governed}
    for record in records:
        if record.kind in kinds:
            record.weight += _PER_THREAD_GOVERNED * governed.get((record.kind, str(record.key)), 0)
    return iter(records)


def _kind(section: str) -> str:
    return f"[{section}] entry"


def _records(text: str, sections: _Sections) -> Iterator[Record]:
    """Each entry is also put into `sections`. It has one field, so that its number alone earns nothing."""
    section, kind, counted = "", "", None
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := raw.strip()):
            continue
        if counted and (plain := _PLAIN_ENTRY.fullmatch(line)):  # nearly every line of a draft
            name = f"{counted} {plain[1]}"
            meaning = sections[section][name] = _numbers(section, plain[2].split(","))
            yield Record(kind, {name: meaning}, name, 1.0, number)
            continue
        name, equals, value = line.partition("=")
        comment: str | None = None
        if line.startswith(";"):
            comment = line.lstrip(";")
        elif heading := _HEADING.fullmatch(line):
            section, comment = " ".join(heading[1].lower().split()), heading[2]
            kind, counted = _kind(section), _NUMBERED.get(section) if section in _NUMERIC else None
            yield Record("section", {"name": section}, line=number)
        elif section and name and equals:
            if section in _NUMERIC and ";" in value:
                value, _, comment = value.partition(";")
            name = " ".join(name.lower().split())
            if section in _NUMBERED and _INDEX.fullmatch(name):
                name = f"{_NUMBERED[section]} {int(name)}"
            meaning = sections[section][name] = _value(section, name, value.strip())
            yield Record(kind, {name: meaning}, name, 1.0, number)
        elif section.startswith("private"):  # a program's own section may hold anything
            yield Record.opaque(line, number)
        else:
            yield from rejected(line, number, "a section, or a name and a value inside one")
        if comment is not None:
            yield Record.comment(comment, number)


def _value(section: str, name: str, text: str) -> object:
    if section == "notes" or (section, name) == ("text", "title"):
        return Prose(text)
    if section == "contents" or (section, name) == ("weaving", "rising shed"):
        return _BOOLEANS.get(text.lower(), text)
    if section not in _NUMERIC:
        return number_or_text(text)
    if name == "units":
        return text.lower()
    parts = [part.strip() for part in text.split(",")]
    if not all(map(_INDEX.fullmatch, parts)):
        return quantity(text or ("0" if section in _SETS else ""))  # both nothing and 0 mean no shaft
    return _numbers(section, parts)


def _numbers(section: str, parts: list[str]) -> object:
    if len(parts) == 1:
        return int(parts[0])
    return tuple(sorted(map(int, parts)) if section in _SETS else map(int, parts))


def _threads_governed(sections: _Sections) -> Counter[tuple[str, str]]:
    """How many ends and picks depend on each treadle's tie-up, each colour, each default colour and the shed."""
    governed: Counter[tuple[str, str]] = Counter()
    threads = {"warp": len(sections["threading"]), "weft": max(len(sections["treadling"]), len(sections["liftplan"]))}
    governed["weaving", "rising shed"] = threads["weft"]
    for value in sections["treadling"].values():
        for treadle in _listed(value):
            governed["tieup", f"treadle {treadle}"] += 1
    for side, count in threads.items():
        colors = sections[f"{side} colors"]
        governed.update(("color table", f"color {_listed(value)[0]}") for value in colors.values())
        if "color" in sections[side]:
            by_default = governed[side, "color"] = max(count - len(colors), 0)
            governed["color table", f"color {_listed(sections[side]['color'])[0]}"] += by_default
    return governed


def _listed(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)
