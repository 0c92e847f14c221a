"""Whether a system is ready in a domain, whether the evidence shows it, and how much more evidence would."""

from bisect import bisect_left

import pandas as pd

from roundtrip.analysis.breakdowns import breakdown
from roundtrip.analysis.cohort import ROUNDING, Cohort
from roundtrip.analysis.intervals import Sample
from roundtrip.analysis.sampling import REPEATS, RelayValues

READY, CATASTROPHIC = 0.98, 0.8
MOST_MORE = 10_000


def readiness(cohort: Cohort) -> pd.DataFrame:
    """DELEGATE-52's thresholds, on the earned score at each system's last k.

    A status is `shown` if the whole interval has it. `more_seeds` would show it over seeds, and `more_repeats` over
    repeats, if the scores went on as they are. They are missing if not even `MOST_MORE` would.
    """
    rows = breakdown(cohort, "domain")
    final = cohort.final
    members = final.groupby(["system", "domain"]).indices
    earned, seeds = final["earned"].to_numpy(dtype=float), pd.factorize(final["seed"])[0]
    places = (members[key] for key in zip(rows["system"], rows["domain"], strict=True))
    needs = [_more_needed(RelayValues(earned[at], seeds[at])) for at in places]
    return rows.drop(columns="over").assign(
        status=pd.Series(map(status_of, rows["earned"]), dtype=str),
        shown=pd.Series(map(_is_settled, rows["earned_low"], rows["earned_high"]), dtype=bool),
        more_seeds=pd.Series([more for more, _ in needs], dtype="Int64"),
        more_repeats=pd.Series([more for _, more in needs], dtype="Int64"),
        over=rows["over"],
    )


def status_of(earned: float) -> str:
    return "ready" if earned >= READY - ROUNDING else "catastrophic" if earned <= CATASTROPHIC + ROUNDING else "damaged"


def _is_settled(low: float, high: float) -> bool:
    return low <= high and status_of(low) == status_of(high)  # the first is false where there is no interval


def _more_needed(earned: RelayValues) -> tuple[int | None, int | None]:
    """More seeds, and more repeats of each seed."""
    over_repeats = earned.sample(REPEATS)
    over_seeds = Sample.of(earned.seed_means)
    return _more(over_seeds, earned.seed_count), _more(over_repeats, int(earned.repeats.min()))


def _more(sample: Sample, present: int) -> int | None:
    def would_settle(more: int) -> bool:
        return _is_settled(*sample.grown(1 + more / present).interval())

    more = bisect_left(range(MOST_MORE + 1), True, key=would_settle)
    return more if more <= MOST_MORE else None
