"""The Last Translation Benchmark, as `roundtrip ltb` gives it.

`settings` are judge, api_base, judge_api_base, temperature, max_tokens, concurrency, max_cost, prices, timeout and
retries, written as in a relay file. Bad input raises InputError. What could not be finished is in `problems`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from roundtrip.commands import ltb as commands
from roundtrip.commands.arguments import listed
from roundtrip.files.validation import Location
from roundtrip.ltb import sources
from roundtrip.ltb.drafting import Drafting
from roundtrip.ltb.jobs import Job
from roundtrip.report.progress import progress_display

if TYPE_CHECKING:
    from roundtrip.ltb.analysis.stats import Stats

Names = str | Sequence[str]


def ltb_run(
    source: Location,
    models: Names,
    *,
    out: Location | None = None,
    only: Names = (),
    tag: str | None = None,
    limit: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Stats":
    """Translate the items with each model, and judge the translations."""
    chosen = {"only": listed(only), "tag": tag, "limit": limit}
    return _finished(commands.plan_run(source, listed(models), out, chosen, settings), progress)


def ltb_judge(
    source: Location,
    translations: Location | Sequence[Location] = (),
    *,
    out: Location | None = None,
    systems: Names = (),
    only: Names = (),
    tag: str | None = None,
    limit: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Stats":
    """Judge files of translations, or else those that the source holds, against the verdicts stored with them."""
    chosen = {"only": listed(only), "tag": tag, "limit": limit}
    job = commands.plan_judging(source, listed(translations), listed(systems), out, chosen, settings)
    return _finished(job, progress)


def ltb_draft(
    mechanisms: Names,
    models: Names,
    *,
    drafter: str,
    source_lang: str,
    target_lang: str,
    count: int | None = None,
    more: int | None = None,
    max_passes: int | None = None,
    avoid: Location | Sequence[Location] = (),
    out: Location | None = None,
    drafter_api_base: str | None = None,
    progress: bool = True,
    **settings: Any,
) -> "Stats":
    """Draft items, probe the models with them, and select the hard ones. The result's `yields` says how many."""
    brief = {"mechanisms": listed(mechanisms), "source_lang": source_lang, "target_lang": target_lang}
    numbers = {"count": count, "more": more, "max_passes": max_passes}
    job = commands.plan_drafting(
        {**brief, **numbers}, drafter, listed(models), listed(avoid), out, drafter_api_base, settings
    )
    return _finished(job, progress)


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


def ltb_export(
    source: Location, out: Location, *, format: str = "ltb-ai", system: str | None = None, selected: bool = False
) -> None:
    """Write a run or a data set as "ltb-ai", or as a leaderboard "submission"."""
    commands.write_export(source, out, commands.exported(source, format, system, selected))


def _finished(job: Job | Drafting, progress: bool) -> "Stats":
    from roundtrip.ltb.analysis.stats import compute
    from roundtrip.ltb.analysis.tables import load_tables

    with progress_display(progress) as observer:
        problems = job.run(observer)
    return replace(compute(load_tables(job.setup.folder)), problems=problems)
