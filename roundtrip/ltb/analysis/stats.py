"""Benchmark statistics. Every count comes from the per-rule verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from roundtrip.judge.deterministic import TextRule
from roundtrip.ltb.analysis.judges import against_stored, between_judges
from roundtrip.ltb.analysis.tables import Tables

MOST_PASSES = 2
"""The benchmark accepts an item that at most this many systems pass."""
DRAFT_STATUSES = ("unreadable", "duplicate", "disputed", "incomplete", "too easy", "selected")

_EASY_SHARE, _FEWEST_TO_CALL_EASY = 0.8, 3
_EASY_AT_THE_PORTAL = 9
_FROM_COUNTS = ("pending", "passed", "failed", "incomplete")
_LTB_AI_PROVIDER = "anthropic"
_NOT_IN_JSON = ("totals", "items", "outcomes", "rules", "problems")


@dataclass(frozen=True)
class Stats:
    """The figures of `roundtrip ltb stats --json`. Those that are not data frames are in `totals`.

    - items, rules, translations, judgements, mechanisms, source_length, repeated_sources: the sizes.
    - systems, system_pairs, system_families: pass rates, with standard errors and 95% intervals. A mechanism's family
      is its text before a colon.
    - pairs, families: the mean share of systems that pass an item.
    - roster: the systems that translated 90% of the items or more. complete: the items judged for all of those.
    - all_pass, some_fail, few_pass, all_fail, by_rule_count: the complete items that no system fails, that one or more
      fail, of those the ones that at most 2 pass, and those that none passes.
    - all_pass_items, all_fail_items: their ids.
    - shared_failures: for each pair of systems, the complete items that both fail.
    - easy_rules: the rules that 80% or more pass, of at least three systems.
    - reference: the pass rate of the references.
    - against_stored, judges: agreement with a data set's stored verdicts, and between votes.
    - yields: the share of each mechanism's drafts that were selected.
    - candidates: LTB-AI's verdicts on its drafts, counted again over its Claude translators.
    - portal: the statuses at the benchmark's portal, counted again wherever the verdicts can tell them.
    """

    totals: dict[str, Any]
    systems: pd.DataFrame
    pairs: pd.DataFrame
    families: pd.DataFrame
    system_pairs: pd.DataFrame
    system_families: pd.DataFrame
    items: pd.DataFrame
    outcomes: pd.DataFrame
    rules: pd.DataFrame
    shared_failures: pd.DataFrame
    judges: pd.DataFrame
    yields: pd.DataFrame
    problems: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        frames = {name: frame for name, frame in vars(self).items() if name not in _NOT_IN_JSON}
        frames["easy_rules"] = self.rules[self.rules["easy"]].drop(columns="easy")
        ids = {f"{name}_items": self.items.loc[self.items[name], "item"].tolist() for name in ("all_pass", "all_fail")}
        plain: dict[str, Any] = _plain(self.totals | {name: each.to_dict("records") for name, each in frames.items()})
        return plain | ids


def compute(tables: Tables) -> Stats:
    made, grid, roster = tables.of("system"), tables.grid(), tables.roster()
    items, rules = _items(tables, grid, roster), _rules(tables, "system")
    by_family = made.join(tables.items["families"].explode().rename("family"), on="item")
    by_pair = made.join(tables.items["pair"], on="item")
    shared = _shared_failures(grid.loc[items["complete"], roster])
    totals = _sizes(tables) | _funnel(items) | {"roster": roster, "judged_by": sorted(made["judge"].dropna().unique())}
    references = _rates(tables.of("reference"), ["role"]).drop(columns="role").to_dict("records")
    totals |= {
        "reference": references[0] if references else None,
        "against_stored": against_stored(tables),
        "candidates": _candidates(tables, items),
        "portal": _portal(tables),
    }
    families = items.explode("families").rename(columns={"families": "family"})
    return Stats(
        totals,
        _systems(tables),
        _groups(items, by_pair, "pair"),
        _groups(families, by_family, "family"),
        _rates(by_pair, ["system", "pair"]),
        _rates(by_family, ["system", "family"]),
        items.reset_index(),
        grid,
        rules,
        shared,
        between_judges(tables),
        _yields(tables.drafts),
    )


def _interval(successes: Any, trials: Any) -> tuple[Any, Any]:
    """Clopper and Pearson's 95% interval, which holds for few items and for rates near 0 or 1."""
    low = np.where(successes > 0, betaincinv(successes, trials - successes + 1, 0.025), 0.0)
    high = np.where(successes < trials, betaincinv(successes + 1, trials - successes, 0.975), 1.0)
    return np.where(trials > 0, low, np.nan), np.where(trials > 0, high, np.nan)


