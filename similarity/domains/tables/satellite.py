"""Two-line element sets (TLE), with or without name lines."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from similarity import Record, domain
from similarity.domains._errors import rejected
from similarity.spellings import BLANK_LINES, INDENTATION, TRAILING_SPACES, replacing

_WIDTH = 69
_CATALOGUE = r"[0-9A-Z]{1,5}"
_PACKED = r"[+-]?\d{5}[+-]\d"
_ANGLE = r"\d{1,3}\.\d{1,8}"
# Any run of spaces parts the fields, so that a line that has lost its columns is altered, not lost.
_LINES = {
    "1": re.compile(
        rf"1 (?P<catalogue_number>{_CATALOGUE})(?P<classification>[A-Z]) (?:(?P<designator>\d{{5}}[A-Z]{{1,3}}) )?"
        rf"(?P<epoch>\d\d ?\d{{1,3}}\.\d+) (?P<mean_motion_rate>[+-]?\d?\.\d+) (?P<mean_motion_acceleration>{_PACKED})"
        rf" (?P<drag_term>{_PACKED}) (?:(?P<ephemeris_type>\d) )?(?P<set_number>\d{{0,4}})\d",
        re.ASCII,
    ),
    "2": re.compile(
        rf"2 (?P<line_2_catalogue_number>{_CATALOGUE}) (?P<inclination>{_ANGLE}) (?P<ascending_node>{_ANGLE})"
        rf" (?P<eccentricity>\d{{1,7}}) (?P<argument_of_perigee>{_ANGLE}) (?P<mean_anomaly>{_ANGLE})"
        r" (?P<mean_motion>\d\d?\.\d{1,8}) ?(?P<revolutions>\d{0,5})\d",
        re.ASCII,
    ),
}
_POINT_COLUMNS = {"1": (23, 34), "2": (11, 20, 37, 46, 54)}
_BROKEN_LINE = re.compile(r"[12] +[0-9A-Z]?\d{3}")
# What each byte adds to a checksum: a digit its value, and a minus sign 1.
_CHECKSUM_VALUES = bytes(int(each) if each in "123456789" else each == "-" for each in map(chr, range(256)))


def _catalogue_number(text: str) -> object:
    return Decimal(text) if text.isdigit() else text  # such as E1234


def _unpacked(text: str) -> Decimal:
    return Decimal(f"{text[:-7]}0.{text[-7:-2]}e{text[-2:]}")


# Every other field is a plain number.
_READERS: dict[str, Callable[[str], object]] = {
    "catalogue_number": _catalogue_number,
    "line_2_catalogue_number": _catalogue_number,
    "classification": str,
    "designator": str,
    "epoch": lambda text: f"year {text[:2]}, day {Decimal(text[2:])}",
    "mean_motion_acceleration": _unpacked,
    "drag_term": _unpacked,
    "eccentricity": lambda text: Decimal(f"0.{text}"),
}
_FIELDS = {
    number: [(name.replace("_", " "), _READERS.get(name, Decimal)) for name in pattern.groupindex]
    for number, pattern in _LINES.items()
}


@domain(
    "satellite",
    version="2",
    extensions=[".tle", ".3le"],
    free=[
        INDENTATION,
        TRAILING_SPACES,
        BLANK_LINES,
        replacing("0 before a name", r"^(?=[A-Z].*\n1 .{67}$)", "0 "),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Element sets by catalogue number: name, designator, epoch, elements, drag terms, counters and checksums."""
    lines = [(number, line, _fields(line)) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())]
    fields: dict[str, object] = {}
    start = 0
    for (number, line, read), (_, following, next_read) in zip(lines, [*lines[1:], (0, "", {})], strict=False):
        start = start if fields else number
        if read:
            fields |= read
            if line[0] == "2" or not (next_read and following[0] == "2"):
                key = fields.get("catalogue number", fields.get("line 2 catalogue number"))
                yield Record("element set", fields, key, line=start)
                yield from _errors(fields, start)
                fields = {}
        elif line.startswith("#"):
            yield Record.comment(line[1:], number, weight=0.25)
        elif next_read and not _BROKEN_LINE.match(line):
            fields = {"name": " ".join(line.removeprefix("0 ").split())}
        else:
            yield from rejected(line, number, "a line of an element set", 1 / 3)


def _errors(fields: dict[str, object], line: int) -> Iterator[Record]:
    if "epoch" not in fields or "inclination" not in fields:
        yield Record.error("an element set lacks one of its two lines", line)
    for number in _LINES:
        if f"line {number} checksum" in fields:
            yield Record.error("a checksum is wrong", line)
        if f"line {number} columns" in fields:
            yield Record.error("a line's fields are out of their columns", line)


def _fields(line: str) -> dict[str, object]:
    """What one line of a set says, or nothing if it is not one."""
    match = _LINES[line[0]].fullmatch(" ".join(line.split())) if line[0] in _LINES else None
    if not match:
        return {}
    fields = {name: read(text) for (name, read), text in zip(_FIELDS[line[0]], match.groups(), strict=True) if text}
    # Only the checksum's error is kept: two spellings of one value can have different checksums.
    if error := (int(line[-1]) - checksum(line[:-1])) % 10:
        fields[f"line {line[0]} checksum"] = f"off by {error}"
    if len(line) != _WIDTH or {line[column] for column in _POINT_COLUMNS[line[0]]} != {"."}:
        fields[f"line {line[0]} columns"] = "shifted"
    return fields


def checksum(line: str) -> int:
    return sum(line.encode().translate(_CHECKSUM_VALUES)) % 10
