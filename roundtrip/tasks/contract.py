"""What a task is, and the one way to run it or to estimate its cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from roundtrip.calls.caller import spec_key
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session
from roundtrip.calls.usage import Estimate, Seen, Usage
from roundtrip.judge.panel import Panel
from roundtrip.models.choice import make_model
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store, stored_so_far
from roundtrip.store.schema import EDITION
from roundtrip.tasks.pricing import priced
from roundtrip.tasks.settings import Calling

RUNS = Path("runs")
"""Where a task's folder goes unless --out names another."""

PlannedCalls = tuple[str, ModelSpec | None, Usage]
"""A label for the dry run's table, the model, and what it will be asked. A command or function has no model."""


class FixedEntry(NamedTuple):
    """A stored value that results depend on, and that may therefore not change within a folder."""

    collection: str
    key: str
    value: Mapping[str, Any]
    fix: str = ""
    """What to advise if it has changed."""


@dataclass(kw_only=True)
class Task(ABC):
    """Checked work that has not begun. Making a task pays for nothing and writes nothing."""

    kind: ClassVar[str]
    """A folder holds tasks of one kind."""

    settings: Calling
    folder: Path
    models: Sequence[ModelSpec] = ()
    judge: Panel | None = None

    def adopt(self, store: Store) -> list[str]:
        """Take over what the folder began with and a later release has changed. Returns the names of such things."""
        return []

    def fixed_entries(self, store: Store) -> Iterable[FixedEntry]:
        """What must match the folder, if the folder has it."""
        return ()

    def unpaid(self, store: Store | None) -> Iterable[PlannedCalls]:
        """The calls that the folder does not hold yet. `store` is None if there is no folder."""
        return ()

    def paid(self, store: Store, label: str, spec: ModelSpec | None) -> Iterable[Seen]:
        """The folder's work that is like what `unpaid` gives for this label and model."""
        return ()

    @abstractmethod
    async def work(self, session: Session) -> None:
        """Add what the folder lacks, and put whatever cannot be finished in `session.problems`."""

    def warn_of_unused_settings(self) -> None:
        self.settings.warn_of_unused(self.models, self.judge)


def run(task: Task, observer: Observer) -> list[str]:
    """Returns what was left incomplete, and why."""

    async def work(session: Session) -> list[str]:
        kept = _continue(task, session.store) + ["prompts and defaults"] * (session.store.edition < EDITION)
        if kept:
            observer.note(
                f"{task.folder} keeps the {' and the '.join(kept)} that it began with, which this release has changed. "
                "For the new ones, choose another --out."
            )
        await task.work(session)
        return [*session.caller.stops, *session.problems]

    task.warn_of_unused_settings()
    specs = [*task.models, *(task.judge.models if task.judge else ())]
    cluster = getattr(task.settings, "cluster", None)
    return run_session(task.folder, task.kind, specs, work, task.settings, observer, cluster)


def estimate(task: Task) -> list[Estimate]:
    """What `run` has still to pay for, by label and model. Nothing is sent or written."""
    task.warn_of_unused_settings()
    totals: dict[tuple[str, str | None], tuple[ModelSpec | None, Usage]] = {}
    with stored_so_far(task.folder) as store:
        if store:
            _continue(task, store)
        for label, spec, usage in task.unpaid(store):
            key = label, spec_key(spec) if spec else None
            totals[key] = spec, totals.get(key, (spec, Usage()))[1] + usage
        estimates = []
        for (label, _), (spec, usage) in totals.items():
            seen = list(task.paid(store, label, spec)) if store else []
            estimates.append(priced(label, make_model(spec) if spec else None, usage, seen, store))
    return estimates


def _continue(task: Task, store: Store) -> list[str]:
    """A folder never mixes results that were made under different terms."""
    kept = task.adopt(store)
    for entry in task.fixed_entries(store):
        store.entries.check(*entry)
    return kept
