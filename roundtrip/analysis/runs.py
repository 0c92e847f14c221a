"""One run folder, read into data frames under the names that it uses."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from roundtrip.files.patterns import stored_failure_in_words
from roundtrip.store.binaries import digest_of
from roundtrip.store.database import Store
from roundtrip.store.relays import CHECKED_WITH, LOST_AT, RECONSTRUCTION
from roundtrip.store.tables import Table, read_table
from similarity.arguments import foreign

RELAY = ["system", "seed", "repeat"]
LOST = [f"lost_{step}" for step in LOST_AT]


@dataclass(frozen=True)
class Run:
    name: str
    tables: Mapping[str, pd.DataFrame]
    """By their names in `Frames`."""
    systems: Mapping[str, Mapping[str, Any]]
    """The settings of each label."""
    seeds: Mapping[str, str]
    """A digest of each seed's content."""
    random_seed: int | None
    checks: Mapping[str, Any]
    """By seed, the signature of its forward checks and measures."""
    edition: int
    """Of the prompts and defaults that it began with."""


def read_run(store: Store) -> Run:
    aside = ["discarded", "aside_input_tokens", "aside_output_tokens", "aside_cost"]
    relays = _frame(store, "relays", dict.fromkeys(aside, float)).fillna(dict.fromkeys(aside, 0))
    systems, seeds, about = (store.entries.all(name) for name in ("system", "seed", "about seed"))
    foreign([store.folder, *systems, *seeds])
    for_binary = store.entries.all("binary editor")
    settings = [systems[label] for label in relays["system"]]
    relays = relays.astype({"id": int, "system": str, "seed": str, "repeat": int, "depth": int}).assign(
        run=str(store.folder),
        stored_system=relays["system"],
        stored_seed=relays["seed"],
        model=[each["model"] for each in settings],
        domain=[about[name]["domain"] for name in relays["seed"]],
        tokens=[about[name]["tokens"] for name in relays["seed"]],
        real_version=pd.array([_as_real(seeds.get(name, {})).get("version") for name in relays["seed"]], "Int64"),
        single_edit=[bool(each.get("single_edit")) for each in settings],
        editor=[
            (for_binary.get(label, each) if about[name].get("binary") else each).get("editor", "rewrite")
            for each, label, name in zip(settings, relays["system"], relays["seed"], strict=True)
        ],
        edits=[each.get("edits", "stock") for each in settings],
        history=[each.get("history", 0) for each in settings],
        distractors=[
            bool(each.get("distractors") and (each.get("distractor_tokens") or _distractors(seeds.get(name, {}))))
            for each, name in zip(settings, relays["seed"], strict=True)
        ],
    )
    places = relays.set_index("id")[RELAY]

    def placed(rows: pd.DataFrame) -> pd.DataFrame:
        """Looking names up here is far quicker than having SQLite repeat them on every row."""
        named = places.loc[rows["relay"]].reset_index(drop=True)
        return pd.concat([named, rows.drop(columns="relay")], axis="columns")

    scores = _scores(store)
    tables = {
        "relays": relays,
        "steps": placed(_steps(store, scores)),
        "scores": placed(scores[["relay", "k", "metric", "value", "error", "scorer", "version", "settings"]]),
        "verdicts": _with_need_of_judge(placed(_frame(store, "verdicts", {"passed": float})), seeds),
        "operations": pd.DataFrame(
            [
                (name, edit["name"], operation)
                for name, seed in seeds.items()
                for edit in seed.get("edits", ())
                for operation in dict.fromkeys(edit.get("operations", ()))
            ]
            + read_table(store, "drawn operations")[1],
            columns=["seed", "edit", "operation"],
            dtype=str,
        ),
    }
    return Run(
        str(store.folder),
        tables,
        {label: systems[label] for label in relays["system"].unique()},
        {name: _digest(seeds.get(name, {})) for name in relays["seed"].unique()},
        (store.entries.get("setting", "random_seed") or {}).get("value"),
        store.entries.all(CHECKED_WITH),
        store.edition,
    )


