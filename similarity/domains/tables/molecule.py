"""Small molecules in SD files and molfiles."""

import re
from collections import Counter
from collections.abc import Iterator

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import rejected
from similarity.domains._values import number_or_text
from similarity.domains.tables._molfile import ConnectionTable, Fields, Line, columns, is_atom, read_connection_table
from similarity.spellings import TRAILING_SPACES, replacing

_HEADER_LINES = 3
_COUNTS = re.compile(r"([ \d]{5,40}?)(V[23]000)?", re.ASCII)
_NO_COUNTS = "  0  0"
_COUNTS_COLUMNS = ("atoms", "bonds", "atom lists", "obsolete", "chiral")
_TABLE_END = re.compile(r">|\s*+M\s++END\Z")
_TAG = re.compile(r">([^<]*)<([^>]*)>(.*)")
_DATIVE = "9"


@domain(
    "molecule",
    version="2",
    extensions=[".sdf", ".sd", ".mol"],
    order="free: a bond names its atoms by element and place",
    free=[
        TRAILING_SPACES,
        replacing("spaces before a tag", r"^> +<", ">   <"),
        replacing("no trailing zeros on an atom", r"^(.{25}\.\d{4} [A-Z][a-z ] ) 0(  0)*$", r"\1"),
    ],
    ignores=[
        Ignored("last delimiter", r"^\$\$\$\$(?=\s*\Z)", "the end of the file ends the molecule too"),
        Ignored("charge list", r"^(M  CHG.*)", "it may only repeat the charges in the atom block"),
        Ignored("V3000 index", r"^M  V30 (\d+) ", "it is a label; bonds are resolved"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Molecules by name; their atoms with coordinates and charges, bonds with stereo marks, and data items."""
    seen: Counter[str] = Counter()
    entry: list[Line] = []
    has_counts = False
    for number, raw in enumerate([*text.split("\n"), "$$$$"], 1):
        line = raw.rstrip()
        if line.lstrip() == "$$$$":
            yield from _molecule(entry, seen)
            entry, has_counts = [], False
            continue
        if "V" in line and _COUNTS.fullmatch(line):
            if has_counts:  # the delimiter was lost, and this molecule's header has been read already
                yield Record.error("a molecule is not followed by $$$$", number)
                yield from _molecule(entry[:-_HEADER_LINES], seen)
                entry = entry[-_HEADER_LINES:]
            has_counts = True
        entry.append((number, line))


def _molecule(entry: list[Line], seen: Counter[str]) -> Iterator[Record]:
    found = ((at, _COUNTS.fullmatch(line)) for at, (_, line) in enumerate(entry) if line)
    start, counts = next(((at, each) for at, each in found if each and (each[2] or at == _HEADER_LINES)), (0, None))
    if not counts and (first := next((at for at, (_, line) in enumerate(entry) if is_atom(line)), None)) is not None:
        # The counts line was lost, but the atoms and bonds are still there.
        yield Record.error("a molecule has no counts line", entry[first][0])
        entry, start = [*entry[:first], (entry[first][0], _NO_COUNTS), *entry[first:]], first
        counts = _COUNTS.fullmatch(_NO_COUNTS)
    header_start = max(start - _HEADER_LINES, 0) if counts else len(entry)
    for number, line in entry[:header_start]:
        if line:
            yield from rejected(line, number, "three header lines and a counts line")
    if not counts:
        return
    name, program, comment = [*(line.strip() for _, line in entry[header_start:start]), "", "", ""][:_HEADER_LINES]
    body = entry[start + 1 :]
    end = next((at for at, (_, line) in enumerate(body) if _TABLE_END.match(line)), len(body))
    closed = end < len(body) and body[end][1][:1] != ">"
    table = read_connection_table(body[:end])
    owner = _distinct(name or _formula(table), seen)
    fields: Fields = {"name": name, "program": program, "comment": Prose(comment)}
    fields |= _counts(counts[1].rstrip(), counts[2] or "V2000", table)
    if start != _HEADER_LINES:
        fields["header lines"] = str(start)
        yield Record.error("a molecule does not have three header lines", entry[0][0])
    if not closed:
        yield Record.error("a molecule has no M  END", entry[start][0])
    if any(label.startswith("wrong count") for label in fields):
        yield Record.error("the counts line disagrees with the atoms and bonds", entry[start][0])
    fields = {label: value for label, value in fields.items() if value}
    yield Record("molecule", fields, owner, line=entry[header_start][0])
    yield from _structure(table, owner)
    yield from _data_items(body[end + closed :], owner)


def _distinct(name: str, seen: Counter[str]) -> str:
    """Conformers share a name, and atoms without coordinates a place; only their order tells them apart."""
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} ({seen[name]})"


def _formula(table: ConnectionTable) -> str:
    elements = Counter(str(atom["element"]) for _, atom in table.atoms.values())
    return "".join(f"{element}{count}" for element, count in sorted(elements.items()))


def _counts(text: str, version: str, table: ConnectionTable) -> dict[str, str]:
    """The counts line's flags. The counts themselves say something only when they are wrong."""
    flags = columns(text, _COUNTS_COLUMNS) | {"version": version}
    for name, actual in (("atoms", len(table.atoms)), ("bonds", len(table.bonds))):
        if (declared := flags.pop(name, "0")) != str(actual if version == "V2000" else 0):
            flags[f"wrong count of {name}"] = declared
    return flags


def _structure(table: ConnectionTable, owner: str) -> Iterator[Record]:
    places: dict[object, tuple[object, ...]] = {}
    seen: dict[tuple[object, ...], int] = {}
    for index, (line, atom) in table.atoms.items():
        place = atom.get("x"), atom.get("y"), atom.get("z")
        count = seen[place] = seen.get(place, 0) + 1
        places[index] = place if count == 1 else (*place, f"atom {count} there")
        yield Record("atom", {"molecule": owner} | atom, (owner, places[index]), line=line)
    for line, bond in table.bonds:
        indices = bond.pop("from", "0"), bond.pop("to", "0")
        ends = [places.get(index) or f"no atom {index}" for index in indices]
        directed = "stereo" in bond or bond.get("order") == _DATIVE  # a wedge points from its first atom
        fields = {"molecule": owner, "between": ends if directed else frozenset(ends)} | bond
        yield Record("bond", fields, (owner, frozenset(ends)), line=line)
    for line, text in table.other:
        if text.startswith(("M  ", "A  ", "V  ", "G  ")):
            yield Record("property", {"molecule": owner, "text": " ".join(text.split())}, line=line)
        else:
            yield Record.opaque(text, line)


def _data_items(lines: list[Line], owner: str) -> Iterator[Record]:
    items: list[tuple[int, re.Match[str], list[object]]] = []
    in_value = False
    for number, line in lines:
        if tag := _TAG.fullmatch(line):
            items.append((number, tag, []))
        elif line and in_value:
            items[-1][2].append(number_or_text(line.strip()))
        elif line.startswith(">"):  # a data header need not have a name
            yield Record.opaque(line, number)
        elif line:
            yield from rejected(line, number, "a data item")
        in_value = bool(tag or (line and in_value))
    for number, tag, values in items:
        fields = {"molecule": owner, "tag": tag[2], "value": values[0] if len(values) == 1 else values}
        if registry := " ".join((tag[1] + " " + tag[3]).split()):
            fields["registry number"] = registry
        yield Record("data item", fields, (owner, tag[2]), line=number)
