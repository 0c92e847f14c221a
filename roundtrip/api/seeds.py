"""Making seeds from one's own documents, and checking them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.authoring.checking import with_trials
from roundtrip.authoring.lint import DEFAULT_SAMPLE
from roundtrip.commands.arguments import listed
from roundtrip.commands.seeds import plan_check, plan_new
from roundtrip.files.validation import Location
from roundtrip.report.progress import progress_display

if TYPE_CHECKING:
    import pandas as pd


def new_seeds(
    documents: Location | Sequence[Location],
    model: str | None = None,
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
    planned = plan_new(paths, None if out is None else Path(out), together, listed(tokens), model, proposals, settings)
    with progress_display(progress) as observer:
        written, problems = planned.write(observer)
    rows = [
        (str(folder), seed.domain, seed.tokens, len(seed.edits) + added, added, folder in written)
        for folder, seed in planned.drafts.items()
        for added in [written.get(folder, 0)]
    ]
    frame = pd.DataFrame(rows, columns=["folder", "domain", "tokens", "edits", "proposed", "written"])
    frame.attrs["problems"] = problems
    return frame


def check_seeds(
    targets: Location | Sequence[Location],
    models: str | Sequence[str] = (),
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

    names, folder = [os.fspath(each) for each in listed(targets)], None if out is None else Path(out)
    with progress_display(progress) as observer:
        checked, plan = plan_check(names, listed(models), folder, sample, {**settings, "repeats": tries}, observer)
        checked, problems = with_trials(checked, plan, observer) if plan else (checked, [])
    frame = pd.DataFrame([each.as_data() for each in checked])
    frame.attrs["problems"] = problems
    return frame
