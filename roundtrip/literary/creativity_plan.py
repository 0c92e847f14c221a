"""A creativity run, fully resolved from its files and flags. Making one pays for nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from roundtrip.files.rows import find_column, read_rows
from roundtrip.files.validation import Location, listed
from roundtrip.library.translation import spelt_out
from roundtrip.literary.creativity import Creativity, LabellingSettings
from roundtrip.literary.excerpts import UNIT_COLUMNS, Excerpt, excerpts_of
from roundtrip.literary.files import digest, folder_for, locate, select_books
from roundtrip.literary.given import TRANSLATION_COLUMNS, Annotated, Given, read_annotations, translations_of
from roundtrip.literary.languages import target_name
from roundtrip.literary.strategies import choose_strategies
from roundtrip.tasks.contract import FixedEntry
from roundtrip.tasks.settings import InLanguage, NamedModels, Sampling, Selecting
from similarity import InputError
from similarity.languages import other_language

DEFAULT_TARGET = "Chinese"
_TRANSLATIONS_SAMPLED = 20

Locations = Location | Sequence[Location] | None


class CreativitySettings(LabellingSettings, Sampling, InLanguage):
    usual_temperature = 0.7


def plan_creativity(
    file: Location | None,
    named: NamedModels,
    out: Location | None,
    keywords: Mapping[str, Any],
    *,
    targets: str | Sequence[str] | None = (),
    strategies: Locations = (),
    translations: Locations = (),
    annotations: Locations = (),
) -> Creativity:
    settings = CreativitySettings.of(keywords)
    models, targets = settings.models(named), listed(targets)
    path = locate(file or "excerpts")
    rows = read_rows(path, *UNIT_COLUMNS)
    excerpts = excerpts_of(path, rows)
    selected = select_books(excerpts, settings.only, settings.limit)
    source = spelt_out(settings.language or "English")
    languages = list(dict.fromkeys(spelt_out(target_name(each, source)) for each in targets or [DEFAULT_TARGET]))
    if source in languages or "" in languages:
        raise InputError(f"The excerpts are in {source}. Name another language with --to.")
    only_target = languages[0] if len(languages) == 1 else None

    tables = {each: read_rows(each, *TRANSLATION_COLUMNS) for each in map(locate, listed(translations))}
    if find_column(rows, *TRANSLATION_COLUMNS):
        tables[path] = rows
    given = [each for table in tables.items() for each in translations_of(*table, excerpts, only_target)]
    if not targets:
        _refuse_other_language([each for each in given if each.language == DEFAULT_TARGET])
    if not models and not given:
        raise InputError("Name a model with -m, or give translations to judge with --translations.")
    if settings.judge is None:
        raise InputError("Name the model that labels the marked units with --judge, such as --judge openai/gpt-4o.")
    if clash := next((each.system for each in given if each.system in {spec.model for spec in models}), None):
        raise InputError(f"'{clash}' names both a model and given translations. Rename it in their 'model' column.")

    marked = sorted((each.id, sorted(unit.span for unit in each.units)) for each in excerpts)
    chosen = {each.id for each in selected}
    annotated, known = _annotations(listed(annotations), only_target), {each.id: each for each in excerpts}
    return Creativity(
        settings=settings,
        folder=folder_for(path, out),
        models=models,
        judge=settings.panel,
        annotations={path.name: each for path, each in annotated.items()},
        to_check=[_for_judging(*each, known) for each in _selected(annotated, settings)],
        strategies=choose_strategies(listed(strategies)),
        language=source,
        targets=languages,
        excerpts=selected,
        given=[each for each in given if each.excerpt.id in chosen],
        fingerprints=[FixedEntry("excerpt file", "main", {"its fingerprint": digest(marked), "its language": source})],
    )


def _refuse_other_language(given: Sequence[Given]) -> None:
    """The judge would be told that they are in the default language."""
    found = [other_language(each.text, DEFAULT_TARGET) for each in given[:_TRANSLATIONS_SAMPLED]]
    if (language := max(found, key=found.count, default=None)) is not None:
        raise InputError(f"The translations seem to be in {language}, not {DEFAULT_TARGET}. Say which with --to.")


def plan_annotations(
    files: Locations, excerpts: Location | None, target: str | None, out: Location | None, keywords: Mapping[str, Any]
) -> Creativity:
    settings = LabellingSettings.of(keywords)
    marked = excerpts_of(path := locate(excerpts), read_rows(path, *UNIT_COLUMNS)) if excerpts else []
    known = {each.id: each for each in marked}
    annotated = _annotations(listed(files) or ["annotations"], target and spelt_out(target_name(target)))
    return Creativity(
        settings=settings,
        folder=folder_for(next(iter(annotated)), out),
        judge=settings.panel,
        annotations={path.name: each for path, each in annotated.items()},
        to_check=[_for_judging(*each, known) for each in _selected(annotated, settings) if settings.judge],
    )


def _annotations(files: Sequence[Location], language: str | None) -> dict[Path, list[Annotated]]:
    annotations: dict[Path, list[Annotated]] = {}
    for path in dict.fromkeys(map(locate, files)):
        annotated = read_annotations(path, language)
        for other, theirs in annotations.items():
            if path.name == other.name:
                raise InputError(f"Two annotation files are named {path.name}, and are kept by name. Rename one.")
            if {each.id for each in annotated} & {each.id for each in theirs}:
                raise InputError(
                    f"{other} and {path} label the same translations. Put their rows in one file to pool the labels, "
                    "or give each its own --out."
                )
        annotations[path] = annotated
    return annotations


def _selected(annotations: dict[Path, list[Annotated]], settings: Selecting) -> list[tuple[Path, Annotated]]:
    """As elsewhere, `limit` counts excerpts."""
    found = [(path, each) for path, annotated in annotations.items() for each in annotated]
    excerpts = list({each.excerpt.id: each.excerpt for _, each in found}.values())
    chosen = {each.id for each in select_books(excerpts, settings.only, settings.limit)} if found else set()
    return [(path, each) for path, each in found if each.excerpt.id in chosen]


def _for_judging(path: Path, annotated: Annotated, known: dict[str, Excerpt]) -> Annotated:
    """The judge labels the units that the annotators did or, if the file does not name them, the excerpt's own."""
    own, listed = annotated.excerpt, known.get(annotated.excerpt.id)
    if own.units:
        return replace(annotated, excerpt=replace(own, examples=listed.examples if listed else {}))
    if listed is None:
        raise InputError(
            f"{path} does not say which unit each label of '{own.book}' is for, so a judge cannot label the same ones. "
            "Add a column 'UCP', or give the excerpt file that has the same source (--excerpts)."
        )
    if len(annotated.labels) == 1 < len(listed.units) and 5 * len(annotated.text) < len(listed.source):
        raise InputError(
            f"{path} seems to give each unit's own translation for '{own.book}', not the excerpt's, but does not say "
            "which unit it is. Add a column 'UCP'."
        )
    return replace(annotated, excerpt=replace(listed, book=own.book))
