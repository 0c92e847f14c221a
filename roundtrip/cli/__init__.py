"""The command line: a thin file for each command. They import the engine only when run, so that --help is quick."""

import gc
import re
import sys
from importlib import import_module
from typing import Annotated

import typer

from roundtrip.cli.ending import errors_explained
from roundtrip.files.pipes import outlast_readers

_COMMANDS = "run compare report show score list_ audit rescore export import_ seed ltb literary prompt"

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("roundtrip-bench"))
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _roundtrip(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Measure how much of a document survives when a language model edits it again and again.

    \b
    Example:
      roundtrip run my.ledger -m openai/gpt-4o -n 5 --out runs/first
      roundtrip compare runs/first
    """
    from similarity.arguments import on_command_line

    context.with_resource(on_command_line())


for _name in _COMMANDS.split():
    import_module(f"{__name__}.{_name}").register(app)


def _refuse_undecodable(arguments: list[str]) -> None:
    """Names are stored and sent as UTF-8."""
    for argument in arguments:
        if re.search("[\ud800-\udfff]", argument):
            from similarity import InputError

            raise InputError(f"The argument {argument} is not UTF-8. Type it again, or rename the file.")


def main() -> None:
    gc.set_threshold(50_000)  # imports and loading make many objects and little garbage
    outlast_readers()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a legacy code page must not lose the results
    with errors_explained():
        _refuse_undecodable(sys.argv[1:])
        app(prog_name="roundtrip")