def _frame(store: Store, table: Table, types: Mapping[str, type]) -> pd.DataFrame:
    columns, values = read_table(store, table)
    rows = pd.DataFrame(values, columns=columns)
    return rows.astype({**{column: int for column in ("relay", "k") if column in rows}, **types})


def _scores(store: Store) -> pd.DataFrame:
    numbers = ["value", "deleted", "altered", "invented", "moved", *LOST]
    scores = _frame(store, "scores", {"id": int, **dict.fromkeys(numbers, float)})
    scorers = _frame(store, "scorers", {"id": int})
    return scores.merge(scorers, on="id", how="left")


def _steps(store: Store, scores: pd.DataFrame) -> pd.DataFrame:
    usage = ["input_tokens", "cached_tokens", "output_tokens", "cost"]
    steps = _frame(store, "steps", dict.fromkeys(["passed", "done", "collateral", *usage], float))
    reasons = steps["left_undone"].dropna().unique()
    if reworded := {old: new for old in reasons if (new := stored_failure_in_words(old)) != old}:
        steps["left_undone"] = steps["left_undone"].replace(reworded)
    own = scores[scores["metric"] == RECONSTRUCTION].rename(columns={"value": "score"})
    losses = own[["relay", "k", "score", "deleted", "altered", "invented", "moved", *LOST]].assign(
        broken=own["error"].notna() & own["score"].notna()
    )
    steps = steps.merge(losses, on=["relay", "k"], how="left")
    steps["broken"] = steps["broken"].eq(True)
    return steps[[*steps.columns.drop(usage), *usage]].assign(earned=_earned(steps))


def _earned(steps: pd.DataFrame) -> "pd.Series[float]":
    """RS@k times the product of `done` so far. Unless that is 0, it is unknown until every forward step is checked."""
    credit = steps["done"].fillna(1.0).groupby(steps["relay"]).cumprod()
    unchecked = (steps["k"] % 2 == 1) & steps["passed"].isna() & (steps["outcome"] != "skipped")
    return (steps["score"] * credit).mask(unchecked.groupby(steps["relay"]).cummax().astype(bool) & (credit > 0))


def _with_need_of_judge(verdicts: pd.DataFrame, seeds: Mapping[str, Any]) -> pd.DataFrame:
    """A rule in plain words has no row until a judge has seen it, so only the seed can tell that one is waiting."""
    # A targeted edit is not among its seed's, yet the seed's own rules apply to it.
    drawn = [{"name": name} for name in verdicts["edit"].unique()]
    worded = {
        (name, edit["name"], scope)
        for name, seed in seeds.items()
        for edit in (*seed.get("edits", ()), *drawn)
        for scope, holder in (
            ("edit", edit),
            ("reconstruction", seed),
            ("translation", seed.get("annotations", {}).get("ltb", {})),
        )
        if any(isinstance(rule, str) for rule in holder.get("rules", ()))
    }
    places = verdicts[["seed", "edit", "scope"]].itertuples(index=False, name=None)
    return verdicts.assign(needs_judge=pd.Series([place in worded for place in places], dtype=bool))


def _digest(seed: Mapping[str, Any]) -> str:
    edits = sorted((edit["name"], edit["forward"], edit["inverse"]) for edit in seed.get("edits", ()))
    content = [seed.get("files"), _distractors(seed), edits]
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=digest_of).encode()).hexdigest()


def _distractors(seed: Mapping[str, Any]) -> Any:
    """A seed of the real library only names its distractors."""
    return seed.get("distractors") or _as_real(seed).get("distractors") or {}


def _as_real(seed: Mapping[str, Any]) -> Any:
    """What the real library recorded of a seed, which is empty for any other seed."""
    return seed.get("annotations", {}).get("real", {})
