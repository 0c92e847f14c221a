from typer import Context

from roundtrip.cli import options
from roundtrip.cli.ltb import common


def run(
    context: Context,
    source: common.Source,
    models: options.Models = None,
    judges: options.Judges = None,
    votes: options.Votes = None,
    show_reference: options.ShowReference = False,
    show_context: common.ShowContext = False,
    out: options.Out = None,
    only: options.Only = None,
    tag: common.Tag = None,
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
    """Translate items, and judge each translation by its rules.

    \b
    Example:
      roundtrip ltb run LTBv1-eval -m openai/gpt-4o-mini \\
        --judge openai/gpt-4o --out runs/eval
    """
    from roundtrip.commands.ltb import plan_run

    chosen = {"only": only or (), "tag": tag, "limit": limit}
    common.carry_out(plan_run(source, models or (), out, chosen, common.settings(context.params)), dry_run, as_json)
