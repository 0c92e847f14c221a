"""Turning DELEGATE-52's result logs into a run. No model is called."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from roundtrip.calls.controls import Controls
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, for_each, run_session
from roundtrip.delegate52.environments import Entry, data_set_files, is_log
from roundtrip.delegate52.logs import LoggedRelay, LoggedSystem, LogRow, read_logs
from roundtrip.delegate52.seeds import NAME, ORIGIN, find_entries, seed_of
from roundtrip.editors.base import Turns
from roundtrip.editors.rewrite import Rewrite
from roundtrip.library.seeds import Seed
from roundtrip.library.targets import locate
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.assessor import Assessor, refuse_other_scorers
from roundtrip.relay.experiment import Conditions
from roundtrip.relay.loop import Course, take_step
from roundtrip.relay.runner import KIND, store_seed, unscored
from roundtrip.relay.systems import System
from roundtrip.store import calls, relays
from roundtrip.store.actions import step_place
from roundtrip.store.database import Store
from roundtrip.store.relays import RECONSTRUCTION, Relay, Score, Scorer, Step
from similarity import InputError, ParserError

_IMPORTED = "imported relay"
_TASK = "importing"
_LOGGED_SCORER = Scorer(NAME, "as logged", {"higher_is_better": True, "range": [0, 1]})


@dataclass(frozen=True)
class Import:
    """The relays of some logs, with their seeds."""

    relays: list[LoggedRelay]
    seeds: dict[str, Seed]
    left_out: Mapping[str, int]
    """How many rows, for each reason."""
    cut_to: Mapping[str, int]
    """How many steps are kept of each relay that loses rows, by its key."""

    @property
    def omissions(self) -> list[str]:
        return [f"Left out {_counted(count, reason)}." for reason, count in self.left_out.items()]


def _counted(count: int, reason: str) -> str:
    singular = re.sub(r"(row|line|file)s\b", r"\1", reason, count=1)
    return f"{count:,} {singular if count == 1 else reason}"


def plan_import(paths: Sequence[Path], data_set: str | None, round_trips: int | None, domain: str | None) -> Import:
    """Without `data_set`, it is the one among `paths`, or else the Hub's."""
    if round_trips is not None and round_trips < 1:
        raise InputError("The number of round trips should be at least 1.")
    left_out: Counter[str] = Counter()
    found = read_logs(list(dict.fromkeys(_logs_in(paths, left_out))), round_trips, left_out)
    logged = [relay for relay in found if relay.steps]
    source = locate(data_set) if data_set else next(filter(data_set_files, paths), NAME)
    if (entries := find_entries(source)) is None:
        fault = "does not exist" if isinstance(source, str) else f"is not {ORIGIN}'s data set"
        raise InputError(f"{source} {fault}. Give delegate52.jsonl, or an unpacked folder.")
    by_name = {entry.name: entry for entry in entries}
    seeds = {name: _seed_or_reason(by_name.get(name), domain) for name in dict.fromkeys(each.seed for each in logged)}
    kept, used = [], {}
    for relay in logged:
        seed = seeds[relay.seed]
        if isinstance(seed, str):
            left_out[seed] += len(relay.steps)
        elif strangers := {step.target for step in relay.steps[::2]} - {edit.name for edit in seed.edits}:
            left_out[f"rows of {seed.name}, which has no edit '{min(strangers)}' in the data set"] += len(relay.steps)
        else:
            kept.append(relay)
            used[seed.name] = seed
    if not kept:
        reasons = "; ".join(_counted(count, reason) for reason, count in left_out.most_common(3))
        raise InputError(f"No relay can be imported: {reasons or 'no log was given'}.")
    return Import(kept, used, left_out, {relay.key: len(relay.steps) for relay in found if relay.spare})


def _logs_in(paths: Sequence[Path], left_out: Counter[str]) -> Iterator[Path]:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        files = [each for each in sorted(path.rglob("*")) if each.suffix.lower() == ".jsonl"] or [path]
        logs = [file for file in files if is_log(file)]
        if not logs and not data_set_files(path):
            raise InputError(f"{path} holds no result log of {ORIGIN}, such as logs/relay/results_DOMAIN_MODEL.jsonl.")
        if others := [file for file in files if file not in logs and not data_set_files(file)]:
            left_out[f"files with no relay's rows, first {others[0]}"] += len(others)
        yield from logs


def _seed_or_reason(entry: Entry | None, domain: str | None) -> Seed | str:
    if entry is None:
        return "rows of environments that the data set lacks (see --data-set)"
    try:
        return seed_of(entry, domain)
    except (InputError, ParserError) as error:
        return f"rows of {entry.name}: {str(error).rstrip('.')}"


def run_import(planned: Import, folder: Path, observer: Observer) -> list[str]:
    """Store and score whatever the folder does not hold yet. Returns what was left incomplete."""

    async def work(session: Session) -> list[str]:
        with session.store.transaction():
            placed = _store_plan(session.store, planned)
        observer.begin(_TASK, len(placed))

        async def import_relay(pair: tuple[LoggedRelay, Relay]) -> None:
            await _replay(session, *pair, planned.seeds[pair[0].seed])
            observer.advance(_TASK)

        await for_each(placed, import_relay, 1)
        assessor = Assessor(session, planned.seeds)
        assessor.finish()
        await assessor.run()
        return unscored(session.store)

    return run_session(folder, KIND, (), work, Controls(), observer)


