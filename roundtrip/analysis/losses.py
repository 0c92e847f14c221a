"""How documents break: the four kinds of loss, and the records and fields that suffer."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pandas as pd

from roundtrip.analysis.cohort import Cohort, units
from roundtrip.analysis.runs import LOST
from roundtrip.store.database import reading
from roundtrip.store.relays import get_explanation
from similarity.result import CHANGES


def losses(cohort: Cohort) -> pd.DataFrame:
    """At each system's last k. The four add up to 1 − score, and the shares by step add up to 1."""
    rows = [
        (system, cohort.depths[system], *(units(final.fillna({name: 0}), name).mean() for name in ("score", *CHANGES)))
        for system, final in cohort.by_system(cohort.final)
    ]
    return pd.DataFrame(rows, columns=["system", "k", "score", *CHANGES]).join(_shares_by_step(cohort), on="system")


def _shares_by_step(cohort: Cohort) -> pd.DataFrame:
    """Which step made the differences of all round trips, each at what it cost when it was new."""
    trips = cohort.trips
    # The first release did not look, so until `rescore` all that its round trips lost is unknown.
    costs = trips[LOST].fillna({"lost_unknown": trips["drop"].clip(lower=0)}).groupby(trips["system"]).sum()
    return costs.div(costs.sum(axis="columns"), axis="index")


def causes(cohort: Cohort) -> pd.DataFrame:
    """What each change to each field of each kind of record costs a system's last score, costliest first."""
    final = cohort.final.join(cohort.relays[["run", "id"]], on="relay")
    repeats = final.groupby(["system", "seed"])["k"].transform("size")
    final = final.assign(weight=1 / repeats / final.groupby("system")["seed"].transform("nunique"))
    totals: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for relay, stored in _stored_causes(final[final["score"] < 1]):
        for change, kind, field, loss in stored:
            totals[relay.system, relay.domain, kind, field, change] += loss * relay.weight
    rank = {system: place for place, system in enumerate(cohort.depths)}
    ordered = sorted(totals, key=lambda cause: (rank[cause[0]], -totals[cause]))
    rows = [(*cause, totals[cause]) for cause in ordered]
    return pd.DataFrame(rows, columns=["system", "domain", "kind", "field", "change", "loss"])


def _stored_causes(trips: pd.DataFrame) -> Iterator[tuple[Any, list[Any]]]:
    for run, own in trips.groupby("run"):
        with reading(str(run)) as store:
            trip: Any
            for trip in own.itertuples():
                yield trip, get_explanation(store, trip.id, trip.k, "causes") or []
