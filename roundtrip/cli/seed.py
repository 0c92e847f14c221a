from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, carry_out, exit_if_incomplete, print_dry_run, print_json, resumable
from roundtrip.cli.setting_flags import with_settings
from roundtrip.files.commands import pasteable


def new(
    context: Context,
    documents: Annotated[
        list[Path], Argument(metavar="FILE", help="Documents, or folders of them.", show_default=False)
    ],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The seed's folder, or for several, the folder of their folders.")
    ] = None,
    together: Annotated[bool, Option("--together", help="Make one seed of all the files.")] = False,
    tokens: Annotated[
        list[int] | None, Option(metavar="N", min=1, help="Cut each to about N tokens, between records. Repeatable.")
    ] = None,
    model: Annotated[
        str | None, Option("-m", "--model", metavar="MODEL", help="A model to propose edits for each document.")
    ] = None,
    proposals: Annotated[int, Option(metavar="N", min=1, max=50, help="How many edits to ask it for.")] = 5,
    dry_run: options.DryRun = False,
) -> None:
    """Write a seed folder for each of your documents.

    Each holds a copy of the document and a seed.yaml with the domain's stock edits, for you to change. They go to
    my-seeds/NAME unless --out says otherwise. Nothing is overwritten.

    \b
    Example:
      roundtrip seed new my.ledger -m openai/gpt-4o
    """
    from roundtrip.authoring.new_seeds import NewSeeds
    from roundtrip.report.terminal import say
    from similarity.wording import counted

    planned = NewSeeds.of(documents, out, together, tokens or (), model, proposals, context.obj)
    for folder in planned.kept:
        say(f"Kept {folder}, which exists already.")
    if dry_run:
        for folder in planned.drafts:
            say(f"Would write {folder}.")
        if planned.models:
            print_dry_run(planned)
        return
    with resumable(planned.folder) as observer:
        problems = planned.write(observer)
    written = planned.written
    for folder, added in sorted(written.items()):
        seed, proposed = planned.drafts[folder], f" and {added} proposed" * bool(added)
        sizes = f"{counted(seed.tokens, 'token')}, {counted(len(seed.edits), 'stock edit')}"
        say(f"Wrote {folder}: {seed.domain}, {sizes}{proposed}.")
    if written:
        whole = next(iter(written)) if len(written) == 1 else next(iter(written)).parent
        say(f"Read the edits in seed.yaml, then: {pasteable('seed', 'check', whole)}", "dim", stderr=True)
    exit_if_incomplete(problems)


def check(
    context: Context,
    targets: Annotated[
        list[str], Argument(metavar="TARGET", help="Seeds, or anything else that `run` takes.", show_default=False)
    ],
    sample: Annotated[
        int | None, Option(metavar="N", min=1, help="The numbers, words and lines to audit, of each. Default: 40.")
    ] = None,
    as_json: options.Json = False,
    models: options.Models = None,
    tries: Annotated[
        int, Option("--tries", "--repeats", metavar="N", min=1, help="How often to try each edit on each model.")
    ] = 3,
    out: options.Out = None,
    dry_run: options.DryRun = False,
) -> None:
    """Check that seeds can be trusted. Exits 1 on any finding.

    Offline: the document parses, the parser passes its audit, the edits are well formed, and a copy fails every forward
    step. With -m, each edit is also tried alone, and flagged if no model inverts it, it needs no work, or its inverse
    can be guessed. The tries go to runs/seed-check unless --out says otherwise.

    \b
    Example:
      roundtrip seed check my-seeds -m openai/gpt-4o
    """
    from roundtrip.api.extensions import READERS
    from roundtrip.authoring.checking import plan_check, with_trials
    from roundtrip.authoring.lint import DEFAULT_SAMPLE
    from roundtrip.report.progress import progress_display
    from roundtrip.report.seeds import print_checks
    from roundtrip.report.terminal import say

    with progress_display() as observer:
        checked, trials = plan_check(
            targets, models, out, tries, sample or DEFAULT_SAMPLE, context.obj, READERS, observer
        )
    problems: list[str] = []
    if trials and not dry_run:
        problems = carry_out(trials)
        checked = with_trials(checked, trials)
    if not as_json:
        print_checks([each.as_data() for each in checked])
    elif not dry_run:
        print_json([each.as_data() for each in checked])
    if dry_run and (trials or as_json):
        say(stderr=True)
        print_dry_run(trials, as_json)
    elif trials and (flagged := [trial for each in checked for trial in each.trials if trial.findings]):
        say(f"To read a try: {pasteable('show', trials.folder, '--seed', flagged[0].name)}", "dim", stderr=True)
    exit_if_incomplete(problems)
    if not all(each.passed for each in checked):
        raise Exit(INCOMPLETE)


_HELP = """Make seeds from your own documents, and check them.

\b
Example:
  roundtrip seed new my.ledger --out seeds/ledger
  roundtrip seed check seeds/ledger
"""


def register(app: Typer) -> None:
    group = Typer(no_args_is_help=True, help=_HELP, rich_markup_mode=None)
    group.command(cls=with_settings("roundtrip.authoring.new_seeds:NewSeedSettings"))(new)
    group.command(cls=with_settings("roundtrip.authoring.checking:CheckSettings"))(check)
    app.add_typer(group, name="seed")
