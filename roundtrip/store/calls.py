"""Every call that was answered: the prompt as it was sent, the reply, and what it cost."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from roundtrip.store.database import Store

Place = Sequence[str | int]
"""What identifies a call. It begins with the role, such as ("step", system, seed, repeat, k, turn)."""

Aside = Literal["discarded", "unused", "reported"]
"""The role of a call that answers no place. A discarded one was a fair sample of the model, and was thrown away.

A reported one holds only the usage that a command or a function gave for a step.
"""


@dataclass(frozen=True)
class Call:
    model: str
    endpoint: str | None
    request: Mapping[str, Any]
    """{"messages": [{"role", "parts", ...}], "tools"}. A message's text is its parts, joined."""
    reply: Mapping[str, Any]
    """{"text", "finish", "reasoning", "tool_calls", "max_tokens", "carried", "doubt"}, less those that are unset."""
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    charged: float
    attempts: int
    seconds: float
    cached_tokens: int | None = None


def _key(place: Place) -> str:
    return json.dumps(list(place), separators=(",", ":"))


def add_call(store: Store, place: Place, call: Call, edited: str | None = None) -> int:
    """Call inside a transaction. `edited` is the part of the request that the reply is likely to resemble."""
    request = store.texts.pack(call.request)
    row = {**vars(call), "request": request, "reply": store.texts.pack(call.reply, like=edited)}
    row |= {"place": _key(place), "role": place[0], "finished_at": time.time()}
    statement = f"INSERT INTO calls ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return store.sql.execute(statement, tuple(row.values())).lastrowid or 0


def set_aside(store: Store, call_id: int, role: Aside) -> None:
    """Free a call's place for another answer. The call stays in the run under [role, its id, *place], with its cost."""
    [place] = store.sql.execute("SELECT place FROM calls WHERE id = ?", (call_id,)).fetchone()
    move_call(store, call_id, (role, call_id, *json.loads(place)))


def move_call(store: Store, call_id: int, place: Place) -> None:
    store.sql.execute("UPDATE calls SET place = ?, role = ? WHERE id = ?", (_key(place), place[0], call_id))


def find_call(store: Store, place: Place) -> int | None:
    row = store.sql.execute("SELECT id FROM calls WHERE place = ?", (_key(place),)).fetchone()
    return None if row is None else int(row[0])


def is_unpaid(store: Store | None, place: Place) -> bool:
    return store is None or find_call(store, place) is None


def get_call(store: Store, call_id: int) -> Call:
    row = store.sql.execute("SELECT * FROM calls WHERE id = ?", (call_id,)).fetchone()
    values = {name: row[name] for name in Call.__dataclass_fields__}
    return Call(**values | {name: store.texts.unpack(row[name]) for name in ("request", "reply")})


def count_calls(store: Store) -> int:
    return int(store.sql.execute("SELECT count(*) FROM calls").fetchone()[0])


def total_charged(store: Store) -> float:
    return float(store.sql.execute("SELECT total(charged) FROM calls").fetchone()[0])


def overruns(store: Store) -> dict[str, float]:
    """The most that each model has charged for a reply that was longer than its output cap."""
    query = """SELECT model, max(charged) FROM calls
               WHERE output_tokens > json_extract(reply, '$.max_tokens') GROUP BY model"""
    return dict(store.sql.execute(query).fetchall())


def unpriced_usage(store: Store) -> dict[str, tuple[int, int]]:
    """The input and output tokens of each model's calls that were made without a price."""
    query = """SELECT model, total(input_tokens), total(output_tokens) FROM calls
               WHERE cost IS NULL AND charged = 0 GROUP BY model"""
    return {model: (int(read), int(written)) for model, read, written in store.sql.execute(query)}


def dearest_reported(store: Store) -> dict[str, float]:
    """The most that each system's command or function has said that a step cost, even a step that failed."""
    query = """SELECT json_extract(place, '$[3]'), max(cost) FROM calls
               WHERE (role = 'reported' AND cost NOT NULL OR role = 'unused' AND cost > 0)
               AND json_extract(place, '$[2]') = 'step' GROUP BY 1"""
    return dict(store.sql.execute(query).fetchall())


def latest_counted(store: Store, model: str, most: int) -> list[Call]:
    """A model's last answers that reported their tokens."""
    query = """SELECT id FROM calls WHERE model = ? AND input_tokens > 0 AND output_tokens NOT NULL
               AND role NOT IN ('discarded', 'unused', 'reported', 'probe') ORDER BY id DESC LIMIT ?"""
    return [get_call(store, call_id) for [call_id] in store.sql.execute(query, (model, most)).fetchall()]
