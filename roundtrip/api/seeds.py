"""Making seeds from one's own documents, and checking them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.api.extensions import READERS
from roundtrip.authoring.checking import plan_check, with_trials
from roundtrip.authoring.lint import DEFAULT_SAMPLE
from roundtrip.authoring.new_seeds import NewSeeds
from roundtrip.files.validation import Location, listed
from roundtrip.report.progress import progress_display
from roundtrip.tasks.contract import run
from roundtrip.tasks.keywords import names_arguments
from roundtrip.tasks.settings import NamedModel, NamedModels
from similarity.arguments import for_caller

if TYPE_CHECKING:
    import pandas as pd


@names_arguments
def new_seeds(
    documents: Location | Sequence[Location],
    model: NamedModel | None = None,
    *,
    out: Location | None = None,
    together: bool = False,
    tokens: int | Sequence[int] = (),
    proposals: int = 5,
    progress: bool = True,
    **settings: Any,
) -> "pd.DataFrame":
    """Write a seed folder for each document, as `roundtrip seed new` does.

    `settings` are keys of a relay file, such as domain, plugins or api_base. The result has a row for each new seed:
    folder, domain, tokens, edits, proposed and written. Its `attrs["problems"]` say why any was not written.
    """
    import pandas as pd

    paths = [Path(each) for each in listed(documents)]
    planned = NewSeeds.of(paths, out, together, listed(tokens), model, proposals, settings)
    with progress_display(progress) as observer:
        problems = planned.write(observer)
    rows = [
        (str(folder), seed.domain, seed.tokens, len(seed.edits) + added, added, folder in planned.written)
        for folder, seed in planned.drafts.items()
        for added in [planned.written.get(folder, 0)]
    ]
    frame = pd.DataFrame(rows, columns=["folder", "domain", "tokens", "edits", "proposed", "written"])
    frame.attrs["problems"] = list(map(for_caller, problems))
    return frame


@names_arguments
def check_seeds(
    targets: Location | Sequence[Location],
    models: NamedModels = (),
    *,
    out: Location | None = None,
    tries: int = 3,
    sample: int = DEFAULT_SAMPLE,
    progress: bool = True,
    **settings: Any,
) -> "pd.DataFrame":
    """Check seeds, as `roundtrip seed check` does. The result has a row for each, with the keys of its --json.

    `settings` are keys of a relay file, such as domain, only or api_base. The result's `attrs["problems"]` say why any
    try is incomplete.
    """
    import pandas as pd

    with progress_display(progress) as observer:
        checked, trials = plan_check(targets, models, out, tries, sample, settings, READERS, observer)
        problems = run(trials, observer) if trials else []
    frame = pd.DataFrame([each.as_data() for each in (with_trials(checked, trials) if trials else checked)])
    frame.attrs["problems"] = list(map(for_caller, problems))
    return frame
