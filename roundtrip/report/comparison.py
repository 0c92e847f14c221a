"""What `compare` prints: any analysis, in any format."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import pandas as pd

from roundtrip.analysis import accounts, agreement, breakdowns, curves, failures, losses, pairs, pass_rates
from roundtrip.analysis.baseline import unpaired_seeds
from roundtrip.analysis.cautions import cautions
from roundtrip.analysis.cohort import ROUNDING, Cohort
from roundtrip.analysis.damage import damage
from roundtrip.analysis.merging import some
from roundtrip.analysis.readiness import readiness
from roundtrip.report import relay_tables, safety, sheets
from roundtrip.report.blocks import Table
from roundtrip.report.export import ExportFormat, write_table
from roundtrip.report.gate import gate_blocks
from roundtrip.report.questions import Questions
from roundtrip.report.safe import printable
from roundtrip.report.summary import fitted_ranking
from roundtrip.report.terminal import points, say
from similarity import InputError
from similarity.errors import suggestion

_USUAL = ("curve", "undone", "counts", "rules", "pairs", "damage")


@dataclass(frozen=True)
class _Analysis:
    compute: Callable[[Cohort], pd.DataFrame]
    lay_out: Callable[[pd.DataFrame], Iterator[Table | str]]


def _analyses(threshold: float, share: float) -> dict[str, _Analysis]:
    return {
        "curve": _Analysis(curves.all_curves, relay_tables.curve),
        "undone": _Analysis(breakdowns.undone, relay_tables.undone),
        "counts": _Analysis(accounts.counts, relay_tables.counts),
        "rules": _Analysis(pass_rates.rule_pass_rates, relay_tables.rules),
        "pairs": _Analysis(pairs.pairs, relay_tables.pairs),
        "damage": _Analysis(damage, safety.damage),
        "safe_length": _Analysis(partial(failures.safe_length, threshold=threshold, share=share), safety.safe_length),
        "survival": _Analysis(partial(failures.survival, threshold=threshold), relay_tables.survival),
        "critical": _Analysis(failures.critical_failures, relay_tables.critical),
        "losses": _Analysis(losses.losses, relay_tables.losses),
        "causes": _Analysis(losses.causes, relay_tables.causes),
        "readiness": _Analysis(readiness, safety.readiness),
        "metrics": _Analysis(agreement.metric_agreement, relay_tables.metrics),
        "cost": _Analysis(accounts.costs, relay_tables.cost),
        **{
            f"by_{by}": _Analysis(partial(breakdowns.breakdown, by=by), partial(relay_tables.breakdown, by=by))
            for by in (*breakdowns.OF_RELAYS, *breakdowns.OF_ROUND_TRIPS)
        },
    }


class Comparison:
    """The analyses that were asked for, or else the usual ones. A baseline's gate takes the place of the usual ones."""

    def __init__(self, cohort: Cohort, show: Sequence[str], by: Sequence[str], questions: Questions) -> None:
        self._cohort = cohort.taken_over(questions.over)
        self._analyses = _analyses(questions.threshold, questions.share)
        self._asked = list(dict.fromkeys([*self._named(show, ""), *self._named(by, "by_")]))
        self._rows: dict[str, pd.DataFrame] = {}
        self.gate = questions.gate(self._cohort)

    def _named(self, given: Sequence[str], prefix: str) -> Iterator[str]:
        known = [name.removeprefix(prefix) for name in self._analyses if name.startswith("by_") == bool(prefix)]
        typed = [name.replace("_", "-") for name in known]
        for name in (part.strip().lower().replace("_", "-") for each in given for part in each.split(",")):
            if name == "all":
                yield from (prefix + each for each in known)
            elif name in typed:
                yield prefix + known[typed.index(name)]
            elif not prefix and f"by_{name}" in self._analyses:
                raise InputError(f"That is a breakdown. Use --by {name}.")
            else:
                flag = "--by" if prefix else "--show"
                raise InputError(f"{flag} has no '{name}'.{suggestion(name, typed)} Choose from {', '.join(typed)}.")

    def rows(self, name: str) -> pd.DataFrame:
        if name not in self._rows:
            self._rows[name] = self._analyses[name].compute(self._cohort)
        return self._rows[name]

    @cached_property
    def warnings(self) -> list[str]:
        if self.gate is not None and not self._asked:
            return []
        return cautions(self._cohort, self.rows("pairs") if "pairs" in (self._asked or _USUAL) else None)

    def data(self) -> Mapping[str, Any]:
        """For JSON, which always has the usual analyses."""
        found = {name: self.rows(name) for name in (*_USUAL, *self._asked)}
        data: dict[str, Any] = {name: _records(rows) for name, rows in found.items()}
        if (gate := self.gate) is not None:
            parts = {
                name: _records(part) if isinstance(part, pd.DataFrame) else part for name, part in vars(gate).items()
            }
            data["baseline"] = {"passed": gate.passed, **parts}
        return {**data, "warnings": cautions(self._cohort, found["pairs"])}

    @property
    def gate_warnings(self) -> list[str]:
        """For the formats that hold only data."""
        return [] if self.gate is None else [*unpaired_seeds(self.gate.unpaired), *self.gate.warnings]

    def print(self, form: str) -> None:
        """As a table, CSV, Markdown or LaTeX. Warnings go to standard error unless it is a table."""
        if form == "csv":
            if len(self._asked) > 1:
                raise InputError("CSV holds one table. Give one --show or --by, or choose --format json.")
            sys.stdout.flush()
            rows = self.rows((self._asked or _USUAL)[0]) if self._asked or self.gate is None else self.gate.systems
            text = {name: rows[name].map(printable, "ignore") for name in rows.select_dtypes(["object", "string"])}
            write_table(rows.assign(**text), ExportFormat.CSV, sys.stdout.buffer)  # type: ignore[arg-type]
        elif form == "table":
            self._print_tables()
        else:
            print("\n\n".join(map(sheets.markdown if form == "markdown" else sheets.latex, self._tables())))
        for warning in [*self.gate_warnings * (form == "csv"), *self.warnings]:
            sheets.print_paragraph(warning, "yellow", stderr=form != "table")

    def _tables(self) -> list[Table | str]:
        names = self._asked or [name for name in _USUAL if self.gate is None and len(self.rows(name))]
        tables = [table for name in names for table in self._analyses[name].lay_out(self.rows(name))]
        return tables if self.gate is None else [*gate_blocks(self.gate), *tables]

    def _print_tables(self) -> None:
        shown = self._tables()
        if not self._asked and self.gate is None and len(own := self._own_curve()):
            shown.insert(0, fitted_ranking(own))
        sheets.print_blocks(shown)
        if shown and self.warnings:
            say()

    def _own_curve(self) -> pd.DataFrame:
        return self.rows("curve").dropna(subset="earned")

    def shortfalls(self, least: float) -> list[str]:
        """Why the runs fail a gate on the earned score. An unfinished run cannot pass."""
        found = [
            f"{row['system']} earned {points(row['earned'], 2)} after {row['k']} steps, under {100 * least:g}."
            for row in curves.final_rows(self._own_curve()).to_dict("records")
            if row["earned"] < least - ROUNDING
        ]
        if unfinished := self._cohort.unfinished:
            found.append(f"Relays are incomplete or unscored, so these cannot pass: {some(unfinished)}.")
        return found if len(self._cohort.relays) else ["There is nothing to pass."]


def _records(rows: pd.DataFrame) -> list[Any]:
    return rows.astype(object).where(rows.notna(), None).to_dict("records")
