from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import carry_out, exit_if_incomplete, print_dry_run
from roundtrip.cli.literary import flags
from roundtrip.cli.setting_flags import with_settings


def prompt(
    context: Context,
    table: Annotated[str | None, Argument(metavar="FILE", help="A table of prompts.", show_default=False)] = None,
    file: Annotated[str | None, Option("--file", metavar="FILE", help="Another way to name the table.")] = None,
    models: options.Models = None,
    models_file: flags.ModelsFile = None,
    columns: Annotated[
        list[str] | None,
        Option("--content-column", metavar="NAME", help="The column to send. Default: prompt. Repeatable."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "--output-dir", metavar="DIR", help="The folder for the tables and the run.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Ask again, and pay again. Continue without this flag.")] = False,
    dry_run: options.DryRun = False,
) -> None:
    """Send a column of a table to models.

    Each model's replies are written beside the table's own columns, to a CSV file in runs/prompt-FILE unless --out
    says otherwise. The temperature is 0.3 unless it is set.

    \b
    Example:
      roundtrip prompt questions.csv -m openai/gpt-4o --test-size 5
    """
    from roundtrip.literary.prompting import plan_prompts
    from roundtrip.literary.report.replies import write_replies
    from roundtrip.report.terminal import say
    from similarity import InputError

    if len(named := set(filter(None, (table, file)))) != 1:
        raise InputError("Name one table, such as: roundtrip prompt questions.csv -m openai/gpt-4o")
    task = plan_prompts(named.pop(), flags.model_names(models, models_file), columns, out, force, context.obj)
    if dry_run:
        print_dry_run(task)
        return
    problems = carry_out(task)
    for each in task.tables.values():
        if each.answered:
            write_replies(each.rows, each.batch.file)
            say(f"{each.batch.file}: {each.answered:,} of {len(each.rows):,} rows have a reply")
    if problems and force:
        problems.append("Leave out --force when you continue, or every row is asked again.")
    exit_if_incomplete(problems)


def register(app: Typer) -> None:
    app.command(cls=with_settings("roundtrip.literary.prompting:PromptSettings"))(prompt)
