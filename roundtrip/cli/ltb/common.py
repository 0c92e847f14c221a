"""What the subcommands share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from roundtrip.cli import options
from roundtrip.cli.ending import end_dry_run, exit_if_incomplete, print_json, resumable

if TYPE_CHECKING:
    from roundtrip.ltb.drafting import Drafting
    from roundtrip.ltb.jobs import Job

Source = Annotated[
    str,
    Argument(
        metavar="FILE|RUN",
        help="A file of items, a run, or a name: ltb (bundled), LTBv1, LTBv1-eval or OLAResearchX/LTB-AI.",
        show_default=False,
    ),
]
Tag = Annotated[str | None, Option("--tag", metavar="TAG", help="Only the items with this tag, such as LTBv1-eval.")]
ShowContext = Annotated[bool, Option("--show-context", help="Tell the judge the languages and any instructions.")]


_PASSED_ON = "api_base judge_api_base temperature max_tokens concurrency timeout retries max_cost"


def settings(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that set up the models and the calls, under a relay file's keys."""
    judge = options.judge_setting(list(flags["judges"] or ()), flags["votes"], flags["show_reference"]) or {}
    return {
        "judge": judge | {"show_context": flags["show_context"]} if flags["judges"] else None,
        "prices": options.price_setting(flags["prices"]),
        **{name: flags.get(name) for name in _PASSED_ON.split()},
    }


def carry_out(job: "Job | Drafting", dry_run: bool, as_json: bool, next_step: str = "stats") -> None:
    from roundtrip.report.terminal import say

    if dry_run:
        end_dry_run(job.estimate(), as_json)
        return
    folder = job.setup.folder
    with resumable(folder) as observer:
        problems = job.run(observer)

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
