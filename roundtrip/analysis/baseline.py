"""Whether a run is worse than its baseline."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from roundtrip.analysis.cautions import too_few_to_test
from roundtrip.analysis.cohort import ROUNDING, Cohort, units
from roundtrip.analysis.false_alarms import FalseAlarms, false_alarms
from roundtrip.analysis.intervals import ALPHA
from roundtrip.analysis.merging import OTHER_RANDOM_SEEDS, some, unlike_editions, unlike_settings
from roundtrip.analysis.pairs import TEST_COLUMNS, corrected, paired_test
from roundtrip.analysis.runs import RELAY, Run
from roundtrip.analysis.sampling import RelayValues, with_over
from roundtrip.files.commands import pasteable
from roundtrip.store.relays import RECONSTRUCTION
from similarity import InputError

MAX_DROP = 0.05
PASSED, TOO_LARGE, SIGNIFICANT, INCOMPLETE = "passed", "large drop", "significant drop", "incomplete"

_SCORED_DIFFERENTLY = "scored or checked differently"
_MOST_NAMED = 20


@dataclass(frozen=True)
class Gate:
    """A run against its baseline, on the earned score. JSON has the same members, under `baseline`.

    `systems` has each system's `baseline` and `earned` scores, their `difference` with its interval and `p`, a
    `verdict`, and the chances of a false alarm that docs/reference/statistics.md defines. `fell` has each seed that
    earns less than it did, worst first. `unpaired` has each seed that was left out, with its `reason`.
    """

    systems: pd.DataFrame
    fell: pd.DataFrame
    unpaired: pd.DataFrame
    max_drop: float
    failures: list[str]
    warnings: list[str]

    @property
    def passed(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        """Otherwise `assert gate` would always pass."""
        return self.passed


def against(new: Cohort, old: Cohort, max_drop: float = MAX_DROP, labels: Sequence[str] = ()) -> Gate:
    """Pairs systems by label, and their relays by seed and repeat. Raises InputError if a system has no pair."""
    if not 0 <= max_drop <= 1:
        raise InputError(f"max_drop is {max_drop:g}. Give a share from 0 to 1, such as 0.05 for 5 points.")
    ours, theirs = _runs(new, old)
    labels = _labels(ours, theirs, labels)
    unlike = _unlike_seeds(ours, theirs)
    paired = {label: _paired(new, old, label, unlike) for label in labels}
    unpaired = pd.DataFrame(
        [row for label in labels for row in _unpaired(new, old, label, paired[label], unlike)],
        columns=["system", "seed", "reason"],
    )
    unfinished = [label for label in labels if label in new.unfinished]
    rescoring = " and ".join(f"`{pasteable('rescore', run.name)}`" for run in (ours, theirs))
    advice = [f"To score the runs alike, run {rescoring}."] * (_SCORED_DIFFERENTLY in set(unpaired["reason"]))
    for label in labels:
        # A run that a fault has stopped is a failure, whereas runs that could never pair are a mistake.
        could_pair = set(_seeds(new.relays, label)) & set(_seeds(old.trips, label)) - unlike.keys()
        if paired[label].empty and not (label in unfinished and could_pair):
            why = " ".join([*unpaired_seeds(unpaired[unpaired["system"] == label]), *advice])
            raise InputError(f"No relay of {label} is paired between {ours.name} and {theirs.name}. {why}")
    paired = {label: relays for label, relays in paired.items() if len(relays)}
    systems = _systems(paired, max_drop, new.over)
    systems.loc[systems["system"].isin(unfinished) & (systems["verdict"] == PASSED), "verdict"] = INCOMPLETE
    failures = list(_drops(systems, max_drop))
    if unfinished:
        failures.append(f"{ours.name} has incomplete or unscored relays, so these cannot pass: {some(unfinished)}.")
    warnings = [*advice, *_differences(new, old, list(paired)), *too_few_to_test(systems)]
    return Gate(systems, _fell(paired), unpaired, max_drop, failures, warnings)


def unpaired_seeds(unpaired: pd.DataFrame) -> list[str]:
    """A sentence for each reason."""
    return [
        f"Seeds that are {reason}, and so not paired: {some(own['seed'], _MOST_NAMED)}."
        for reason, own in unpaired.groupby("reason")
    ]


def _runs(new: Cohort, old: Cohort) -> tuple[Run, Run]:
    if len(new.frames.runs) > 1 or len(old.frames.runs) > 1:
        raise InputError("A baseline is one run folder, and is compared with one other. Name only one of each.")
    [ours], [theirs] = new.frames.runs, old.frames.runs
    if Path(ours.name).resolve() == Path(theirs.name).resolve():
        raise InputError(f"{ours.name} is its own baseline, which tests nothing. Make the new run in another folder.")
    for run in (ours, theirs):
        if not run.systems:
            raise InputError(f"{run.name} has no relays, so there is nothing to pair.")
    return ours, theirs


def _labels(ours: Run, theirs: Run, chosen: Sequence[str]) -> list[str]:
    labels = list(dict.fromkeys(chosen or [*ours.systems, *theirs.systems]))
    for run in (theirs, ours):
        if missing := [label for label in labels if label not in run.systems]:
            raise InputError(
                f"No relay of {some(missing)} is paired, since {run.name} has only {some(run.systems, _MOST_NAMED)}. "
                "Systems are paired by label: give them the same one, or choose those to compare with --system."
            )
    return labels


def _unlike_seeds(ours: Run, theirs: Run) -> dict[str, str]:
    """The seeds that share only a name, and why."""
    scorers = _scorers(ours), _scorers(theirs)
    found = {}
    for seed in ours.seeds.keys() & theirs.seeds.keys():
        if ours.seeds[seed] != theirs.seeds[seed]:
            found[seed] = "changed in content or edits"
        elif all(seed in each for each in scorers) and (
            scorers[0][seed] != scorers[1][seed] or ours.checks.get(seed) != theirs.checks.get(seed)
        ):
            found[seed] = _SCORED_DIFFERENTLY
    return found


def _scorers(run: Run) -> dict[str, list[Any]]:
    scores = run.tables["scores"]
    own = scores[(scores["metric"] == RECONSTRUCTION) & scores["value"].notna()].drop_duplicates("seed")
    return {seed: scorer for seed, *scorer in own[["seed", "scorer", "version", "settings"]].itertuples(index=False)}


def _seeds(rows: pd.DataFrame, label: str) -> list[str]:
    return list(rows.loc[rows["system"] == label, "seed"].unique())


def _paired(new: Cohort, old: Cohort, label: str, unlike: Collection[str]) -> pd.DataFrame:
    """The relays that both runs have, at the greatest k that both reach."""
    k = min(new.depths[label], old.depths[label])
    ours, theirs = (
        trips.loc[
            (trips["system"] == label) & (trips["k"] == k) & ~trips["seed"].isin(list(unlike)), [*RELAY, "k", "earned"]
        ]
        for trips in (new.trips, old.trips)
    )
    both = theirs.rename(columns={"earned": "baseline"}).merge(ours)
    gaps = both["earned"] - both["baseline"]
    return both.assign(difference=gaps.where(gaps.abs() > ROUNDING, 0.0))


def _unpaired(
    new: Cohort, old: Cohort, label: str, paired: pd.DataFrame, unlike: Mapping[str, str]
) -> Iterator[tuple[str, str, str]]:
    ours, theirs, scored = (set(_seeds(rows, label)) for rows in (new.relays, old.relays, old.trips))
    for seed in sorted((ours | theirs) - set(paired["seed"])):
        if seed not in ours or seed not in theirs:
            yield label, seed, "only in the new run" if seed in ours else "only in the baseline"
        else:
            yield label, seed, unlike.get(seed, f"incomplete in the {'new run' if seed in scored else 'baseline'}")


def _systems(paired: Mapping[str, pd.DataFrame], max_drop: float, over: str) -> pd.DataFrame:
    rows = []
    for label, relays in paired.items():
        gaps = RelayValues.of(relays, "difference")
        scores = (units(relays, column).mean() for column in ("baseline", "earned"))
        alarms = astuple(false_alarms(gaps, max_drop, over, len(paired)))
        rows.append((label, relays["k"].iloc[0], *scores, *paired_test(gaps, over), int(gaps.repeats.min()), *alarms))
    columns = [
        "system",
        "k",
        "baseline",
        "earned",
        *TEST_COLUMNS,
        "repeats",
        *(each.name for each in fields(FalseAlarms)),
    ]
    table = corrected(pd.DataFrame(rows, columns=columns)).astype({"repeats_needed": "Int64"})
    drops = [table["difference"] < -max_drop - ROUNDING, (table["p"] < ALPHA) & (table["difference"] < 0)]
    return with_over(table.assign(verdict=np.select(drops, [TOO_LARGE, SIGNIFICANT], PASSED)), over)


def _drops(systems: pd.DataFrame, max_drop: float) -> Iterator[str]:
    for row in systems[systems["verdict"].isin([TOO_LARGE, SIGNIFICANT])].to_dict("records"):
        why = f"more than the {100 * max_drop:g} allowed" if row["verdict"] == TOO_LARGE else "too steadily for chance"
        yield f"{row['system']} fell by {-100 * row['difference']:.3g} points after {row['k']} steps, {why}."


def _fell(paired: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The seeds that earn less than they did, worst first."""
    columns = ["baseline", "earned", "difference"]
    rows = [
        (label, seed, len(own), *own[columns].mean())
        for label, relays in paired.items()
        for seed, own in relays[relays.groupby("seed")["difference"].transform("mean") < -ROUNDING].groupby("seed")
    ]
    table = pd.DataFrame(rows, columns=["system", "seed", "n", *columns])
    return table.sort_values("difference", kind="stable", ignore_index=True)


