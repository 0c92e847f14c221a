from enum import StrEnum
from typing import Annotated

from typer import Argument, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import exit_if_incomplete, resumable


class Kind(StrEnum):
    DOCUMENT = "document"
    SENTENCES = "sentences"
    RELAY = "relay"
    LTB = "ltb"


def run(
    targets: Annotated[list[str], Argument(metavar="TARGET", help="What to run.", show_default=False)],
    models: options.Models = None,
    round_trips: Annotated[int | None, Option("-n", "--round-trips", metavar="N", help="Default: 10.")] = None,
    repeats: Annotated[int | None, Option(metavar="N", help="Relays for each seed. Default: 1.")] = None,
    out: options.Out = None,
    only: options.Only = None,
    limit: options.Limit = None,
    kind: Annotated[
        Kind | None, Option("--as", metavar="KIND", help="What a file is: document, sentences, relay or ltb.")
    ] = None,
    domain: options.Domain = None,
    plugins: options.Plugins = None,
    random_seed: Annotated[int | None, Option(metavar="N", help="Fixes the schedule of edits. Default: 0.")] = None,
    edit: Annotated[str | None, Option(metavar="NAME", help="Repeat this one edit.")] = None,
    no_distractors: Annotated[bool, Option("--no-distractors", help="Show no distractors.")] = False,
    distractor_tokens: Annotated[
        int | None, Option(metavar="N", help="Add up to N tokens of other seeds as distractors.")
    ] = None,
    pivots: Annotated[
        list[str] | None,
        Option("--pivot", metavar="LANGUAGES", help="Translate through German, or a chain: German,French. Repeatable."),
    ] = None,
    language: options.Language = None,
    inverse_model: Annotated[str | None, Option(metavar="MODEL", help="Another model for the inverse steps.")] = None,
    editors: Annotated[
        list[str] | None, Option("--editor", metavar="NAME", help="rewrite, patch, tools or command. Repeatable.")
    ] = None,
    editor_options: Annotated[
        list[str] | None, Option("--editor-option", metavar="KEY=VALUE", help="Such as max_turns=10. Repeatable.")
    ] = None,
    command: Annotated[str | None, Option(metavar="PROGRAM", help="The program for --editor command.")] = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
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
    dry_run: options.DryRun = False,
    cluster: options.Cluster = None,
) -> None:
    """Run relays, or continue them.

    A TARGET is your own document or a folder of them, a seed folder, a relay file, a data set, or a bundled relay,
    seed or domain by name. Results go to runs/TARGET unless --out says otherwise.

    \b
    Example:
      roundtrip run my.ledger -m openai/gpt-4o -m baseline/copy -n 5
    """
    from roundtrip.commands import relays as commands
    from roundtrip.report.estimates import print_estimates
    from roundtrip.report.terminal import say

    settings = {
        "round_trips": round_trips,
        "repeats": repeats,
        "only": only,
        "limit": limit,
        "as": kind and kind.value,
        "domain": domain,
        "plugins": plugins,
        "random_seed": random_seed,
        "single_edit": edit,
        "distractors": False if no_distractors else None,
        "distractor_tokens": distractor_tokens,
        "pivots": [[name.strip() for name in chain.split(",")] for chain in pivots or ()],
        "language": language,
        "inverse_model": inverse_model,
        "editor_options": dict(each.partition("=")[::2] for each in editor_options or ()) or None,
        "temperature": temperature,
        "max_tokens": max_tokens,
        "metrics": metrics,
        "judge": options.judge_setting(judges, votes, show_reference),
        "api_base": api_base,
        "concurrency": concurrency,
        "timeout": timeout,
        "retries": retries,
        "max_cost": max_cost,
        "prices": options.price_setting(prices),
    }
    plan = commands.plan_run(targets, models, out, editors, command, judge_api_base, settings)
    if dry_run:
        print_estimates(commands.estimate(plan))
        return
    with resumable(plan.folder) as observer:
        problems = commands.run(plan, observer, cluster)

    from roundtrip.analysis.frames import load_frames
    from roundtrip.report.summary import print_summary

    print_summary(load_frames([plan.folder]))
    say(f"\nStored in {plan.folder}. Look closer with roundtrip compare, show or report.", "dim", stderr=True)
    exit_if_incomplete(problems)


def register(app: Typer) -> None:
    app.command()(run)
