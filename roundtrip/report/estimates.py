"""What a dry run prints."""

from collections.abc import Sequence

from roundtrip.calls.usage import Estimate
from roundtrip.report.terminal import console, dollars, say, table


def print_estimates(estimates: Sequence[Estimate]) -> None:
    rows = [
        (_name(each), f"{each.calls:,}", f"{each.input_tokens:,}", f"{each.output_tokens:,}", dollars(each.cost))
        for each in estimates
    ]
    known = sum(each.cost for each in estimates if each.cost is not None)
    unpriced = any(each.cost is None for each in estimates)
    if len(rows) > 1:
        sums = (sum(getattr(each, name) for each in estimates) for name in ("calls", "input_tokens", "output_tokens"))
        cost = dollars(known) if not unpriced else f"{dollars(known)} + unknown" if known else "unknown"
        rows.append(("total", *(f"{each:,}" for each in sums), cost))  # type: ignore[arg-type]
    console().print(table(["model", "calls", "tokens in", "tokens out", "cost"], rows, right=range(1, 5)))
    say("\nNothing was sent. Tokens are estimated from length, without any reasoning.")
    if any(each.cost is None and each.input_tokens for each in estimates):
        say("Give a missing price with --price MODEL=IN,OUT (USD for a million tokens).")


def _name(estimate: Estimate) -> str:
    return estimate.label if estimate.label.startswith(estimate.model) else f"{estimate.label}: {estimate.model}"
