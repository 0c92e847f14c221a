"""Macromolecular structures in the PDB format."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import never_closed, rejected
from similarity.domains._values import number_or_text, quantity
from similarity.spellings import BLANK_LINES, TRAILING_SPACES, replacing

_CONTINUED = ("TITLE", "COMPND", "SOURCE", "KEYWDS", "EXPDTA", "AUTHOR", "MDLTYP")
# Each field ends at its column and starts where the last one ended, so that no column goes unread.
_LAYOUTS: dict[str, tuple[str, dict[str, int | None]]] = {
    "HEADER": ("header", {"classification": 50, "date": 59, "id": None}),
    "CRYST1": ("cell", {"a": 15, "b": 24, "c": 33, "alpha": 40, "beta": 47, "gamma": 54, "space group": 66, "z": None}),
    "HELIX": ("helix", {"number": 10, "id": 14, "from": 26, "to": 38, "class": 40, "comment": 70, "length": None}),
    "SHEET": ("strand", {"number": 10, "sheet": 14, "of": 16, "from": 27, "to": 38, "sense": 40, "register": None}),
    "SSBOND": ("disulfide", {"number": 10, "from": 22, "to": 36, "symmetry": 72, "length": None}),
}
_MEASURES = ("x", "y", "z", "occupancy", "B-factor")
_RECORD_NAME = re.compile(r"(?:ATOM|HETATM|ANISOU|CONECT)|[A-Z][A-Z0-9]{2,5}(?= |$)")
_LOOSE_ATOM = re.compile(r"(\d+) (\S+) (\S+) ((?:\S ?)?-?\d+[A-Z]?)((?: -?\d+\.\d+){3,5})(?: ([A-Za-z]{1,2}))?")
_FIGURE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_LIGHT = 0.25
_ATOMS_PER_CELL_WEIGHT = 20

_Line = tuple[int, str]


@domain(
    "protein",
    version="2",
    extensions=[".pdb", ".ent"],
    ordered=True,
    order="counts, except among CONECT records",
    free=[TRAILING_SPACES, BLANK_LINES, replacing("no padding to 80 columns", r" +$", "")],
    ignores=[
        Ignored("atom serial", r"^(?:ATOM|HETATM|ANISOU|TER) *(\d+)", "it is a position; CONECT records are resolved"),
        Ignored("line counter", rf"^(?:SEQRES|{'|'.join(_CONTINUED)}) {{1,4}}(\d+) ", "it only numbers the lines"),
        Ignored("empty remark", r"^REMARK +\d* *$", "it only spaces out the remarks"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Atoms with every column; bonds; sequence; helices, strands and disulfides; cell; header and remarks."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    serials: dict[str, str] = {}
    bonds: list[_Line] = []
    model, residue, label = "", "", ""
    # The cell places every atom in the crystal, so it weighs more in a larger structure.
    cell_weight = max(1.0, sum(line.startswith(("ATOM", "HETATM")) for _, line in lines) / _ATOMS_PER_CELL_WEIGHT)
    open_models = 0
    for name, group in groupby(lines, lambda each: _record_name(each[1])):
        run = list(group)
        open_models += len(run) * ((name == "MODEL") - (name == "ENDMDL"))
        if name in _CONTINUED:
            yield _continued(name, run)
        elif name == "SEQRES":
            yield from _sequence(run)
        elif name == "CONECT":
            bonds += run
        for number, line in () if name in (*_CONTINUED, "SEQRES", "CONECT") else run:
            if name in ("ATOM", "HETATM") and (atom := _atom(line) or _loose_atom(_after(name, line))):
                serial, fields = atom
                residue, label = str(fields["residue"]), f"{fields['residue']} {fields['name']}"
                serials.setdefault(serial, label)
                fields["record"] = name
                if model:
                    fields["model"] = model
                yield Record("atom", fields, f"{model} {label}".lstrip(), line=number)
            elif name == "ANISOU":
                tensor = {"atom": " ".join(line[11:28].split()), "U": [quantity(word) for word in line[28:].split()]}
                yield Record("anisotropy", tensor, f"{model} {label}".lstrip(), 0.5, number)
            elif name == "TER":  # it need not repeat the residue that it follows
                stated = {"names": _residue(line)} if line[11:] and _residue(line) != residue else {}
                yield Record("chain end", {"after": residue} | stated, weight=_LIGHT, line=number)
            elif name in _LAYOUTS:
                yield _in_columns(name, line, number, cell_weight if name == "CRYST1" else 1.0)
            elif name in ("REMARK", "JRNL"):
                yield from _remark(name, _after(name, line), number)
            elif name and name not in ("ATOM", "HETATM"):
                rest = _after(name, line)
                model = f"model {rest}" if name == "MODEL" else model
                yield Record(name, {"values": [number_or_text(word) for word in rest.split()]}, name, line=number)
            else:
                yield from rejected(line, number, "a record name, and an atom's coordinates in their columns")
    yield from _bonds(bonds, serials)
    if open_models > 0:
        yield never_closed("MODEL", None)


def _record_name(line: str) -> str:
    return match[0] if (match := _RECORD_NAME.match(line.lstrip())) else ""


def _after(name: str, line: str) -> str:
    return " ".join(line.lstrip()[len(name) :].split())


def _residue(line: str) -> str:
    return f"{line[17:21].strip()} {line[21:22].strip()}{line[22:27].strip()}".strip()


def _atom(line: str) -> tuple[str, dict[str, object]] | None:
    """An atom's serial and fields, if its coordinates are in their columns."""
    x, y, z = quantity(line[30:38].strip()), quantity(line[38:46].strip()), quantity(line[46:54].strip())
    if str in (type(x), type(y), type(z)):
        return None
    name = f"{line[11:16].strip()} (location {line[16]})" if line[16].strip() else line[11:16].strip()
    fields: dict[str, object] = {"residue": _residue(line), "name": name, "x": x, "y": y, "z": z}
    for measure, text in _columns(line, 54, {"occupancy": 60, "B-factor": 66}):
        fields[measure] = quantity(text)
    fields.update(_columns(line, 66, {"segment": 76, "element": 78, "charge": None}))
    if line[27:30].strip():
        fields["columns 28 to 30"] = line[27:30]
    return line[6:11].strip(), fields


