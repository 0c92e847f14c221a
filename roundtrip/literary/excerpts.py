"""A table of excerpts to translate, each with its marked units."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from roundtrip.files.rows import Row, find_column, require_column
from roundtrip.literary.files import category, cell, digest, filled_cell, plain_index
from roundtrip.literary.languages import target_name
from roundtrip.literary.units import Unit, folded, occurs, parse_units
from similarity import InputError
from similarity.languages import find_language, language_name

UNIT_COLUMNS = ("UCPs", "UCP", "highlighted_source")


@dataclass(frozen=True)
class Excerpt:
    book: str
    source: str
    units: tuple[Unit, ...]
    index: str = ""
    examples: dict[str, str] = field(default_factory=dict)
    """Worked annotations for the judge, by target language. The one under "" serves any."""

    @property
    def id(self) -> str:
        return digest(folded(self.source))

    def example(self, language: str) -> str:
        known = find_language(language)
        names = (language, language_name(known.code) if known else "", "")  # example_zh serves zh-CN too
        return next(filter(None, map(self.examples.get, names)), "")


def excerpts_of(path: Path, rows: Sequence[Row]) -> list[Excerpt]:
    """Rows with the same source are one excerpt, so a table may have a row for each unit or for each translation."""
    book, source = require_column(path, rows, "book"), require_column(path, rows, "source")
    marked = require_column(path, rows, *UNIT_COLUMNS)
    index, kind = find_column(rows, "book_idx"), find_column(rows, "kind", "UCP type")
    examples = {
        target_name(column.lower().removeprefix("example").removeprefix("s").strip("_- ")): column
        for column in rows[0].values
        if column.lower().startswith("example")
    }
    excerpts: dict[str, Excerpt] = {}
    for row in rows:
        text = filled_cell(row, source)
        try:
            units = parse_units(filled_cell(row, marked), text)
        except ValueError as error:
            raise InputError(f"{row.place}: '{marked}' {error}.") from None
        worked = {language: cell(row, column) for language, column in examples.items()}
        excerpt = excerpts.get(folded(text)) or Excerpt(
            filled_cell(row, book), text, (), plain_index(cell(row, index)), worked
        )
        known = {folded(unit.span) for unit in excerpt.units}
        new = [Unit(unit.span, unit.kind or category(row, kind)) for unit in units if folded(unit.span) not in known]
        excerpts[folded(text)] = replace(excerpt, units=(*excerpt.units, *new))
    return list(excerpts.values())


def names_of(excerpts: Sequence[Excerpt]) -> list[str]:
    """The book's name, numbered if it has several excerpts."""
    totals, seen = Counter(each.book for each in excerpts), Counter[str]()
    names = []
    for each in excerpts:
        seen[each.book] += 1
        names.append(each.book if totals[each.book] == 1 else f"{each.book}-{seen[each.book]}")
    return names


def stray_units(excerpts: Sequence[Excerpt]) -> list[str]:
    """A warning for units that their excerpt does not contain, which may mean that their list was misread."""
    strays = [(each.book, unit.span) for each in excerpts for unit in each.units if not occurs(unit.span, each.source)]
    return [
        f"{len(strays)} marked units are not in their excerpt word for word, such as '{span[:60]}' in {book}. "
        "They are judged as written."
        for book, span in strays[:1]
    ]
