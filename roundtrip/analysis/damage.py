"""How often one round trip damages an intact document."""

import numpy as np
import pandas as pd

from roundtrip.analysis.cohort import ROUNDING, Cohort
from roundtrip.analysis.intervals import rate_bound

_COLUMNS = "system round_trips damaged high seeds seeds_left_out unmeasured unfinished already_damaged"


def damage(cohort: Cohort) -> pd.DataFrame:
    """`high` is a one-sided 95% bound on the share of round trips that do damage, on these seeds and their edits.

    Only round trips that began intact count. One that did no damage counts only if its edit was done, so that a copy
    is never certified. One that did damage always counts, since a wiped document has left its edit undone too.
    A targeted edit's collateral damage is damage, even if the inverse happened to undo it.

    `round_trips` and `damaged` are those that count, and `unfinished` and `already_damaged` those that do not.
    `unmeasured` ones count as done only because they passed their checks. `seeds_left_out` have none that counts.
    """
    trips = cohort.scored
    harmed = (trips["score"] < 1 - ROUNDING) | (trips["collateral"] > ROUNDING)
    began_intact = trips["before"] >= 1 - ROUNDING
    # A relay that repeats one edit stops counting when that edit does damage, so such edits are weighed apart.
    repeated = trips["edit"].where(trips["relay"].map(cohort.relays["single_edit"]).astype(bool), "")
    trips = trips[["system", "seed", "unmeasured"]].assign(
        harmed=harmed, intact=began_intact, counts=began_intact & (harmed | (trips["in_full"] == 1)), repeated=repeated
    )
    rows = []
    for system, own in cohort.by_system(trips):
        counted = own[own["counts"]]
        events, trials = counted.groupby(["seed", "repeated"])["harmed"].agg(["sum", "size"]).to_numpy(dtype=float).T
        high = rate_bound(events, trials) if len(counted) else np.nan
        seeds = counted["seed"].nunique()
        seeds_left_out = cohort.relays.loc[cohort.relays["system"] == system, "seed"].nunique() - seeds
        unmeasured = int(counted.loc[~counted["harmed"], "unmeasured"].sum())
        left_out = int(own["intact"].sum()) - len(counted), int((~own["intact"]).sum())
        rows.append((system, len(counted), int(events.sum()), high, seeds, seeds_left_out, unmeasured, *left_out))
    return pd.DataFrame(rows, columns=_COLUMNS.split())
