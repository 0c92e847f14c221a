"""`roundtrip ltb`: a file for each subcommand."""

from typer import Typer

from roundtrip.cli.ltb import draft, export, judge, run, stats
from roundtrip.cli.setting_flags import with_settings

_HELP = """Translate, judge and draft items of the Last Translation Benchmark.

\b
Example:
  roundtrip ltb run ltb -m openai/gpt-4o-mini --judge openai/gpt-4o
"""


def register(app: Typer) -> None:
    group = Typer(no_args_is_help=True, help=_HELP, rich_markup_mode=None)
    group.command(cls=with_settings("roundtrip.ltb.benchmark:TranslatingItems"))(run.run)
    group.command(cls=with_settings("roundtrip.ltb.benchmark:JudgingItems"))(judge.judge)
    group.command()(stats.stats)
    group.command(cls=with_settings("roundtrip.ltb.drafting:Brief"))(draft.draft)
    group.command()(export.export)
    app.add_typer(group, name="ltb")
