"""The degradation table that `run` ends with."""

import pandas as pd

from roundtrip.analysis.accounts import TROUBLES, counts
from roundtrip.analysis.cautions import cautions
from roundtrip.analysis.cohort import form_cohort
from roundtrip.analysis.curves import all_curves, final_rows
from roundtrip.analysis.frames import Frames
from roundtrip.analysis.pass_rates import rule_pass_rates
from roundtrip.report import tables
from roundtrip.report.blocks import Table
from roundtrip.report.sheets import print_paragraph, print_table, sheet_of
from roundtrip.report.terminal import console, say

_MOST_DEPTHS, _FEWEST_DEPTHS, _DEPTHS_UNDER_NAMES = 10, 3, 6


def print_summary(frames: Frames) -> None:
    cohort = form_cohort(frames)
    rows = all_curves(cohort)
    if len(own := rows.dropna(subset="earned")):
        print_table(fitted_ranking(own))
    if len(others := rows.drop(own.index)):
        say()
        print_table(tables.last_metrics(others))
    if len(troubles := counts(cohort)):
        say()
        _print_troubles(troubles)
    if len(rates := rule_pass_rates(cohort)):
        say()
        print_table(_last_rates(rates))
    for caution in cautions(cohort):
        print_paragraph(caution, "yellow")


def fitted_ranking(rows: pd.DataFrame) -> Table:
    """With as many depths as fit beside the names. If too few do, each name gets a line of its own."""
    for most in range(_MOST_DEPTHS, _FEWEST_DEPTHS - 1, -1):
        if sheet_of(table := tables.ranking(rows, most)).width() <= console().width:
            return table
    return tables.ranking(rows, _DEPTHS_UNDER_NAMES)


def _print_troubles(troubles: pd.DataFrame) -> None:
    if troubles[TROUBLES].any(axis=None):
        print_table(*tables.counts(troubles))
    else:
        print_paragraph(tables.NO_TROUBLE)


def _last_rates(rates: pd.DataFrame) -> Table:
    groups = (own for _, own in rates.groupby(["scope", "judge"]))
    [table] = tables.rules(pd.concat(map(final_rows, groups)).sort_index())
    return Table(table.rows, "Rule pass rate at the last step", table.note, table.formats)
