"""One relay in the terminal, step by step."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from roundtrip.analysis.cohort import Cohort
from roundtrip.analysis.worst import setbacks, worst_first
from roundtrip.files.commands import pasteable
from roundtrip.report.differences import describe_collateral, describe_losses, describe_steps, print_differences
from roundtrip.report.setbacks import relay_verdict
from roundtrip.report.terminal import console, dollars, percent, points, say, table
from roundtrip.report.trip_differences import list_differences
from roundtrip.store import calls, relays
from roundtrip.store.actions import Action, all_actions, step_place
from roundtrip.store.attempts import counted_attempt
from roundtrip.store.database import Store
from roundtrip.store.drawn_edits import instruction_of
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Step
from roundtrip.store.verdicts import get_verdicts
from similarity import InputError
from similarity.errors import suggestion
from similarity.wording import counted

_MOST_LISTED = 40

Relay = Any
"""A row of `worst_first`, as a named tuple."""


def choose_relay(
    store: Store, cohort: Cohort, system: str | None, seed: str | None, repeat: int | None
) -> tuple[Relay, int]:
    """The worst of the relays that fit, and how many fit."""
    fitting = worst_first(cohort, setbacks(cohort))
    if fitting.empty:
        raise InputError(f"{store.folder} holds no relays.")
    for key, wanted in (("system", system), ("seed", seed), ("repeat", repeat)):
        known = list(fitting[key].sort_index().astype(str).unique())
        if wanted is not None and str(wanted) not in known:
            hint = suggestion(str(wanted), known) or f" It has: {', '.join(known[:8])}{', …' * (len(known) > 8)}."
            raise InputError(f"{store.folder} has no {key} '{wanted}'.{hint}")
        fitting = fitting if wanted is None else fitting[fitting[key] == wanted]
    return next(fitting.itertuples()), len(fitting)


def show_command(relay: Relay, *more: object) -> str:
    names = ("--system", relay.stored_system, "--seed", relay.stored_seed, "--repeat", relay.repeat)
    return pasteable("show", relay.run, *names, *more)


def print_relay(store: Store, cohort: Cohort, relay: Relay) -> None:
    say(f"{relay.system} on {relay.seed}, repeat {relay.repeat}", "bold")
    rows = []
    row: Any
    for row in cohort.steps[cohort.steps["relay"] == relay.Index].itertuples():
        k, step = row.k, relays.step_summary(store, relay.id, row.k)
        done = "–" if pd.isna(row.done) else percent(row.done)
        figures = (done, "", "") if k % 2 else ("", points(row.score), points(row.earned))
        rows.append((k, f"{'→' if k % 2 else '←'} {step.edit}", *figures, "; ".join(_remarks(store, relay, step))))
    console().print(table(["k", "edit", "done", "RS@k", "earned", "what happened"], rows, right=(0, 2, 3, 4)))
    if relay.taken < relay.depth:
        error = "" if pd.isna(relay.error) else relay.error
        say(f"Incomplete: {relay.taken} of {counted(relay.depth, 'step')}. {error}", "yellow")
    trips = setbacks(cohort)
    say("\n" + relay_verdict(list(trips[trips["relay"] == relay.Index].itertuples()), relay.broke))


def troubles(store: Store, relay: int, step: Step) -> list[str]:
    """What went wrong in this step, apart from the records that it lost."""
    remarks = [] if step.outcome == "ok" else [str(step.outcome)]
    remarks += [f"the reply held more than the answer: {', '.join(step.surplus)}"] if step.surplus else []
    if checked := relays.get_compliance(store, relay, step.k):
        remarks += ["check failed: " + ", ".join(checked.failures)] if checked.failures else []
        remarks += [*_undone(store, relay, step.k, checked), *checked.warnings]
        remarks += describe_collateral(checked.collateral)
    if step.outcome != "skipped" and (error := relays.get_score_error(store, relay, step.k)):
        remarks.append(error)
    return remarks


def _remarks(store: Store, relay: Relay, step: Step) -> list[str]:
    remarks = troubles(store, relay.id, step)
    if step.outcome == "skipped":
        remarks[0] += ": nothing was left to edit"
    score = relays.get_scores(store, relay.id, step.k).get(RECONSTRUCTION)
    if score and step.outcome != "skipped":
        remarks += filter(None, [describe_losses(score.losses), describe_steps(score.lost_at)])
    return [*remarks, *step.notes]


def _undone(store: Store, relay: int, k: int, checked: Compliance) -> list[str]:
    if (rated := counted_attempt(store, relay, k)) and rated.done is not None and rated.done < 1:
        return [f"{percent(rated.done)} done, says the judge ({rated.category}): {rated.reason}"]
    if checked.passed and checked.credit < 1:
        return [f"{percent(checked.credit)} done: {'; '.join(checked.undone)}"]
    return []


def print_step(store: Store, relay: Relay, k: int, with_prompt: bool, everything: bool) -> None:
    if not 1 <= k <= relay.taken:
        raise InputError(f"That relay has {counted(relay.taken, 'step')}, and no step {k}.")
    step, seed = relays.get_step(store, relay.id, k), store.entries.get("seed", relay.seed) or {}
    direction = "forward" if k % 2 else "inverse"
    say(f"{relay.system} on {relay.seed}, repeat {relay.repeat}, step {k} ({step.edit}, {direction})", "bold")
    say(instruction_of(store, relay.id, step, seed["edits"]))
    actions = list(all_actions(store, step_place(relay.system, relay.seed, relay.repeat, k)))
    for turn, call_id in enumerate(step.calls):
        _print_call(calls.get_call(store, call_id), turn, with_prompt)
        _print_actions(actions, turn, with_prompt)
    _print_actions(actions, None, with_prompt)
    say(f"\nFiles after this step: {', '.join(step.files) or 'none'}")
    for remark in _remarks(store, relay, step):
        say(remark)
    for verdict in get_verdicts(store, relay.id, k):
        ruling = "unjudged" if verdict.passed is None else "pass" if verdict.passed else "fail"
        say(f"{verdict.scope} rule, {ruling}: {verdict.rule}" + f" ({verdict.reason})" * bool(verdict.reason))
    scores = relays.get_scores(store, relay.id, k)
    for metric, score in scores.items():
        other = "–" if score.value is None else f"{score.value:.4g}"
        say(f"RS@{k}: {points(score.value)}" if metric == RECONSTRUCTION else f"{metric}: {other}", "bold")
    most = None if everything else _MOST_LISTED
    for listing in list_differences(store, relay.id, k, most, most, show_command(relay, "--step", k)):
        say(f"\n{listing.heading}", "bold")
        print_differences(listing.differences, len(seed["files"]) > 1)
        if listing.left_out:
            say(listing.left_out, "dim")


def _print_call(call: calls.Call, turn: int, with_prompt: bool) -> None:
    messages, tools = call.request.get("messages", []), call.request.get("tools", [])
    if turn and tools:  # the earlier turns and the tools' results are printed already
        messages = [message for message in messages[-1:] if message["role"] == "user"]
    for message in messages if with_prompt else ():
        _section(f"turn {turn + 1}: sent as {message['role']}", "".join(message.get("parts", ())), message)
    if with_prompt and tools and not turn:
        say("Tools: " + ", ".join(tool["function"]["name"] for tool in tools), "cyan")
    if call.reply.get("reasoning"):
        _section("reasoning", call.reply["reasoning"], {})
    usage = "" if call.input_tokens is None else f"{call.input_tokens:,} + {call.output_tokens or 0:,} tokens, "
    usage += f"{call.cached_tokens:,} cached, " if call.cached_tokens else ""
    _section(f"reply ({usage}cost {dollars(call.cost)})", call.reply["text"], call.reply)


def _print_actions(actions: list[Action], turn: int | None, with_prompt: bool) -> None:
    for action in (each for each in actions if each.turn == turn):
        if with_prompt and action.sent:
            _section("sent on standard input", action.sent, {})
        _section(f"result of {action.name}", action.result, {})
        for name, text in action.changes.items():
            say(f"{'deleted' if text is None else 'wrote'} {name}", "cyan")


def _section(title: str, text: str, message: Mapping[str, Any]) -> None:
    say(f"\n── {title} ──", "dim")
    say(text)
    for call in message.get("tool_calls", ()):
        say(f"{call['name']}({call['arguments']})", "cyan")
