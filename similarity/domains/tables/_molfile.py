"""The connection table of a molfile, V2000 or V3000, as atoms and bonds."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from similarity.domains._values import quantity

_NUMBER = r"(-?\d{1,5}\.\d{1,4}|-?\d{0,5}\.\d{1,12}(?= )|-?\d{1,5}(?= ))"
_ATOM = re.compile(rf" *{_NUMBER} *{_NUMBER} *{_NUMBER} +([A-Za-z*]\S{{0,2}})(?!\S)([- \d]*)", re.ASCII)
_BOND = re.compile(r"[ \d]{5,40}", re.ASCII)
_CELL = re.compile("...")
_RIGHT_ALIGNED_CELLS = re.compile("(?:  .| [^ ]{2}|[^ ]{3})*+")
_ZERO_CELLS = re.compile("(?:  0)*+")
_ATOM_COLUMNS = ("mass difference", "charge", "parity", "hydrogens", "stereo care", "valence")
_BOND_COLUMNS = ("from", "to", "order", "stereo")
_CHARGE_CODES = {"1": "3", "2": "2", "3": "1", "5": "-1", "6": "-2", "7": "-3"}
_ATOM_LISTS = {"CHG": "charge", "ISO": "isotope", "RAD": "radical"}
_V3000_NAMES = {"CHG": "charge", "MASS": "isotope", "RAD": "radical", "CFG": "stereo"}
_V3000 = "M  V30 "
_SYMBOL_COLUMN = 31

Line = tuple[int, str]
Fields = dict[str, object]


@dataclass
class ConnectionTable:
    atoms: dict[str, tuple[int, Fields]] = field(default_factory=dict)
    """By the index that bonds use."""
    bonds: list[tuple[int, Fields]] = field(default_factory=list)
    other: list[Line] = field(default_factory=list)


def columns(text: str, names: tuple[str, ...]) -> dict[str, str]:
    """The fields of three columns each that are not zero, which is the default of them all."""
    if _ZERO_CELLS.fullmatch(text):
        return {}
    fixed = _RIGHT_ALIGNED_CELLS.fullmatch(text)
    cells = map(str.strip, _CELL.findall(text)) if fixed else text.split()
    named = {
        names[at] if at < len(names) else f"field {at + 1}": cell for at, cell in enumerate(cells) if cell.strip("0")
    }
    return named if fixed else named | {"columns": "shifted"}


def is_atom(line: str) -> bool:
    return _ATOM.fullmatch(line) is not None


def read_connection_table(lines: list[Line]) -> ConnectionTable:
    """Read the lines after the counts. Each is known by its shape, so a wrong count or a bad line loses no other."""
    table, block = ConnectionTable(), ""
    for number, line in _joined(lines):
        if line.startswith(_V3000):
            words = line.split()[2:]
            block = " ".join(words) if words[:1] in (["BEGIN"], ["END"]) else block
            read = _read_v3000(table, block, words, number)
        elif atom := _ATOM.fullmatch(line):
            table.atoms[str(len(table.atoms) + 1)] = number, _atom(atom)
            read = True
        elif read := bool(_BOND.fullmatch(line)):
            table.bonds.append((number, dict(columns(line, _BOND_COLUMNS))))
        else:
            read = _read_atom_list(table, line.split())
            if not read and not table.bonds and line.startswith("  "):  # a broken atom keeps its index
                table.atoms[str(len(table.atoms) + 1)] = number, {"element": "?", "text": line.strip()}
                read = True
        if not read and line:
            table.other.append((number, line))
    return table


def _joined(lines: list[Line]) -> list[Line]:
    """A V3000 line that ends in a hyphen goes on in the next."""
    if not any(line.endswith("-") for _, line in lines):
        return lines
    joined: list[tuple[int, list[str]]] = []
    continued = False
    for number, line in lines:
        if continued:
            joined[-1][1][-1:] = [joined[-1][1][-1][:-1], line.removeprefix(_V3000)]
        else:
            joined.append((number, [line]))
        continued = line.startswith(_V3000) and line.endswith("-")
    return [(number, "".join(parts)) for number, parts in joined]


def _atom(match: re.Match[str]) -> Fields:
    fields: Fields = {"element": match[4], "x": Decimal(match[1]), "y": Decimal(match[2]), "z": Decimal(match[3])}
    in_place = match.start(4) == _SYMBOL_COLUMN
    # The first of these fields is two columns wide.
    flags = columns(" " + rest if (rest := match.string[34:] if in_place else match[5]) else "", _ATOM_COLUMNS)
    if code := flags.get("charge"):
        flags["charge"] = _CHARGE_CODES.get(code, f"code {code}")
    if not in_place:
        flags["columns"] = "shifted"
    return fields | flags


def _read_atom_list(table: ConnectionTable, words: list[str]) -> bool:
    """Put what `M  CHG`, `M  ISO` or `M  RAD` says into the atoms that it names."""
    if len(words) < 5 or words[0] != "M" or words[1] not in _ATOM_LISTS or len(words) % 2 == 0:
        return False
    values = dict(zip(words[3::2], words[4::2], strict=True))
    if words[2] != str(len(values)) or not all(index in table.atoms for index in values):
        return False
    name = _ATOM_LISTS[words[1]]
    for index, value in values.items():
        atom = table.atoms[index][1]
        if atom.get(name, value) != value:
            atom[f"superseded {name}"] = atom[name]
        atom[name] = value
    return True


def _read_v3000(table: ConnectionTable, block: str, words: list[str], line: int) -> bool:
    def options(rest: list[str]) -> dict[str, str]:
        pairs = (word.partition("=") for word in rest)
        return {_V3000_NAMES.get(name, name): value for name, _, value in pairs if value != "0"}

    if block == "BEGIN ATOM" and len(words) >= 6 and words[0] not in table.atoms:
        fields: Fields = {"element": words[1], **dict(zip("xyz", map(quantity, words[2:5]), strict=True))}
        table.atoms[words[0]] = line, fields | options([f"mapping={words[5]}", *words[6:]])
    elif block == "BEGIN BOND" and len(words) >= 4:
        table.bonds.append((line, {"order": words[1], "from": words[2], "to": words[3], **options(words[4:])}))
    else:
        return False
    return True
