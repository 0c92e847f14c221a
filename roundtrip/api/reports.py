"""Writing a report. The tables of `compare` are the methods of `Results`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from roundtrip.files.validation import Location, listed

if TYPE_CHECKING:
    from roundtrip.analysis.results import Results
    from roundtrip.report.html import Written


def write_report(
    runs: "Location | Sequence[Location] | Results",
    out: Location | None = None,
    *,
    figures: Location | None = None,
    threshold: float = 0.8,
) -> Path:
    """Write the page, and any figures, as `roundtrip report` does. Returns the page's path."""
    from roundtrip.analysis.results import Results

    runs = runs.folders if isinstance(runs, Results) else runs
    page, folder = (None if path is None else Path(path) for path in (out, figures))
    return report_on([Path(run) for run in listed(runs)], page, folder, threshold).page


def report_on(folders: Sequence[Path], out: Path | None, figures: Path | None, threshold: float) -> "Written":
    from roundtrip.literary.report import results
    from roundtrip.ltb.report import summary
    from roundtrip.report import html

    return html.write_report(folders, out, figures, threshold, (summary.sections, results.sections))
