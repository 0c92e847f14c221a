"""One self-contained page, and its figures as files."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

from roundtrip.analysis.cautions import cautions
from roundtrip.analysis.cohort import Cohort, form_cohort
from roundtrip.analysis.frames import load_frames
from roundtrip.report import charts, style
from roundtrip.report.blocks import Chart, HeatMap, Section, Table
from roundtrip.report.details import Details, gather_details
from roundtrip.report.questions import Questions
from roundtrip.report.safe import printable
from roundtrip.report.sections import RelaySections
from roundtrip.report.sheets import sheet_of
from roundtrip.report.terminal import points
from roundtrip.store.database import DATABASE
from similarity import InputError

SectionsOf = Callable[[Path], Iterable[Section]]
"""Gives the sections of a task other than relays, if the folder holds its results."""


@dataclass(frozen=True)
class Report:
    runs: Sequence[str]
    cohort: Cohort
    findings: Sequence[str]
    warnings: Sequence[str]
    sections: Sequence[Section]


@dataclass(frozen=True)
class Written:
    page: Path
    figures: Sequence[Path]
    findings: Sequence[str]
    warnings: Sequence[str]


def write_report(
    folders: Sequence[Path], out: Path | None, figures: Path | None, questions: Questions, others: Sequence[SectionsOf]
) -> Written:
    if out is not None and out.suffix.lower() not in (".html", ".htm"):  # nor may it overwrite a run or a document
        raise InputError(f"The report is a web page, so its name must end in .html, unlike {out}.")
    folders = [folder.parent if folder.name == DATABASE else folder for folder in folders]
    report = _build(folders, questions, others)
    details = gather_details(report.cohort)
    _write_page(report, details, page := out or folders[0] / "report.html")
    left_out = [details.left_out] * (details.whole < len(details.relays))
    return Written(
        page, _write_figures(report, figures) if figures else [], report.findings, [*report.warnings, *left_out]
    )


def _build(folders: Sequence[Path], questions: Questions, readers: Sequence[SectionsOf]) -> Report:
    cohort = form_cohort(load_frames(folders, any_kind=True)).taken_over(questions.over)
    gate = questions.gate(cohort)
    distinct = list({folder.resolve(): folder for folder in folders}.values())
    found = [(folder, each) for folder in distinct for sections_of in readers for each in sections_of(folder)]
    uses = Counter(each.title for _, each in found)
    others = [replace(each, title=f"{each.title} ({run})") if uses[each.title] > 1 else each for run, each in found]
    runs = list(map(str, distinct))
    if cohort.relays.empty:
        if not others:
            raise InputError(f"There are no results to report in {', '.join(runs)} yet.")
        return Report(runs, cohort, [], [], others)
    own = RelaySections(cohort, questions.threshold, questions.share, gate)
    return Report(runs, cohort, own.findings(), cautions(cohort, own.pairs), [*own.sections(), *others])


def _write_page(report: Report, details: Details, out: Path) -> None:
    files = resources.files("roundtrip.report") / "page"
    template, css, script = (files.joinpath(f"report.{end}").read_text("utf-8") for end in ("html", "css", "js"))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_shown
    )
    environment.filters.update(sheet=sheet_of, image=_image, points=points, colours=charts.heat_colours, cells=_cells)
    environment.tests.update(
        table=lambda block: isinstance(block, Table),
        chart=lambda block: isinstance(block, Chart),
        heat_map=lambda block: isinstance(block, HeatMap),
    )
    page = environment.from_string(template).render(
        report=report,
        size=_size(report.cohort),
        left_out=details.left_out if details.relays else "",
        version=version("roundtrip-bench"),
        css=Markup(css),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Without a "<", no text can close the element that holds it.
        relays=Markup(json.dumps(details.relays, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")),
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(page.encode())


def _write_figures(report: Report, folder: Path) -> list[Path]:
    written: list[Path] = []
    uses: Counter[str] = Counter()
    for name, figure in _figures(report):
        uses[name] += 1
        written += style.save(figure, folder / (name if uses[name] == 1 else f"{name}.{uses[name]}"))
    return written


def _figures(report: Report) -> Iterator[tuple[str, Figure]]:
    for block in (block for section in report.sections for block in section.blocks):
        if isinstance(block, Chart | HeatMap):
            yield block.name, block.figure if isinstance(block, Chart) else charts.heat_map(block)


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


def _image(figure: Figure) -> str:
    """As an image, an SVG can run no script and load nothing."""
    return "data:image/svg+xml;base64," + base64.b64encode(style.render(figure, "svg")).decode()


def _cells(heat: HeatMap) -> dict[tuple[str, str], dict[str, Any]]:
    return {
        (cell["row"], cell["column"]): {
            "value": cell["value"],
            "target": json.dumps([cell[key] for key in ("system", "domain", "k")]),
        }
        for cell in heat.cells.to_dict("records")
    }


def _size(cohort: Cohort) -> str:
    relays = cohort.relays
    sizes = {name: relays[name].nunique() for name in ("system", "seed", "domain")} | {"relay": len(relays)}
    return " · ".join(f"{size:,} {name}{'s' * (size != 1)}" for name, size in sizes.items() if size)
