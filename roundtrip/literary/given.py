"""Translations that a user already has, with or without people's labels for their units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from roundtrip.files.rows import Row, find_column, read_rows, require_column
from roundtrip.literary.excerpts import UNIT_COLUMNS, Excerpt
from roundtrip.literary.files import category, cell, digest, filled_cell, plain_index
from roundtrip.literary.labels import Labelled
from roundtrip.literary.languages import target_name
from roundtrip.literary.rubrics import CREATIVITY, LEVELS, read_level
from roundtrip.literary.units import Unit, folded
from similarity import InputError

TRANSLATION_COLUMNS = ("Translation", "response", "human_translation")
_NO_STRATEGY = "given"
_LONGEST_NAME = 40
_NO_LEVEL = ("", "na", "nan", "none", "notapplicable")


@dataclass(frozen=True)
class Given:
    system: str
    language: str
    strategy: str
    excerpt: Excerpt
    text: str


@dataclass(frozen=True)
class Annotated(Given):
    """Its excerpt has no units if the file does not say which unit each label is for."""

    labels: list[Labelled] = field(default_factory=list)

    @property
    def id(self) -> str:
        return digest(self.system, self.language, self.strategy, self.excerpt.id, folded(self.text))


class _Columns:
    def __init__(self, path: Path, rows: Sequence[Row], language: str | None) -> None:
        self.text = require_column(path, rows, *TRANSLATION_COLUMNS)
        self.book, self.index = find_column(rows, "book"), find_column(rows, "book_idx")
        self.source, self._system = find_column(rows, "source"), find_column(rows, "model", "system", "translator")
        self._strategy = find_column(rows, "strategy", "content_column", "prompt")
        self._pair, self._target = find_column(rows, "pair"), find_column(rows, "language")
        self._language = language

    def about(self, row: Row) -> tuple[str, str, str]:
        """The system, language and strategy."""
        stated = target_name(cell(row, self._pair), source=None) or target_name(cell(row, self._target))
        if not (language := stated or self._language):
            raise InputError(f"{row.place}: the language is unknown. Give one --to, or a 'pair' such as en-nl.")
        strategy = cell(row, self._strategy)
        is_name = 0 < len(strategy) <= _LONGEST_NAME  # a `prompt` column may hold the prompt itself
        system = filled_cell(row, self._system) if self._system else "human"
        return "human" if system.lower() == "human" else system, language, strategy if is_name else _NO_STRATEGY


def translations_of(path: Path, rows: Sequence[Row], excerpts: Sequence[Excerpt], language: str | None) -> list[Given]:
    columns = _Columns(path, rows, language)
    require_column(path, rows, "source", "book")
    by_source = {folded(each.source): each for each in excerpts}
    status, found = find_column(rows, "status"), {}
    for row in rows:
        excerpt = by_source.get(folded(cell(row, columns.source))) or _only_excerpt_of_book(row, columns, excerpts)
        text = re.sub(r"\A'(?=[=+@-])", "", cell(row, columns.text))  # as `roundtrip prompt` guards a formula
        # A model's empty reply is its own doing. A call that failed, or a translator's empty cell, is no translation.
        if text or (columns.text.lower() == "response" and not cell(row, status).startswith(("failed", "no prompt"))):
            found[*columns.about(row), excerpt.id, folded(text)] = Given(*columns.about(row), excerpt, text)
    return list(found.values())


def _only_excerpt_of_book(row: Row, columns: _Columns, excerpts: Sequence[Excerpt]) -> Excerpt:
    if cell(row, columns.source):
        raise InputError(f"{row.place}: its source is none of the excerpts. Copy it from the excerpt file.")
    book, index = cell(row, columns.book), plain_index(cell(row, columns.index))
    matches = [each for each in excerpts if folded(each.book) == folded(book) and index in ("", each.index)]
    if len(matches) != 1:
        raise InputError(f"{row.place}: {len(matches)} excerpts are from '{book}'. Add a 'source' that says which.")
    return matches[0]


def read_annotations(path: Path, language: str | None) -> list[Annotated]:
    """The table has a row for each label. Columns are found by name, since two files may order them differently."""
    rows = read_rows(path, *TRANSLATION_COLUMNS)
    columns = _Columns(path, rows, language)
    book, source = require_column(path, rows, "book"), require_column(path, rows, "source")
    label = require_column(path, rows, "Label1", "label")
    span, kind = find_column(rows, *reversed(UNIT_COLUMNS), "unit", "span"), find_column(rows, "kind", "UCP type")
    levels = {name: find_column(rows, f"Level of {name}", f"{name}_level") for name in LEVELS}

    translations: dict[str, Annotated] = {}
    for row in rows:
        excerpt = Excerpt(filled_cell(row, book), filled_cell(row, source), ())
        annotated = Annotated(*columns.about(row), excerpt, cell(row, columns.text))
        unit = {"span": cell(row, span), "kind": category(row, kind), "label": _label(row, label)}
        unit |= {name: _level(row, column) for name, column in levels.items()}
        translations.setdefault(annotated.id, annotated).labels.append(unit)
    return [
        replace(each, excerpt=replace(each.excerpt, units=_units_named(each.labels))) for each in translations.values()
    ]


def _units_named(labels: Sequence[Labelled]) -> tuple[Unit, ...]:
    units = {folded(each["span"]): Unit(each["span"], each["kind"]) for each in labels}
    # Under UCPs, every row may repeat the excerpt's whole list, which names no single unit.
    is_whole_list = len(units) == 1 < len(labels) and re.search(r"[\n;|]|', '|\", \"", labels[0]["span"])
    return () if "" in units or is_whole_list else tuple(units.values())


def _label(row: Row, column: str) -> str | None:
    written = cell(row, column)
    if (label := CREATIVITY.read(written)) is None and written:
        raise InputError(
            f"{row.place}: '{column}' is '{written[:40]}'. Write Creative Shift, Reproduction, Omission, "
            "Not acceptable (Error), Not acceptable (Not Applicable) or Uncertain."
        )
    return label


def _level(row: Row, column: str | None) -> str | None:
    written = cell(row, column)
    if (level := read_level(category(row, column))) is None and folded(written) not in _NO_LEVEL:
        raise InputError(f"{row.place}: '{column}' is '{written[:40]}'. Write low, medium or high, or leave it empty.")
    return level
