"""Running, pricing, loading and rescoring relays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.api.extensions import READERS, STAGES
from roundtrip.api.running import carry_out
from roundtrip.files.validation import Location, listed
from roundtrip.relay.plan import make_plan
from roundtrip.relay.rescore import Rescoring
from roundtrip.relay.runner import RelayTask
from roundtrip.relay.systems import Commands
from roundtrip.report.terminal import say
from roundtrip.tasks import contract
from roundtrip.tasks.keywords import names_arguments
from roundtrip.tasks.settings import NamedModels
from similarity import InputError
from similarity.arguments import for_caller

if TYPE_CHECKING:
    import pandas as pd

    from roundtrip.analysis.results import Results

Editor = str | Callable[..., Any]


@names_arguments
def run(
    targets: Location | Sequence[Location],
    models: NamedModels = (),
    *,
    out: Location | None = None,
    editors: Editor | Sequence[Editor] = (),
    command: Commands = None,
    progress: bool = True,
    **settings: Any,
) -> "Results":
    """Run relays, or continue them, as `roundtrip run` does.

    `settings` are the keys of a relay file, such as round_trips, repeats, domain, editor or api_base (`as` is
    written `kind`). Bad input raises InputError. A relay that could not finish is listed in the result's `problems`.
    """
    from roundtrip.analysis.results import Results

    task = relay_task(targets, models, out, editors, command, settings, progress)
    problems = carry_out(task, progress)
    notices = list(map(for_caller, task.notices))
    for notice in notices if progress else ():
        say(notice, stderr=True)
    return Results([task.folder], problems, notices)


@names_arguments
def estimate(
    targets: Location | Sequence[Location],
    models: NamedModels = (),
    *,
    out: Location | None = None,
    editors: Editor | Sequence[Editor] = (),
    command: Commands = None,
    progress: bool = True,
    **settings: Any,
) -> "pd.DataFrame":
    """The calls, tokens and cost that `run` has still to pay for, as `--dry-run` gives them. Sends nothing.

    It takes whatever `run` takes.
    """
    import pandas as pd

    task = relay_task(targets, models, out, editors, command, settings, progress)
    return pd.DataFrame([asdict(each) for each in contract.estimate(task)])


def relay_task(
    targets: Location | Sequence[Location],
    models: NamedModels,
    out: Location | None,
    editors: Editor | Sequence[Editor] | None,
    command: Commands,
    keywords: Mapping[str, Any],
    progress: bool = True,
) -> RelayTask:
    if any(map(callable, models := listed(models))):
        raise InputError("A function is an editor, and not a model. Give it as editors=[function].")
    plan = make_plan(listed(targets), keywords, READERS, models, listed(editors), command, out, progress)
    return RelayTask.of(plan, STAGES)


@names_arguments
def load(run: Location | Sequence[Location], *more: Location) -> "Results":
    """The results in one or more run folders, finished or not."""
    from roundtrip.analysis.results import Results

    return Results([Path(folder) for folder in (*listed(run), *more)])


@names_arguments
def rescore(run: Location, *, progress: bool = True, **settings: Any) -> "Results":
    """Score a run's stored documents again, as `roundtrip rescore` does, with any domain, plugins or metrics."""
    from roundtrip.analysis.results import Results

    task = Rescoring.of(run, settings, STAGES)
    return Results([task.folder], carry_out(task, progress))
