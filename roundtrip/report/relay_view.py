"""One relay in the terminal, step by step."""

import json
from collections.abc import Mapping
from typing import Any

from roundtrip.report.differences import describe_collateral, describe_losses, describe_steps, print_differences
from roundtrip.report.terminal import console, dollars, percent, points, say, table
from roundtrip.store import calls, relays
from roundtrip.store.actions import Action, all_actions, step_place
from roundtrip.store.attempts import counted_attempt
from roundtrip.store.database import Store
from roundtrip.store.drawn_edits import instruction_of
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Relay, Step
from roundtrip.store.verdicts import get_verdicts
from similarity import InputError
from similarity.errors import suggestion


def choose_relay(store: Store, system: str | None, seed: str | None, repeat: int | None) -> tuple[Relay, int]:
    """Of the relays that fit, the one that ended lowest, and how many fit."""
    fitting = relays.all_relays(store)
    if not fitting:
        raise InputError(f"{store.folder} holds no relays.")
    for key, wanted in (("system", system), ("seed", seed), ("repeat", repeat)):
        known = list(dict.fromkeys(str(getattr(relay, key)) for relay in fitting))
        if wanted is not None and str(wanted) not in known:
            hint = suggestion(str(wanted), known) or f" It has: {', '.join(known[:8])}{', …' * (len(known) > 8)}."
            raise InputError(f"{store.folder} has no {key} '{wanted}'.{hint}")
        fitting = [relay for relay in fitting if wanted in (None, getattr(relay, key))]
    last = relays.last_scores(store)
    return min(fitting, key=lambda relay: last.get(relay.id, 2)), len(fitting)


def print_relay(store: Store, relay: Relay) -> int | None:
    """Returns the k at which the earned score fell furthest."""
    say(f"{relay.system} on {relay.seed}, repeat {relay.repeat}", "bold")
    rows, drops, previous, credit = [], {}, 1.0, 1.0
    for k in range(1, relay.reached + 1):
        step = relays.get_step(store, relay.id, k)
        score = relays.get_scores(store, relay.id, k).get(RECONSTRUCTION)
        value = score.value if score else None
        done = _done(store, relay.id, k)
        credit *= 1.0 if done is None else done
        earned = None if value is None else value * credit
        if earned is not None:
            drops[k], previous = previous - earned, earned
        figures = ("–" if done is None else percent(done), "", "") if k % 2 else ("", points(value), points(earned))
        remarks = "; ".join(_remarks(store, relay, step))
        rows.append((k, f"{'→' if k % 2 else '←'} {step.edit}", *figures, remarks))
    console().print(table(["k", "edit", "done", "RS@k", "earned", "what happened"], rows, right=(0, 2, 3, 4)))
    if relay.reached < relay.depth:
        say(f"Incomplete: {relay.reached} of {relay.depth} steps. {relay.error or ''}", "yellow")
    worst = max(drops, key=drops.__getitem__, default=None)
    return worst if worst and drops[worst] > 0 else None


def _remarks(store: Store, relay: Relay, step: Step) -> list[str]:
    remarks = [] if step.outcome == "ok" else [str(step.outcome)]
    remarks += [f"the reply held more than the answer: {', '.join(step.surplus)}"] if step.surplus else []
    if checked := relays.get_compliance(store, relay.id, step.k):
        remarks += ["check failed: " + ", ".join(checked.failures)] if checked.failures else []
        remarks += [*undone_remarks(store, relay.id, step.k, checked), *checked.warnings]
        remarks += describe_collateral(checked.collateral)
    score = relays.get_scores(store, relay.id, step.k).get(RECONSTRUCTION)
    if score and step.outcome != "skipped":
        remarks += filter(None, [score.error, describe_losses(score.losses), describe_steps(score.lost_at)])
    return [*remarks, *step.notes]


def undone_remarks(store: Store, relay: int, k: int, checked: Compliance) -> list[str]:
    if (rated := counted_attempt(store, relay, k)) and rated.done is not None and rated.done < 1:
        return [f"{percent(rated.done)} done, says the judge ({rated.category}): {rated.reason}"]
    if checked.passed and checked.credit < 1:
        return [f"{percent(checked.credit)} done: {'; '.join(checked.undone)}"]
    return []


def _done(store: Store, relay: int, k: int) -> float | None:
    """None if nothing measured the step."""
    if rated := counted_attempt(store, relay, k):
        return rated.done
    checked = relays.get_compliance(store, relay, k)
    return None if checked is None else 0.0 if checked.passed is False else checked.done


def print_step(store: Store, relay: Relay, k: int, with_prompt: bool) -> None:
    if not 1 <= k <= relay.reached:
        raise InputError(f"That relay has {relay.reached} steps, and no step {k}.")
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
    found = scores.get(RECONSTRUCTION) or relays.get_compliance(store, relay.id, k)
    if found and (stored := found.differences):
        differences = json.loads(stored)
        print_differences(differences["listed"], differences["count"], len(seed["files"]) > 1)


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
