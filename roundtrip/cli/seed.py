from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, end_dry_run, exit_if_incomplete, print_json, resumable


def new(
    documents: Annotated[
        list[Path], Argument(metavar="FILE", help="Documents, or folders of them.", show_default=False)
    ],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The seed's folder, or for several, the folder of their folders.")
    ] = None,
    domain: options.Domain = None,
    plugins: options.Plugins = None,
    only: options.Only = None,
    together: Annotated[bool, Option("--together", help="Make one seed of all the files.")] = False,
    tokens: Annotated[
        list[int] | None, Option(metavar="N", min=1, help="Cut each to about N tokens, between records. Repeatable.")
    ] = None,
    model: Annotated[
        str | None, Option("-m", "--model", metavar="MODEL", help="A model to propose edits for each document.")
    ] = None,
    proposals: Annotated[int, Option(metavar="N", min=1, max=50, help="How many edits to ask it for.")] = 5,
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
    """Write a seed folder for each of your documents.

    Each holds a copy of the document and a seed.yaml with the domain's stock edits, for you to change. They go to
    my-seeds/NAME unless --out says otherwise. Nothing is overwritten.

    \b
    Example:
      roundtrip seed new my.ledger -m openai/gpt-4o
    """
    from roundtrip.authoring.proposals import CALLS_FOLDER, estimate_proposals
    from roundtrip.commands.seeds import plan_new
    from roundtrip.report.estimates import print_estimates
    from roundtrip.report.terminal import say

    settings = {
        "domain": domain,
        "plugins": plugins,
        "only": only,
        "temperature": temperature,
        "max_tokens": max_tokens,
        "api_base": api_base,
        "concurrency": concurrency,
        "timeout": timeout,
        "retries": retries,
        "max_cost": max_cost,
        "prices": options.price_setting(prices),
    }
    planned = plan_new(documents, out, together, tokens or (), model, proposals, settings)
    for folder in planned.kept:
        say(f"Kept {folder}, which exists already.")
    if dry_run:
        for folder in planned.drafts:
            say(f"Would write {folder}.")
        if planned.model:
            print_estimates(estimate_proposals(planned.drafts.values(), planned.model, proposals))
        return
    with resumable(CALLS_FOLDER) as observer:
        written, problems = planned.write(observer)
    for folder, added in sorted(written.items()):
        seed, proposed = planned.drafts[folder], f" and {added} proposed" * bool(added)
        say(f"Wrote {folder}: {seed.domain}, {seed.tokens:,} tokens, {len(seed.edits)} stock edits{proposed}.")
    if written:
        whole = next(iter(written)) if len(written) == 1 else next(iter(written)).parent
        say(f"Read the edits in seed.yaml, then: roundtrip seed check {whole}", "dim", stderr=True)
    exit_if_incomplete(problems)


def check(
    targets: Annotated[
        list[str], Argument(metavar="TARGET", help="Seeds, or anything else that `run` takes.", show_default=False)
    ],
    domain: options.Domain = None,
    plugins: options.Plugins = None,
    only: options.Only = None,
    limit: options.Limit = None,
    sample: Annotated[
        int | None, Option(metavar="N", min=1, help="The numbers, words and lines to audit, of each. Default: 40.")
    ] = None,
    as_json: options.Json = False,
    models: options.Models = None,
    tries: Annotated[int, Option("--tries", "--repeats", metavar="N", min=1, help="For each edit and model.")] = 3,
    out: options.Out = None,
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
    """Check that seeds can be trusted. Exits 1 on any finding.

    Offline: the document parses, the parser passes its audit, the edits are well formed, and a copy fails every forward
    step. With -m, each edit is also tried alone, and flagged if no model inverts it, it needs no work, or its inverse
    can be guessed. The tries go to runs/seed-check unless --out says otherwise.

    \b
    Example:
      roundtrip seed check my-seeds -m openai/gpt-4o
    """
    from roundtrip.authoring.checking import with_trials
    from roundtrip.authoring.lint import DEFAULT_SAMPLE
    from roundtrip.authoring.trials import estimate_trials
    from roundtrip.commands.seeds import plan_check
    from roundtrip.report.progress import progress_display
    from roundtrip.report.seeds import print_checks
    from roundtrip.report.terminal import say

    settings = {
        "domain": domain,
        "plugins": plugins,
        "only": only,
        "limit": limit,
        "repeats": tries,
        "temperature": temperature,
        "max_tokens": max_tokens,
        "api_base": api_base,
        "concurrency": concurrency,
        "timeout": timeout,
        "retries": retries,
        "max_cost": max_cost,
        "prices": options.price_setting(prices),
    }
    with progress_display() as observer:
        checked, plan = plan_check(targets, models or (), out, sample or DEFAULT_SAMPLE, settings, observer)
    problems: list[str] = []
    if plan and not dry_run:
        with resumable(plan.folder) as observer:
            checked, problems = with_trials(checked, plan, observer)
    if not as_json:
        print_checks([each.as_data() for each in checked])
    elif not dry_run:
        print_json([each.as_data() for each in checked])
    if dry_run and (plan or as_json):
        say(stderr=True)
        end_dry_run(estimate_trials(plan) if plan else [], as_json)
    elif plan and (flagged := [trial for each in checked for trial in each.trials if trial.findings]):
        say(f"To read a try: roundtrip show {plan.folder} --seed {flagged[0].name}", "dim", stderr=True)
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
    group.command()(new)
    group.command()(check)
    app.add_typer(group, name="seed")
