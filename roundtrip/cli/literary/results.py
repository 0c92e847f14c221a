"""The commands that read what the tasks stored."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from roundtrip.cli import options
from roundtrip.cli.ending import print_json
from roundtrip.cli.literary import flags

if TYPE_CHECKING:
    from roundtrip.literary.analysis.tables import Tables


class Task(StrEnum):
    CLAIMS = "claims"
    CREATIVITY = "creativity"
    ANNOTATIONS = "annotations"
    RELAYS = "relays"


def pair(
    runs: flags.Runs = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw it, as .png, .svg or .pdf.")] = None,
    only: flags.Books = None,
    as_json: options.Json = False,
) -> None:
    """Correlate comprehension with creativity.

    The two tasks' results are paired by the model's name, from one folder or several.

    \b
    Example:
      roundtrip literary pair runs/claims runs/creativity --plot pairing.png
    """
    from roundtrip.literary.report.results import json_of, print_tasks
    from similarity import InputError

    tasks = _stored(runs, only)
    if missing := [task for task in ("claims", "creativity") if task not in tasks]:
        raise InputError(
            f"There are no {missing[0]} results. Add their folder, or see `roundtrip literary {missing[0]} --help`."
        )
    if plot:
        _draw(tasks["pairing"], plot)
    if as_json:
        print_json(json_of(tasks["pairing"]))
    else:
        print_tasks({"pairing": tasks["pairing"]})


def _draw(tables: "Tables", plot: Path) -> None:
    from roundtrip.literary.report.charts import pairing_charts
    from roundtrip.report import style
    from roundtrip.report.terminal import say
    from similarity import InputError

    if (form := plot.suffix[1:].lower()) not in style.FORMATS:
        raise InputError(f"--plot {plot}: end the name with .png, .svg or .pdf.")
    if not (charts := list(pairing_charts(tables))):
        raise InputError("There is nothing to plot, since no system has completed both tasks.")
    for number, chart in enumerate(charts, 1):
        [file] = style.save(chart.figure, plot.with_name(plot.stem + f"-{number}" * (number > 1)), (form,))
        say(f"Wrote {file}.", stderr=True)
    lacking = {each for chart in charts for each in style.without_glyphs(chart.figure)}
    for warning in style.font_warnings(lacking) if form != "svg" else ():
        say(warning, "yellow", stderr=True)


def show(runs: flags.Runs = None, only: flags.Books = None, as_json: options.Json = False) -> None:
    """Print stored results, also of relays.

    \b
    Example:
      roundtrip run literary -m openai/gpt-4o --judge openai/gpt-4.1
      roundtrip literary show runs/literary
    """
    from roundtrip.literary.report.results import json_of, print_tasks

    tasks = _stored(runs, only)
    if as_json:
        print_json({task: json_of(tables) for task, tables in tasks.items()})
    else:
        print_tasks(tasks)


def export(
    task: Annotated[Task, Argument(metavar="TASK", help="claims, creativity, annotations or relays.")],
    runs: flags.Runs = None,
    only: flags.Books = None,
) -> None:
    """Print every answer or labelled unit as CSV.

    \b
    Example:
      roundtrip literary export creativity runs/literary-tasks > units.csv
    """
    from roundtrip.report.export import ExportFormat, write_table
    from similarity import InputError

    if (tables := _stored(runs, only).get(task.value)) is None:
        raise InputError(f"There are no {task.value} results. Add the folder that has them.")
    write_table(tables["answers" if task is Task.CLAIMS else "units"], ExportFormat.CSV, sys.stdout.buffer)


def _stored(runs: list[Path] | None, only: list[str] | None) -> dict[str, "Tables"]:
    from roundtrip.literary.analysis.tables import all_tables
    from roundtrip.literary.files import DEFAULT_FOLDER
    from similarity import InputError

    folders = runs or [DEFAULT_FOLDER]
    if not (tasks := all_tables(folders, only or ())):
        books = f" for books like {', '.join(only)}" if only else ""
        raise InputError(f"There are no literary results in {', '.join(map(str, folders))}{books}.")
    return tasks
