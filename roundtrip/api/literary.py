"""The literary tasks, and sending a table's column to models."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.api.running import carry_out
from roundtrip.files.validation import Location, listed
from roundtrip.literary.claims import Claims
from roundtrip.literary.creativity_plan import Locations, plan_annotations, plan_creativity
from roundtrip.literary.prompting import plan_prompts
from roundtrip.tasks.keywords import names_arguments
from roundtrip.tasks.settings import NamedModels

if TYPE_CHECKING:
    import pandas as pd

Names = str | Sequence[str]


@dataclass(frozen=True, repr=False)
class LiteraryResults:
    """Each task's data frames, under the names that its command's JSON has. A task that was not run has none."""

    claims: dict[str, "pd.DataFrame"]
    creativity: dict[str, "pd.DataFrame"]
    annotations: dict[str, "pd.DataFrame"]
    pairing: dict[str, "pd.DataFrame"]
    relays: dict[str, "pd.DataFrame"]
    problems: Sequence[str]
    """What the call left incomplete. The same call continues it."""

    def __repr__(self) -> str:
        return f"LiteraryResults({ {name: list(tables) for name, tables in vars(self).items() if tables} })"


@names_arguments
def literary_claims(
    file: Location | None = None,
    models: NamedModels = (),
    *,
    adversarial: Location | None = None,
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> LiteraryResults:
    """Ask whether claims about passages are true, as `roundtrip literary claims` does."""
    task = Claims.of(file, adversarial, models, out, settings)
    return _results([task.folder], task.settings.only, carry_out(task, progress))


@names_arguments
def literary_creativity(
    file: Location | None = None,
    models: NamedModels = (),
    *,
    to: Names = (),
    strategies: Locations = (),
    translations: Locations = (),
    annotations: Locations = (),
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> LiteraryResults:
    """Translate excerpts and score their creativity. `settings` must name a `judge`."""
    task = plan_creativity(
        file,
        models,
        out,
        settings,
        targets=to,
        strategies=strategies,
        translations=translations,
        annotations=annotations,
    )
    return _results([task.folder], task.settings.only, carry_out(task, progress))


@names_arguments
def literary_annotations(
    files: Locations = (),
    *,
    excerpts: Location | None = None,
    to: str | None = None,
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> LiteraryResults:
    """Score annotation files, and measure the agreement of any `judge` with them."""
    task = plan_annotations(files, excerpts, to, out, settings)
    return _results([task.folder], task.settings.only, carry_out(task, progress))


@names_arguments
def load_literary(run: Location, *more: Location, only: Names = ()) -> LiteraryResults:
    """The literary results in these folders, paired where they hold both tasks. `only` are patterns for books."""
    return _results([Path(folder) for folder in (run, *more)], listed(only), [])


@names_arguments
def prompt(
    file: Location,
    models: NamedModels,
    *,
    columns: Names = (),
    out: Location | None = None,
    force: bool = False,
    progress: bool = True,
    **settings: Any,
) -> "pd.DataFrame":
    """Send a table's column to models, and return a row for each model and prompt, with the reply as it was written.

    The result's `attrs["problems"]` say why any is missing.
    """
    import pandas as pd

    task = plan_prompts(file, models, columns, out, force, settings)
    problems = carry_out(task, progress)
    frame = pd.DataFrame([row for table in task.tables.values() for row in table.rows])
    frame.attrs["problems"] = problems
    return frame


def _results(folders: Sequence[Path], only: Sequence[str], problems: Sequence[str]) -> LiteraryResults:
    from roundtrip.literary.analysis.tables import all_tables

    tasks = all_tables(folders, only)
    claims, creativity, annotations, pairing, relays = (
        tasks.get(name, {}) for name in ("claims", "creativity", "annotations", "pairing", "relays")
    )
    return LiteraryResults(claims, creativity, annotations, pairing, relays, problems)