def _rates(made: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    counts = made.groupby(by)["passed"].agg(["sum", "count", "size"]).astype(int)
    passed, judged = counts["sum"], counts["count"]
    rate = passed / judged.where(judged > 0)
    low, high = _interval(passed.to_numpy(float), judged.to_numpy(float))
    columns = {"passed": passed, "failed": judged - passed, "unjudged": counts["size"] - judged, "rate": rate}
    error = np.sqrt(rate * (1 - rate) / (judged - 1).where(judged > 1))
    return pd.DataFrame(columns).assign(low=low, high=high, standard_error=error).reset_index()


def _systems(tables: Tables) -> pd.DataFrame:
    made = tables.of("system")
    skipped = tables.skipped["system"].value_counts()
    systems = _rates(made, ["system"]).set_index("system")
    systems = systems.reindex(systems.index.union(skipped.index).rename("system"))
    systems["skipped"] = skipped
    for finish in ("truncated", "refused"):
        systems[finish] = made.loc[made["finish"] == finish, "system"].value_counts()
    counts = ["passed", "failed", "unjudged", "skipped", "truncated", "refused"]
    systems[counts] = systems[counts].fillna(0).astype(int)
    # A disputed draft is never probed, so nothing is missing of it.
    references = tables.of("reference")
    expected = len(tables.items) - ((references["passed"] == 0) & ~references["item"].isin(made["item"])).sum()
    systems["missing"] = expected - systems[counts[:4]].sum(axis=1)
    systems["provider"] = made.groupby("system")["provider"].first()
    return systems.reset_index().sort_values(["rate", "system"], ascending=[False, True], ignore_index=True)


def _items(tables: Tables, grid: pd.DataFrame, roster: list[str]) -> pd.DataFrame:
    items = tables.items[["pair", "families"]].assign(rules=tables.items["rules"].map(len).astype(int))
    items["passed"], items["failed"] = (grid == 1).sum(axis=1), (grid == 0).sum(axis=1)
    items["complete"] = grid[roster].notna().all(axis=1) & bool(roster)
    items["all_pass"] = items["complete"] & (items["failed"] == 0)
    items["all_fail"] = items["complete"] & (items["passed"] == 0)
    items["few_pass"] = items["complete"] & (items["passed"] <= MOST_PASSES) & (items["failed"] > 0)
    verdicts = np.select([items["passed"] == 0, items["passed"] == 1], ["strict_pass", "marginal_pass"], "rejected")
    drafted = tables.drafts.dropna(subset="item").set_index("item")["status"]
    decided = tables.items["candidate_verdict"].combine_first(drafted).reindex(items.index)
    items["verdict"] = decided.where(decided.notna(), pd.Series(verdicts, items.index).where(items["complete"]))
    if tables.items["portal_status"].notna().any():
        portal = tables.grid("portal")
        items["portal_passed"], items["portal_systems"] = (portal == 1).sum(axis=1), portal.notna().sum(axis=1)
        items["portal_status"] = _portal_statuses(tables)
    return items


def _groups(items: pd.DataFrame, made: pd.DataFrame, by: str) -> pd.DataFrame:
    """The interval is over items, since the systems' outcomes on one item go together."""
    counts = items.groupby(by)[["complete", "all_pass", "few_pass", "all_fail"]].sum().astype(int)
    counts.insert(0, "items", items.groupby(by).size())
    shares = made.groupby([by, "item"])["passed"].mean().groupby(by).agg(["sum", "count"]).reindex(counts.index)
    low, high = _interval(shares["sum"].to_numpy(float), shares["count"].to_numpy(float))
    counts = counts.assign(rate=shares["sum"] / shares["count"].where(shares["count"] > 0), low=low, high=high)
    return counts.reset_index().sort_values(
        ["all_fail", "items", by], ascending=[False, False, True], ignore_index=True
    )


def _rules(tables: Tables, role: str) -> pd.DataFrame:
    verdicts = tables.verdicts[tables.verdicts["role"] == role].dropna(subset="passed")
    rules = verdicts.groupby(["item", "position"])["passed"].agg(passed="sum", judged="count").astype(int).reset_index()
    texts = tables.items["rules"].to_dict()
    rules["rule"] = [_in_words(texts[item][at]) for item, at in zip(rules["item"], rules["position"], strict=True)]
    rules["easy"] = (rules["judged"] >= _FEWEST_TO_CALL_EASY) & (rules["passed"] / rules["judged"] >= _EASY_SHARE)
    return rules


def _in_words(rule: str | dict[str, object]) -> str:
    return rule if isinstance(rule, str) else str(TextRule.model_validate(rule))


def _shared_failures(grid: pd.DataFrame) -> pd.DataFrame:
    failed = (grid == 0).to_numpy(int)
    both = failed.T @ failed
    rows = [
        (grid.columns[a], grid.columns[b], both[a, b], both[a, a], both[b, b])
        for a, b in combinations(range(grid.shape[1]), 2)
    ]
    return pd.DataFrame(rows, columns=["a", "b", "shared", "a_failed", "b_failed"])


def _sizes(tables: Tables) -> dict[str, Any]:
    items, verdicts = tables.items, tables.verdicts
    sources = items.loc[items["source"] != ""]
    lengths = sources["source"].map(len).astype(float)
    return {
        "items": len(items),
        "rules": sum(map(len, items["rules"])),
        "translations": len(tables.of("system")),
        "judgements": int(verdicts.loc[verdicts["role"] == "system", "passed"].count()),
        "mechanisms": len({name for names in items["mechanisms"] for name in names}),
        "source_length": {"median": lengths.median(), "min": lengths.min(), "max": lengths.max()},
        "repeated_sources": int(sources.duplicated(["source", "pair"]).sum()),
    }


def _funnel(items: pd.DataFrame) -> dict[str, Any]:
    counts = {name: int(items[name].sum()) for name in ("complete", "all_pass", "few_pass", "all_fail")}
    by_rules = items.groupby("rules").agg(
        items=("complete", "size"), complete=("complete", "sum"), all_fail=("all_fail", "sum")
    )
    return counts | {
        "some_fail": counts["complete"] - counts["all_pass"],
        "by_rule_count": by_rules.reset_index().to_dict("records"),
    }


def _candidates(tables: Tables, items: pd.DataFrame) -> dict[str, int] | None:
    """LTB-AI's verdicts on its drafts, which count its Claude translators alone."""
    made = tables.of("system")
    claude = made[made["provider"] == _LTB_AI_PROVIDER].dropna(subset="passed").groupby("item")["passed"].sum()
    if claude.empty or tables.items["candidate_verdict"].isna().all():
        return None
    overridden = tables.items["curator_override"].notna().reindex(claude.index)
    strict, marginal = (claude == 0) & ~overridden, (claude == 1) & ~overridden
    return {
        "strict_pass": int(strict.sum()),
        "marginal_pass": int(marginal.sum()),
        "rejected": int((~strict & ~marginal).sum()),
        "overrides": int(overridden.sum()),
        "strict_solved_by_others": int((strict & (items["passed"].reindex(claude.index) > 0)).sum()),
    }


def _portal_statuses(tables: Tables) -> "pd.Series[Any]":
    written = tables.items["portal_status"]
    grid = tables.grid("portal")
    passed = (grid == 1).sum(axis=1)
    counts = tables.of("portal").groupby("item")["passed"].agg(["size", "count"]).reindex(written.index)
    open_ = passed + counts["size"] - counts["count"] > MOST_PASSES
    counted = pd.Series(np.select([passed > MOST_PASSES, open_], ["failed", "incomplete"], "passed"), written.index)
    # The reference's verdicts are not in the file, so only the written status can say that an item is disputed.
    return counted.where(counts["size"].notna() & written.isin(_FROM_COUNTS), written)


def _portal(tables: Tables) -> dict[str, Any] | None:
    if tables.items["portal_status"].isna().all():
        return None
    statuses, grid, rules = _portal_statuses(tables), tables.grid("portal"), _rules(tables, "portal")
    return {
        "statuses": statuses.value_counts().to_dict(),
        "failed_items": [
            {"item": item, "passed": int((row == 1).sum()), "systems": int(row.count())}
            for item, row in grid[statuses == "failed"].iterrows()
        ],
        "rules": len(rules),
        "rules_passed_by_9_or_more": int((rules["passed"] >= _EASY_AT_THE_PORTAL).sum()),
        "by_rule": rules[["item", "position", "passed", "judged"]].to_dict("records"),
        "systems": _rates(tables.of("portal"), ["system"]).to_dict("records"),
    }


def _yields(drafts: pd.DataFrame) -> pd.DataFrame:
    flags = {status.replace(" ", "_"): drafts["status"] == status for status in DRAFT_STATUSES}
    counts = pd.DataFrame({"drafted": 1, **flags}, drafts.index).groupby(drafts["mechanism"]).sum().astype(int)
    low, high = _interval(counts["selected"].to_numpy(float), counts["drafted"].to_numpy(float))
    counts = counts.assign(rate=counts["selected"] / counts["drafted"], low=low, high=high).reset_index()
    return counts.sort_values(["rate", "mechanism"], ascending=[False, True], ignore_index=True)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    value = value.item() if isinstance(value, np.generic) else value
    return None if value != value else value
