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
    out: options.Out = None,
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
    from roundtrip.ltb.benchmark import Benchmark

    common.finish(Benchmark.judging(source, translations, systems, out, context.obj), dry_run, as_json)
