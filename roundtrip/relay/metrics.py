"""Second opinions: scoring a run's stored documents with metrics."""

from collections.abc import Mapping, Sequence

from roundtrip.calls.estimate import Usage
from roundtrip.calls.session import Session
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.seeds import Seed
from similarity import InputError


def check_metrics(names: Sequence[str], judge: Panel | None) -> None:
    """Refuse a metric that cannot run, before anything is paid for."""
    if names:
        raise InputError(f"Unknown metric '{names[0]}'.")


async def score_metrics(session: Session, seeds: Mapping[str, Seed], names: Sequence[str], judge: Panel | None) -> None:
    """Fill in every score of these metrics that the inverse steps of these seeds lack."""


def metric_usage(seed: Seed, names: Sequence[str], judge: Panel | None) -> list[tuple[ModelSpec, Usage]]:
    """The calls that the metrics make for one round trip."""
    return []


def describe_metrics() -> list[dict[str, object]]:
    """Each metric's name, description and whatever else `roundtrip list metrics --json` should give."""
    return []
