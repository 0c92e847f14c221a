"""What `compare` and `report` are asked about a run, beyond its scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from roundtrip.analysis.baseline import MAX_DROP, Gate, against
from roundtrip.analysis.cohort import Cohort, form_cohort
from roundtrip.analysis.failures import as_share_of_relays
from roundtrip.analysis.frames import load_frames
from roundtrip.files.validation import as_share
from similarity import InputError


@dataclass(frozen=True)
class Questions:
    """Scores and shares are 0 to 1."""

    threshold: float
    share: float
    over: str
    baseline: Path | None
    max_drop: float
    systems: Sequence[str]

    @classmethod
    def from_flags(
        cls,
        threshold: float,
        share: float,
        over: str,
        baseline: Path | None,
        max_drop: float | None,
        systems: Sequence[str] | None,
    ) -> "Questions":
        """`max_drop` is always in points, since 1 would otherwise allow any drop at all."""
        if baseline is None and (max_drop is not None or systems):
            raise InputError(
                f"{'--system' if systems else '--max-drop'} needs a run to compare with. Add --baseline RUN."
            )
        if max_drop is not None and not 0 <= max_drop <= 100:
            raise InputError(f"--max-drop is {max_drop:g}. Give points from 0 to 100, such as 5.")
        shares = as_share(threshold, "--threshold"), as_share_of_relays(share, "--share")
        return cls(*shares, over, baseline, MAX_DROP if max_drop is None else max_drop / 100, systems or ())

    def gate(self, cohort: Cohort) -> Gate | None:
        if self.baseline is None:
            return None
        return against(cohort, form_cohort(load_frames([self.baseline])), self.max_drop, self.systems)
