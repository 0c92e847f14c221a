from pathlib import Path
from typing import Annotated

from typer import Option

from roundtrip.cli.ltb import common


def export(
    source: common.Source,
    form: Annotated[str, Option("--format", metavar="FORMAT", help="What to write: ltb-ai, or submission.")] = "ltb-ai",
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
    system: Annotated[str | None, Option(metavar="NAME", help="Only this system's translations.")] = None,
    selected: Annotated[bool, Option("--selected", help="Only the items that `ltb draft` selected.")] = False,
) -> None:
    """Write LTB-AI's format, or a submission for the leaderboard.

    \b
    Example:
      roundtrip ltb export runs/eval --format submission --out mine.json
    """
    import sys

    from roundtrip.ltb.export import exported, write_export

    text = exported(source, form, system, selected)
    if out is None:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))  # JSON is UTF-8, whatever the terminal's code
    else:
        write_export(source, out, text)