def _loose_atom(rest: str) -> tuple[str, dict[str, object]] | None:
    """An atom that has lost its columns is still read, and marked."""
    if not (match := _LOOSE_ATOM.fullmatch(rest)):
        return None
    serial, name, residue, place, numbers, element = match.groups()
    fields: dict[str, object] = {"residue": f"{residue} {place.replace(' ', '')}", "name": name, "columns": "shifted"}
    fields |= zip(_MEASURES, map(quantity, numbers.split()), strict=False)
    return serial, fields | ({"element": element} if element else {})


def _columns(line: str, start: int | None, ends: Mapping[str, int | None]) -> Iterator[tuple[str, str]]:
    for name, end in ends.items():
        if text := " ".join(line[start:end].split()):
            yield name, text
        start = end


def _in_columns(name: str, line: str, number: int, weight: float) -> Record:
    kind, ends = _LAYOUTS[name]
    fields = {field: text if field == "id" else quantity(text) for field, text in _columns(line, 6, ends)}
    return Record(kind, fields, fields.get("from", kind), weight, number)


def _continued(name: str, run: list[_Line]) -> Record:
    """One text, wherever its lines break. Columns 8 to 10 count the lines."""
    rests = (line.lstrip()[len(name) :] for _, line in run)
    counter = 10 - len(name)
    text = " ".join(rest[counter:] if rest[:counter].strip().isdigit() else rest for rest in rests)
    return Record(name.lower(), {"text": Prose(text)}, name, line=run[0][0])


def _remark(name: str, rest: str, line: int) -> Iterator[Record]:
    """Remarks hold measurements and matrices among their words, so their figures are exact."""
    topic, _, words = rest.partition(" ")
    topic, words = (topic, words) if topic.isdigit() else ("", rest)
    if words:
        figures = [number_or_text(each) for each in _FIGURE.findall(words)]
        fields = {"text": Prose(_FIGURE.sub("#", words))} | ({"figures": figures} if figures else {})
        yield Record(f"{name} {topic}".strip(), fields, weight=_LIGHT, line=line)


def _sequence(run: list[_Line]) -> Iterator[Record]:
    declared = None
    for number, line in run:
        chain, length = line[10:12].strip(), line[12:17].strip()
        if (chain, length) != declared:
            declared = chain, length
            yield Record("chain", {"chain": chain, "length": quantity(length)}, chain, line=number)
        for residue in line[17:].split():
            yield Record("sequence residue", {"chain": chain, "residue": residue}, weight=_LIGHT, line=number)


def _bonds(lines: list[_Line], serials: dict[str, str]) -> Iterator[Record]:
    partners: dict[str, list[str]] = defaultdict(list)
    first_lines: dict[str, int] = {}
    for number, line in lines:
        rest = line.lstrip()[6:]
        # Serials of five digits run together.
        words = [word[max(end - 5, 0) : end] for word in rest.split() for end in range(len(word), 0, -5)[::-1]]
        atom, *others = [serials.get(word, f"(no atom {word})") for word in words] or ["(no atom)"]
        partners[atom] += others
        first_lines.setdefault(atom, number)
    for atom, others in partners.items():
        yield Record("bonds", {"atom": atom, "to": sorted(others)}, atom, 0.5, first_lines[atom], tie="bonds")
