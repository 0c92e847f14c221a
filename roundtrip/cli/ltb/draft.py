from pathlib import Path
from typing import Annotated

from typer import Context, Option

from roundtrip.cli import options
from roundtrip.cli.ltb import common


def draft(
    context: Context,
    drafter: Annotated[str, Option(metavar="MODEL", help="The model that writes the items.")],
    source_lang: Annotated[str, Option("--from", metavar="LANGUAGE", help="The source language.")],
    target_lang: Annotated[str, Option("--to", metavar="LANGUAGE", help="The target language.")],
    mechanisms: Annotated[
        list[str] | None, Option("--mechanism", metavar="NAME", help="What makes an item hard. Repeatable.")
    ] = None,
    mechanism_file: Annotated[
        Path | None, Option("--mechanisms", metavar="FILE", help="A text file with a mechanism on each line.")
    ] = None,
    count: Annotated[int | None, Option(metavar="N", help="Drafts for each mechanism. Default: 5.")] = None,
    more: Annotated[int | None, Option(metavar="N", help="Then N more in all, where the yield is highest.")] = None,
    max_passes: Annotated[
        int | None, Option(metavar="N", help="Select the items that at most N systems pass. Default: 0.")
    ] = None,
    avoid: Annotated[
        list[str] | None, Option(metavar="FILE|RUN", help="Items whose sources count as duplicates. Repeatable.")
    ] = None,
    models: options.Models = None,
    judges: options.Judges = None,
    votes: options.Votes = None,
    show_reference: options.ShowReference = False,
    show_context: common.ShowContext = False,
    out: options.Out = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    drafter_api_base: Annotated[str | None, Option(metavar="URL", help="The drafter's server.")] = None,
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
    """Draft items, probe the -m models, and select the hard ones.

    \b
    Example:
      roundtrip ltb draft --from Korean --to English --mechanism Honorifics \\
        --drafter openai/gpt-4o --judge openai/gpt-4o \\
        -m openai/gpt-4o-mini -m openai/gpt-4.1-nano --out runs/drafts
    """
    from roundtrip.commands.ltb import plan_drafting
    from roundtrip.files.validation import read_file

    from_file = [line for line in read_file(mechanism_file).split("\n") if line.strip()] if mechanism_file else []
    brief = {
        "mechanisms": [*(mechanisms or ()), *from_file],
        "source_lang": source_lang,
        "target_lang": target_lang,
        "count": count,
        "more": more,
        "max_passes": max_passes,
    }
    settings = common.settings(context.params)
    job = plan_drafting(brief, drafter, models or (), avoid or (), out, drafter_api_base, settings)
    common.carry_out(job, dry_run, as_json, "export --selected")
