"""How often the 95% intervals cover the truth, and how wide they are, on scores that collapse suddenly.

Beside them: Student's t, the percentile bootstrap, and Hoeffding's bound, which holds for any bounded scores.

    python benchmarks/intervals.py [--trials N]
"""

import argparse
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import stats

from roundtrip.analysis.intervals import ALPHA, Values, difference_interval, mean_interval, sign_flip_p

Draw = Callable[[np.random.Generator, tuple[int, ...]], Values]
Pair = Callable[[np.random.Generator, tuple[int, ...]], tuple[Values, Values]]
SEEDS = (5, 6, 8, 12, 24, 56)
FOR_THE_TRUTH = (1_000_000,)


def collapsing(hazard: float, draws: np.random.Generator, shape: tuple[int, ...]) -> Values:
    """Ten round trips: each loses a little, or with some chance most of what is left."""
    kept = draws.beta(30, 1, shape)
    falls = draws.binomial(10, hazard, shape)
    return np.asarray(kept * draws.beta(0.5, 2, shape) ** falls)


def all_or_nothing(chance: float, draws: np.random.Generator, shape: tuple[int, ...]) -> Values:
    return (draws.random(shape) < chance).astype(float)


SCORES: dict[str, Draw] = {
    **{f"collapse {hazard:.1%} a trip": partial(collapsing, hazard) for hazard in (0.005, 0.02, 0.05, 0.15)},
    **{f"intact {chance:.0%}, else 0": partial(all_or_nothing, chance) for chance in (0.97, 0.9, 0.75, 0.58, 0.5)},
    "even decay": lambda draws, shape: draws.beta(6, 4, shape),
}


def shared_hard_seeds(draws: np.random.Generator, shape: tuple[int, ...]) -> tuple[Values, Values]:
    seeds = collapsing(0.04, draws, shape)
    return seeds * collapsing(0.005, draws, shape), seeds * collapsing(0.03, draws, shape)


def independent(a: Draw, b: Draw) -> Pair:
    return lambda draws, shape: (a(draws, shape), b(draws, shape))


PAIRS: dict[str, Pair] = {
    "equal": independent(partial(collapsing, 0.02), partial(collapsing, 0.02)),
    "strong and weak": independent(partial(collapsing, 0.005), partial(collapsing, 0.15)),
    "all or nothing": independent(partial(all_or_nothing, 0.9), partial(all_or_nothing, 0.5)),
    "both a coin toss": independent(partial(all_or_nothing, 0.5), partial(all_or_nothing, 0.5)),
    "perfect and fragile": independent(partial(all_or_nothing, 1), partial(all_or_nothing, 0.75)),
    "fragile and steady": independent(partial(all_or_nothing, 0.85), lambda draws, shape: draws.beta(90, 10, shape)),
    "shared hard seeds": shared_hard_seeds,
}


def rivals(samples: Values, least: float, draws: np.random.Generator) -> dict[str, Values]:
    trials, seeds = samples.shape
    means = samples.mean(axis=1)
    t = stats.t.ppf(1 - ALPHA / 2, seeds - 1) * samples.std(axis=1, ddof=1) / np.sqrt(seeds)
    hoeffding = np.full(trials, (1 - least) * np.sqrt(np.log(2 / ALPHA) / (2 * seeds)))
    resampled = samples @ draws.multinomial(seeds, np.full(seeds, 1 / seeds), 1000).T / seeds
    return {
        "t": np.column_stack([means - t, means + t]).clip(least, 1),
        "bootstrap": np.quantile(resampled, [ALPHA / 2, 1 - ALPHA / 2], axis=1).T,
        "Hoeffding": np.column_stack([means - hoeffding, means + hoeffding]).clip(least, 1),
    }


def measure(title: str, cases: dict[str, Pair], paired: bool, trials: int) -> None:
    draws = np.random.default_rng(0)
    truths = {name: np.subtract(*draw(draws, FOR_THE_TRUTH)).mean() for name, draw in cases.items()}
    print(f"\n{title}: the least coverage over {len(cases)} kinds of scores, and the mean width in points")
    print("seeds" + "".join(f"{name:>18}" for name in ("Roundtrip", "t", "bootstrap", "Hoeffding")))
    for seeds in SEEDS:
        found = []
        for name, draw in cases.items():
            a, b = draw(draws, (trials, seeds))
            own = np.array(list(map(difference_interval, a, b) if paired else map(mean_interval, a)))
            methods = [own, *rivals(a - b, -1 if paired else 0, draws).values()]
            truth = truths[name]
            found.append(
                [
                    (((low <= truth) & (truth <= high)).mean(), (high - low).mean())
                    for low, high in map(np.transpose, methods)
                ]
            )
        coverage, width = np.array(found).T
        cells = (f"{least:>11.1%}{100 * mean:7.1f}" for least, mean in zip(coverage.min(1), width.mean(1), strict=True))
        print(f"{seeds:>5}{''.join(cells)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=3000)
    trials = parser.parse_args().trials
    nothing = partial(all_or_nothing, 0)
    measure("Means", {name: independent(draw, nothing) for name, draw in SCORES.items()}, False, trials)
    measure("Paired differences", PAIRS, True, trials)
    print("\nHow often the sign-flip test finds a difference between equal systems")
    for seeds in SEEDS:
        a, b = PAIRS["equal"](np.random.default_rng(seeds), (trials, seeds))
        print(f"{seeds:>5}{np.mean([sign_flip_p(gaps) < ALPHA for gaps in a - b]):>11.1%}")


if __name__ == "__main__":
    main()
