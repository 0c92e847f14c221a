"""The relays behind a report's cells: all their scores, and as many of their steps as the file has room for."""

import base64
import json
import shlex
import zlib
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import pandas as pd

from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.failures import breaking_points
from roundtrip.report.relay_view import undone_remarks
from roundtrip.report.terminal import points
from roundtrip.store import calls, relays
from roundtrip.store.database import Store, reading
from roundtrip.store.drawn_edits import instruction_of
from roundtrip.store.relays import RECONSTRUCTION
from roundtrip.store.verdicts import get_verdicts
from similarity.readable import readable

# In characters of the page. With the tables, figures and scores, the largest run stays under 25 MB.
ROOM_FOR_WHOLE_RELAYS = 9_000_000
ROOM_FOR_BREAKS = 9_000_000
_LONGEST_REPLY = 30_000
_LONGEST_SENTENCE = 200
_DIFFERENCES_IN_BRIEF = 6


@dataclass(frozen=True)
class Details:
    relays: list[dict[str, Any]]
    """Each has `steps`, a zlib stream of JSON in base 64, if there was room."""
    whole: int
    brief: int

    @property
    def left_out(self) -> str:
        total = len(self.relays)
        if self.whole == total:
            return f"This file holds every step of all {total:,} relays."
        others = [relay for relay in self.relays if "steps" not in relay]
        rest = f" The other {len(others):,} have only their scores." * bool(others)
        if others and not any(relay["broke"] for relay in others):
            rest = f" The other {len(others):,} lost nothing, and have only their scores."
        return (
            f"To keep this file small, only the {self.whole:,} worst of {total:,} relays (taken from each system in "
            f"turn) have every step and reply. {self.brief:,} more have the round trip where they broke, without the "
            f"replies.{rest} `roundtrip show` has everything."
        )


def gather_details(cohort: Cohort) -> Details:
    rows = cohort.relays.assign(broke=breaking_points(cohort).reindex(cohort.relays.index, fill_value=0))
    entries = _entries(cohort, rows)
    whole = brief = 0
    room_for_whole, room_for_breaks = ROOM_FOR_WHOLE_RELAYS, ROOM_FOR_BREAKS
    with ExitStack() as stack:
        readers = {run: _Reader(stack.enter_context(reading(run))) for run in rows["run"].unique()}
        for row in _worst_first(cohort, rows):
            reader, entry = readers[row.run], entries[row.Index]
            if text := reader.short_texts.get(row.stored_seed):
                entry["text"] = text
            if room_for_whole > 0:
                steps = _packed(reader.steps(row, range(1, row.taken + 1), whole=True))
                room_for_whole -= len(steps)
                if room_for_whole >= 0:
                    entry |= {"steps": steps, "whole": True}
                    whole += 1
                    continue
            if row.broke and room_for_breaks > 0:
                entry["steps"] = _packed(reader.steps(row, (row.broke - 1, row.broke), whole=False))
                room_for_breaks -= len(entry["steps"])
                brief += 1
    return Details(list(entries.values()), whole, brief)


def _entries(cohort: Cohort, rows: pd.DataFrame) -> dict[int, dict[str, Any]]:
    trips = cohort.scored.groupby("relay").indices
    scores = cohort.scored[["score", "earned"]].map(lambda score: float(points(score))).to_numpy(dtype=float)
    entries = {}
    row: Any
    for row in rows.itertuples():
        score, earned = scores[trips.get(row.Index, [])].T.tolist()
        names = ("--system", row.stored_system, "--seed", row.stored_seed, "--repeat", str(row.repeat))
        entries[row.Index] = {
            **{
                name: getattr(row, name) for name in ("system", "seed", "domain", "repeat", "counted", "broke", "taken")
            },
            "scores": score,
            **({"earned": earned} if earned != score else {}),
            **({"stopped": "" if pd.isna(row.error) else row.error} if row.reached < row.depth else {}),
            "command": shlex.join(("roundtrip", "show", row.run, *names)),
        }
    return entries


