from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import carry_out, exit_if_incomplete
from roundtrip.cli.setting_flags import with_settings


def import_(
    context: Context,
    logs: Annotated[list[Path], Argument(metavar="LOG", help="Result logs, or folders of them.", show_default=False)],
    data_set: Annotated[
        str | None, Option(metavar="PATH", help="delegate52.jsonl or an unpacked folder. Default: the Hub's.")
    ] = None,
    out: options.Out = None,
    round_trips: Annotated[
        int | None,
        Option("-n", "--round-trips", metavar="N", min=1, help="The length of a whole relay. Default: the longest."),
    ] = None,
) -> None:
    """Read DELEGATE-52's result logs into a run.

    Scores the logged replies with Roundtrip's parsers, and calls no model. Relays that were stopped short are left
    out and counted. Results go to runs/imported unless --out says otherwise; importing again adds only what is new.

    \b
    Example:
      roundtrip import logs/relay --data-set delegate52.jsonl --out runs/paid
    """
    from roundtrip.delegate52.importing import plan_import
    from roundtrip.delegate52.logs import ORPHANS
    from roundtrip.report.terminal import say
    from similarity.wording import counted

    planned = plan_import(logs, data_set, round_trips, out, context.obj)
    folder, problems = planned.folder, carry_out(planned)

    from roundtrip.analysis.frames import load_frames
    from roundtrip.report.summary import print_summary

    steps, count = sum(len(relay.steps) for relay in planned.relays), len(planned.relays)
    say(f"Imported {counted(steps, 'step')} of {counted(count, 'relay')} into {folder}.")
    for omission in planned.omissions:
        say(omission, "yellow")
    if ORPHANS in planned.left_out and round_trips is None:
        say("A whole relay is as long as its system's longest. To keep shorter ones, give their length with -n.", "dim")
    say()
    print_summary(load_frames([folder]))
    exit_if_incomplete(problems)


def register(app: Typer) -> None:
    app.command("import", cls=with_settings("roundtrip.tasks.settings:Parsing"))(import_)
