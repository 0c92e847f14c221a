"""Flags that the literary commands and `prompt` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

File = Annotated[str | None, Argument(metavar="FILE", help="Your table. Default: the bundled one.", show_default=False)]
Runs = Annotated[list[Path] | None, Argument(metavar="RUN", help="Default: runs/literary-tasks.", show_default=False)]
ModelsFile = Annotated[Path | None, Option("--models-file", metavar="FILE", help="Models, one on each line.")]
Books = Annotated[list[str] | None, Option("--only", metavar="GLOB", help="Only books named like this. Repeatable.")]


def model_names(models: list[str] | None, file: Path | None) -> list[str]:
    from roundtrip.literary.prompting import read_model_names

    return [*(models or ()), *(read_model_names(file) if file else ())]
