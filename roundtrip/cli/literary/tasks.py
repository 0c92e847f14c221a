"""The commands that call models."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from roundtrip.cli import options
from roundtrip.cli.ending import end_dry_run, exit_if_incomplete, print_json, resumable
from roundtrip.cli.literary import flags

if TYPE_CHECKING:
    from roundtrip.literary.creativity_plan import CreativityPlan
    from roundtrip.literary.settings import TaskSettings


def claims(
    file: flags.File = None,
    models: options.Models = None,
    models_file: flags.ModelsFile = None,
    adversarial: Annotated[
        str | None, Option(metavar="FILE", help="A second claim file to compare with. Bundled: adversarial.")
    ] = None,
    out: options.Out = None,
    only: flags.Books = None,
    limit: options.Limit = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    api_base: options.ApiBase = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    max_cost: options.MaxCost = None,
    prices: options.Prices = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Ask whether claims about passages are true.

    FILE has the columns book, idx_claim, quote, Claim and agreed_labels. The temperature is 0.3 unless it is set.

    \b
    Example:
      roundtrip literary claims -m openai/gpt-4o --adversarial adversarial
    """
    from roundtrip.literary.claims import TEMPERATURE, estimate_claims, plan_claims, run_claims
    from roundtrip.literary.settings import TaskSettings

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
    plan = plan_claims(file, adversarial, specs, out, only or (), limit)
    if dry_run:
        end_dry_run(estimate_claims(plan), as_json)
        return
    with resumable(plan.folder) as observer:
        problems = run_claims(plan, settings, observer)
    _finish(plan.folder, ["claims"], only, as_json, problems)


def creativity(
    file: flags.File = None,
    models: options.Models = None,
    models_file: flags.ModelsFile = None,
    judges: options.Judges = None,
    votes: options.Votes = None,
    targets: Annotated[
        list[str] | None, Option("--to", metavar="LANGUAGE", help="The target. Default: Chinese. Repeatable.")
    ] = None,
    language: options.Language = None,
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="NAME", help="base, p1, p2, p3, or a file with your prompt. Repeatable."),
    ] = None,
    translations: Annotated[
        list[str] | None, Option(metavar="FILE", help="Human or collected translations to judge too. Repeatable.")
    ] = None,
    annotations: Annotated[
        list[str] | None, Option(metavar="FILE", help="Annotated translations to check the judge on. Repeatable.")
    ] = None,
    out: options.Out = None,
    only: flags.Books = None,
    limit: options.Limit = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    api_base: options.ApiBase = None,
    judge_api_base: options.JudgeApiBase = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    max_cost: options.MaxCost = None,
    prices: options.Prices = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Translate excerpts and score their creativity.

    FILE has the columns book, source and UCPs. The temperature is 0.7 unless it is set, and the judge's is 0.

    \b
    Example:
      roundtrip literary creativity -m openai/gpt-4o --to Dutch \\
          --judge openai/gpt-4.1
    """
    from roundtrip.literary.creativity_plan import TEMPERATURE, plan_creativity
    from roundtrip.literary.settings import TaskSettings

    settings = TaskSettings.of(
        temperature=temperature,
        max_tokens=max_tokens,
        judge=options.judge_setting(judges, votes, False),
        api_base=api_base,
        judge_api_base=judge_api_base,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        max_cost=max_cost,
        prices=options.price_setting(prices),
    )
    plan = plan_creativity(
        file,
        settings.specs(flags.model_names(models, models_file), TEMPERATURE),
        settings.panel,
        out,
        targets=targets or (),
        language=language,
        strategies=strategies or (),
        translations=translations or (),
        annotations=annotations or (),
        only=only or (),
        limit=limit,
    )
    _judge(plan, settings, ["creativity", *(["annotations"] if annotations else [])], only, dry_run, as_json)


def annotations(
    files: Annotated[
        list[str] | None, Argument(metavar="FILE", help="Default: the bundled one.", show_default=False)
    ] = None,
    judges: options.Judges = None,
    votes: options.Votes = None,
    excerpts: Annotated[
        str | None, Option(metavar="FILE", help="The marked units, if the annotations do not name them.")
    ] = None,
    target: Annotated[str | None, Option("--to", metavar="LANGUAGE", help="If there is no 'pair' column.")] = None,
    out: options.Out = None,
    only: flags.Books = None,
    limit: options.Limit = None,
    api_base: options.ApiBase = None,
    judge_api_base: options.JudgeApiBase = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    max_cost: options.MaxCost = None,
    prices: options.Prices = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Score annotation files, and check a judge on them.

    A FILE has a row for each labelled unit, with the columns pair, book, source, model, Translation and Label1.
    Without --judge, no model is called.

    \b
    Example:
      roundtrip literary annotations task2_ennl_all.csv --judge openai/gpt-4.1
    """
    from roundtrip.literary.creativity_plan import plan_annotations
    from roundtrip.literary.settings import TaskSettings

    settings = TaskSettings.of(
        judge=options.judge_setting(judges, votes, False),
        api_base=api_base,
        judge_api_base=judge_api_base,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        max_cost=max_cost,
        prices=options.price_setting(prices),
    )
    plan = plan_annotations(files or (), settings.panel, out, excerpts, target, only or (), limit)
    _judge(plan, settings, ["annotations"], only, dry_run, as_json)


def _judge(
    plan: "CreativityPlan",
    settings: "TaskSettings",
    tasks: Sequence[str],
    only: list[str] | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    from roundtrip.literary.creativity import estimate_creativity, run_creativity

    if dry_run:
        end_dry_run(estimate_creativity(plan), as_json)
        return
    with resumable(plan.folder) as observer:
        problems = run_creativity(plan, settings, observer)
    _finish(plan.folder, tasks, only, as_json, problems)


def _finish(folder: Path, tasks: Sequence[str], only: list[str] | None, as_json: bool, problems: list[str]) -> None:
    from roundtrip.literary.analysis.frames import load_literary
    from roundtrip.literary.analysis.tables import task_tables
    from roundtrip.literary.report.results import json_of, print_tasks
    from roundtrip.report.terminal import say

    frames = load_literary([folder], only or ())
    tables = {task: task_tables(frames, task) for task in tasks}
    if as_json:
        first, *others = tasks
        print_json({**json_of(tables[first]), **{task: json_of(tables[task]) for task in others}})
    else:
        print_tasks({task: own for task, own in tables.items() if any(map(len, own.values()))})
    say(f"\nStored in {folder}. See also roundtrip literary pair and export.", "dim", stderr=True)
    exit_if_incomplete(problems)
