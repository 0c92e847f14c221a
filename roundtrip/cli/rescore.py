from typer import Typer

from roundtrip.cli import options
from roundtrip.cli.ending import exit_if_incomplete, resumable


def rescore(
    run: options.Run,
    domain: options.Domain = None,
    plugins: options.Plugins = None,
    metrics: options.Metrics = None,
    judges: options.Judges = None,
    votes: options.Votes = None,
    show_reference: options.ShowReference = False,
    api_base: options.ApiBase = None,
    judge_api_base: options.JudgeApiBase = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    max_cost: options.MaxCost = None,
    prices: options.Prices = None,
    cluster: options.Cluster = None,
) -> None:
    """Score a run's stored documents again.

    Applies today's parsers, or the one that --domain names, and adds any metrics. No model is called, unless you
    name a judge.

    \b
    Example:
      roundtrip rescore runs/first --plugin todo.py --metric chrf
    """
    from roundtrip.analysis.frames import load_frames
    from roundtrip.commands import relays as commands
    from roundtrip.report.summary import print_summary

    settings = {
        "domain": domain,
        "plugins": plugins,
        "metrics": metrics,
        "judge": options.judge_setting(judges, votes, show_reference),
        "api_base": api_base,
        "concurrency": concurrency,
        "timeout": timeout,
        "retries": retries,
        "max_cost": max_cost,
        "prices": options.price_setting(prices),
    }
    with resumable(run) as observer:
        problems = commands.rescore(run, judge_api_base, settings, observer, cluster)
    print_summary(load_frames([run]))
    exit_if_incomplete(problems)


def register(app: Typer) -> None:
    app.command()(rescore)
