"""Reading another benchmark's results into a run."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import similarity
from roundtrip.commands.arguments import listed
from roundtrip.delegate52.importing import plan_import, run_import
from roundtrip.files.validation import Location
from roundtrip.report.progress import progress_display

if TYPE_CHECKING:
    from roundtrip.analysis.results import Results


def import_logs(
    logs: Location | Sequence[Location],
    *,
    out: Location = "runs/imported",
    data_set: Location | None = None,
    round_trips: int | None = None,
    domain: str | None = None,
    plugins: Location | Sequence[Location] = (),
    progress: bool = True,
) -> "Results":
    """Read DELEGATE-52's result logs into a run and score them, as `roundtrip import` does.

    The result's `problems` say how many rows were left out, and why.
    """
    from roundtrip.analysis.results import Results

    for plugin in listed(plugins):
        similarity.load_plugin(plugin)
    source = None if data_set is None else os.fspath(data_set)
    planned = plan_import([Path(log) for log in listed(logs)], source, round_trips, domain)
    with progress_display(progress) as observer:
        problems = run_import(planned, Path(out), observer)
    return Results([Path(out)], [*planned.omissions, *problems])
