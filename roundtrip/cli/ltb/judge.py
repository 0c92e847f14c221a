from pathlib import Path
from typing import Annotated

from typer import Context, Option

from roundtrip.cli import options
from roundtrip.cli.ltb import common


def judge(
    context: Context,
    source: common.Source,
    translations: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Rows of id and translation, and perhaps system. Repeatable.")
    ] = None,
    systems: Annotated[
        list[str] | None, Option("--system", metavar="GLOB", help="Only the systems named like this. Repeatable.")
    ] = None,
    judges: options.Judges = None,
    votes: options.Votes = None,
    show_reference: options.ShowReference = False,
    show_context: common.ShowContext = False,
    out: options.Out = None,
    only: options.Only = None,
    tag: common.Tag = None,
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
    """Judge translations made elsewhere, or measure a judge.

    Without --translations, it judges those that the file or run holds, and compares its verdicts with the stored ones.

    \b
    Example:
      roundtrip ltb judge LTBv1-eval --translations mine.json \\
        --judge openai/gpt-4o --out runs/mine
    """
    from roundtrip.commands.ltb import plan_judging

    chosen = {"only": only or (), "tag": tag, "limit": limit}
    job = plan_judging(source, translations or (), systems or (), out, chosen, common.settings(context.params))
    common.carry_out(job, dry_run, as_json)
