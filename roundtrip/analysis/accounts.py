"""What went wrong on the way, and what it all cost."""

import pandas as pd

from roundtrip.analysis.cohort import Cohort, units

OUTCOMES = ("truncated", "refused", "empty", "oversized", "overflow", "failed")
TROUBLES = ["incomplete", "unscored", "broken", *OUTCOMES, "discarded"]


def counts(cohort: Cohort) -> pd.DataFrame:
    """`relays`, `counted` and `incomplete` count relays, and `discarded` attempts. The others count steps."""
    relays, steps = cohort.relays, cohort.steps
    forward = steps["k"] % 2 == 1
    unscored = (forward & steps["passed"].isna() & (steps["outcome"] != "skipped")) | (~forward & steps["score"].isna())
    of_relays = pd.DataFrame(
        {"relays": True, "counted": relays["counted"], "incomplete": relays["taken"] < relays["depth"]}
    )
    of_steps = pd.DataFrame(
        {
            "unscored": unscored,
            "broken": steps["broken"] & (steps["outcome"] != "skipped"),
            **{outcome: steps["outcome"] == outcome for outcome in OUTCOMES},
            "surplus": steps["surplus"].notna(),
        }
    )
    table = of_relays.groupby(relays["system"]).sum().join(of_steps.groupby(steps["system"]).sum())
    table["discarded"] = relays.groupby("system")["discarded"].sum()
    return table.reindex(list(cohort.depths)).fillna(0).astype(int).reset_index(names="system")


def costs(cohort: Cohort) -> pd.DataFrame:
    """The totals cover every call, and `relay_cost` the steps behind the score. A total with a gap is unknown."""
    usage = ["input_tokens", "output_tokens", "cost"]
    final = dict(cohort.by_system(cohort.final))
    aside = cohort.relays.groupby("system")[[f"aside_{name}" for name in usage]].sum().set_axis(usage, axis="columns")
    rows = []
    for system, steps in cohort.by_system(cohort.steps[["system", "relay", "k", *usage]]):
        totals = steps[usage].sum(skipna=False) + aside.loc[system]
        means = [float("nan")] * 3
        if system in final:
            counted = steps[steps["relay"].isin(final[system]["relay"]) & (steps["k"] <= cohort.depths[system])]
            per_relay = counted[usage].sum(skipna=False) / len(final[system])
            tokens = per_relay["input_tokens"] + per_relay["output_tokens"]
            means = [tokens, per_relay["cost"], units(final[system], "earned").mean()]
        rows.append((system, cohort.depths[system], *totals, *means))
    table = pd.DataFrame(rows, columns=["system", "k", *usage, "relay_tokens", "relay_cost", "earned"])
    table["cached_tokens"] = table["system"].map(cohort.steps.groupby("system")["cached_tokens"].sum(min_count=1))
    return table.astype({"input_tokens": "Int64", "cached_tokens": "Int64", "output_tokens": "Int64"})
