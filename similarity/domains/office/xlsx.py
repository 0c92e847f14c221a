"""Excel workbooks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from similarity import Ignored, Record, Result, compare_records, domain
from similarity.domains.office import EXTENSIONS
from similarity.domains.office._cells import CellReader
from similarity.domains.office._formulas import plain_formula
from similarity.domains.office._free import PACKAGE_SPELLINGS, WRITER_METADATA
from similarity.domains.office._package import Package
from similarity.domains.office._reading import NOTABLE, Reading, records_of
from similarity.domains.office._sheets import Sheet
from similarity.domains.office._xml import children, integer

# Each of these kinds holds at least this share of the cells' weight, so that many cells cannot drown it.
_RARE_KINDS = frozenset(
    {"sheet", "name", "table", "validation", "conditional format", "chart", "chart series", "picture", "pivot table"}
    | {"comment", "threaded comment", "link", "sparklines", "protection"}
)
_RARE_SHARE = 0.02
# These hold at most this share, since a sheet may have a thousand empty rows that are formatted.
_MOST_SHARES = {"cell format": 0.25, "row": 0.05}
_IGNORED = (
    Ignored("results of formulas", r"(?:</f>|<f\b[^>]*/>)\s*<v\b[^>]*>([^<]*)", "Excel works them out again"),
    Ignored("values in charts", r"<((?:c:)?\w+Cache>[\s\S]*?)</(?:c:)?\w+Cache>", "they are copies of the cells"),
    Ignored("digits past the fifteenth", r"<v>-?(?=[0-9.]{17})[0-9]*\.([0-9]+)", "Excel keeps only 15"),
    Ignored("ids of threads", r"<author>(tc=[^<]*)", "they are only ids"),
    Ignored("ids of extended rules", r"<x14:id>([^<]*)", "they are only ids"),
)


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel, once each renamed sheet has its old name back, so that a new name does not cost every cell."""
    old_names = _renamed_sheets(original, candidate)

    def restored(value: object) -> object:
        return (old_names.get(value[0], value[0]), *value[1:]) if isinstance(value, tuple) else value

    if old_names:
        candidate = [replace(each, key=restored(each.key), sequence=restored(each.sequence)) for each in candidate]
    return compare_records(original, candidate)


@domain(
    "xlsx",
    extensions=EXTENSIONS["xlsx"],
    binary=True,
    compare=_compare,
    order="counts for sheets; cells go by address",
    free=PACKAGE_SPELLINGS,
    ignores=[*WRITER_METADATA, *_IGNORED],
)
def parse(data: bytes) -> list[Record]:
    """Cells with their value or formula, and their formats; sheets, names, tables, validations, charts, comments."""
    return records_of(partial(read_workbook, with_lines=False), data)


def read_workbook(package: Package, with_lines: bool = True) -> Reading:
    """Scoring needs no line for each cell, and is quicker without."""
    reading = Reading(package, "workbook")
    cells = CellReader(reading, with_lines)
    _, persons = reading.open_related(reading.main, "person")
    people = {each.get("id"): each.get("displayName", "") for each in children(persons)}
    entries = list(children(reading.root, "sheets/sheet"))
    for attribute in ("name", "sheetId"):
        if len({each.get(attribute, "").lower() for each in entries}) < len(entries):
            package.damaged(f"two sheets have the same {attribute}")
    for entry in entries:
        name, state = entry.get("name", ""), entry.get("state", "visible")
        fields = {"name": name, "visibility": state}
        reading.records.append(Record("sheet", fields, (name,), NOTABLE, sequence="sheets", place=f"sheet {name}"))
        reading.lines.add(f"# Sheet {name}" + " (hidden)" * (state != "visible"))
        part, root = reading.open_target(reading.main, entry)
        if root is not None:
            Sheet(reading, cells, name, part, people).read(root)
    _add_names(reading, [entry.get("name", "") for entry in entries])
    for element in reading.root:
        if element.tag not in ("sheets", "definedNames"):
            reading.opaque(element, reading.main, "the workbook", skip=("cacheId",), key=("", element.tag))
    _balance_weights(reading.records)
    reading.finish()
    return reading


def _add_names(reading: Reading, sheets: list[str]) -> None:
    for each in children(reading.root, "definedNames/definedName"):
        name, formula = each.get("name", ""), plain_formula(each.text or "")
        scope = dict(enumerate(sheets)).get(integer(each.get("localSheetId"), -1), "")
        own = reading.properties(each, reading.main, skip=("name", "localSheetId"))
        own.pop("text", None)
        place = f"the name {scope}!{name}" if scope else f"the name {name}"
        reading.add("name", {"refers to": formula, **own}, place, NOTABLE, (scope, name))
        reading.lines.add(f"{name}: {formula}", "name")


def _balance_weights(records: list[Record]) -> None:
    weights: dict[str, float] = defaultdict(float)
    for record in records:
        weights[record.kind] += record.weight
    for record in records:
        if record.kind in _RARE_KINDS:
            record.weight *= max(1, _RARE_SHARE * weights["cell"] / weights[record.kind])
        elif record.kind in _MOST_SHARES and weights["cell"]:
            record.weight *= min(1, _MOST_SHARES[record.kind] * weights["cell"] / weights[record.kind])


def _renamed_sheets(original: Sequence[Record], candidate: Sequence[Record]) -> dict[object, object]:
    """Map each new name to the missing sheet with which it shares the most cells."""
    before, after = ({each.fields["name"] for each in side if each.kind == "sheet"} for side in (original, candidate))
    if not (before - after and after - before):
        return {}
    owners = defaultdict(list)
    for sheet, content in _cell_contents(original, before - after):
        owners[content].append(sheet)
    shared = Counter(
        (new, old) for new, content in _cell_contents(candidate, after - before) for old in owners[content]
    )
    old_names: dict[object, object] = {}
    for (new, old), _ in shared.most_common():
        if new not in old_names and old not in old_names.values():
            old_names[new] = old
    return old_names


def _cell_contents(records: Sequence[Record], sheets: set[object]) -> list[tuple[object, object]]:
    return [
        (each.key[0], (each.key[1], *each.fields.items()))
        for each in records
        if each.kind == "cell" and isinstance(each.key, tuple) and each.key[0] in sheets
    ]
