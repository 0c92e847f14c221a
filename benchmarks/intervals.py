"""How often the 95% intervals cover the truth, and how wide they are, on scores that collapse suddenly.

Beside them: Student's t, the percentile bootstrap, and Hoeffding's bound, which holds for any bounded scores.
Then the same over repeats, the bound on damage, and how often a gate fails although nothing has changed.

    python benchmarks/intervals.py [--trials N]
"""

import argparse
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import stats

from roundtrip.analysis.baseline import MAX_DROP
from roundtrip.analysis.cohort import ROUNDING
from roundtrip.analysis.false_alarms import false_alarms
from roundtrip.analysis.intervals import ALPHA, Values, mean_interval, rate_bound, sign_flip_p
from roundtrip.analysis.sampling import REPEATS, RelayValues

Draw = Callable[[np.random.Generator, tuple[int, ...]], Values]
Pair = Callable[[np.random.Generator, tuple[int, ...]], tuple[Values, Values]]
SEEDS = (5, 6, 8, 12, 24, 56)
FOR_THE_TRUTH = (1_000_000,)


def collapsing(hazard: float | Values, draws: np.random.Generator, shape: tuple[int, ...]) -> Values:
    """Ten round trips: each loses a little, or with some chance most of what is left."""
    kept = draws.beta(30, 1, shape)
    falls = draws.binomial(10, hazard, shape)
    return np.asarray(kept * draws.beta(0.5, 2, shape) ** falls)


def all_or_nothing(chance: float | Values, draws: np.random.Generator, shape: tuple[int, ...]) -> Values:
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
            own = np.array([mean_interval(gaps, -1 if paired else 0) for gaps in a - b])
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


def by_seed(hazards: Values, draws: np.random.Generator, shape: tuple[int, ...]) -> Values:
    """`collapsing`, where each seed has its own hazard. The last two axes are seeds and repeats."""
    return collapsing(hazards[:, None], draws, shape)


def intact_by_seed(chances: Values, draws: np.random.Generator, shape: tuple[int, ...]) -> Values:
    return all_or_nothing(chances[:, None], draws, shape)


EIGHT_SEEDS: dict[str, Draw] = {
    **SCORES,
    "hard and easy seeds": partial(by_seed, np.geomspace(0.001, 0.3, 8)),
    "one fragile seed": partial(by_seed, np.array([0.1] + [0.0] * 7)),
    "half always fail": partial(intact_by_seed, np.array([0.0, 1.0] * 4)),
    "half mostly fail": partial(intact_by_seed, np.array([0.1, 0.9] * 4)),
    **{f"one seed intact {odds:.0%}": partial(intact_by_seed, np.array([odds] + [1] * 7)) for odds in (0.2, 0.5, 0.8)},
}


def as_relays(table: Values) -> RelayValues:
    """From a row for each seed and a column for each repeat."""
    return RelayValues(table.ravel(), np.repeat(np.arange(len(table)), table.shape[1]))


def measure_over_repeats(trials: int) -> None:
    draws = np.random.default_rng(0)
    truths = {name: draw(draws, (8, 200_000)).mean() for name, draw in EIGHT_SEEDS.items()}
    names = list(EIGHT_SEEDS)
    print(f"\nEight given seeds: the least coverage over {len(names)} kinds of scores, and the mean width in points")
    print("repeats      over repeats  paired differences  width over seeds  most false differences")
    for repeats in (1, 2, 3, 5, 10, 30):
        found = []
        for name, other in zip(names, np.roll(names, 1), strict=True):
            a, again, b = (EIGHT_SEEDS[each](draws, (trials, 8, repeats)) for each in (name, name, other))
            row = []
            for tables, least, truth in ((a, 0, truths[name]), (a - b, -1, truths[name] - truths[other])):
                _, low, high = np.array([as_relays(each).estimate(REPEATS, least) for each in tables]).T
                row += [((low <= truth) & (truth <= high)).mean(), (high - low).mean()]
            over_seeds = np.mean([np.diff(mean_interval(each)) for each in a.mean(axis=2)])
            false = np.mean([as_relays(each).p(REPEATS) < ALPHA for each in a - again])
            found.append([*row, over_seeds, false])
        least, mean, most = np.min(found, axis=0), 100 * np.mean(found, axis=0), np.max(found, axis=0)
        print(
            f"{repeats:>7}{least[0]:>11.1%}{mean[1]:7.1f}{least[2]:>13.1%}{mean[3]:7.1f}{mean[4]:18.1f}{most[5]:>24.1%}"
        )


