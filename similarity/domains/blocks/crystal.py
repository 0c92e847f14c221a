"""Crystallographic Information Files (CIF 1.1)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from similarity import Ignored, Prose, Record, domain
from similarity.domains._errors import never_closed, rejected
from similarity.domains._values import number_or_text
from similarity.domains.blocks._cif import Loop, Token, read_cif
from similarity.kernel import compare_records
from similarity.result import Result
from similarity.spellings import BLANK_LINES, TRAILING_SPACES, replacing

_ATOM, _OPERATION, _BLOCK = "atom site", "symmetry operation", "data block"
_OPERATION_XYZ, _OPERATION_ID = "_space_group_symop_operation_xyz", "_space_group_symop_id"

# The categories that are lists, even when they have one member. The longer of two prefixes comes first.
_LISTS = {
    "_atom_site_aniso_": "displacement",
    "_atom_site_": _ATOM,
    "_atom_type_": "atom type",
    "_geom_bond_": "bond",
    "_geom_angle": "bond angle",
    "_geom_torsion": "torsion angle",
    "_geom_hbond_": "hydrogen bond",
    "_geom_contact_": "contact",
    "_space_group_symop_": _OPERATION,
    "_publ_author_": "author",
    "_refln_": "reflection",
}
_LIST_PREFIX = re.compile("|".join(_LISTS))
# Older names, which the core dictionary keeps as aliases.
_ALIASES = {
    "_symmetry_equiv_pos_as_xyz": _OPERATION_XYZ,
    "_symmetry_equiv_pos_site_id": _OPERATION_ID,
    "_symmetry_space_group_name_h-m": "_space_group_name_h-m_alt",
    "_symmetry_space_group_name_hall": "_space_group_name_hall",
    "_symmetry_int_tables_number": "_space_group_it_number",
}
_IDENTIFYING = re.compile(r"_label(?:_\w+)?$|_id$|^_atom_type_symbol$|_index_[hkl]$|^_geom_.*_site_symmetry")
_HUMAN_TEXT = re.compile(r"^_publ_section_|_(?:title|special_details|comments?|update_record|description)$")
_GOVERNS_ATOMS = re.compile(r"_cell_length_[abc]|_cell_angle_(?:alpha|beta|gamma)|_space_group_name_h-m_alt")
_MEASURED = re.compile(r"([+-]?)([0-9]*)(?:\.([0-9]*))?([eE][+-]?[0-9]{1,3})?\(([0-9]+)\)")

_COMMENT_WEIGHT = 0.5
_VALUES_PER_WEIGHT = 4
_CHARACTERS_PER_WEIGHT = 120
# Fractional coordinates mean nothing without the cell: its six numbers weigh half as much as all of the atoms.
_SHARE_OF_ATOMS = 1 / 12


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel, after two things that depend on both documents.

    A renamed block costs its heading, not all that is in it. And the order of unnumbered symmetry operations counts
    only if the original cites them by their place, as in the code 2_655.
    """
    ours, theirs = ({_block_of(each): None for each in side} for side in (original, candidate))
    lost = (name for name in ours if name not in theirs and name is not None)
    new = (name for name in theirs if name not in ours and name is not None)
    renamed = dict(zip(new, lost, strict=False))
    cited = {_block_of(each) for each in original if _cites_an_operation(each)}
    cited -= {_block_of(each) for each in original if _OPERATION_ID in each.fields}

    def settled(record: Record) -> Record:
        if isinstance(record.key, tuple) and record.key[0] in renamed:
            record = replace(record, key=(renamed[record.key[0]], *record.key[1:]))
        if record.kind == _OPERATION and _block_of(record) in cited:
            record = replace(record, sequence=_block_of(record))
        return record

    return compare_records([settled(each) for each in original], [settled(each) for each in candidate])


def _block_of(record: Record) -> str | None:
    return record.key[0] if isinstance(record.key, tuple) else None


def _cites_an_operation(record: Record) -> bool:
    for tag, value in record.fields.items():
        if "_site_symmetry" in tag and tag.startswith("_geom_") and value not in (".", "?"):
            return True
    return False


