from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options
from roundtrip.cli.compare import Baseline, MaxDrop, Over, Share, Systems, Threshold
from roundtrip.cli.only_run import only_run


def report(
    runs: options.RunsIfSeveral = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.html", help="The page to write. Default: report.html in the first run.")
    ] = None,
    figures: Annotated[Path | None, Option(metavar="DIR", help="Also save each figure as PNG, SVG and PDF.")] = None,
    over: Over = "seeds",
    threshold: Threshold = 80,
    share: Share = 90,
    baseline: Baseline = None,
    max_drop: MaxDrop = None,
    systems: Systems = None,
) -> None:
    """Write one page that shows where, when and how documents broke.

    \b
    Example:
      roundtrip report runs/first --out report.html --figures figures
    """
    from roundtrip.api.reports import report_on
    from roundtrip.report.questions import Questions
    from roundtrip.report.sheets import print_paragraph
    from roundtrip.report.terminal import say

    runs = runs or [only_run("report")]
    written = report_on(runs, out, figures, Questions.from_flags(threshold, share, over, baseline, max_drop, systems))
    for place, finding in enumerate(written.findings):
        print_paragraph(f"{finding.topic}: {finding.text}" if place else finding.text, "" if place else "bold")
    for warning in written.warnings:
        print_paragraph(warning, "yellow", stderr=True)
    say(f"Wrote {written.page}" + (f", and {len(written.figures)} files in {figures}." if figures else "."))


def register(app: Typer) -> None:
    app.command()(report)
