"""The degradation table that `run` ends with."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from roundtrip.analysis.accounts import counts
from roundtrip.analysis.cautions import cautions
from roundtrip.analysis.cohort import Cohort, form_cohort
from roundtrip.analysis.curves import all_curves, final_rows
from roundtrip.analysis.damage import damage
from roundtrip.analysis.frames import Frames
from roundtrip.analysis.pass_rates import rule_pass_rates
from roundtrip.report import relay_tables, safety
from roundtrip.report.blocks import Table
from roundtrip.report.sheets import print_blocks, print_paragraph, sheet_of
from roundtrip.report.terminal import console

_MOST_DEPTHS, _FEWEST_DEPTHS, _DEPTHS_UNDER_NAMES = 10, 3, 6


def print_summary(frames: Frames) -> None:
    cohort = form_cohort(frames)
    print_blocks(_summary(cohort))
    for caution in cautions(cohort):
        print_paragraph(caution, "yellow")


def _summary(cohort: Cohort) -> Iterator[Table | str]:
    rows = all_curves(cohort)
    if len(own := rows.dropna(subset="earned")):
        yield fitted_ranking(own)
        yield relay_tables.damage_and_undone(own)
        yield from safety.damage(damage(cohort))
    if len(others := rows.drop(own.index)):
        yield relay_tables.last_metrics(others)
    yield from relay_tables.counts(counts(cohort))
    if len(rates := rule_pass_rates(cohort)):
        yield _last_rates(rates)


def fitted_ranking(rows: pd.DataFrame) -> Table:
    """With as many depths as fit beside the names. If too few do, each name gets a line of its own."""
    for most in range(_MOST_DEPTHS, _FEWEST_DEPTHS - 1, -1):
        if sheet_of(table := relay_tables.ranking(rows, most)).width() <= console().width:
            return table
    return relay_tables.ranking(rows, _DEPTHS_UNDER_NAMES)


def _last_rates(rates: pd.DataFrame) -> Table:
    groups = (own for _, own in rates.groupby(["scope", "judge"]))
    [table] = relay_tables.rules(pd.concat(map(final_rows, groups)).sort_index())
    return replace(table, title="Rule pass rate at the last step")
