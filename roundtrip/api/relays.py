"""Running, pricing, loading and rescoring relays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.commands import relays as commands
from roundtrip.files.validation import Location
from roundtrip.report.progress import progress_display

if TYPE_CHECKING:
    import pandas as pd

    from roundtrip.analysis.results import Results

Model = str | Mapping[str, Any]
Editor = str | Callable[..., Any]


def run(
    targets: Location | Sequence[Location],
    models: Model | Sequence[Model] = (),
    *,
    out: Location | None = None,
    editors: Editor | Sequence[Editor] = (),
    command: str | None = None,
    judge_api_base: str | None = None,
    cluster: str | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Results":
    """Run relays, or continue them, as `roundtrip run` does.

    `settings` are the keys of a relay file, such as round_trips, repeats, domain, api_base or max_cost (`as` is
    written `kind`). Bad input raises InputError. A relay that could not finish is listed in the result's `problems`.
    """
    from roundtrip.analysis.results import Results

    plan = commands.plan_run(targets, models, out, editors, command, judge_api_base, settings)
    with progress_display(progress) as observer:
        problems = commands.run(plan, observer, cluster)
    return Results([plan.folder], problems)


def estimate(
    targets: Location | Sequence[Location],
    models: Model | Sequence[Model] = (),
    *,
    out: Location | None = None,
    editors: Editor | Sequence[Editor] = (),
    command: str | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """The calls, tokens and cost that `run` has still to pay for, as `--dry-run` gives them. Sends nothing."""
    import pandas as pd

    plan = commands.plan_run(targets, models, out, editors, command, None, settings)
    return pd.DataFrame([asdict(each) for each in commands.estimate(plan)])


def load(run: Location, *more: Location) -> "Results":
    """The results in one or more run folders, finished or not."""
    from roundtrip.analysis.results import Results

    return Results([Path(folder) for folder in (run, *more)])


def rescore(
    run: Location,
    *,
    judge_api_base: str | None = None,
    cluster: str | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Results":
    """Score a run's stored documents again, as `roundtrip rescore` does, with any domain, plugins or metrics."""
    from roundtrip.analysis.results import Results

    with progress_display(progress) as observer:
        problems = commands.rescore(Path(run), judge_api_base, settings, observer, cluster)
    return Results([Path(run)], problems)
