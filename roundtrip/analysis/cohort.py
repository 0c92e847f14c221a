"""Which relays the averages rest on. It is decided once, so that every table agrees."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from roundtrip.analysis.frames import RELAY, Frames
from roundtrip.analysis.intervals import Values
from roundtrip.analysis.sampling import SEEDS, RelayValues, as_over

CRITICAL_DROP = 0.1
ROUNDING = 1e-9
"""1 − 0.9 is just under 0.1 in floating point."""


@dataclass(frozen=True)
class Cohort:
    frames: Frames
    relays: pd.DataFrame
    """`frames.relays`, with `taken` (steps), `reached` (the k scored without a gap), `collapsed` and `counted`."""
    steps: pd.DataFrame
    """`frames.steps`, with `relay`, the index in `relays`."""
    scored: pd.DataFrame
    """A row for each scored round trip, with the score `before` it, its `drop`, and whether it was `critical`.

    `done`, `left_undone`, `collateral`, `in_full` and `unmeasured` are of its forward step.
    """
    trips: pd.DataFrame
    """Those of `scored` that count: the same relays at every k, up to the system's depth."""
    depths: dict[str, int]
    """The last k of each system, in the order of rank. It is 0 for one with nothing to show."""
    ranked_at: int
    """The greatest k that every system with results has reached."""
    over: str = SEEDS
    """What the intervals and tests are to be over."""

    def taken_over(self, over: str) -> "Cohort":
        return replace(self, over=as_over(over))

    @property
    def unfinished(self) -> list[str]:
        """The systems that have an incomplete or unscored relay."""
        relays = self.relays
        return list(relays.loc[(relays["reached"] < relays["depth"]) | ~relays["counted"], "system"].unique())

    @cached_property
    def final(self) -> pd.DataFrame:
        """The last of `trips` for each relay."""
        return self.trips[self.trips["k"] == self.trips["system"].map(self.depths).astype(int)]

    def by_system(self, rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
        """In the order of rank."""
        positions = rows.groupby("system", sort=False).indices
        return ((system, rows.iloc[positions[system]]) for system in self.depths if system in positions)

    def counted(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Those rows, each with a relay's names and a k, that belong to the round trips that count."""
        rows = rows.merge(self.relays.loc[self.relays["counted"], RELAY].reset_index(names="relay"), on=RELAY)
        return rows[rows["k"] <= rows["system"].map(self.depths).astype(int)]


def form_cohort(frames: Frames) -> Cohort:
    relays = frames.relays.copy()
    steps = frames.steps.merge(relays[RELAY].reset_index(names="relay"), on=RELAY)
    scored = _scored_trips(steps).join(relays["domain"], on="relay")
    relays["taken"] = steps.groupby("relay")["k"].max().reindex(relays.index, fill_value=0)
    relays["reached"] = scored.groupby("relay")["k"].max().reindex(relays.index, fill_value=0)
    relays["collapsed"] = relays.index.isin(steps.loc[steps["outcome"] == "skipped", "relay"])
    depths = {str(system): _depth(own) for system, own in relays.groupby("system", sort=False)}
    depth = relays["system"].map(depths).astype(int)
    relays["counted"] = (relays["reached"] >= depth) & (depth > 0)
    trips = scored[scored["k"] <= scored["relay"].map(depth[relays["counted"]])]
    ranked_at = min(filter(None, depths.values()), default=0)
    at_rank = trips[trips["k"] == ranked_at].groupby(["system", "seed"])[["earned", "score"]].mean()
    means: dict[Any, Any] = at_rank.groupby("system").mean().round(9).to_dict("index")
    order = sorted(depths, key=lambda system: [-each for each in means[system].values()] if system in means else [1])
    return Cohort(frames, relays, steps, scored, trips, {system: depths[system] for system in order}, ranked_at)


def _scored_trips(steps: pd.DataFrame) -> pd.DataFrame:
    forward = steps[["passed", "done", "left_undone", "collateral"]].shift()
    # Both are NaN for a step that was skipped.
    forward["in_full"] = forward["passed"].mask(forward["done"] < 1, 0.0)
    forward["unmeasured"] = forward["passed"].mask(forward["done"].notna(), 0.0)
    trips = steps.assign(**forward)[steps["k"] % 2 == 0]
    trips = trips[trips["earned"].notna().groupby(trips["relay"]).cummin().astype(bool)]
    before = trips.groupby("relay")["score"].shift(fill_value=1.0)
    drop = before - trips["score"]
    return trips.assign(before=before, drop=drop, critical=drop >= CRITICAL_DROP - ROUNDING)


def _depth(relays: pd.DataFrame) -> int:
    """The k that four in five of a system's running relays have reached.

    A relay whose document is gone finishes at once, so it must not set the depth: a run in progress would show only
    its worst relays. Nor does one that stopped on an error hold the others back.
    """
    planned = usual_depth(relays["depth"])
    living = relays[~relays["collapsed"]]
    unscored = (living["taken"] >= living["depth"]) & (living["reached"] < planned)
    running = living[living["error"].isna() & ~unscored]
    for pace in (running[running["taken"] > 0], living[living["reached"] > 0], running):
        if len(pace):
            return min(planned, usual_depth(pace["reached"]))
    return min(planned, int(relays["reached"].max()))


def usual_depth(depths: "pd.Series[int]") -> int:
    """The greatest k that four in five of them reach."""
    return int(np.sort(depths)[len(depths) // 5]) // 2 * 2


def units(rows: pd.DataFrame, column: str) -> Values:
    return RelayValues.of(rows, column).seed_means


def estimate(
    rows: pd.DataFrame, column: str, over: str = SEEDS, least: float = 0.0, most: float = 1.0
) -> tuple[float, float, float]:
    """The mean of a value that each relay has once, and its interval."""
    return RelayValues.of(rows, column).estimate(over, least, most)
