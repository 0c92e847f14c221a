"""What a benchmark run found, for the top of a report."""

from collections.abc import Iterator

from roundtrip.ltb.analysis.stats import Stats
from roundtrip.report.blocks import Finding
from roundtrip.report.leaders import leader_findings
from roundtrip.report.terminal import percent
from similarity.wording import counted


def findings(stats: Stats) -> Iterator[Finding]:
    totals, rated = stats.totals, stats.systems.dropna(subset="rate")
    items = counted(totals["items"], "item")
    if rated.empty:
        yield Finding("Benchmark", f"No model's translation has been judged yet on this benchmark's {items}.")
        return
    judged = rated["passed"] + rated["failed"]
    headline, how_sure = leader_findings(
        rated.assign(value=rated["rate"], count=judged),
        "Benchmark",
        lambda row: f"passes {percent(row['value'])} of {counted(row['count'], 'hard translation')}",
        percent,
    )
    yield headline
    failed = totals["all_fail"] if len(rated) > 1 else 0
    hardest = f" Every system failed {counted(failed, 'item')}." * bool(failed)
    unlike = " The systems were judged on different numbers of items." * (judged.nunique() > 1)
    yield Finding(
        "What was done",
        f"{counted(len(rated), 'system')} translated texts that are hard to get right, from a set of {items}. "
        f"Each item has rules for a good translation, and a translation passes only if it meets them all."
        f"{unlike}{hardest}",
    )
    yield how_sure
