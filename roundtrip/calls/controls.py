"""How a run is carried out. None of this changes its results."""

from pydantic import Field

from roundtrip.files.validation import Settings
from roundtrip.models.spec import Price


class Controls(Settings):
    concurrency: int = Field(16, ge=1, le=10_000)
    max_cost: float | None = Field(None, ge=0)
    prices: dict[str, Price] = {}
    timeout: float = Field(1800, gt=0)
    retries: int = Field(7, ge=0)
