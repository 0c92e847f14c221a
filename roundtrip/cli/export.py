import sys
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options
from roundtrip.cli.only_run import only_run


def export(
    run: options.RunIfSeveral = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="The file to write. Default: standard output.")] = None,
    form: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help="jsonl, csv or parquet. Default: by the extension of --out, else jsonl."
        ),
    ] = None,
    text: Annotated[bool, Option("--text", help="Include each reply and document.")] = False,
) -> None:
    """Write a run's steps and scores as a table.

    \b
    Example:
      roundtrip export runs/first --out steps.parquet
    """
    from roundtrip.files.pipes import open_output
    from roundtrip.report.export import ExportFormat, step_table, write_table
    from roundtrip.report.terminal import say
    from similarity import InputError

    name = (form or (out.suffix[1:] if out else "") or "jsonl").lower()
    if name not in list(ExportFormat):
        raise InputError(f"Cannot export as '{name}'. Choose --format jsonl, csv or parquet.")
    if name == ExportFormat.PARQUET and out is None and sys.stdout.isatty():
        raise InputError("Parquet is not text. Name a file with --out.")
    rows = step_table(run or only_run("export"), text)
    if out is None:
        write_table(rows, ExportFormat(name), sys.stdout.buffer)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    with open_output(out) as file:
        write_table(rows, ExportFormat(name), file)
    say(f"Wrote {out}.", stderr=True)


def register(app: Typer) -> None:
    app.command()(export)
