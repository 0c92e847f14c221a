from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import exit_if_incomplete, resumable
from roundtrip.cli.literary import flags


def prompt(
    table: Annotated[str | None, Argument(metavar="FILE", help="A table of prompts.", show_default=False)] = None,
    file: Annotated[str | None, Option("--file", metavar="FILE", help="Another way to name the table.")] = None,
    models: options.Models = None,
    models_file: flags.ModelsFile = None,
    columns: Annotated[
        list[str] | None,
        Option("--content-column", metavar="NAME", help="The column to send. Default: prompt. Repeatable."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "--output-dir", metavar="DIR", help="For the tables and the run itself.")
    ] = None,
    limit: Annotated[
        int | None, Option("--limit", "--test-size", metavar="N", min=1, help="Only the first N rows.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Ask again, and pay again. Continue without this flag.")] = False,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    api_base: options.ApiBase = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    max_cost: options.MaxCost = None,
    prices: options.Prices = None,
    dry_run: options.DryRun = False,
) -> None:
    """Send a column of a table to models.

    Each model's replies are written beside the table's own columns, to a CSV file in runs/prompt-FILE unless --out
    says otherwise. The temperature is 0.3 unless it is set.

    \b
    Example:
      roundtrip prompt questions.csv -m openai/gpt-4o --test-size 5
    """
    from roundtrip.literary.prompting import TEMPERATURE, estimate_prompts, plan_prompts, run_prompts
    from roundtrip.literary.report.replies import write_replies
    from roundtrip.literary.settings import TaskSettings
    from roundtrip.report.estimates import print_estimates
    from roundtrip.report.terminal import say
    from similarity import InputError

    if len(named := set(filter(None, (table, file)))) != 1:
        raise InputError("Name one table, such as: roundtrip prompt questions.csv -m openai/gpt-4o")
    settings = TaskSettings.of(
        temperature=temperature,
        max_tokens=max_tokens,
        api_base=api_base,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        max_cost=max_cost,
        prices=options.price_setting(prices),
    )
    specs = settings.specs(flags.model_names(models, models_file), TEMPERATURE)
    plan = plan_prompts(named.pop(), specs, columns or (), out, limit, force)
    if dry_run:
        print_estimates(estimate_prompts(plan))
        return
    with resumable(plan.folder) as observer:
        tables, problems = run_prompts(plan, settings, observer)
    for each in tables:
        if each.answered:
            write_replies(each.rows, each.batch.file)
            say(f"{each.batch.file}: {each.answered:,} of {len(each.rows):,} rows have a reply")
    if problems and force:
        problems.append("Leave out --force when you continue, or every row is asked again.")
    exit_if_incomplete(problems)


def register(app: Typer) -> None:
    app.command()(prompt)