def _worst_first(cohort: Cohort, rows: pd.DataFrame) -> Iterable[Any]:
    """Each system's worst, then each one's second worst: the weakest system must not take all the room."""
    last = cohort.scored.groupby("relay")[["earned", "score"]].last().reindex(rows.index, fill_value=1.0)
    ordered = rows.join(last).sort_values(["earned", "score"], kind="stable")
    return ordered.assign(turn=ordered.groupby("system").cumcount()).sort_values("turn", kind="stable").itertuples()


def _packed(value: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()


class _Reader:
    def __init__(self, store: Store) -> None:
        self._store = store
        seeds = store.entries.all("seed")
        self._edits = {name: seed["edits"] for name, seed in seeds.items()}
        texts = {name: " ".join(readable(seed["files"]).values()) for name, seed in seeds.items()}
        self.short_texts = {name: text for name, text in texts.items() if len(text) <= _LONGEST_SENTENCE}
        """A sentence is known by its words, since its name is a digest."""

    def steps(self, relay: Any, depths: Iterable[int], whole: bool) -> dict[int, dict[str, Any]]:
        return {k: self._step(relay, k, whole) for k in depths}

    def _step(self, relay: Any, k: int, whole: bool) -> dict[str, Any]:
        store = self._store
        stored = relays.step_summary(store, relay.id, k)
        instruction = instruction_of(store, relay.id, stored, self._edits.get(relay.stored_seed, ()))
        step: dict[str, Any] = {"edit": stored.edit, "outcome": stored.outcome, "instruction": instruction}
        step["notes"] = list(stored.notes)
        if checked := relays.get_compliance(store, relay.id, k):
            step["failures"] = checked.failures
            step["undone"] = undone_remarks(store, relay.id, k, checked)
            step["notes"] += checked.warnings
            if checked.collateral and checked.differences:
                damage = sorted(json.loads(checked.differences)["listed"], key=lambda each: -each["loss"])
                step["collateral"] = {"loss": checked.collateral, "changes": damage[:_DIFFERENCES_IN_BRIEF]}
        failed = [each for each in get_verdicts(store, relay.id, k) if each.passed is False]
        step["rules"] = [[each.rule, each.reason] for each in failed]
        if whole:
            step["reply"] = self._reply(stored.calls, relay.id, k)
        return step if k % 2 else step | self._changes(relay.id, k, whole)

    def _reply(self, call_ids: Iterable[int], relay: int, k: int) -> str:
        """Every turn of it. A step that made no call shows the files that it left."""
        parts = []
        for call_id in call_ids:
            reply = calls.get_call(self._store, call_id).reply
            parts += [
                reply.get("text"),
                *(f"{each['name']}({each['arguments']})" for each in reply.get("tool_calls", ())),
            ]
        if not call_ids:
            files = readable(relays.get_step(self._store, relay, k).files)
            parts = [f"{name}:\n{text}" for name, text in files.items()]
        text = "\n\n".join(filter(None, parts))
        cut = len(text) - _LONGEST_REPLY
        return text if cut <= 0 else f"{text[:_LONGEST_REPLY]}\n… and {cut:,} more characters"

    def _changes(self, relay: int, k: int, whole: bool) -> dict[str, Any]:
        """Differences are from the seed, so those that the round trip before also had are marked as old."""
        (error, now), (_, before) = (self._differences(relay, depth) for depth in (k, k - 2))
        known = set(map(_identity, before["listed"]))
        listed = [each | {"old": _identity(each) in known} for each in now["listed"]]
        listed.sort(key=lambda each: (each["old"], -each["loss"]))
        return {"error": error, "count": now["count"], "changes": listed if whole else listed[:_DIFFERENCES_IN_BRIEF]}

    def _differences(self, relay: int, k: int) -> tuple[str | None, Mapping[str, Any]]:
        score = relays.get_scores(self._store, relay, k).get(RECONSTRUCTION) or relays.Score(None)
        return score.error, json.loads(score.differences) if score.differences else {"count": 0, "listed": []}


def _identity(difference: Mapping[str, Any]) -> str:
    return repr([difference[key] for key in ("change", "kind", "label", "before", "after")])
