"""The literary tasks of run folders as data frames."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from roundtrip.files.selection import is_kept
from roundtrip.store.database import Store, reading

_UNIT = "span kind label creativity acceptability deviation"
_COLUMNS = {
    "answers": "system set book passage idx claim truth difficulty aspect answer status finish reply",
    "labels": f"judge system language strategy book excerpt {_UNIT} rendering reasoning outcome translation asked",
    "annotations": f"id system language strategy book excerpt {_UNIT}",
    "second_opinions": f"judge id {_UNIT}",
}
UNSTATED = "unstated"


@dataclass(frozen=True)
class LiteraryFrames:
    answers: pd.DataFrame
    """A row for each claim put to each system. Its status is answered, unanswered, or pending if the call failed."""
    labels: pd.DataFrame
    """A row for each marked unit of each judged translation. The label is missing if it is unjudged."""
    annotations: pd.DataFrame
    """A row for each label of the annotation files. `id` stands for the translation."""
    second_opinions: pd.DataFrame
    """The judges' labels for the annotated translations."""


def load_literary(folders: Sequence[Path], only: Sequence[str] = ()) -> LiteraryFrames:
    """`only` are patterns for the books to keep."""
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in _COLUMNS}
    folders = list({folder.resolve(): folder for folder in folders}.values())
    for folder in folders:
        with reading(folder) as store:
            for name, read in zip(_COLUMNS, (_answers, _labels, _annotations, _second_opinions), strict=True):
                parts[name].append(pd.DataFrame(list(read(store)), columns=_COLUMNS[name].split(), dtype=object))
    _tell_apart(parts["answers"], folders, ["system", "set"])
    _tell_apart(parts["labels"], folders, ["system", "language", "judge"])
    for name, key in (("annotations", ["id"]), ("second_opinions", ["judge", "id"])):
        parts[name] = [rows[~_is_in(rows, parts[name][:at], key)] for at, rows in enumerate(parts[name])]
    frames = {name: pd.concat(each, ignore_index=True) for name, each in parts.items()}
    frames["labels"] = _without_silent_judges(frames["labels"])
    if only:
        for name in ("answers", "labels", "annotations"):
            wanted = [is_kept(only, book) for book in frames[name]["book"]]
            frames[name] = frames[name].loc[wanted]
    return LiteraryFrames(**frames)


def _is_in(rows: pd.DataFrame, others: Sequence[pd.DataFrame], key: list[str]) -> "pd.Series[bool]":
    known = {tuple(each) for other in others for each in other[key].to_numpy()}
    return pd.Series([tuple(each) in known for each in rows[key].to_numpy()], index=rows.index, dtype=bool)


def _tell_apart(parts: list[pd.DataFrame], folders: Sequence[Path], key: list[str]) -> None:
    """A system that did the same task in an earlier folder is a second system."""
    repeats = [_is_in(rows, parts[:at], key) for at, rows in enumerate(parts)]
    for rows, folder, repeated in zip(parts, folders, repeats, strict=True):
        rows.loc[repeated, "system"] = [f"{system} [{folder}]" for system in rows.loc[repeated, "system"]]


def _without_silent_judges(labels: pd.DataFrame) -> pd.DataFrame:
    """A misspelt judge must not haunt the results once another has answered."""
    heard = labels.loc[labels["asked"].eq(True), "judge"].unique()
    return (labels[labels["judge"].isin(heard)] if len(heard) else labels).drop(columns="asked")


def keyed(store: Store, collection: str) -> dict[tuple[Any, ...], dict[str, Any]]:
    return {tuple(json.loads(key)): value for key, value in store.entries.all(collection).items()}


def units_of(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each unit, with all that its entry says besides."""
    return (entry | unit | {"kind": unit["kind"] or UNSTATED} for unit in entry["units"])


def _answers(store: Store) -> Iterator[dict[str, Any]]:
    sets, replies = store.entries.all("claims"), keyed(store, "claim answers")
    for (system, role), planned in sorted(keyed(store, "claims planned").items()):
        wanted = set(planned["passages"])
        for name, passage in sets[role].items():
            reply = replies.get((system, role, name))
            for claim in passage["claims"] if reply or name in wanted else ():
                answer = reply["answers"].get(claim["idx"]) if reply else None
                yield claim | {
                    "system": system,
                    "set": role,
                    "book": passage["book"],
                    "passage": name,
                    "claim": claim["text"],
                    "difficulty": claim["difficulty"] or UNSTATED,
                    "aspect": claim["aspect"] or UNSTATED,
                    "answer": answer,
                    "status": "pending" if reply is None else "unanswered" if answer is None else "answered",
                    "finish": reply and reply["finish"],
                    "reply": reply and reply["reply"],
                }


def _labels(store: Store) -> Iterator[dict[str, Any]]:
    for key, entry in keyed(store, "unit labels").items():
        about = dict(zip(("judge", "system", "language", "strategy", "excerpt"), key, strict=False))
        yield from units_of(about | entry)


def _annotations(store: Store) -> Iterator[dict[str, Any]]:
    for file in store.entries.all("annotations").values():
        for name, entry in file.items():
            yield from units_of({"id": name} | entry)


def _second_opinions(store: Store) -> Iterator[dict[str, Any]]:
    for (judge, name), entry in keyed(store, "annotations judged").items():
        yield from units_of({"judge": judge, "id": name} | entry)
