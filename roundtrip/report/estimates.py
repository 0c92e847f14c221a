"""What a dry run prints."""

from collections.abc import Sequence

from roundtrip.calls.usage import Estimate
from roundtrip.report.terminal import console, dollars, say, table


def print_estimates(estimates: Sequence[Estimate]) -> None:
    rows = [_row(_name(each), [each]) for each in estimates]
    if len(rows) > 1:
        rows.append(_row("total", estimates))
    console().print(table(["model", "calls", "tokens in", "tokens out", "cost"], rows, right=range(1, 5)))
    say("")
    if ranges := _ranges(estimates):
        say(ranges)
    seen = [each for each in estimates if each.calls_seen]
    basis = "Tokens are estimated from length, and only the range allows for reasoning."
    if seen:
        names = ", ".join(f"{_name(each)} ({each.calls_seen:,})" for each in seen)
        basis = f"The estimate draws on the folder's earlier calls for {names}."
    elif any(each.calls for each in estimates) and not any(each.input_tokens for each in estimates):
        basis = "An agent's tokens are unknown until it reports them in a run."
    say(f"Nothing was sent. {basis}")
    if any(each.cost is None and each.input_tokens for each in estimates):
        say("Give a missing price with --price MODEL=IN,OUT (USD for a million tokens).")


def _row(name: str, estimates: Sequence[Estimate]) -> tuple[str, ...]:
    sums = (sum(getattr(each, part) for each in estimates) for part in ("calls", "input_tokens", "output_tokens"))
    known = sum(each.cost or 0 for each in estimates)
    unpriced = any(each.cost is None for each in estimates)
    cost = dollars(known) if not unpriced else f"{dollars(known)} + unknown" if known else "unknown"
    return name, *(f"{each:,}" for each in sums), cost


def _ranges(estimates: Sequence[Estimate]) -> str:
    def total(part: str) -> float:
        return float(sum(getattr(each, part) or 0 for each in estimates))

    if not total("input_tokens_high") and not total("cost_high"):
        return ""
    tokens = " and ".join(
        f"{total(f'{side}_tokens_low'):,.0f} to {total(f'{side}_tokens_high'):,.0f} {word}"
        for side, word in (("input", "tokens in"), ("output", "out"))
    )
    if not total("cost_high"):
        return f"Expect {tokens}."
    unknown = " + unknown" * any(each.cost is None for each in estimates)
    return f"Expect {dollars(total('cost_low'))} to {dollars(total('cost_high'))}{unknown}, for {tokens}."


def _name(estimate: Estimate) -> str:
    return estimate.label if estimate.label.startswith(estimate.model) else f"{estimate.label}: {estimate.model}"
