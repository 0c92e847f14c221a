"""Why a relay lost points, in the same words for the page and the terminal. A trip is a row of `worst.setbacks`."""

from collections.abc import Sequence
from typing import Any

from roundtrip.report.differences import cost
from roundtrip.report.terminal import percent, points

_MOST_DECIMALS = 4


def cause(trips: Sequence[Any]) -> str:
    """Empty if the relay has lost nothing by the last of these."""
    if not trips:
        return ""
    found = {"damage": trips[-1].score < 1, "undone work": any(trip.to_undone > 0 for trip in trips)}
    return " and ".join(name for name, is_cause in found.items() if is_cause)


def relay_verdict(trips: Sequence[Any], broke: int) -> str:
    if not trips:
        return "No round trip is scored yet."
    last = trips[-1]
    opening = f"It earns {points(last.earned)} after {last.k} steps"
    if not broke:
        return f"{opening}, and lost nothing."
    worst = trips[broke // 2 - 1]
    return f"{opening}. The largest drop is at step {broke}, from {_fall(worst)}."


def trip_verdict(trip: Any) -> str:
    if trip.earned < trip.earned_before:
        return f"The earned score fell from {_fall(trip)}."
    if trip.earned > trip.earned_before:
        parts = [f"The earned score rose from {_from_to(trip.earned_before, trip.earned)}."]
    else:
        parts = [f"The earned score stayed at {points(trip.earned)}."]
        parts += [f"RS@k went from {_from_to(trip.before, trip.score)}."] * bool(trip.drop)
    if trip.done < 1:
        parts.append(f"{percent(trip.done)} of the edit was done.")
    return " ".join(parts)


def _from_to(before: float, after: float) -> str:
    """With as many decimals as it takes to tell the two apart."""
    enough = (each for each in range(1, _MOST_DECIMALS) if points(before, each) != points(after, each))
    decimals = next(enough, _MOST_DECIMALS)
    return f"{points(before, decimals)} to {points(after, decimals)}"


def _fall(trip: Any) -> str:
    scores = _from_to(trip.earned_before, trip.earned)
    if trip.to_undone <= 0:
        return f"{scores}, because of damage"
    done = f"{percent(trip.done)} of the edit was done"
    if trip.to_damage <= 0:
        return f"{scores}, because of undone work: {done}"
    return f"{scores}, because of damage ({cost(trip.to_damage)}) and undone work ({cost(trip.to_undone)}): {done}"
