"""`roundtrip ltb`: a file for each subcommand."""

from typer import Typer

from roundtrip.cli.ltb import draft, export, judge, run, stats

_HELP = """Translate, judge and draft items of the Last Translation Benchmark.

\b
Example:
  roundtrip ltb run ltb -m openai/gpt-4o-mini --judge openai/gpt-4o
"""


def register(app: Typer) -> None:
    group = Typer(no_args_is_help=True, help=_HELP, rich_markup_mode=None)
    for command in (run.run, judge.judge, stats.stats, draft.draft, export.export):
        group.command()(command)
    app.add_typer(group, name="ltb")
