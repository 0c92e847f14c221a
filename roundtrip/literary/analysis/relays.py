"""What becomes of marked units over a relay's round trips."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import estimate, form_cohort
from roundtrip.analysis.frames import RELAY, load_frames
from roundtrip.analysis.intervals import mean_interval
from roundtrip.literary.analysis.creativity import creativity_scores
from roundtrip.literary.analysis.frames import keyed, units_of
from roundtrip.store.database import reading

FATES = ["kept", "replaced", "flattened", "lost"]
NO_JUDGE = ""
"""Without a judge, a unit is kept only if it comes back word for word."""

_UNIT = ["id", "k", "span", "kind"]
_AGAINST = "judge system units unjudged score score_low score_high strict first last k earned"


@dataclass(frozen=True)
class FollowedUnits:
    units: pd.DataFrame
    """A row for each judge and marked unit after each round trip that counts, with its label and `verbatim`."""
    translations: pd.DataFrame
    """A row for each judge and marked unit of those round trips' forward steps, with its creativity label."""
    trips: pd.DataFrame


def load_followed(folder: Path) -> FollowedUnits | None:
    """None if no relay in the folder has marked units."""
    with reading(folder) as store:
        followed, judged = keyed(store, "units followed"), keyed(store, "step labels")
    if not followed:
        return None
    cohort = form_cohort(load_frames([folder]))
    # A relay that was lengthened, and then stopped before its units were followed, counts only as far as they were.
    trips = cohort.trips.merge(cohort.relays[[*RELAY, "id"]], on=RELAY)[
        [*RELAY, "id", "k", "score", "earned", "passed"]
    ]
    trips = trips[[key in followed for key in zip(trips["id"], trips["k"], strict=True)]]
    trips = trips[trips["k"] <= trips.groupby("id")["k"].transform("max").groupby(trips["system"]).transform("min")]
    if trips.empty:
        return None
    trips["complied"] = trips["passed"].ne(0).groupby(trips["id"]).cummin().astype(bool)

    def table(entries: dict[tuple[object, ...], dict[str, object]], key: list[str], more: str) -> pd.DataFrame:
        rows = [row for at, entry in entries.items() for row in units_of(dict(zip(key, at, strict=True)) | entry)]
        return pd.DataFrame(rows, columns=[*key, "span", "kind", more], dtype=object).astype({"id": int, "k": int})

    places = trips[[*RELAY, "id", "k", "complied"]]
    units = places.merge(table(followed, ["id", "k"], "verbatim")).astype({"verbatim": bool})
    labels = table(judged, ["judge", "id", "k"], "label")
    if labels.empty:
        return FollowedUnits(units.assign(judge=NO_JUDGE, label=None), labels.merge(places), trips)
    units = units.merge(labels[["judge"]].drop_duplicates(), how="cross")
    forward = units.assign(k=units["k"] - 1).drop(columns="verbatim")
    units, forward = (each.merge(labels, how="left", on=["judge", *_UNIT]) for each in (units, forward))
    return FollowedUnits(units, forward, trips)


def survival(followed: FollowedUnits, by: Sequence[str] = ()) -> pd.DataFrame:
    """The share of units kept at each depth, as the mean over seeds. `earned` is 0 once a translation was skipped."""
    keys = ["judge", "system", *by, "k"]
    rows = []
    for names, own in followed.units.groupby(keys):
        has_judge = names[0] != NO_JUDGE
        known = own[own["label"].notna()] if has_judge else own
        kept = (known["label"].eq("kept") if has_judge else known["verbatim"]).astype(float)
        shares = kept.groupby(known["seed"]).mean()
        earned = (kept * known["complied"]).groupby(known["seed"]).mean().mean()
        counts = [len(own), len(own) - len(known), *(int(own["label"].eq(fate).sum()) for fate in FATES)]
        survived = (shares.mean(), *mean_interval(np.asarray(shares, dtype=np.float64)), earned)
        rows.append((*names, *counts, int(own["verbatim"].sum()), *survived))
    return pd.DataFrame(
        rows, columns=[*keys, "units", "unjudged", *FATES, "verbatim", "share", "low", "high", "earned"]
    )


def creativity_against_reconstruction(followed: FollowedUnits) -> pd.DataFrame:
    """The creativity of each system's first translation, which alone starts from the intact excerpt.

    Beside it are RS@2 (`first`), and RS@k (`last`) and the earned score at the system's greatest k.
    """
    first = followed.translations[followed.translations["k"] == 1]
    scores = creativity_scores(first.assign(excerpt=first["seed"]), ["judge", "system"])
    reconstruction = {}
    for system, trips in followed.trips.groupby("system"):
        start, end = (trips[trips["k"] == k] for k in (2, trips["k"].max()))
        means = (estimate(start, "score")[0], estimate(end, "score")[0], end["k"].max(), estimate(end, "earned")[0])
        reconstruction[system] = dict(zip(("first", "last", "k", "earned"), means, strict=True))
    rows = [row | reconstruction[row["system"]] for row in scores.to_dict("records")]
    return pd.DataFrame(rows, columns=_AGAINST.split())
