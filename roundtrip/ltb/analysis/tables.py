"""Benchmark items and their verdicts as data frames."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from roundtrip.ltb.results import DRAFTS, ITEMS, TRANSLATIONS
from roundtrip.store.database import reading
from roundtrip.store.verdicts import passes

Record = Mapping[str, Any]

UNLABELLED = "(unlabelled)"
_ROSTER_COVERAGE = 0.9
_DECISIONS = ("candidate_verdict", "curator_override", "portal_status")


@dataclass(frozen=True)
class Tables:
    """In each, `passed` is 1, 0, or NaN for unjudged. A translation that is missing has no row."""

    items: pd.DataFrame
    """By id: source, pair, rules, mechanisms, families, and what curators decided."""
    translations: pd.DataFrame
    """item, system, role, provider, judge, finish, passed."""
    verdicts: pd.DataFrame
    """item, system, role, position, passed, stored."""
    skipped: pd.DataFrame
    """item, system."""
    votes: list[Sequence[Sequence[Any]]]
    """Each (judge, passed) of every verdict that had several votes."""
    drafts: pd.DataFrame
    """mechanism, item, status."""

    def of(self, role: str) -> pd.DataFrame:
        return self.translations[self.translations["role"] == role]

    def roster(self) -> list[str]:
        """The systems that translated 90% of the items that any did, or all if none did."""
        made = self.of("system")
        counts = made["system"].value_counts(sort=False)
        return sorted(counts.index[counts >= _ROSTER_COVERAGE * made["item"].nunique()]) or sorted(counts.index)

    def grid(self, role: str = "system") -> pd.DataFrame:
        """`passed`, with a row for each item and a column for each system."""
        return self.of(role).pivot(index="item", columns="system", values="passed").reindex(self.items.index)


def load_tables(folder: Path) -> Tables:
    with reading(folder) as store:
        translations = store.entries.all_without(TRANSLATIONS, "text", "reasons")
        return make_tables(store.entries.all_without(ITEMS, "media"), translations, store.entries.all_without(DRAFTS))


def make_tables(items: Iterable[Record], translations: Iterable[Record], drafts: Iterable[Record] = ()) -> Tables:
    described: list[tuple[Any, ...]] = [
        (
            str(item["id"]),
            item["source"],
            item["pair"],
            item["rules"],
            item["mechanisms"],
            list(dict.fromkeys(name.partition(":")[0].strip() for name in item["mechanisms"])) or [UNLABELLED],
            *(item["about"].get(name) or None for name in _DECISIONS),
        )
        for item in items
    ]
    columns = ["item", "source", "pair", "rules", "mechanisms", "families", *_DECISIONS]
    rule_counts = {row[0]: len(row[3]) for row in described}
    made, verdicts, skipped, votes = [], [], [], []
    for each in translations:
        item, system, role = each["item"], each["system"], each["role"]
        if item not in rule_counts:
            continue
        if each["skipped"]:
            skipped.append((item, system))
            continue
        unjudged = [None] * rule_counts[item]
        made.append(
            (item, system, role, each["provider"], each["judge"], each["finish"], _number(passes(each["verdicts"])))
        )
        for position, (passed, stored) in enumerate(
            zip(each["verdicts"] or unjudged, each["stored"] or unjudged, strict=True)
        ):
            verdicts.append((item, system, role, position, _number(passed), _number(stored)))
        votes += [cast for cast in each["votes"] if len(cast) > 1]
    place = ["item", "system", "role"]
    return Tables(
        pd.DataFrame(described, columns=columns).set_index("item"),
        pd.DataFrame(made, columns=[*place, "provider", "judge", "finish", "passed"]).astype({"passed": float}),
        pd.DataFrame(verdicts, columns=[*place, "position", "passed", "stored"]).astype(
            {"position": int, "passed": float, "stored": float}
        ),
        pd.DataFrame(skipped, columns=["item", "system"]),
        votes,
        pd.DataFrame(list(drafts), columns=["mechanism", "item", "status"]),
    )


def _number(passed: bool | None) -> float:
    return math.nan if passed is None else float(passed)
