"""A run's results, as the Python API gives them."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd

from roundtrip.analysis import accounts, agreement, breakdowns, curves, failures, losses, pairs, pass_rates
from roundtrip.analysis.baseline import MAX_DROP, Gate, against
from roundtrip.analysis.cautions import cautions
from roundtrip.analysis.cohort import Cohort, form_cohort
from roundtrip.analysis.damage import damage
from roundtrip.analysis.frames import STEP_TYPES, load_frames
from roundtrip.analysis.readiness import readiness
from roundtrip.analysis.sampling import SEEDS
from roundtrip.files.validation import Location, as_share, listed
from roundtrip.tasks.keywords import names_arguments
from similarity.arguments import for_caller


class Results:
    """One or more run folders as they stood when loaded, in pandas data frames. Scores are 0 to 1.

    Each method gives one table of `roundtrip compare`; see docs/reference/statistics.md. Where a method takes `over`,
    "seeds" answers for other documents like these, and "repeats" for these documents alone.
    """

    @names_arguments
    def __init__(self, folders: Sequence[Path], problems: Sequence[str] = (), notices: Sequence[str] = ()) -> None:
        self.folders = tuple(folders)
        self.problems = tuple(problems)
        """What `roundtrip.run` left incomplete, and why. Calling it again continues."""
        self._notices = tuple(notices)
        self._frames = load_frames(folders)

    def __repr__(self) -> str:
        relays = self._frames.relays
        sizes = f"systems={relays['system'].nunique()}, seeds={relays['seed'].nunique()}, relays={len(relays)}"
        problems = "".join(f"\n  Incomplete: {problem}" for problem in self.problems)
        notices = "".join(f"\n  {notice}" for notice in self._notices)
        return f"<Results of {', '.join(map(str, self.folders))}: {sizes}{problems}{notices}>"

    @cached_property
    def _cohort(self) -> Cohort:
        return form_cohort(self._frames)

    @property
    def steps(self) -> pd.DataFrame:
        """Every step, with its outcome, forward check, `done`, score, losses, usage and earned score."""
        return self._frames.steps.astype(STEP_TYPES)

    @property
    @names_arguments
    def warnings(self) -> list[str]:
        """What limits the numbers: unlike runs, unfinished relays, too few seeds, a run that made no call."""
        return [*self._notices, *map(for_caller, cautions(self._cohort, self.pairs()))]

    @names_arguments
    def curve(self, *, over: str = SEEDS) -> pd.DataFrame:
        """RS@k, the earned score and any other metric, with 95% intervals, for each system and k."""
        return curves.all_curves(self._cohort.taken_over(over))

    @names_arguments
    def pairs(self, *, over: str = SEEDS) -> pd.DataFrame:
        """Each paired difference in the earned score, with its interval, corrected p and verdict."""
        return pairs.pairs(self._cohort.taken_over(over))

    @names_arguments
    def against(
        self,
        baseline: "Location | Results",
        *,
        max_drop: float = MAX_DROP,
        systems: str | Sequence[str] = (),
        over: str = SEEDS,
    ) -> Gate:
        """Whether this run is worse than the baseline, as `compare --baseline` decides it."""
        old = baseline if isinstance(baseline, Results) else Results([Path(baseline)])
        return against(self._cohort.taken_over(over), old._cohort, max_drop, listed(systems))

    def damage(self) -> pd.DataFrame:
        """How many round trips damaged an intact document, and at most what share would on these seeds and edits."""
        return damage(self._cohort)

    def counts(self) -> pd.DataFrame:
        """Incomplete relays, and steps that were unscored, truncated, refused and so on."""
        return accounts.counts(self._cohort)

    @names_arguments
    def survival(self, threshold: float = failures.SAFE_SCORE) -> pd.DataFrame:
        """The share of relays at each k whose earned score has never been below the threshold."""
        return failures.survival(self._cohort, as_share(threshold))

    @names_arguments
    def safe_length(
        self, threshold: float = failures.SAFE_SCORE, *, share: float = failures.SAFE_SHARE, over: str = SEEDS
    ) -> pd.DataFrame:
        """The longest chain that `share` of the relays survive, and the step by which half of them have fallen."""
        threshold, share = as_share(threshold), failures.as_share_of_relays(share)
        return failures.safe_length(self._cohort.taken_over(over), threshold, share)

    def critical(self) -> pd.DataFrame:
        """Drops of 10 points or more in one round trip, and their share of all loss."""
        return failures.critical_failures(self._cohort)

    def losses(self) -> pd.DataFrame:
        """The loss at the last k as deleted, altered, invented and moved, and the share that each step lost."""
        return losses.losses(self._cohort)

    @names_arguments
    def causes(self) -> pd.DataFrame:
        """The loss at the last k by kind of record and field.

        This reads the folders again.
        """
        return losses.causes(self._cohort)

    def undone(self) -> pd.DataFrame:
        """Each edit that a system left unfinished: how often, how much was done, and an example."""
        return breakdowns.undone(self._cohort)

    @names_arguments
    def readiness(self, *, over: str = SEEDS) -> pd.DataFrame:
        """Whether each system is ready in each domain, whether the evidence shows it, and how much more would."""
        return readiness(self._cohort.taken_over(over))

    @names_arguments
    def breakdown(self, by: str, *, over: str = SEEDS) -> pd.DataFrame:
        """The scores by seed, domain, edit, operation, size, distractors or editor."""
        return breakdowns.breakdown(self._cohort.taken_over(over), by)

    def metrics(self) -> pd.DataFrame:
        """The r² and Spearman correlation of each other metric with the domain's score."""
        return agreement.metric_agreement(self._cohort)

    @names_arguments
    def rules(self, *, over: str = SEEDS) -> pd.DataFrame:
        """The share of relays that pass all their rules, at each k."""
        return pass_rates.rule_pass_rates(self._cohort.taken_over(over))

    def cost(self) -> pd.DataFrame:
        """Tokens and cost, beside the earned score."""
        return accounts.costs(self._cohort)
