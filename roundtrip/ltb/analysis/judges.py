"""How far judges agree: with a data set's stored verdicts, and with one another."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from roundtrip.ltb.analysis.tables import Tables


def agreement(first: Sequence[float], second: Sequence[float]) -> dict[str, Any]:
    """Of two lists of 1 and 0. Cohen's kappa is NaN where both always say the same one thing."""
    one, other = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    observed = float((one == other).mean())
    chance = float(one.mean() * other.mean() + (1 - one.mean()) * (1 - other.mean()))
    return {
        "compared": len(one),
        "agreement": observed,
        "kappa": (observed - chance) / (1 - chance) if chance < 1 else np.nan,
        "pass_to_fail": int((one > other).sum()),
        "fail_to_pass": int((one < other).sum()),
    }


def against_stored(tables: Tables) -> dict[str, Any] | None:
    """Rule by rule. A verdict that either side lacks is left out, and counted."""
    had = tables.verdicts.dropna(subset="stored")
    both = had.dropna(subset="passed")
    if both.empty:
        return None
    return agreement(both["stored"].tolist(), both["passed"].tolist()) | {"unjudged": len(had) - len(both)}


def between_judges(tables: Tables) -> pd.DataFrame:
    """For each pair of judges, over every pair of their votes on a rule. A judge's own votes pair with each other."""
    pairs = defaultdict(list)
    for votes in tables.votes:
        readable = sorted(((judge, passed) for judge, passed in votes if passed is not None), key=lambda vote: vote[0])
        for (a, first), (b, second) in combinations(readable, 2):
            pairs[a, b].append((first, second))
    rows = [{"a": a, "b": b, **agreement(*zip(*votes, strict=True))} for (a, b), votes in sorted(pairs.items())]
    return pd.DataFrame(rows, columns=["a", "b", "compared", "agreement", "kappa"])
