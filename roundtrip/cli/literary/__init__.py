"""The paired literary tasks."""

from typer import Typer

from roundtrip.cli.literary import results, tasks
from roundtrip.cli.setting_flags import with_settings


def register(app: Typer) -> None:
    group = Typer(no_args_is_help=True, rich_markup_mode=None)

    @group.callback()
    def _literary() -> None:
        """Set literary comprehension against creativity.

        \b
        Example:
          roundtrip literary claims -m openai/gpt-4o -m openai/gpt-4o-mini
          roundtrip literary creativity -m openai/gpt-4o -m openai/gpt-4o-mini \\
              --judge openai/gpt-4.1
          roundtrip literary pair --plot pairing.png
        """

    group.command(cls=with_settings("roundtrip.literary.claims:ClaimSettings"))(tasks.claims)
    group.command(cls=with_settings("roundtrip.literary.creativity_plan:CreativitySettings"))(tasks.creativity)
    group.command(cls=with_settings("roundtrip.literary.creativity:LabellingSettings"))(tasks.annotations)
    for command in (results.pair, results.show, results.export):
        group.command()(command)
    app.add_typer(group, name="literary")
