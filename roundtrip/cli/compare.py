from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, print_json
from roundtrip.cli.only_run import only_run

Threshold = Annotated[float, Option(metavar="SCORE", help="A relay survives until it first earns less than this.")]
Share = Annotated[
    float, Option(metavar="PERCENT", help="Find the longest chain that this share of the relays survives.")
]
Over = Annotated[
    str,
    Option(
        metavar="UNIT",
        help="What intervals and tests are over: seeds, for other documents like these, or repeats, for these alone.",
    ),
]
Baseline = Annotated[Path | None, Option(metavar="RUN", help="An earlier run, which no system may fall behind.")]
MaxDrop = Annotated[
    float | None, Option(metavar="POINTS", help="The largest drop from the baseline that may pass. Default: 5.")
]
Systems = Annotated[
    list[str] | None, Option("--system", metavar="LABEL", help="Hold only this system to the baseline. Repeatable.")
]

_ANALYSES = (
    "A table to print: curve, undone, pairs, counts, rules, damage, safe-length, survival, critical, losses, causes, "
    "readiness, metrics, cost"
)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"


def compare(
    runs: options.RunsIfSeveral = None,
    show: Annotated[list[str] | None, Option(metavar="NAME", help=f"{_ANALYSES} or all. Repeatable.")] = None,
    by: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Break the scores down by seed, domain, edit, operation, size, distractors or editor. Repeatable.",
        ),
    ] = None,
    form: Annotated[
        Format, Option("--format", metavar="FORMAT", case_sensitive=False, help="table, json, csv, markdown or latex.")
    ] = Format.TABLE,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    over: Over = "seeds",
    threshold: Threshold = 80,
    share: Share = 90,
    fail_under: Annotated[
        float | None,
        Option(metavar="SCORE", help="Exit with 1 if a system earns less at its last step, or is unfinished."),
    ] = None,
    baseline: Baseline = None,
    max_drop: MaxDrop = None,
    systems: Systems = None,
) -> None:
    """Compare systems across chain length.

    With --baseline, it exits with 1 if a system fell significantly or by more than --max-drop, or is unfinished.

    \b
    Example:
      roundtrip compare runs/first runs/second
      roundtrip compare runs/first --show losses --by edit --format markdown
      roundtrip compare runs/tonight --baseline runs/first --over repeats
    """
    from roundtrip.analysis.cohort import form_cohort
    from roundtrip.analysis.frames import load_frames
    from roundtrip.files.validation import as_share
    from roundtrip.report.comparison import Comparison
    from roundtrip.report.questions import Questions
    from roundtrip.report.terminal import say

    questions = Questions.from_flags(threshold, share, over, baseline, max_drop, systems)
    least = None if fail_under is None else as_share(fail_under, "--fail-under")
    runs = runs or [only_run("compare")]
    comparison = Comparison(form_cohort(load_frames(runs)), show or (), by or (), questions)
    if as_json or form is Format.JSON:
        print_json(comparison.data())
        for warning in [*comparison.gate_warnings, *comparison.warnings]:
            say(warning, "yellow", stderr=True)
    else:
        comparison.print(form)
    failures = [] if comparison.gate is None else comparison.gate.failures
    if failures := [*failures, *([] if least is None else comparison.shortfalls(least))]:
        for failure in failures:
            say(f"Failed: {failure}", "red", stderr=True)
        raise SystemExit(INCOMPLETE)


def register(app: Typer) -> None:
    app.command()(compare)
