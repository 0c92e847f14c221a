"""What an editor did in a step besides asking its model: each use of a tool, or a run of the user's command."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from roundtrip.store.calls import Place
from roundtrip.store.database import Store
from similarity.documents import Content

_COLLECTION = "action"


@dataclass(frozen=True)
class Action:
    name: str
    """The tool, or the command."""
    result: str
    changes: Mapping[str, Content | None] = field(default_factory=dict)
    """The new content of each file that it changed, or None for one that it deleted."""
    turn: int | None = None
    """The turn, from 0, whose reply asked for it."""
    sent: str = ""
    """What a command was given on standard input."""


def step_place(system: str, seed: str, repeat: int, k: int) -> Place:
    return "step", system, seed, repeat, k


def put_action(store: Store, step: Place, number: int, action: Action) -> None:
    with store.transaction():
        store.entries.put(_COLLECTION, json.dumps([*step, number]), vars(action))


def get_action(store: Store, step: Place, number: int) -> Action | None:
    data = store.entries.get(_COLLECTION, json.dumps([*step, number]))
    return None if data is None else Action(**data)


def all_actions(store: Store, step: Place) -> Iterator[Action]:
    for number in count():
        if (action := get_action(store, step, number)) is None:
            return
        yield action


def forget_actions(store: Store, step: Place, first_turn: int) -> None:
    numbers = [number for number, action in enumerate(all_actions(store, step)) if (action.turn or 0) >= first_turn]
    store.entries.forget(_COLLECTION, (json.dumps([*step, number]) for number in numbers))
