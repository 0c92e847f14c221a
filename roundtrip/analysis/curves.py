"""RS@k for every system and k, and paired differences between systems."""

from itertools import combinations

import numpy as np
import pandas as pd

from roundtrip.analysis.frames import RELAY, Frames
from roundtrip.analysis.intervals import Values, holm, mean_interval, sign_flip_p
from roundtrip.store.relays import RECONSTRUCTION

CURVE_COLUMNS = [
    "system",
    "model",
    "metric",
    "k",
    "n",
    "score",
    "low",
    "high",
    "compliance",
    "earned",
    "earned_low",
    "earned_high",
]
PAIR_COLUMNS = ["a", "b", "k", "difference", "low", "high", "p"]


def counted_steps(frames: Frames) -> pd.DataFrame:
    """The steps behind the curves: each system's relays that are scored all the way to that system's depth."""
    steps = frames.steps
    inverse = steps[steps["k"] % 2 == 0]
    unbroken = inverse["earned"].notna().groupby([inverse[column] for column in RELAY]).cummin().astype(bool)
    reached = inverse[unbroken].groupby(RELAY, as_index=False).agg(reached=("k", "max"))
    planned = reached["system"].map(frames.relays.groupby("system")["depth"].min())
    reached["depth"] = np.minimum(planned, reached.groupby("system")["reached"].transform("max"))
    counted = steps.merge(reached[reached["reached"] >= reached["depth"]], on=RELAY)
    return counted[counted["k"] <= counted["depth"]].drop(columns=["reached", "depth"])


def _units(rows: pd.DataFrame, column: str) -> Values:
    """The seed is the unit, unless there is only one: then its repeats are."""
    values = rows.groupby("seed")[column].mean() if rows["seed"].nunique() > 1 else rows[column]
    return values.to_numpy(dtype=float)


def curve(frames: Frames) -> pd.DataFrame:
    steps, models = counted_steps(frames), frames.relays.groupby("system")["model"].first()
    rows = []
    for system, own in steps.groupby("system", sort=False):
        for k, at_k in own[own["k"] % 2 == 0].groupby("k"):
            score, earned = _units(at_k, "score"), _units(at_k, "earned")
            compliance = own.loc[own["k"] < k, "passed"].mean()
            summary = (score.mean(), *mean_interval(score), compliance, earned.mean(), *mean_interval(earned))
            rows.append((system, models[str(system)], RECONSTRUCTION, k, len(at_k), *summary))
    return pd.DataFrame(rows, columns=CURVE_COLUMNS)


def pairs(frames: Frames) -> pd.DataFrame:
    """a minus b on the earned score, over the relays that both have, at the greatest depth that both reach."""
    steps = counted_steps(frames)
    systems = dict(list(steps[steps["k"] % 2 == 0].groupby("system", sort=False)))
    rows = []
    for a, b in combinations(systems, 2):
        shared = systems[a].merge(systems[b], on=["seed", "repeat", "k"], suffixes=("_a", "_b"))
        if shared.empty:
            continue
        last = shared[shared["k"] == shared["k"].max()]
        gaps = _units(last.assign(gap=last["earned_a"] - last["earned_b"]), "gap")
        rows.append((a, b, last["k"].max(), gaps.mean(), *mean_interval(gaps, -1, 1), sign_flip_p(gaps)))
    table = pd.DataFrame(rows, columns=PAIR_COLUMNS)
    return table.assign(p=holm(table["p"].to_numpy(dtype=float)))
