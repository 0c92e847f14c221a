"""Writing a report. The tables of `compare` are the methods of `Results`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from roundtrip.files.validation import Location

if TYPE_CHECKING:
    from roundtrip.analysis.results import Results


def write_report(
    runs: "Location | Sequence[Location] | Results",
    out: Location | None = None,
    *,
    figures: Location | None = None,
    threshold: float = 0.8,
) -> Path:
    """Write the page, and any figures, as `roundtrip report` does. Returns the page's path."""
    from roundtrip.analysis.results import Results
    from roundtrip.report import html

    runs = runs.folders if isinstance(runs, Results) else runs
    folders = [Path(run) for run in ([runs] if isinstance(runs, str | os.PathLike) else runs)]
    page, folder = (None if path is None else Path(path) for path in (out, figures))
    return html.write_report(folders, page, folder, threshold).page
