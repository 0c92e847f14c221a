"""This data set as seeds."""

from collections.abc import Mapping
from pathlib import Path

from roundtrip.calls.estimate import Usage
from roundtrip.calls.session import Session
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.edits import Edit
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.seeds import Seed


def read_excerpt_seeds(target: str | Path, experiment: Experiment) -> list[Seed] | None:
    """None if the target is something else."""
    return None


async def follow_units(session: Session, seeds: Mapping[str, Seed], judge: Panel | None) -> None:
    """Judge the marked units in the stored steps of these seeds."""


def unit_usage(seed: Seed, edit: Edit, judge: Panel | None) -> list[tuple[ModelSpec, Usage]]:
    """The calls that following one round trip takes."""
    return []
