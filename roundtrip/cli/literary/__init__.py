"""The paired literary tasks."""

from typer import Typer

from roundtrip.cli.literary import results, tasks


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

    for command in (tasks.claims, tasks.creativity, tasks.annotations, results.pair, results.show, results.export):
        group.command()(command)
    app.add_typer(group, name="literary")
