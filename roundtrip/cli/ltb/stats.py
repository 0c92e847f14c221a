from pathlib import Path
from typing import Annotated

from typer import Option

from roundtrip.cli import options
from roundtrip.cli.ending import print_json
from roundtrip.cli.ltb import common


def stats(
    source: common.Source,
    only: options.Only = None,
    tag: common.Tag = None,
    every_row: Annotated[bool, Option("--all", help="Print every row of the long tables.")] = False,
    folder: Annotated[
        Path | None, Option("--charts", metavar="DIR", help="Write the five charts here, as PNG, SVG and PDF.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Pass rates by system, language pair and mechanism family.

    \b
    Example:
      roundtrip ltb stats OLAResearchX/LTB-AI --charts charts
    """
    from roundtrip.api.ltb import ltb_stats
    from roundtrip.ltb.report.summary import print_stats
    from roundtrip.report.terminal import say

    found = ltb_stats(source, only=only or (), tag=tag)
    if as_json:
        print_json(found.as_json())
    else:
        print_stats(found, every_row=every_row)
    if folder is not None:
        from roundtrip.ltb.report.charts import charts
        from roundtrip.report.style import font_warnings, save, without_glyphs

        drawn = list(charts(found))
        files = [file for chart in drawn for file in save(chart.figure, folder / chart.name)]
        for warning in font_warnings({each for chart in drawn for each in without_glyphs(chart.figure)}):
            say(warning, "yellow", stderr=True)
        nothing = "No charts: no item has been judged for every system."
        say(f"\nThe charts are in {folder}." if files else f"\n{nothing}", "dim", stderr=True)
