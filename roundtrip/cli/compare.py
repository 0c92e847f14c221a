from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import print_json


def compare(runs: options.Runs, form: Annotated[str, Option("--format")] = "table") -> None:
    """Compare systems across chain length."""
    from roundtrip.analysis import curves
    from roundtrip.analysis.frames import load_frames
    from roundtrip.report.summary import print_summary

    frames = load_frames(runs)
    if form == "json":
        tables = {"curve": curves.curve(frames), "pairs": curves.pairs(frames)}
        print_json(
            {name: rows.astype(object).where(rows.notna(), None).to_dict("records") for name, rows in tables.items()}
        )
    else:
        print_summary(frames)


def register(app: Typer) -> None:
    app.command()(compare)