@domain(
    "crystal",
    version="2",
    extensions=[".cif"],
    compare=_compare,
    order="free, except for symmetry operations that are cited by their place",
    free=[
        TRAILING_SPACES,
        BLANK_LINES,
        replacing("upper-case cell tags", r"^_cell_\w+(?= +[0-9.()]+$)", lambda match: match[0].upper()),
    ],
    ignores=[
        Ignored(
            "loop of one value",
            r"""^ *(loop_)\s+_\S+\s+(?:'.*'|".*"|\S+)\s*(?=^ *(?:_|loop_|data_)|\Z)""",
            "a loop with one row says the same as a plain item",
        )
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Every item and loop row of every data block (cell, symmetry, atoms, geometry), with uncertainties."""
    block, frame = "", ""
    loops: dict[tuple[str, str], list[Loop]] = defaultdict(list)
    records = []
    for part in read_cif(text):
        if isinstance(part, Loop):
            if not block and not loops:
                records.append(Record.error("an item comes before the first data block", part.tags[0].line))
            loops[block, frame].append(part)
        elif part.kind == "comment":
            records.append(Record.comment(part.text.lstrip("#"), part.line, weight=_COMMENT_WEIGHT))
        elif part.kind == "unclosed":
            records.append(never_closed(part.text, part.line))
        elif part.kind == "stray":
            records += rejected(part.text, part.line, "a tag with its value, or a whole row of a loop")
        elif (heading := part.text.lower()).startswith("data_"):
            block, frame = heading, ""
            records.append(Record(_BLOCK, {"name": heading}, (block,), line=part.line))
        else:
            frame = "" if heading == "save_" else heading
            records.append(Record("save frame", {"name": heading}, (block, heading), line=part.line))
    for (block, frame), members in loops.items():
        records += _block_records((block, frame) if frame else (block,), members)
    yield from sorted(records, key=lambda record: record.line or 0)


def _block_records(place: tuple[str, ...], loops: list[Loop]) -> list[Record]:
    """A loop with one row means the same as plain items, so both are read in one way."""
    rows: list[Record] = []
    singles: dict[str | None, list[tuple[str, Token, int]]] = defaultdict(list)
    for loop in loops:
        tags = [_tag(each.text) for each in loop.tags]
        if len(loop.rows) > 1:
            rows += _rows(place, tags, loop.rows)
        else:
            for tag, written, value in zip(tags, loop.tags, loop.rows[0], strict=True):
                singles[_list_of(tag)].append((tag, value, written.line))
    items = singles.pop(None, [])
    for members in singles.values():
        rows += _rows(place, [tag for tag, _, _ in members], [[value for _, value, _ in members]])
    governing = max(1, _SHARE_OF_ATOMS * sum({each.key: each.weight for each in rows if each.kind == _ATOM}.values()))
    for tag, value, line in items:
        content = _value(tag, value)
        weight = governing if _GOVERNS_ATOMS.fullmatch(tag) else max(1, len(str(content)) / _CHARACTERS_PER_WEIGHT)
        rows.append(Record("item", {tag: content}, (*place, tag), weight, line))
    return rows


def _rows(place: tuple[str, ...], tags: list[str], rows: list[list[Token]]) -> Iterator[Record]:
    kind = min(filter(None, map(_list_of, tags)), default="row")
    names = list(tags)
    seen: set[str] = set()
    for column, tag in enumerate(tags):
        if tag in seen:  # not valid, but neither value may be lost
            names[column] = f"{tag} (column {column + 1})"
        seen.add(tag)
    identifying = sorted(filter(_IDENTIFYING.search, seen)) or sorted(seen)
    rows_in_line = Counter(row[0].line for row in rows)
    for row in rows:
        # A loop that has lost tags reads as many short rows in each line, which must not outweigh the true ones.
        weight = max(1 / rows_in_line[row[0].line], len(tags) / _VALUES_PER_WEIGHT)
        fields = dict(zip(names, map(_value, tags, row), strict=True))
        yield Record(kind, fields, (*place, *map(fields.get, identifying)), weight, row[0].line)


def _tag(text: str) -> str:
    tag = text.lower().replace(".", "_")
    return _ALIASES.get(tag, tag)


def _list_of(tag: str) -> str | None:
    return _LISTS[prefix[0]] if (prefix := _LIST_PREFIX.match(tag)) else None


@lru_cache(maxsize=1024)
def _holds_prose(tag: str) -> bool:
    return _HUMAN_TEXT.search(tag) is not None


def _value(tag: str, token: Token) -> object:
    text = " ".join(token.text.split())
    if text in ("?", "."):  # bare, these mean unknown and not applicable
        return text if token.kind == "bare" else f"'{text}'"
    if tag == _OPERATION_XYZ:
        return ",".join(map(_sum_of_terms, text.replace(" ", "").lower().split(",")))
    if tag.endswith("_file"):  # an embedded file, whose lines are instructions
        return "\n".join(" ".join(line.split()) for line in token.text.split("\n") if line.strip())
    if "(" in text and (measured := _MEASURED.fullmatch(text)):
        return _with_uncertainty(*measured.groups(""))
    value = number_or_text(text)
    return Prose(value) if isinstance(value, str) and _holds_prose(tag) else value


@lru_cache(maxsize=256)
def _sum_of_terms(text: str) -> str:
    """`1/2+y`, `y+0.5` and `+y+1/2` in one spelling."""
    text = re.sub(r"(?<![0-9./])0?\.[0-9]{1,6}(?![0-9/])", lambda decimal: str(Fraction(decimal[0])), text)
    terms = [term if term[0] in "+-" else f"+{term}" for term in re.findall(r"[+-][^+-]*|[^+-]+", text)]
    return "".join(sorted(terms, key=lambda term: (term[-1] not in "xyz", term[1:], term))).removeprefix("+")


def _with_uncertainty(sign: str, whole: str, fraction: str, exponent: str, uncertainty: str) -> str:
    """The uncertainty is in units of the last digit, so 5.9170(3) equals 5.91700(30) but not 5.917(3)."""
    if uncertainty[-1] == "0":
        spare = min(len(digits) - len(digits.rstrip("0")) for digits in (fraction, uncertainty))
        fraction, uncertainty = fraction[: len(fraction) - spare], uncertainty[: len(uncertainty) - spare]
    sign = "-" if sign == "-" and (whole + fraction).strip("0") else ""
    number = f"{whole.lstrip('0') or 0}.{fraction}".removesuffix(".")
    return f"{sign}{number}{exponent.lower()}({uncertainty.lstrip('0') or 0})"
