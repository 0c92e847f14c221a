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
    mechanism_file: Annotated[
        Path | None, Option("--mechanisms", metavar="FILE", help="A text file with a mechanism on each line.")
    ] = None,
    avoid: Annotated[
        list[str] | None, Option(metavar="FILE|RUN", help="Items whose sources count as duplicates. Repeatable.")
    ] = None,
    models: options.Models = None,
    out: options.Out = None,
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
    from roundtrip.files.validation import read_file
    from roundtrip.ltb.drafting import Drafting

    from_file = [line for line in read_file(mechanism_file).split("\n") if line.strip()] if mechanism_file else []
    mechanisms = [*context.obj.get("mechanisms", ()), *from_file]
    brief = context.obj | {"mechanisms": mechanisms, "source_lang": source_lang, "target_lang": target_lang}
    common.finish(Drafting.of(drafter, models, avoid, out, brief), dry_run, as_json, "export --selected")
