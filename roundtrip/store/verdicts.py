"""The verdicts on the rules of a relay's steps."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Literal

from roundtrip.files.patterns import stored_failure_in_words, stored_rule_in_words
from roundtrip.store.database import Store

Scope = Literal["edit", "translation", "reconstruction"]


@dataclass(frozen=True)
class StepVerdict:
    scope: Scope
    position: int
    rule: str
    judge: str
    """The panel's name, or '' for a deterministic rule."""
    passed: bool | None
    reason: str
    agreement: float | None


def passes(verdicts: Sequence[bool | None]) -> bool | None:
    """Whether every rule passed. One failure settles it; short of that, an unjudged rule leaves it unknown."""
    if False in verdicts:
        return False
    return None if None in verdicts or not verdicts else True


def put_verdicts(store: Store, relay: int, k: int, verdicts: Iterable[StepVerdict]) -> None:
    """Call inside a transaction."""
    rows = ((relay, k, *astuple(verdict)) for verdict in verdicts)
    store.sql.executemany("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def get_verdicts(store: Store, relay: int, k: int) -> list[StepVerdict]:
    query = """SELECT scope, position, rule, judge, passed, reason, agreement FROM verdicts
               WHERE relay = ? AND k = ? ORDER BY scope, position, judge"""
    found = (
        StepVerdict(**{**row, "passed": None if row["passed"] is None else bool(row["passed"])})
        for row in store.sql.execute(query, (relay, k))
    )
    return [each if each.judge else _in_words(each) for each in found]


def _in_words(verdict: StepVerdict) -> StepVerdict:
    return replace(verdict, rule=stored_rule_in_words(verdict.rule), reason=stored_failure_in_words(verdict.reason))


def judged_places(store: Store) -> set[tuple[int, int, str, str]]:
    """The (relay, k, scope, judge) that have verdicts."""
    return set(map(tuple, store.sql.execute("SELECT DISTINCT relay, k, scope, judge FROM verdicts")))


def forget_judge(store: Store, judge: str) -> None:
    store.sql.execute("DELETE FROM verdicts WHERE judge = ?", (judge,))
