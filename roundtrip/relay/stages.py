"""The work that follows the relays: metrics, rules, and whatever a benchmark adds."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.judge.panel import Panel
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store


@dataclass(frozen=True)
class Stage:
    work: Callable[[Session, Mapping[str, Seed], Panel | None], Awaitable[None]]
    """Adds what the stored steps of these seeds lack, and puts what it cannot finish in `session.problems`."""
    usage: Callable[[Seed, Edit, Panel], list[tuple[ModelSpec, Usage]]]
    """The judge's calls for one round trip."""
    is_judged: Callable[[Store, Panel, int, int], bool]
    """Whether it has judged the round trip of this relay that ends at this k."""
    forget: Callable[[Store, int, int], None] | None = None
    """Drops the entries that it keeps of this relay's steps from this k on, when those are taken back."""
