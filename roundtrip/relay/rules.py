"""Rules in a relay: an edit's on its forward step, and a seed's on the reconstruction."""

from collections.abc import Mapping

from roundtrip.calls.estimate import Usage
from roundtrip.calls.session import Session
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.edits import Edit
from roundtrip.relay.seeds import Seed


async def judge_rules(session: Session, seeds: Mapping[str, Seed], judge: Panel | None) -> None:
    """Fill in every verdict that the stored steps of these seeds lack."""


def rule_usage(seed: Seed, edit: Edit, judge: Panel | None) -> list[tuple[ModelSpec, Usage]]:
    """The most calls that judging one round trip takes."""
    return []
