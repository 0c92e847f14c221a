"""Weaving drafts in the Weaving Information File format (WIF 1.1)."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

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

# An entry that others depend on gains this much weight for each end or pick that it governs.
_PER_THREAD_GOVERNED = 0.25


class _Entry(NamedTuple):
    section: str
    name: str
    value: object
    line: int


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
    parts = list(_parts(text))
    entries = {(each.section, each.name): each for each in parts if isinstance(each, _Entry)}
    governed = _threads_governed(list(entries.values()))
    for part in parts:
        if isinstance(part, Record):
            yield part
            continue
        section, name, value, line = part
        weight = 1 + _PER_THREAD_GOVERNED * governed[section, name]
        # One field, so that an end on the wrong shaft earns nothing for having the right number.
        yield Record(f"[{section}] entry", {name: value}, name, weight, line)


def _parts(text: str) -> Iterator[Record | _Entry]:
    section = ""
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        name, equals, value = line.partition("=")
        comment: str | None = None
        if line.startswith(";"):
            comment = line.lstrip(";")
        elif heading := _HEADING.fullmatch(line):
            section, comment = " ".join(heading[1].lower().split()), heading[2]
            yield Record("section", {"name": section}, line=number)
        elif section and name and equals:
            if section in _NUMERIC and ";" in value:
                value, _, comment = value.partition(";")
            name = " ".join(name.lower().split())
            if section in _NUMBERED and _INDEX.fullmatch(name):
                name = f"{_NUMBERED[section]} {int(name)}"
            yield _Entry(section, name, _value(section, name, value.strip()), number)
        elif line and section.startswith("private"):  # a program's own section may hold anything
            yield Record.opaque(line, number)
        elif line:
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
    numbers = [int(part) for part in parts]
    if section in _SETS:
        numbers.sort()
    return numbers[0] if len(numbers) == 1 else tuple(numbers)


def _threads_governed(entries: list[_Entry]) -> Counter[tuple[str, str]]:
    """How many ends and picks depend on each treadle's tie-up, each colour, each default colour and the shed."""
    governed: Counter[tuple[str, str]] = Counter()
    sizes = Counter(each.section for each in entries)
    threads = {"warp": sizes["threading"], "weft": max(sizes["treadling"], sizes["liftplan"])}
    governed["weaving", "rising shed"] = threads["weft"]
    for section, name, value, _ in entries:
        numbers = value if isinstance(value, tuple) else (value,)
        if section == "treadling":
            governed.update(("tieup", f"treadle {treadle}") for treadle in numbers)
        elif section in ("warp colors", "weft colors"):
            governed["color table", f"color {numbers[0]}"] += 1
        elif section in threads and name == "color":
            by_default = max(threads[section] - sizes[f"{section} colors"], 0)
            governed[section, name] = by_default
            governed["color table", f"color {numbers[0]}"] += by_default
    return governed
