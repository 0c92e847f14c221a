"""Reading another benchmark's results into a run."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.api.running import carry_out
from roundtrip.delegate52.importing import plan_import
from roundtrip.files.validation import Location, listed
from roundtrip.tasks.keywords import names_arguments
from similarity.arguments import for_caller

if TYPE_CHECKING:
    from roundtrip.analysis.results import Results


@names_arguments
def import_logs(
    logs: Location | Sequence[Location],
    *,
    out: Location = "runs/imported",
    data_set: Location | None = None,
    round_trips: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Results":
    """Read DELEGATE-52's result logs into a run and score them, as `roundtrip import` does.

    `settings` are domain and plugins. The result's `problems` say how many rows were left out, and why.
    """
    from roundtrip.analysis.results import Results

    task = plan_import([Path(log) for log in listed(logs)], data_set, round_trips, out, settings)
    return Results([task.folder], [*map(for_caller, task.omissions), *carry_out(task, progress)])
