"""The sections of a report on relays: which system, for how long, and what it breaks."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from roundtrip.analysis import accounts, agreement, breakdowns, curves, failures, losses, pairs, pass_rates
from roundtrip.analysis.baseline import Gate
from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.damage import damage
from roundtrip.analysis.readiness import readiness
from roundtrip.analysis.sampling import SEEDS
from roundtrip.files.commands import pasteable
from roundtrip.report import charts, findings, relay_tables, safety
from roundtrip.report.blocks import Block, Chart, Curves, Finding, HeatMap, Section, Table
from roundtrip.report.gate import gate_blocks, gate_verdict
from roundtrip.report.tables import over_note, spread
from similarity.result import CHANGES

_MOST_DEPTHS = 12
_MOST_EDITS = 25
_MOST_READINESS_ROWS = 60
_SCOPES = {"edit": "the edits' rules", "translation": "the translations' rules", "reconstruction": "the seeds' rules"}


class RelaySections:
    def __init__(
        self, cohort: Cohort, threshold: float, share: float = failures.SAFE_SHARE, gate: Gate | None = None
    ) -> None:
        self._cohort, self._threshold, self._gate = cohort, threshold, gate
        self._curves = curves.all_curves(cohort)
        self._curve = self._curves.dropna(subset="earned")
        self._systems = list(self._curve["system"].unique())
        self._safe = failures.safe_length(cohort, threshold, share)
        self._damage, self._readiness = damage(cohort), readiness(cohort)
        self._critical, self._losses = failures.critical_failures(cohort), losses.losses(cohort)
        self.pairs = pairs.pairs(cohort)

    def findings(self) -> list[Finding]:
        verdict = [] if self._gate is None else [Finding("Baseline", gate_verdict(self._gate))]
        if not self._systems:
            return verdict
        [best] = self._damage[self._damage["system"] == self._systems[0]].to_dict("records")
        return [
            *verdict,
            *findings.standing(self._cohort, self._curve, self.pairs),
            *findings.safe_edits(self._safe[self._safe["system"].isin(self._systems)], best),
            *findings.how_it_fails(self._curve, self._critical, self._losses),
        ]

    def sections(self) -> list[Section]:
        gate = [] if self._gate is None else [Section("Against the baseline", list(gate_blocks(self._gate)))]
        if not self._systems:
            return [*gate, Section("Progress", list(relay_tables.counts(accounts.counts(self._cohort))))]
        parts = {
            "Degradation": self._degradation,
            "Where it breaks": self._where,
            "Safety": self._safety,
            "Differences": self._differences,
            "When it breaks": self._when,
            "What it breaks": self._what,
            "Breakdowns": self._breakdowns,
            "Rules": self._rules,
            "Other metrics": self._metrics,
            "Cost": self._cost,
        }
        return gate + [Section(title, blocks) for title, part in parts.items() if (blocks := list(part()))]

    def _degradation(self) -> Iterator[Block]:
        earned = {"earned": "value", "earned_low": "low", "earned_high": "high"}
        panels = {"Earned score": self._lines(self._curve, earned)}
        raw = {"RS@k": self._lines(self._curve, {"score": "value", "low": "low", "high": "high"})}
        differs = not self._curve["earned"].equals(self._curve["score"])
        bands = f"{over_note(self._curve, 'The bands are 95% intervals. They')} " * bool(
            self._curve["low"].notna().any()
        )
        caption = f"Two steps make a round trip. {bands}RS@k is the similarity to the seed after k steps."
        caption += " The earned score is the same" + (
            ", times the share done of each edit so far." if differs else " here."
        )
        yield Curves(panels | raw if differs else panels, self._systems, "degradation", caption)
        yield replace(relay_tables.ranking(self._curve, 5), leads_to_relays=True)
        yield relay_tables.damage_and_undone(self._curve)
        if len(unfinished := breakdowns.undone(self._cohort)):
            yield from _linked(relay_tables.undone(unfinished))
        yield from relay_tables.counts(accounts.counts(self._cohort))

    def _lines(self, rows: pd.DataFrame, columns: Mapping[str, str], start: bool = True) -> dict[str, pd.DataFrame]:
        """With `start`, each line begins at the intact seed."""
        origin = pd.DataFrame({"k": [0], **dict.fromkeys(columns.values(), 1.0)})
        return {
            system: pd.concat([*[origin] * start, own[["k", *columns]].rename(columns=columns)], ignore_index=True)
            for system, own in self._cohort.by_system(rows)
            if system in self._systems
        }

    def _compare(self, *flags: str) -> str:
        over = ("--over", self._cohort.over) * (self._cohort.over != SEEDS)
        return pasteable("compare", *(run.name for run in self._cohort.frames.runs), *flags, *over)

    def _where(self) -> Iterator[Block]:
        yield "Choose a cell to see its relays, and a relay to see the step where it broke."
        depths = spread(sorted(set(self._curve["k"])), _MOST_DEPTHS)
        rows = self._curve[self._curve["k"].isin(depths)]
        cells = rows.assign(row=rows["system"], column=rows["k"].astype(str), value=rows["earned"], domain=None)
        yield HeatMap(cells, self._systems, list(map(str, depths)), "by-depth", "Earned score after k steps")
        rows = self._readiness
        domains = list(rows.groupby("domain")["earned"].mean().sort_values(kind="stable").index)
        axes = {"system": self._systems, "domain": domains}
        down, across = sorted(axes, key=lambda name: -len(axes[name]) if len(domains) > 12 else name != "system")
        cells = rows.assign(row=rows[down], column=rows[across], value=rows["earned"])
        title = "Earned score at the last step, by domain"
        note = "The hardest domain comes first." * (len(domains) > 1)
        yield HeatMap(cells, axes[down], axes[across], "by-domain", title, note)

    def _safety(self) -> Iterator[Block]:
        yield safety.damage_table(self._damage)
        yield from safety.safe_length(self._safe)
        yield safety.ready_domains(self._readiness)
        if len(self._readiness) <= _MOST_READINESS_ROWS:
            yield from _linked(safety.readiness(self._readiness))
        else:
            whole = self._compare("--show", "readiness")
            yield f"For each domain, and what it would take to show its status, run `{whole}`."

    def _differences(self) -> Iterator[Block]:
        if len(self.pairs):
            yield from relay_tables.pairs(self.pairs)

    def _when(self) -> Iterator[Block]:
        survival = self._lines(failures.survival(self._cohort, self._threshold), {"survival": "value"})
        caption = f"The share of relays that have never earned under {100 * self._threshold:g} (Kaplan–Meier)."
        yield Curves({"Relays still safe (%)": survival}, self._systems, "survival", caption, stepped=True)
        yield from relay_tables.critical(self._critical)

    def _what(self) -> Iterator[Block]:
        if self._losses[list(CHANGES)].any(axis=None):
            yield _chart(partial(charts.loss_bars, self._losses), "losses", "The four add up to 100 − RS@k.")
            yield from relay_tables.losses(self._losses)
            yield from _linked(relay_tables.causes(losses.causes(self._cohort)))

    def _breakdowns(self) -> Iterator[Block]:
        for by in ("edit", "operation"):
            if len(rows := breakdowns.breakdown(self._cohort, by)):
                yield self._round_trip_costs(rows, by)
        for by in ("size", "distractors", "editor"):
            rows = breakdowns.breakdown(self._cohort, by)
            if rows[by].nunique() > 1:
                yield from relay_tables.breakdown(
                    rows if by == "size" else rows.sort_values("model", kind="stable"), by
                )

    def _round_trip_costs(self, rows: pd.DataFrame, by: str) -> Table:
        shown = rows.groupby("system").head(_MOST_EDITS)
        note = "For each system, those that did most damage or were least done come first."
        if len(shown) < len(rows):
            note += f" For all {len(rows):,} rows, run `{self._compare('--by', by, '--format', 'csv')}`."
        return replace(relay_tables.round_trip_costs(shown, by), note=note, leads_to_relays=by == "edit")

    def _rules(self) -> Iterator[Block]:
        rates = pass_rates.rule_pass_rates(self._cohort)
        for number, ((scope, judge), rows) in enumerate(rates.groupby(["scope", "judge"]), 1):
            drawn = self._lines(rows, {"rate": "value", "low": "low", "high": "high"}, start=False)
            judged = f", as judged by {judge}" if judge else " that need no judge"
            caption = f"The share of relays that pass all of {_SCOPES.get(str(scope), 'their rules')}{judged}."
            yield Curves({"Rule pass rate (%)": drawn}, self._systems, f"rules-{number}", caption)
        if len(rates):
            yield from relay_tables.rules(rates)

    def _metrics(self) -> Iterator[Block]:
        if len(rows := agreement.metric_agreement(self._cohort)):
            yield from relay_tables.metrics(rows)
            yield from relay_tables.other_metrics(
                self._curves[self._curves["k"] == self._curves["system"].map(self._cohort.depths)]
            )

    def _cost(self) -> Iterator[Block]:
        costs = accounts.costs(self._cohort)
        for column, measure in (("relay_cost", "US dollars for one relay"), ("relay_tokens", "Tokens for one relay")):
            known = costs.dropna(subset=[column, "earned"])
            if (known[column] > 0).sum() > 1:
                caption = f"Left out, as unknown: {len(costs) - len(known)}." * (len(known) < len(costs))
                yield _chart(partial(charts.price_against_score, known, column, measure), "cost", caption)
                break
        yield from relay_tables.cost(costs)


def _chart(draw: Callable[..., Any], name: str, caption: str) -> Chart:
    return Chart(draw(), name, caption, draw(narrow=True))


def _linked(tables: Iterable[Table | str]) -> Iterator[Block]:
    return (replace(each, leads_to_relays=True) if isinstance(each, Table) else each for each in tables)
