"""Which relay is worst, where it broke, and why. The page and `show` both take their order from here."""

import pandas as pd

from roundtrip.analysis.cohort import Cohort


def setbacks(cohort: Cohort) -> pd.DataFrame:
    """`cohort.scored`, with what each round trip took from the earned score.

    The fall from `earned_before` is `to_damage` plus `to_undone`. `rank` orders all round trips from the worst: by the
    earned score, and then by RS@k.
    """
    trips = cohort.scored
    earned_before = trips.groupby("relay")["earned"].shift(fill_value=1.0)
    done = trips["done"].fillna(1.0)
    credit = done.groupby(trips["relay"]).cumprod().groupby(trips["relay"]).shift(fill_value=1.0)
    order = trips.sort_values(["earned", "score", "relay"], kind="stable").index
    return trips.assign(
        earned_before=earned_before,
        to_damage=credit * trips["drop"],
        to_undone=credit * trips["score"] * (1 - done),
        rank=pd.Series(range(len(order)), order),
    )


def worst_first(cohort: Cohort, trips: pd.DataFrame) -> pd.DataFrame:
    """`cohort.relays`, in the order of their last scored round trips. `trips` are the `setbacks`.

    `broke` is the k at which the earned score fell furthest, or 0 if it never fell.
    """
    fall = trips["earned_before"] - trips["earned"]
    falls = trips.assign(fall=fall)[fall > 0].sort_values("fall", ascending=False, kind="stable")
    broke = falls.drop_duplicates("relay").set_index("relay")["k"].reindex(cohort.relays.index, fill_value=0)
    relays = cohort.relays.assign(broke=broke, rank=trips.groupby("relay")["rank"].last())
    return relays.sort_values("rank", kind="stable")
