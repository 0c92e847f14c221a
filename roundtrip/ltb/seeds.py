"""This data set as seeds."""

from pathlib import Path

from roundtrip.relay.experiment import Experiment
from roundtrip.relay.seeds import Seed


def read_ltb_seeds(target: str | Path, experiment: Experiment) -> list[Seed] | None:
    """None if the target is something else."""
    return None
