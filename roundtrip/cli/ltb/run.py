from typer import Context

from roundtrip.cli import options
from roundtrip.cli.ltb import common


def run(
    context: Context,
    source: common.Source,
    models: options.Models = None,
    out: options.Out = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Translate items, and judge each translation by its rules.

    \b
    Example:
      roundtrip ltb run LTBv1-eval -m openai/gpt-4o-mini \\
        --judge openai/gpt-4o --out runs/eval
    """
    from roundtrip.ltb.benchmark import Benchmark

    common.finish(Benchmark.translating(source, models, out, context.obj), dry_run, as_json)
