"""What the subcommands share."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from roundtrip.cli.ending import carry_out, exit_if_incomplete, print_dry_run, print_json

if TYPE_CHECKING:
    from roundtrip.tasks.contract import Task

Source = Annotated[
    str,
    Argument(
        metavar="FILE|RUN",
        help="A file of items, a run, or a name: ltb (bundled), LTBv1, LTBv1-eval or OLAResearchX/LTB-AI.",
        show_default=False,
    ),
]
Tag = Annotated[str | None, Option("--tag", metavar="TAG", help="Only the items with this tag, such as LTBv1-eval.")]


def finish(task: "Task", dry_run: bool, as_json: bool, next_step: str = "stats") -> None:
    from roundtrip.report.terminal import say

    if dry_run:
        print_dry_run(task, as_json)
        return
    folder, problems = task.folder, carry_out(task)

    import shlex

    from roundtrip.ltb.analysis.stats import compute
    from roundtrip.ltb.analysis.tables import load_tables
    from roundtrip.ltb.report.summary import print_stats

    stats = compute(load_tables(folder))
    if as_json:
        print_json(stats.as_json())
    else:
        print_stats(stats, brief=True)
    say(f"\nStored in {folder}. Next: roundtrip ltb {next_step} {shlex.quote(str(folder))}", "dim", stderr=True)
    exit_if_incomplete(problems)
