"""Benchmark statistics as a report's sections, and in a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from roundtrip.ltb.analysis.stats import MOST_PASSES, Stats, compute
from roundtrip.ltb.analysis.tables import UNLABELLED, load_tables
from roundtrip.ltb.report.findings import findings
from roundtrip.report.blocks import Section, Table
from roundtrip.report.sheets import print_blocks
from roundtrip.report.terminal import points
from similarity.wording import counted

_ROWS_IN_A_TERMINAL, _ROWS_IN_A_PAGE = 12, 200
_IDS_LISTED = 10
_RULE_IN_A_TERMINAL, _RULE_IN_A_PAGE = 50, 120

_Block = str | Table


def sections(folder: Path) -> list[Section]:
    tables = load_tables(folder)
    if tables.items.empty:
        return []
    from roundtrip.ltb.report.charts import charts

    stats = compute(tables)
    blocks = [*_summary(stats), *_details(stats, _ROWS_IN_A_PAGE, _RULE_IN_A_PAGE), *charts(stats)]
    return [Section(f"Last Translation Benchmark: {folder.resolve().name}", blocks, list(findings(stats)))]


def print_stats(stats: Stats, brief: bool = False, every_row: bool = False) -> None:
    details = () if brief else _details(stats, None if every_row else _ROWS_IN_A_TERMINAL, _RULE_IN_A_TERMINAL)
    print_blocks([*_summary(stats), *details])


def _summary(stats: Stats) -> Iterator[_Block]:
    totals = stats.totals
    yield ", ".join(counted(totals[f"{name}s"], name) for name in ("item", "rule", "translation", "judgement")) + "."
    if not stats.yields.empty:
        yields = stats.yields.rename(columns={"rate": "yield %", "too_easy": "too easy"})
        yields = _without_zeros(yields.drop(columns=["low", "high"]), "unreadable", "duplicate", "incomplete")
        note = "Selected: the reference passes, and few enough systems do. Disputed: the reference fails."
        yield Table(yields, "Yield", note, {"yield %": points})
    if not stats.systems.empty:
        yield _systems(stats.systems, "Pass rate")
    if reference := totals["reference"]:
        judged = reference["passed"] + reference["failed"]
        yield f"The reference passes {reference['passed']:,} of the {counted(judged, 'item')} on which it was judged."
    if len(judges := totals["judged_by"]) > 1:
        yield f"Systems were judged by different judges ({', '.join(judges)}), so compare them with care."
    elif judges:
        yield f"Judged by {judges[0]}."
    if stored := totals["against_stored"]:
        yield (
            f"Against {stored['compared']:,} stored verdicts: agreement {points(stored['agreement'])}%, kappa "
            f"{_kappa(stored['kappa'])}; {stored['pass_to_fail']:,} went from pass to fail, and "
            f"{stored['fail_to_pass']:,} from fail to pass. {stored['unjudged']:,} more are unjudged."
        )
    if not stats.judges.empty:
        judged = stats.judges[["a", "b", "compared", "agreement", "kappa"]].rename(columns={"a": "judge", "b": "and"})
        yield Table(judged, "Agreement between votes", formats={"agreement": points, "kappa": _kappa})


def _details(stats: Stats, most: int | None, longest_rule: int) -> Iterator[_Block]:
    totals = stats.totals
    yield _items(totals, stats.families)
    if totals["translations"]:
        yield _funnel(stats)
    if candidates := totals["candidates"]:
        yield (
            "By LTB-AI's Claude translators alone: {strict_pass} strict, {marginal_pass} marginal and {rejected} "
            "rejected, with {overrides} overrides. Another provider solves {strict_solved_by_others} of the strict."
        ).format(**candidates)
    yield _groups(stats.pairs, "pair", "By language pair", most)
    if set(stats.families["family"]) != {UNLABELLED}:
        yield _groups(stats.families, "family", "By mechanism family", most)
    if not stats.shared_failures.empty:
        shared = stats.shared_failures.sort_values("shared", ascending=False, kind="stable")
        rows = shared[["a", "b", "shared"]].rename(columns={"a": "system", "b": "and", "shared": "both fail"})
        yield _cut(rows, f"Shared failures: {shared['shared'].min():,} to {shared['shared'].max():,} a pair", most)
    if not (easy := stats.rules[stats.rules["easy"]]).empty:
        rows = easy[["item"]].assign(
            passed=[f"{passed}/{judged}" for passed, judged in zip(easy["passed"], easy["judged"], strict=True)],
            rule=[rule if len(rule) <= longest_rule else rule[: longest_rule - 1] + "…" for rule in easy["rule"]],
        )
        yield _cut(rows, f"Rules that 80% or more pass: {len(easy):,} of {len(stats.rules):,}", most)
    if portal := totals["portal"]:
        yield _portal(portal)
        if portal["systems"]:
            yield _systems(pd.DataFrame(portal["systems"]), "Pass rate at the portal")


def _systems(systems: pd.DataFrame, title: str) -> Table:
    sometimes = [name for name in ("unjudged", "missing", "skipped", "truncated", "refused") if name in systems]
    rows = pd.concat([systems[["system"]], _rate(systems), systems[["passed", "failed", *sometimes]]], axis=1)
    note = "An item passes if every rule does. The rate is over passed and failed items."
    return Table(_without_zeros(rows, *sometimes), title, note, _RATE_FORMATS)


_RATE_FORMATS: dict[str, Any] = {"pass %": points, "95% interval": str}


def _rate(rows: pd.DataFrame) -> pd.DataFrame:
    ends = zip(rows["low"], rows["high"], strict=True)
    intervals = [None if pd.isna(low) else f"{points(low)}–{points(high)}" for low, high in ends]
    return pd.DataFrame({"pass %": rows["rate"], "95% interval": intervals}, rows.index)


def _groups(groups: pd.DataFrame, by: str, title: str, most: int | None) -> Table:
    rows = groups[[by, "items"]]
    if groups["rate"].notna().any():
        counts = zip(groups["all_fail"], groups["complete"], strict=True)
        rows = pd.concat([rows, _rate(groups)], axis=1).assign(**{"all fail": [f"{a}/{b}" for a, b in counts]})
    return _cut(rows, title, most, _RATE_FORMATS | {"all fail": str})


def _cut(rows: pd.DataFrame, title: str, most: int | None, formats: Mapping[str, Any] | None = None) -> Table:
    hidden = 0 if most is None else len(rows) - most
    note = (
        f"Not listed: {counted(hidden, 'more row')}. The `--all` flag of ltb stats gives every row."
        if hidden > 0
        else ""
    )
    return Table(rows.iloc[:most], title, note, formats or {})


def _items(totals: Mapping[str, Any], families: pd.DataFrame) -> str:
    sizes = ", ".join(f"{each['items']:,} with {each['rules']}" for each in totals["by_rule_count"])
    sentences = [f"Items by number of rules: {sizes}."]
    if totals["mechanisms"]:
        named = int((families["family"] != UNLABELLED).sum())
        sentences.append(f"Mechanisms: {totals['mechanisms']:,}; families: {named:,}.")
    if not pd.isna(totals["source_length"]["median"]):
        sentences.append("Source length: median {median:g}, from {min:g} to {max:g}.".format(**totals["source_length"]))
    if totals["repeated_sources"]:
        sentences.append(f"Items that repeat another's source: {totals['repeated_sources']:,}.")
    return " ".join(sentences)


def _funnel(stats: Stats) -> str:
    totals = stats.totals
    hardest = _in_brackets(stats.items.loc[stats.items["all_fail"], "item"].tolist())
    by_rules = ", ".join(
        f"{each['all_fail']:,} of {each['complete']:,} with {counted(each['rules'], 'rule')}"
        for each in totals["by_rule_count"]
    )
    return (
        f"Items judged for the whole roster ({counted(len(totals['roster']), 'system')}): {totals['complete']:,}. "
        f"Passed by all: {totals['all_pass']:,}. Failed by some: {totals['some_fail']:,}, of which "
        f"{totals['few_pass']:,} passed by at most {MOST_PASSES}. Failed by all: {totals['all_fail']:,}{hardest}, "
        f"which is {by_rules}."
    )


def _portal(portal: Mapping[str, Any]) -> str:
    statuses = ", ".join(f"{count} {status.replace('_', ' ')}" for status, count in portal["statuses"].items())
    failed = _in_brackets(
        [f"{each['item']} passed by {each['passed']}/{each['systems']}" for each in portal["failed_items"]]
    )
    return (
        f"Items at the portal: {statuses}{failed}. "
        f"{portal['rules_passed_by_9_or_more']} of {portal['rules']} rules are passed by 9 or more systems."
    )


def _in_brackets(names: Sequence[str]) -> str:
    return f" ({', '.join(names[:_IDS_LISTED])}{', …' if len(names) > _IDS_LISTED else ''})" if names else ""


def _kappa(value: float) -> str:
    return "undefined" if pd.isna(value) else f"{value:.2f}"


def _without_zeros(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return rows.drop(columns=[name for name in columns if not rows[name].any()])
