"""Writing a report. The tables of `compare` are the methods of `Results`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from roundtrip.files.validation import Location, listed
from roundtrip.tasks.keywords import names_arguments

if TYPE_CHECKING:
    from roundtrip.analysis.results import Results
    from roundtrip.report.html import Written
    from roundtrip.report.questions import Questions


@names_arguments
def write_report(
    runs: "Location | Sequence[Location] | Results",
    out: Location | None = None,
    *,
    figures: Location | None = None,
    threshold: float = 0.8,
    share: float = 0.9,
    over: str = "seeds",
    baseline: Location | None = None,
    max_drop: float = 0.05,
    systems: str | Sequence[str] = (),
) -> Path:
    """Write the page, and any figures, as `roundtrip report` does. Returns the page's path."""
    from roundtrip.analysis.failures import as_share_of_relays
    from roundtrip.analysis.results import Results
    from roundtrip.files.validation import as_share
    from roundtrip.report.questions import Questions

    runs = runs.folders if isinstance(runs, Results) else runs
    page, folder, old = (None if path is None else Path(path) for path in (out, figures, baseline))
    questions = Questions(as_share(threshold), as_share_of_relays(share), over, old, max_drop, listed(systems))
    return report_on([Path(run) for run in listed(runs)], page, folder, questions).page


def report_on(folders: Sequence[Path], out: Path | None, figures: Path | None, questions: "Questions") -> "Written":
    from roundtrip.literary.report import results
    from roundtrip.ltb.report import summary
    from roundtrip.report import html

    return html.write_report(folders, out, figures, questions, (summary.sections, results.sections))
