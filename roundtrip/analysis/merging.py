"""Several runs as one: what is alike is pooled or paired, and what is not is renamed and said."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import pandas as pd

from roundtrip.analysis.runs import Run
from roundtrip.files.commands import pasteable
from roundtrip.store.relays import RECONSTRUCTION

OTHER_RANDOM_SEEDS = "The runs have different random seeds, so their relays meet the edits in different orders."


def merge_runs(runs: Sequence[Run]) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """The tables of all the runs, and a warning for each way in which they differ."""
    if len(runs) == 1:
        return dict(runs[0].tables), []
    parts = [_Part(run) for run in runs]
    warnings = [*_part_seeds(parts), *_part_systems(parts), *_part_metrics(parts)]
    if len({run.random_seed for run in runs} - {None}) > 1:
        warnings.append(OTHER_RANDOM_SEEDS)
    warnings += unlike_editions(runs)
    tables = {name: pd.concat([part.renamed(name) for part in parts], ignore_index=True) for name in runs[0].tables}
    return tables | {"operations": tables["operations"].drop_duplicates()}, warnings


def unlike_editions(runs: Sequence[Run]) -> list[str]:
    """A warning if some of the runs began under an earlier release, whose prompts they keep."""
    runs = [run for run in runs if run.systems]
    latest = max((run.edition for run in runs), default=0)
    earlier = [run.name for run in runs if run.edition < latest]
    warning = (
        f"{some(earlier)} began under an earlier release, with its prompts, defaults and stock edits. "
        "A difference between the runs may come from those."
    )
    return [warning] * bool(earlier)


def some(names: Iterable[str], most: int = 3) -> str:
    """A list for a sentence."""
    listed = list(dict.fromkeys(names))
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


@dataclass
class _Part:
    run: Run
    names: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, the new name of whatever must stay apart."""

    def __post_init__(self) -> None:
        scores = self.run.tables["scores"]
        columns = ["metric", "system", "seed", "scorer", "version", "settings"]
        self.scorers = scores.loc[scores["value"].notna(), columns].drop_duplicates()
        self.seed_scorers = {seed: scorer for _, seed, *scorer in self._scored(RECONSTRUCTION)}

    def _scored(self, metric: str) -> list[Any]:
        return list(self.scorers[self.scorers["metric"] == metric].iloc[:, 1:].itertuples(index=False))

    def signatures(self, metric: str) -> dict[str, set[tuple[str, str]]]:
        found: dict[str, set[tuple[str, str]]] = {}
        for *_, name, version, settings in self._scored(metric):
            found.setdefault(name, set()).add((version, settings))
        return found

    def places(self, system: str) -> set[tuple[str, int]]:
        relays = self.run.tables["relays"]
        own = relays[relays["system"] == system]
        return set(zip(own["seed"], own["repeat"], strict=True))

    def renamed(self, table: str) -> pd.DataFrame:
        rows = self.run.tables[table]
        changed = {column: names for column, names in self.names.items() if column in rows}
        return rows.assign(**{column: rows[column].map(new).fillna(rows[column]) for column, new in changed.items()})


def _keep_apart(
    column: str, name: str, holders: Sequence[_Part], unlike: Callable[[_Part, _Part], str | None]
) -> list[str]:
    """Gather the runs that agree on `name`. If they do not all agree, rename it after them and return the reasons."""
    groups: list[list[_Part]] = []
    reasons: list[str] = []
    for part in holders:
        for group in groups:
            if not (found := [reason for member in group if (reason := unlike(member, part))]):
                group.append(part)
                break
            reasons += found
        else:
            groups.append([part])
    for group in groups if reasons else ():
        for part in group:
            part.names.setdefault(column, {})[name] = f"{name} [{group[0].run.name}]"
    return list(dict.fromkeys(reasons))


def _holders(parts: Sequence[_Part], names: Callable[[_Part], Iterable[str]]) -> dict[str, list[_Part]]:
    holders: dict[str, list[_Part]] = {}
    for part in parts:
        for name in names(part):
            holders.setdefault(name, []).append(part)
    return {name: each for name, each in holders.items() if len(each) > 1}


def _part_seeds(parts: Sequence[_Part]) -> list[str]:
    parted: dict[str, list[str]] = {}
    for seed, holders in _holders(parts, lambda part: part.run.seeds).items():

        def unlike(a: _Part, b: _Part, seed: str = seed) -> str | None:
            if a.run.seeds[seed] != b.run.seeds[seed]:
                return "have the same name but different content or edits in the runs"
            scorers = [part.seed_scorers[seed] for part in (a, b) if seed in part.seed_scorers]
            return "were scored by different scorers in the runs" if scorers[1:] and scorers[0] != scorers[1] else None

        for reason in _keep_apart("seed", seed, holders, unlike):
            parted.setdefault(reason, []).append(seed)
    return [f"These seeds {reason}, so they are not paired: {some(seeds)}." for reason, seeds in parted.items()]


def _part_systems(parts: Sequence[_Part]) -> list[str]:
    rescored = {(a.run.name, b.run.name): _unlike_scorers(a, b, RECONSTRUCTION) for a, b in combinations(parts, 2)}
    warnings = [
        f"{a} and {b} were scored by different versions or settings of the scorer {some(scorers)}. "
        f"Run `{pasteable('rescore', a)}` and `{pasteable('rescore', b)}` before comparing them."
        for (a, b), scorers in rescored.items()
        if scorers
    ]
    parted: dict[str, list[str]] = {}
    pooled = []
    for system, holders in _holders(parts, lambda part: part.run.systems).items():

        def unlike(a: _Part, b: _Part, system: str = system) -> str | None:
            if settings := unlike_settings(a.run.systems[system], b.run.systems[system]):
                return f"different settings ({some(settings)})"
            if rescored[a.run.name, b.run.name]:
                return "different scorers"
            return "relays on seeds of the same name" if a.places(system) & b.places(system) else None

        for reason in (reasons := _keep_apart("system", system, holders, unlike)):
            parted.setdefault(reason, []).append(system)
        if not reasons or len({part.names["system"][system] for part in holders}) < len(holders):
            pooled.append(system)
    warnings += [f"Shown once for each run, having {reason} in them: {some(each)}." for reason, each in parted.items()]
    if pooled:
        warnings.append(f"Pooled across runs, having the same settings and other seeds in them: {some(pooled)}.")
    return warnings


def _part_metrics(parts: Sequence[_Part]) -> list[str]:
    warnings = []
    for metric, holders in _holders(parts, lambda part: part.scorers["metric"].unique()).items():

        def unlike(a: _Part, b: _Part, metric: str = metric) -> str | None:
            renamed = a.signatures(metric).keys().isdisjoint(b.signatures(metric))
            return "different scorers" if renamed or _unlike_scorers(a, b, metric) else None

        if metric != RECONSTRUCTION and _keep_apart("metric", metric, holders, unlike):
            warnings.append(f"The metric {metric} has different scorers in the runs, so it is shown once for each.")
    return warnings


def _unlike_scorers(a: _Part, b: _Part, metric: str) -> list[str]:
    ours, theirs = a.signatures(metric), b.signatures(metric)
    return [name for name in ours if name in theirs and ours[name].isdisjoint(theirs[name])]


def unlike_settings(a: Mapping[str, Any], b: Mapping[str, Any]) -> list[str]:
    return [key for key in {**a, **b} if a.get(key) != b.get(key)]
