"""The literary tasks, and sending a table's column to models."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundtrip.commands.arguments import listed
from roundtrip.files.validation import Location
from roundtrip.literary import claims as comprehension
from roundtrip.literary import creativity_plan, prompting
from roundtrip.literary.creativity import run_creativity
from roundtrip.literary.settings import TaskSettings
from roundtrip.report.progress import progress_display

if TYPE_CHECKING:
    import pandas as pd

Names = str | Sequence[str]
Locations = Location | Sequence[Location]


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


def literary_claims(
    file: Location | None = None,
    models: Names = (),
    *,
    adversarial: Location | None = None,
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> LiteraryResults:
    """As `roundtrip literary claims`. `settings` are its other flags, such as api_base, temperature or max_cost."""
    given = TaskSettings.of(**settings)
    specs = given.specs(listed(models), comprehension.TEMPERATURE)
    plan = comprehension.plan_claims(file, adversarial, specs, out, given.only, given.limit)
    with progress_display(progress) as observer:
        problems = comprehension.run_claims(plan, given, observer)
    return _results([plan.folder], given.only, problems)


def literary_creativity(
    file: Location | None = None,
    models: Names = (),
    *,
    to: Names = (),
    language: str | None = None,
    strategies: Locations = (),
    translations: Locations = (),
    annotations: Locations = (),
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> LiteraryResults:
    """As `roundtrip literary creativity`. `settings` must name a `judge`, written as in a relay file."""
    given = TaskSettings.of(**settings)
    plan = creativity_plan.plan_creativity(
        file,
        given.specs(listed(models), creativity_plan.TEMPERATURE),
        given.panel,
        out,
        targets=listed(to),
        language=language,
        strategies=listed(strategies),
        translations=listed(translations),
        annotations=listed(annotations),
        only=given.only,
        limit=given.limit,
    )
    with progress_display(progress) as observer:
        problems = run_creativity(plan, given, observer)
    return _results([plan.folder], given.only, problems)


def literary_annotations(
    files: Locations = (),
    *,
    excerpts: Location | None = None,
    to: str | None = None,
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> LiteraryResults:
    """As `roundtrip literary annotations`. With a `judge` among the settings, its agreement is measured."""
    given = TaskSettings.of(**settings)
    plan = creativity_plan.plan_annotations(listed(files), given.panel, out, excerpts, to, given.only, given.limit)
    with progress_display(progress) as observer:
        problems = run_creativity(plan, given, observer)
    return _results([plan.folder], given.only, problems)


def load_literary(run: Location, *more: Location, only: Names = ()) -> LiteraryResults:
    """The literary results in these folders, paired where they hold both tasks. `only` are patterns for books."""
    return _results([Path(folder) for folder in (run, *more)], listed(only), [])


def prompt(
    file: Location,
    models: Names,
    *,
    columns: Names = (),
    out: Location | None = None,
    force: bool = False,
    progress: bool = True,
    **settings: Any,
) -> "pd.DataFrame":
    """As `roundtrip prompt`, but the replies come back as they were written, a row for each model and prompt.

    The result's `attrs["problems"]` say why any is missing.
    """
    import pandas as pd

    given = TaskSettings.of(**settings)
    specs = given.specs(listed(models), prompting.TEMPERATURE)
    plan = prompting.plan_prompts(file, specs, listed(columns), out, given.limit, force)
    with progress_display(progress) as observer:
        tables, problems = prompting.run_prompts(plan, given, observer)
    frame = pd.DataFrame([row for table in tables for row in table.rows])
    frame.attrs["problems"] = problems
    return frame


def _results(folders: Sequence[Path], only: Sequence[str], problems: Sequence[str]) -> LiteraryResults:
    from roundtrip.literary.analysis.tables import all_tables

    tasks = all_tables(folders, only)
    claims, creativity, annotations, pairing, relays = (
        tasks.get(name, {}) for name in ("claims", "creativity", "annotations", "pairing", "relays")
    )
    return LiteraryResults(claims, creativity, annotations, pairing, relays, problems)