def _identity(system: LoggedSystem) -> dict[str, Any]:
    """`imported_from` makes it unlike any system that `run` builds, so `run` cannot continue its relays."""
    return {
        "imported_from": ORIGIN,
        "model": system.model,
        "editor": "tools" if system.model.startswith("agentic-") else "rewrite",
        "distractors": system.distractors,
        "single_edit": system.single_edit,
    }


def _store_plan(store: Store, planned: Import) -> list[tuple[LoggedRelay, Relay]]:
    relays.forget_what_never_began(store)
    refuse_other_scorers(relays.scorers_by_seed(store, RECONSTRUCTION), planned.seeds, store.folder)
    for seed in planned.seeds.values():
        store.entries.check("seed", seed.name, seed.identity)
        store_seed(store, seed)
    for system in dict.fromkeys(relay.system for relay in planned.relays):
        store.entries.pin("system", system.label, _identity(system), "Choose another --out.")
    known = store.entries.all(_IMPORTED)
    _refuse_rows_now_left_out(store, known, planned)
    repeats = Counter((place["system"], place["seed"]) for place in known.values())
    places = []
    for logged in planned.relays:
        label, key = logged.system.label, logged.key
        if key not in known:
            known[key] = {"system": label, "seed": logged.seed, "repeat": repeats[label, logged.seed]}
            repeats[label, logged.seed] += 1
            store.entries.put(_IMPORTED, key, known[key])
        places.append((label, logged.seed, known[key]["repeat"]))
        relays.plan_relay(store, *places[-1], len(logged.steps))
    stored = {(relay.system, relay.seed, relay.repeat): relay for relay in relays.all_relays(store)}
    about = store.entries.get("run", "experiment") or {"description": f"Imported from {ORIGIN}'s logs.", "metrics": []}
    about |= {
        "round_trips": max(relay.depth for relay in stored.values()) // 2,
        "repeats": max(relay.repeat for relay in stored.values()) + 1,
        "seeds": list(store.entries.all("seed")),
        "systems": list(store.entries.all("system")),
        "version": version("roundtrip-bench"),
    }
    store.entries.put("run", "experiment", about)
    return [(logged, stored[place]) for logged, place in zip(planned.relays, places, strict=True)]


def _refuse_rows_now_left_out(store: Store, known: Mapping[str, Mapping[str, Any]], planned: Import) -> None:
    """They would count in the results, while the import says that they do not."""
    depths = {(relay.system, relay.seed, relay.repeat): relay.depth for relay in relays.all_relays(store)}
    for key, kept in planned.cut_to.items():
        if (place := known.get(key)) and depths.get((place["system"], place["seed"], place["repeat"]), 0) > kept:
            raise InputError(
                f"{store.folder} holds rows of {place['system']} on {place['seed']} that this import leaves out. "
                "Choose another --out."
            )


async def _replay(session: Session, logged: LoggedRelay, relay: Relay, seed: Seed) -> None:
    """Each reply is stored as the answer at its place, so the engine reads it as it does on continuing a run."""
    store, model = session.store, ModelSpec(model=logged.system.model)
    system = System(relay.system, model, model, Rewrite(), Conditions())
    course = Course(system, seed, relay.repeat, 0, seed.distractors if logged.system.distractors else {})
    edits = {edit.name: edit for edit in seed.edits}
    document = relays.get_step(store, relay.id, relay.reached).files if relay.reached else seed.files
    for step in logged.steps[relay.reached :]:
        k, row = step.k, step.read()
        edit = edits[logged.steps[k - 1 if k % 2 else k - 2].target]
        place, call = step_place(relay.system, seed.name, relay.repeat, k), _call(row)
        with store.transaction():
            call_id = calls.find_call(store, (*place, 0)) or calls.add_call(store, (*place, 0), call)
        # The logged relay went on after an empty step, so its later replies are read all the same.
        given = document if any(map(str.strip, document.values())) else seed.files
        edited = await take_step(course, k, edit, given, Turns(session, model, place))
        document, usage = edited.files, (call.input_tokens, call.output_tokens, call.cost)
        with store.transaction():
            made = Step(k, edit.name, edited.outcome, document, [call_id], edited.notes, *usage)
            relays.add_step(store, relay.id, made, [call.reply["text"]])
            if k % 2 == 0 and (score := _logged_score(row.evaluation or {})):
                relays.put_score(store, relay.id, k, NAME, _LOGGED_SCORER, score)


def _call(row: LogRow) -> calls.Call:
    reply = {"text": row.raw_llm_response or ""} | (
        {"reasoning": row.reasoning_content} if row.reasoning_content else {}
    )
    cost = row.total_usd or None  # it logs 0 for a model whose price it lacks
    usage = row.prompt_tokens, row.completion_tokens, cost, cost or 0.0
    return calls.Call(row.model_name, None, {"messages": []}, reply, *usage, 1, row.llm_latency or 0.0)


def _logged_score(evaluation: Mapping[str, Any]) -> Score | None:
    score, error = evaluation.get("score"), evaluation.get("error")
    if isinstance(score, int | float) and 0 <= score <= 1:
        return Score(float(score))
    return Score(0.0, str(error)) if error else None
