"""The relays behind a report's cells: all their scores, and as many of their steps as the file has room for."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import pandas as pd

from roundtrip.analysis.breakdowns import hardness
from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.worst import setbacks, worst_first
from roundtrip.report import differences
from roundtrip.report.document_view import as_data, document_view, seed_lines
from roundtrip.report.relay_view import Relay, show_command, troubles
from roundtrip.report.safe import printable_json
from roundtrip.report.setbacks import cause, relay_verdict, trip_verdict
from roundtrip.report.terminal import points
from roundtrip.report.trip_differences import Listing, list_differences
from roundtrip.store import calls, relays
from roundtrip.store.database import Store, reading
from roundtrip.store.drawn_edits import instruction_of
from roundtrip.store.verdicts import get_verdicts
from similarity.readable import readable
from similarity.wording import counted

# In characters of the page. With the tables, figures and scores, the largest run stays under 25 MB.
ROOM_FOR_WHOLE_RELAYS = 9_000_000
ROOM_FOR_BREAKS = 9_000_000
_LONGEST_REPLY = 30_000
_LONGEST_SENTENCE = 200
_MOST_NEW, _MOST_EARLIER, _MOST_IN_BRIEF = 500, 40, 6
_TRIP_COLUMNS = [
    *("relay", "k", "edit", "rank", "done"),
    *("before", "score", "drop", "earned_before", "earned", "to_damage", "to_undone"),
]


@dataclass(frozen=True)
class Details:
    relays: list[dict[str, Any]]
    """Worst first."""
    trips: list[list[dict[str, Any]]]
    """For each relay, its scored round trips."""
    steps: list[str | None]
    """For each relay, its steps and documents, packed, if there was room."""
    whole: int
    brief: int

    @property
    def data(self) -> str:
        """JSON without a "<", so that no text can close the element that holds it."""
        data = {"relays": json.loads(printable_json(self.relays)), "trips": _packed(self.trips), "steps": self.steps}
        return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")

    @property
    def left_out(self) -> str:
        if self.whole == len(self.relays):
            return "This file holds every step of every relay."
        others = [relay for relay, steps in zip(self.relays, self.steps, strict=True) if steps is None]
        parts = [
            f"To keep this file small, it holds every step, reply and document for only the {self.whole:,} worst of "
            f"{counted(len(self.relays), 'relay')}, taken from each system in turn."
        ]
        if self.brief:
            parts.append(f"For {self.brief:,} more, it holds the round trip with the largest drop, without replies.")
        if others:
            unharmed = ", which lost nothing" * (not any(relay["broke"] for relay in others))
            parts.append(f"For the other {len(others):,}{unharmed}, it holds only the scores.")
        return " ".join([*parts, "Each relay gives the command that shows the rest."])


def gather_details(cohort: Cohort) -> Details:
    trips = setbacks(cohort)
    rows = worst_first(cohort, trips)
    by_relay: dict[Any, list[Any]] = {index: [] for index in rows.index}
    for trip in trips[_TRIP_COLUMNS].assign(hardness=hardness(trips)).itertuples():
        by_relay[trip.relay].append(trip)
    entries = {row.Index: _entry(row, by_relay[row.Index]) for row in rows.itertuples()}
    packed: dict[Any, str | None] = dict.fromkeys(entries)
    whole = brief = 0
    room_for_whole, room_for_breaks = ROOM_FOR_WHOLE_RELAYS, ROOM_FOR_BREAKS
    with ExitStack() as stack:
        readers = {run: _Reader(stack.enter_context(reading(run))) for run in rows["run"].unique()}
        for row in _in_turn(rows):
            reader = readers[row.run]
            if text := reader.short_texts.get(row.stored_seed):
                entries[row.Index]["text"] = text
            if room_for_whole > 0:
                room_for_whole -= len(steps := _packed(reader.whole(row)))
                if room_for_whole >= 0:
                    packed[row.Index] = steps
                    whole += 1
                    continue
            if row.broke and room_for_breaks > 0:
                packed[row.Index] = steps = _packed(reader.brief(row))
                room_for_breaks -= len(steps)
                brief += 1
    scored = [_trips(by_relay[index]) for index in entries]
    return Details(list(entries.values()), scored, list(packed.values()), whole, brief)


def _entry(relay: Relay, trips: Sequence[Any]) -> dict[str, Any]:
    stopped = "Incomplete or unscored. " + ("" if pd.isna(relay.error) else relay.error)
    return {
        **{name: getattr(relay, name) for name in ("system", "seed", "domain", "repeat", "counted", "broke", "taken")},
        "verdict": relay_verdict(trips, relay.broke),
        "stopped": stopped * (relay.reached < relay.depth),
        "command": show_command(relay),
    }


def _trips(trips: Sequence[Any]) -> list[dict[str, Any]]:
    return [
        {
            "k": trip.k,
            "edit": trip.edit,
            "score": points(trip.score),
            "earned": points(trip.earned),
            "rank": trip.rank,
            "hardness": round(trip.hardness, 6),
            "cause": cause(trips[:count]),
            "verdict": trip_verdict(trip),
        }
        for count, trip in enumerate(trips, 1)
    ]


def _in_turn(rows: pd.DataFrame) -> Iterable[Relay]:
    """Each system's worst, then each one's second worst: the weakest system must not take all the room."""
    return rows.assign(turn=rows.groupby("system").cumcount()).sort_values("turn", kind="stable").itertuples()


def _packed(value: object) -> str:
    """A zlib stream of JSON, in base 64."""
    return base64.b64encode(zlib.compress(printable_json(value).encode())).decode()


def _listing(listing: Listing, with_files: bool) -> dict[str, Any]:
    return vars(listing) | {"differences": [_difference(each, with_files) for each in listing.differences]}


def _difference(each: differences.Difference, with_files: bool) -> dict[str, Any]:
    if each["change"] == "altered":
        fields = {name: as_data(pieces) for name, pieces in differences.altered_fields(each).items()}
    else:
        values = each["before"] or each["after"] or {}
        sides = {"deleted": (1, 0), "invented": (0, 1)}.get(each["change"])
        fields = {name: [[text * sides[0], text * sides[1]] if sides else text] for name, text in values.items()}
    about = filter(None, [f"−{differences.cost(each['loss'])}", differences.label(each)])
    heading = f"{each['change']} {differences.subject(each, with_files)}"
    return {"heading": heading, "about": list(about), "fields": list(fields.items())}


class _Reader:
    def __init__(self, store: Store) -> None:
        self._store = store
        seeds = store.entries.all("seed")
        self._edits = {name: seed["edits"] for name, seed in seeds.items()}
        self._seeds = {name: readable(seed["files"]) for name, seed in seeds.items()}
        texts = {name: " ".join(files.values()) for name, files in self._seeds.items()}
        self.short_texts = {name: text for name, text in texts.items() if len(text) <= _LONGEST_SENTENCE}
        """A sentence is known by its words, since its name is a digest."""

    def whole(self, relay: Relay) -> dict[str, Any]:
        """Each inverse step has the index of its `document`, since most round trips leave it as it was."""
        seed = self._seeds[relay.stored_seed]
        steps = {k: self._step(relay, k, whole=True) for k in range(1, relay.taken + 1)}
        documents: list[Mapping[str, str]] = []
        for k in range(2, relay.taken + 1, 2):
            if (files := self._files(relay.id, k)) not in documents:
                documents.append(files)
            steps[k]["document"] = documents.index(files)
        views = [document_view(seed, files) for files in documents]
        return {"steps": steps, "seed": list(seed_lines(seed).items()), "documents": views}

    def brief(self, relay: Relay) -> dict[str, Any]:
        return {"steps": {k: self._step(relay, k, whole=False) for k in (relay.broke - 1, relay.broke)}}

    def _step(self, relay: Relay, k: int, whole: bool) -> dict[str, Any]:
        store = self._store
        stored = relays.step_summary(store, relay.id, k)
        failed = [each for each in get_verdicts(store, relay.id, k) if each.passed is False]
        most = (_MOST_NEW, _MOST_EARLIER) if whole else (_MOST_IN_BRIEF, 0)
        listings = list_differences(store, relay.id, k, *most, show_command(relay, "--step", k))
        return {
            "edit": stored.edit,
            "instruction": instruction_of(store, relay.id, stored, self._edits[relay.stored_seed]),
            "problems": [
                *troubles(store, relay.id, stored),
                *(f"Rule failed: {each.rule} ({each.reason})" for each in failed),
            ],
            "notes": list(stored.notes),
            "listings": [_listing(each, len(self._seeds[relay.stored_seed]) > 1) for each in listings],
            **({"reply": self._reply(stored.calls, relay.id, k)} if whole else {}),
        }

    def _files(self, relay: int, k: int) -> dict[str, str]:
        return readable(relays.get_step(self._store, relay, k).files)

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
            parts = [f"{name}:\n{text}" for name, text in self._files(relay, k).items()]
        text = "\n\n".join(filter(None, parts)).replace("\r\n", "\n")
        cut = len(text) - _LONGEST_REPLY
        return text if cut <= 0 else f"{text[:_LONGEST_REPLY]}\n… and {counted(cut, 'more character')}"
