"""The settings that decide how calls are made. None of them changes a run's results."""

from typing import Annotated

from pydantic import Field

from roundtrip.files.validation import Flag, Settings
from roundtrip.models.spec import Price
from similarity import InputError


def _parse_prices(typed: list[str]) -> dict[str, dict[str, str]]:
    prices = {}
    for price in typed:
        model, _, amounts = price.rpartition("=")
        if not model or amounts.count(",") != 1:
            raise InputError(f"--price {price}: write MODEL=IN,OUT, such as server/llama=0.5,1.5")
        prices[model] = dict(zip(("input", "output"), amounts.split(","), strict=True))
    return prices


class Controls(Settings):
    concurrency: Annotated[
        int, Field(ge=1, le=10_000), Flag("--concurrency", "N", "The most calls at once to each model.")
    ] = 16
    timeout: Annotated[float, Field(gt=0), Flag("--timeout", "SECONDS", "How long to wait for each reply.")] = 1800
    retries: Annotated[
        int, Field(ge=0), Flag("--retries", "N", "How often to repeat a call after a passing fault.")
    ] = 7
    max_outage: Annotated[
        float, Field(ge=0), Flag("--max-outage", "SECONDS", "How long to wait for a model that is down.")
    ] = 900
    max_cost: Annotated[
        float | None, Field(ge=0), Flag("--max-cost", "USD", "Stop before the folder's total cost passes this.")
    ] = None
    prices: Annotated[
        dict[str, Price],
        Flag("--price", "MODEL=IN,OUT", "A model's US dollars for a million tokens.", True, _parse_prices),
    ] = {}
