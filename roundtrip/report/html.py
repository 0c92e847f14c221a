"""One self-contained page, and its figures as files."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

from roundtrip.analysis.cautions import cautions
from roundtrip.analysis.cohort import Cohort, form_cohort
from roundtrip.analysis.frames import load_frames
from roundtrip.report import charts, style
from roundtrip.report.blocks import Chart, Curves, Finding, HeatMap, Section, Table
from roundtrip.report.details import Details, gather_details
from roundtrip.report.grids import grid_of
from roundtrip.report.links import relays_link
from roundtrip.report.plots import plots_of
from roundtrip.report.questions import Questions
from roundtrip.report.safe import printable
from roundtrip.report.safety import status_points
from roundtrip.report.sections import RelaySections
from roundtrip.report.sheets import SUGGESTED_COMMAND
from roundtrip.store.database import DATABASE
from similarity import InputError
from similarity.wording import counted

_SCRIPTS = ("elements.js", "list.js", "relay.js", "readings.js", "routes.js")
_Drawn = Chart | Curves | HeatMap

SectionsOf = Callable[[Path], Iterable[Section]]
"""Gives the sections of a task other than relays, if the folder holds its results."""


@dataclass(frozen=True)
class Report:
    runs: Sequence[str]
    cohort: Cohort
    findings: Sequence[Finding]
    warnings: Sequence[str]
    sections: Sequence[Section]


@dataclass(frozen=True)
class Written:
    page: Path
    figures: Sequence[Path]
    findings: Sequence[Finding]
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
    files, font_warnings = _write_figures(report, figures) if figures else ([], [])
    return Written(page, files, report.findings, [*report.warnings, *left_out, *font_warnings])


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
        return Report(runs, cohort, [each for section in others for each in section.findings], [], others)
    own = RelaySections(cohort, questions.threshold, questions.share, gate)
    # Beside relays, another task keeps only its headline, so that the first screen stays one screen.
    findings = [*own.findings(), *(each for section in others for each in section.findings[:1])]
    return Report(runs, cohort, findings, cautions(cohort, own.pairs), [*own.sections(), *others])


def _write_page(report: Report, details: Details, out: Path) -> None:
    files = resources.files("roundtrip.report") / "page"
    css, *scripts = (files.joinpath(name).read_text("utf-8") for name in ("report.css", *_SCRIPTS))
    script = "\n".join(scripts)
    environment = Environment(
        loader=PackageLoader("roundtrip.report", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.filters.update(
        grid=grid_of,
        plots=plots_of,
        image=_image,
        status_points=status_points,
        colours=charts.heat_colours,
        cells=_cells,
        relays_link=relays_link,
        commands_apart=SUGGESTED_COMMAND.split,
    )
    environment.tests.update(
        table=lambda block: isinstance(block, Table),
        chart=lambda block: isinstance(block, Chart),
        curves=lambda block: isinstance(block, Curves),
        heat_map=lambda block: isinstance(block, HeatMap),
    )
    page = environment.get_template("report.html").render(
        report=report,
        anchors=_anchors(report.sections),
        size=_size(report.cohort),
        left_out=details.left_out if details.relays else "",
        version=version("roundtrip-bench"),
        css=Markup(css),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        relays=Markup(details.data),
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(page.encode())


def _anchors(sections: Sequence[Section]) -> list[str]:
    """From the titles, so that a link outlives a section that comes or goes."""
    return list(_numbered("section-" + "-".join(re.findall("[a-z0-9]+", each.title.lower())) for each in sections))


def _numbered(names: Iterable[str]) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for name in names:
        uses[name] += 1
        yield name if uses[name] == 1 else f"{name}.{uses[name]}"


def _write_figures(report: Report, folder: Path) -> tuple[list[Path], list[str]]:
    """The files, and any warning about them."""
    blocks = [each for section in report.sections for each in section.blocks if isinstance(each, _Drawn)]
    written, lacking = [], set()
    for block, name in zip(blocks, _numbered(each.name for each in blocks), strict=True):
        written += style.save(figure := _figure(block), folder / name)
        lacking |= style.without_glyphs(figure)
    return written, style.font_warnings(lacking)


def _figure(block: _Drawn) -> Figure:
    if isinstance(block, Chart):
        return block.figure
    return charts.lines(block) if isinstance(block, Curves) else charts.heat_map(block)


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


def _image(figure: Figure) -> str:
    """As an image, an SVG can run no script and load nothing."""
    return "data:image/svg+xml;base64," + base64.b64encode(style.render(figure, "svg")).decode()


def _cells(heat: HeatMap) -> dict[tuple[str, str], dict[Any, Any]]:
    return {(cell["row"], cell["column"]): cell for cell in heat.cells.to_dict("records")}


def _size(cohort: Cohort) -> str:
    relays = cohort.relays
    sizes = {name: relays[name].nunique() for name in ("system", "seed", "domain")} | {"relay": len(relays)}
    parts = [counted(size, name) for name, size in sizes.items() if size]
    parts += [f"real library, version {each}" for each in relays["real_version"].dropna().unique()]
    return " · ".join(parts)
