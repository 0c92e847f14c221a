"""The Last Translation Benchmark, as `roundtrip ltb` gives it.

`settings` are the command's other flags, written as in a relay file. Bad input raises InputError. What could not be
finished is in the result's `problems`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from roundtrip.api.running import carry_out
from roundtrip.files.validation import Location, listed
from roundtrip.ltb import export, sources
from roundtrip.ltb.benchmark import Benchmark
from roundtrip.ltb.drafting import Drafting
from roundtrip.tasks.contract import Task
from roundtrip.tasks.keywords import names_arguments
from roundtrip.tasks.settings import NamedModel, NamedModels

if TYPE_CHECKING:
    from roundtrip.ltb.analysis.stats import Stats

Names = str | Sequence[str]


@names_arguments
def ltb_run(
    source: Location,
    models: NamedModels,
    *,
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Stats":
    """Translate the items with each model, and judge the translations."""
    return _finished(Benchmark.translating(source, models, out, settings), progress)


@names_arguments
def ltb_judge(
    source: Location,
    translations: Location | Sequence[Location] = (),
    *,
    out: Location | None = None,
    systems: Names = (),
    progress: bool = True,
    **settings: Any,
) -> "Stats":
    """Judge files of translations, or else those that the source holds, against the verdicts stored with them."""
    return _finished(Benchmark.judging(source, translations, systems, out, settings), progress)


@names_arguments
def ltb_draft(
    mechanisms: Names,
    models: NamedModels,
    *,
    drafter: NamedModel,
    source_lang: str,
    target_lang: str,
    avoid: Location | Sequence[Location] = (),
    out: Location | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Stats":
    """Draft items, probe the models with them, and select the hard ones. The result's `yields` says how many."""
    brief = {"mechanisms": listed(mechanisms), "source_lang": source_lang, "target_lang": target_lang}
    return _finished(Drafting.of(drafter, models, avoid, out, settings | brief), progress)


@names_arguments
def ltb_stats(source: Location, *, only: Names = (), tag: str | None = None) -> "Stats":
    """The statistics of a data set or a run: `totals`, and data frames such as `systems`, `items` and `rules`."""
    from roundtrip.ltb.analysis.stats import compute
    from roundtrip.ltb.analysis.tables import load_tables, make_tables

    if (run := sources.find_run(source)) and not only and tag is None:
        tables = load_tables(run)  # quicker, since it unpacks no translation
        if not tables.items.empty or not tables.drafts.empty:
            return compute(tables)
    data = sources.load(source).narrowed(listed(only), tag)
    return compute(make_tables((item.record for item in data.items), map(vars, data.translations)))


@names_arguments
def ltb_export(
    source: Location, out: Location, *, format: str = "ltb-ai", system: str | None = None, selected: bool = False
) -> None:
    """Write a run or a data set as "ltb-ai", or as a leaderboard "submission"."""
    export.write_export(source, out, export.exported(source, format, system, selected))


def _finished(task: Task, progress: bool) -> "Stats":
    from roundtrip.ltb.analysis.stats import compute
    from roundtrip.ltb.analysis.tables import load_tables

    problems = carry_out(task, progress)
    return replace(compute(load_tables(task.folder)), problems=problems)
