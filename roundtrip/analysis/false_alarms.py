"""How often a gate would fail although nothing had changed. benchmarks/intervals.py measures these estimates."""

from dataclasses import dataclass

import numpy as np

from roundtrip.analysis.cohort import ROUNDING
from roundtrip.analysis.intervals import ALPHA, UNSEEN_WEIGHT, Values, seeds_needed
from roundtrip.analysis.sampling import REPEATS, RelayValues, really_over

TOLERATED = 0.05
MOST_RELAYS = 5000

_NIGHTS = 4000


@dataclass(frozen=True)
class FalseAlarms:
    chance: float
    """If relays vary as these did."""
    chance_high: float
    """If there is also a collapse that these runs happened to miss."""
    repeats_needed: int | None
    """The repeats in each run that bring `chance_high` down to what is tolerated. None if no practical number does."""


def false_alarms(gaps: RelayValues, max_drop: float, over: str, systems: int = 1) -> FalseAlarms:
    """`gaps` are one system's. The `systems` of a gate share the test's level and the tolerated chance between them.

    If nothing has changed, each gap is as likely to have the other sign. So nights are drawn from the gaps, with
    either sign, and the test is taken to fail as often as its level allows.
    """
    noise, seeds, present = _noise(gaps), gaps.seed_count, int(gaps.repeats.min())
    unseen = UNSEEN_WEIGHT / (2 * len(noise) + UNSEEN_WEIGHT)  # for each relay, of which a gap has two

    def with_the_test(too_large: float, repeats: int) -> float:
        units = seeds * repeats if really_over(over, seeds) == REPEATS else seeds
        can_fail = min(units, np.count_nonzero(noise) * repeats / present) >= seeds_needed(systems)
        return too_large + (1 - too_large) * can_fail * ALPHA / 2 / systems

    nights = _Nights(noise, 0.0, seeds)
    chance = with_the_test(nights.share_falling(present, max_drop), present)
    nights = _Nights(noise, 2 * unseen, seeds)
    high = max(chance, with_the_test(nights.share_falling(present, max_drop), present))
    if high <= TOLERATED / systems:
        return FalseAlarms(chance, high, present)
    # Scores are often all or nothing, so one more repeat can make things worse. The next must be enough too.
    enough = 0
    for repeats in range(present + 1, MOST_RELAYS // seeds + 2):
        is_enough = with_the_test(nights.share_falling(repeats, max_drop), repeats) <= TOLERATED / systems
        if (enough := enough + 1 if is_enough else 0) == 2:
            return FalseAlarms(chance, high, repeats - 1)
    return FalseAlarms(chance, high, None)


def _noise(gaps: RelayValues) -> Values:
    """The gaps, less any change that is too steady for chance, so that a real fall does not pass for a noisy gate."""
    if not gaps.p(REPEATS) < ALPHA:
        return gaps.values
    if gaps.repeats.min() > 1:
        means = np.bincount(gaps.seeds, gaps.values)[gaps.seeds] / gaps.repeats
        noise = (gaps.values - means) * np.sqrt(gaps.repeats / (gaps.repeats - 1))
    else:
        noise = gaps.values - gaps.values.mean()
    return np.asarray(np.where(abs(noise) > ROUNDING, noise, 0.0))


class _Nights:
    """Simulated pairs of runs of an unchanged system, to which repeats are added as they are asked for."""

    def __init__(self, noise: Values, collapses: float, seeds: int) -> None:
        self._gaps, self._collapses, self._seeds = np.concatenate([noise, -noise]), collapses, seeds
        self._draws = np.random.default_rng(0)
        self._totals, self._repeats = np.zeros(_NIGHTS), 0

    def share_falling(self, repeats: int, max_drop: float) -> float:
        """`repeats` may only grow from one call to the next."""
        for _ in range(self._repeats, repeats):
            drawn = self._draws.choice(self._gaps, (self._seeds, _NIGHTS))
            luck = self._draws.random(drawn.shape)
            collapsed = np.where(luck < self._collapses / 2, -1.0, 1.0)
            self._totals += np.where(luck < self._collapses, collapsed, drawn).sum(axis=0)
        self._repeats = repeats
        return float(np.mean(self._totals / (self._seeds * repeats) < -max_drop - ROUNDING))