def measure_damage(trials: int) -> None:
    """A relay counts until its first damage, so a fragile seed has fewer round trips than a sound one."""
    draws = np.random.default_rng(0)
    print("\nThe bound on damage: the least coverage over 12 kinds of seeds")
    print("seeds  repeats  round trips  Roundtrip  Clopper-Pearson on the totals")
    for seeds, repeats, trips in ((1, 10, 5), (8, 1, 10), (8, 5, 10), (56, 1, 2), (56, 1, 10)):
        alike = [np.full(seeds, rate) for rate in (0.01, 0.04, 0.1, 0.3, 0.6)]
        few_fragile = [np.where(np.arange(seeds) % 8, 0.001, rate) for rate in (0.2, 0.5, 1)]
        spread = [draws.beta(a, b, seeds).clip(1e-6) for a, b in ((0.3, 0.3), (0.1, 1), (0.2, 5), (1, 1))]
        found = []
        for rates in (*alike, *few_fragile, *spread):
            first = draws.geometric(rates[:, None], (trials, seeds, repeats))
            events, counted = (first <= trips).sum(axis=2), np.minimum(first, trips).sum(axis=2)
            pooled = stats.beta.ppf(1 - ALPHA, events.sum(axis=1) + 1, (counted - events).sum(axis=1))
            bounds = np.array([list(map(rate_bound, events, counted)), np.nan_to_num(pooled, nan=1)])
            found.append((bounds >= rates.mean()).mean(axis=1))
        own, usual = np.min(found, axis=0)
        print(f"{seeds:>5}{repeats:>9}{trips:>13}{own:>11.1%}{usual:>31.1%}")


def gate_fails(gaps: Values) -> bool:
    drop = -gaps.mean()
    return bool(drop > MAX_DROP + ROUNDING or (drop > 0 and sign_flip_p(gaps.mean(axis=1)) < ALPHA))


def measure_gate(trials: int) -> None:
    """Both runs are drawn from one system, so every failure is a false alarm."""
    draws = np.random.default_rng(0)

    def nights(name: str, repeats: int, count: int) -> Values:
        return np.asarray(np.subtract(*EIGHT_SEEDS[name](draws, (2, count, 8, repeats))))

    print("\nA gate on eight seeds, when nothing has changed: how often it fails, and the mean of what it says")
    print(f"{'':22}repeats  fails   says  or up to  median advice  fails as advised")
    for name in (
        "collapse 0.5% a trip",
        "collapse 2.0% a trip",
        "intact 90%, else 0",
        "even decay",
        "one fragile seed",
    ):
        for repeats in (1, 5):
            gaps = nights(name, repeats, trials)
            said = [false_alarms(as_relays(each), MAX_DROP, "seeds") for each in gaps[: trials // 15]]
            advice = [each.repeats_needed for each in said]
            after = np.mean([gate_fails(night) for each in advice for night in nights(name, each, 15)])
            chance, high = np.mean([(each.chance, each.chance_high) for each in said], axis=0)
            fails = np.mean(list(map(gate_fails, gaps)))
            rates = f"{fails:>7.1%}{chance:>7.1%}{high:>10.1%}"
            print(f"{name:22}{repeats:>7}{rates}{np.median(advice):>15.0f}{after:>18.1%}")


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
    measure_over_repeats(trials)
    measure_damage(trials)
    measure_gate(trials)


if __name__ == "__main__":
    main()