def _differences(new: Cohort, old: Cohort, labels: Sequence[str]) -> Iterator[str]:
    """What else sets the runs apart, or is left out of the comparison."""
    [ours], [theirs] = new.frames.runs, old.frames.runs
    for label in labels:
        if settings := unlike_settings(ours.systems[label], theirs.systems[label]):
            yield f"{label} has other settings than in the baseline: {some(settings, _MOST_NAMED)}."
    if uneven := [label for label in labels if new.depths[label] != old.depths[label]]:
        yield f"The runs end at different depths, and are compared as far as both go: {some(uneven)}."
    repeats = [each.relays.groupby("system")["repeat"].max() for each in (new, old)]
    if uneven := [label for label in labels if repeats[0][label] != repeats[1][label]]:
        yield f"The runs have different numbers of repeats, and only those that both have count: {some(uneven)}."
    if unfinished := [label for label in labels if label in old.unfinished]:
        yield f"The baseline has incomplete or unscored relays, which are left out: {some(unfinished)}."
    for name, cohort in (("new run", new), ("baseline", old)):
        if redrawn := [label for label in labels if cohort.relays.groupby("system")["discarded"].sum()[label]]:
            yield f"The {name} has discarded attempts, whose second draws could raise its scores: {some(redrawn)}."
    if len({ours.random_seed, theirs.random_seed} - {None}) > 1:
        yield OTHER_RANDOM_SEEDS
    yield from unlike_editions([ours, theirs])
    if set(new.steps["edit_judge"].dropna()) != set(old.steps["edit_judge"].dropna()):
        yield "The runs' edits were not rated by the same judge, which changes the earned score."
