"""Arguments and flags that several commands take, and that are not settings of a task."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Run = Annotated[Path, Argument(metavar="RUN", help="A run folder.", show_default=False)]
RunIfSeveral = Annotated[Path | None, Argument(metavar="RUN", help="A run folder. Default: the only one in runs/.")]
RunsIfSeveral = Annotated[
    list[Path] | None, Argument(metavar="RUN", help="Run folders. Default: the only one in runs/.")
]

Models = Annotated[
    list[str] | None,
    Option("-m", "--model", metavar="MODEL", help="hf/NAME, server/NAME, baseline/copy or a litellm name. Repeatable."),
]
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="The run folder. The same command continues it.")]
DryRun = Annotated[bool, Option("--dry-run", help="Print the calls, tokens and cost. Send nothing.")]
Only = Annotated[
    list[str] | None,
    Option("--only", metavar="GLOB", help="Keep only what matches. '!GLOB' leaves it out. Repeatable."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
