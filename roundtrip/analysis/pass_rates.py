"""Rule pass rates against chain length."""

import pandas as pd

from roundtrip.analysis.cohort import Cohort, estimate
from roundtrip.analysis.sampling import really_over


def rule_pass_rates(cohort: Cohort) -> pd.DataFrame:
    """A relay passes at a step if every rule of that scope does. With none failed and some unjudged, it is unjudged."""
    rows = []
    for system, own in cohort.by_system(_relay_verdicts(cohort)):
        for (scope, judge, k), at_k in own.groupby(["scope", "judge", "k"]):
            judged = at_k.dropna(subset="passed")
            passed = int(judged["passed"].sum())
            counts = (passed, len(judged) - passed, len(at_k) - len(judged))
            over = really_over(cohort.over, judged["seed"].nunique())
            rows.append((system, scope, judge, k, *counts, *estimate(judged, "passed", over), over))
    columns = ["system", "scope", "judge", "k", "passed", "failed", "unjudged", "rate", "low", "high", "over"]
    return pd.DataFrame(rows, columns=columns)


def _relay_verdicts(cohort: Cohort) -> pd.DataFrame:
    verdicts = cohort.counted(cohort.frames.verdicts)
    # A deterministic rule has no judge, and counts with each one that looked at that scope.
    judged = verdicts[verdicts["judge"] != ""]
    judges = judged[["system", "scope", "judge"]].drop_duplicates()
    deterministic = verdicts[verdicts["judge"] == ""].drop(columns="judge").merge(judges, how="left")
    verdicts = pd.concat([judged.assign(seen=True), deterministic.fillna({"judge": ""}).assign(seen=False)])
    # The least of these is the relay's verdict: failed, else unjudged, else passed.
    ordered = verdicts.assign(passed=verdicts["passed"].fillna(0.5))
    relays = ordered.groupby(["system", "seed", "relay", "scope", "judge", "k"], as_index=False).agg(
        passed=("passed", "min"), needs_judge=("needs_judge", "any"), seen=("seen", "any")
    )
    waiting = relays["needs_judge"] & ~relays["seen"] & (relays["judge"] != "") & (relays["passed"] == 1)
    return relays.assign(passed=relays["passed"].mask(waiting | (relays["passed"] == 0.5)))
