from typing import Annotated

from typer import Argument, Context, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import carry_out, exit_if_incomplete, print_dry_run
from roundtrip.cli.setting_flags import with_settings
from roundtrip.files.commands import pasteable


def run(
    context: Context,
    targets: Annotated[list[str], Argument(metavar="TARGET", help="What to run.", show_default=False)],
    models: options.Models = None,
    out: options.Out = None,
    editors: Annotated[
        list[str] | None,
        Option(
            "--editor", metavar="NAME", help="How steps are carried out: rewrite, patch, tools or command. Repeatable."
        ),
    ] = None,
    commands: Annotated[
        list[str] | None, Option("--command", metavar="PROGRAM", help="Your own agent, as a shell command. Repeatable.")
    ] = None,
    labels: Annotated[
        list[str] | None, Option("--command-label", metavar="NAME", help="A name for each --command, in order.")
    ] = None,
    dry_run: options.DryRun = False,
) -> None:
    """Run relays, or continue them.

    A TARGET is your own document or a folder of them, a seed folder, a relay file, a data set, `real` for the
    library of real documents, or a bundled relay, seed or domain by name. Results go to runs/TARGET unless --out
    says otherwise.

    \b
    Example:
      roundtrip run my.ledger -m openai/gpt-4o -m baseline/copy -n 5
    """
    from roundtrip.api.relays import relay_task
    from roundtrip.report.terminal import say

    task = relay_task(targets, models, out, editors, _labelled(commands or [], labels or []), context.obj)
    if dry_run:
        print_dry_run(task)
        return
    problems = carry_out(task)

    from roundtrip.analysis.frames import load_frames
    from roundtrip.report.summary import print_summary

    print_summary(load_frames([task.folder]))
    closer = "".join(f"\n  {pasteable(name, task.folder)}" for name in ("compare", "show", "report"))
    say(f"\nStored in {task.folder}. To look closer:{closer}", "dim", stderr=True)
    for notice in task.notices:
        say(notice, "yellow", stderr=True)
    exit_if_incomplete(problems)


def _labelled(commands: list[str], labels: list[str]) -> list[str] | dict[str, str]:
    from similarity import InputError

    if not labels:
        return commands
    if len(labels) != len(commands) or not all(map(str.strip, labels)):
        raise InputError("Give one --command-label, which is not empty, for each --command.")
    if len(set(labels)) < len(labels):
        raise InputError("Two commands have the same --command-label. Give each its own.")
    return dict(zip(labels, commands, strict=True))


def register(app: Typer) -> None:
    app.command(cls=with_settings("roundtrip.relay.experiment:Experiment"))(run)
