"""Other people's real files, which live outside the repository."""

import os
from pathlib import Path

import pytest

_FOLDER = os.environ.get("ROUNDTRIP_SAMPLES")
SAMPLES = Path(_FOLDER) if _FOLDER else None


def sample(relative):
    if SAMPLES is None:
        pytest.skip("ROUNDTRIP_SAMPLES is not set")
    return SAMPLES / relative
