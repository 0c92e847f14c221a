"""Every table of the literary tasks, by the name that it has in JSON and in Python."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from roundtrip.literary.analysis import creativity
from roundtrip.literary.analysis.claims import adversarial_scores, claim_scores
from roundtrip.literary.analysis.creativity import CONDITION
from roundtrip.literary.analysis.frames import LiteraryFrames, load_literary
from roundtrip.literary.analysis.relays import creativity_against_reconstruction, load_followed, survival

Tables = dict[str, pd.DataFrame]


def _claim_tables(frames: LiteraryFrames) -> Tables:
    return {
        "systems": claim_scores(frames.answers),
        **{by: claim_scores(frames.answers, by=by) for by in ("difficulty", "aspect", "book")},
        "adversarial": adversarial_scores(frames.answers),
        "answers": frames.answers,
    }


def _creativity_tables(frames: LiteraryFrames) -> Tables:
    keys = [*CONDITION, "system"]
    return {
        "systems": creativity.system_scores(frames.labels),
        **{by: creativity.creativity_scores(frames.labels, [*keys, by]) for by in ("strategy", "book", "kind")},
        "levels": creativity.level_shares(frames.labels, keys),
        "units": frames.labels,
    }


def _annotation_tables(frames: LiteraryFrames) -> Tables:
    keys = ["language", "system"]
    return {
        "systems": creativity.ranked(creativity.creativity_scores(frames.annotations, keys), ["language"]),
        "levels": creativity.level_shares(frames.annotations, keys),
        "agreement": creativity.agreement(frames),
        "units": frames.annotations,
    }


def _pairing_tables(frames: LiteraryFrames) -> Tables:
    points = creativity.paired_points(frames)
    unpaired = sorted({*frames.answers["system"], *frames.labels["system"]} - set(points["system"]))
    return {
        "points": points,
        "correlations": creativity.correlations(points),
        "left_out": pd.DataFrame({"system": unpaired}, dtype=object),
    }


def _relay_tables(folders: Sequence[Path]) -> Tables:
    """Empty if no relay has marked units. A system's name gains its folder if several have them."""
    found = {folder: followed for folder in folders if (followed := load_followed(folder))}
    parts: dict[str, list[pd.DataFrame]] = {}
    for folder, followed in found.items():
        own = {
            "survival": survival(followed),
            "kind": survival(followed, ["kind"]),
            "creativity": creativity_against_reconstruction(followed),
            "units": followed.units.drop(columns="id"),
        }
        for name, rows in own.items():
            systems = [f"{system} [{folder}]" if len(found) > 1 else system for system in rows["system"]]
            parts.setdefault(name, []).append(rows.assign(system=systems))
    return {name: pd.concat(each, ignore_index=True) for name, each in parts.items()}


def task_tables(frames: LiteraryFrames, task: str) -> Tables:
    return {"claims": _claim_tables, "creativity": _creativity_tables, "annotations": _annotation_tables}[task](frames)


def all_tables(folders: Sequence[Path], only: Sequence[str] = ()) -> dict[str, Tables]:
    """The tables of each task that the folders hold. `only` are patterns for the books of all but the relays."""
    frames = load_literary(folders, only)
    held = {"claims": frames.answers, "creativity": frames.labels, "annotations": frames.annotations}
    tasks = {task: task_tables(frames, task) for task, rows in held.items() if len(rows)}
    if {"claims", "creativity"} <= tasks.keys():
        tasks["pairing"] = _pairing_tables(frames)
    if followed := _relay_tables(folders):
        tasks["relays"] = followed
    return tasks
