from enum import StrEnum
from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, print_json

Threshold = Annotated[float, Option(metavar="SCORE", help="The earned score that the safe length is measured to.")]

_ANALYSES = "curve, pairs, counts, rules, safe-length, survival, critical, losses, causes, readiness, metrics, cost"


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"


def compare(
    runs: options.Runs,
    show: Annotated[list[str] | None, Option(metavar="NAME", help=f"{_ANALYSES} or all. Repeatable.")] = None,
    by: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="seed, domain, edit, operation, size, distractors or editor. Repeatable."),
    ] = None,
    form: Annotated[
        Format, Option("--format", metavar="FORMAT", case_sensitive=False, help="table, json, csv, markdown or latex.")
    ] = Format.TABLE,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    threshold: Threshold = 80,
    fail_under: Annotated[
        float | None,
        Option(metavar="SCORE", help="Exit with 1 if a system earns less at its last step, or is unfinished."),
    ] = None,
) -> None:
    """Compare systems across chain length.

    \b
    Example:
      roundtrip compare runs/first runs/second
      roundtrip compare runs/first --show losses --by edit --format markdown
    """
    from roundtrip.analysis.cohort import form_cohort
    from roundtrip.analysis.failures import as_share
    from roundtrip.analysis.frames import load_frames
    from roundtrip.report.comparison import Comparison
    from roundtrip.report.terminal import say

    threshold = as_share(threshold, "--threshold")
    least = None if fail_under is None else as_share(fail_under, "--fail-under")
    comparison = Comparison(form_cohort(load_frames(runs)), show or (), by or (), threshold)
    if as_json or form is Format.JSON:
        print_json(comparison.data())
        for warning in comparison.warnings:
            say(warning, "yellow", stderr=True)
    else:
        comparison.print(form)
    if least is not None and (shortfalls := comparison.shortfalls(least)):
        for shortfall in shortfalls:
            say(f"Failed: {shortfall}", "red", stderr=True)
        raise SystemExit(INCOMPLETE)


def register(app: Typer) -> None:
    app.command()(compare)
