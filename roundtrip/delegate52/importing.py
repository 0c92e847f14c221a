"""Turning DELEGATE-52's result logs into a run. No model is called."""

import asyncio
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from roundtrip.calls.session import Session
from roundtrip.delegate52.environments import Entry, data_set_files, is_log
from roundtrip.delegate52.logs import LoggedRelay, LoggedSystem, LogRow, read_logs
from roundtrip.delegate52.seeds import NAME, ORIGIN, find_entries, seed_of
from roundtrip.editors.base import Conversation
from roundtrip.editors.rewrite import Rewrite
from roundtrip.files.validation import Location
from roundtrip.library.seeds import Seed
from roundtrip.library.targets import locate
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.assessor import Assessor, unscored
from roundtrip.relay.experiment import Conditions
from roundtrip.relay.loop import RelayInputs, take_step
from roundtrip.relay.runner import KIND
from roundtrip.relay.stored_seeds import as_begun, store_seed
from roundtrip.relay.systems import System
from roundtrip.relay.upgrades import apply_upgrades, outdated_seeds
from roundtrip.store import calls, relays
from roundtrip.store.actions import step_place
from roundtrip.store.database import Store
from roundtrip.store.relays import Relay, Score, Scorer, Step
from roundtrip.tasks.contract import RUNS, FixedEntry, Task
from roundtrip.tasks.settings import Calling, Parsing
from similarity import InputError, ParserError

_IMPORTED = "imported relay"
_TASK = "importing"
_LOGGED_SCORER = Scorer(NAME, "as logged", {"higher_is_better": True, "range": [0, 1]})


@dataclass(kw_only=True)
class Import(Task):
    """Stores and scores those relays of some logs that the folder does not hold yet."""

    kind = KIND

    relays: list[LoggedRelay]
    seeds: dict[str, Seed]
    left_out: Mapping[str, int]
    """How many rows, for each reason."""
    cut_to: Mapping[str, int]
    """How many steps are kept of each relay that loses rows, by its key."""

    @property
    def omissions(self) -> list[str]:
        return [f"Left out {_counted(count, reason)}." for reason, count in self.left_out.items()]

    def adopt(self, store: Store) -> list[str]:
        self.seeds = {name: as_begun(seed, store) for name, seed in self.seeds.items()}
        # The first release took a row that does not mention distractors to have had them. Its relays stay where they
        # are, or they would be imported a second time under another label.
        known = store.entries.all(_IMPORTED)
        earlier = {each.key: replace(each, system=replace(each.system, distractors=True)) for each in self.relays}
        kept = {key: relay for key, relay in earlier.items() if key not in known and relay.key in known}
        self.relays = [kept.get(relay.key, relay) for relay in self.relays]
        self.cut_to = {kept[key].key if key in kept else key: steps for key, steps in self.cut_to.items()}
        return ["labels of imported relays"] * bool(kept)

    def fixed_entries(self, store: Store) -> Iterator[FixedEntry]:
        systems, seeds = relays.begun(store)
        yield from (FixedEntry("seed", name, seed.identity) for name, seed in self.seeds.items() if name in seeds)
        for system in {relay.system for relay in self.relays if relay.system.label in systems}:
            yield FixedEntry("system", system.label, _identity(system), "Choose another --out.")
        outdated_seeds(store, self.seeds)  # raises if the user has changed a parser

    async def work(self, session: Session) -> None:
        with session.store.transaction():
            placed = _store_plan(session.store, self)
        await apply_upgrades(session, self.seeds)
        session.observer.begin(_TASK, len(placed))
        for logged, relay in placed:
            await _replay(session, logged, relay, self.seeds[logged.seed])
            session.observer.advance(_TASK)
            await asyncio.sleep(0)  # so that Ctrl-C is heard
        assessor = Assessor(session, self.seeds)
        assessor.finish()
        await assessor.run()
        session.problems.extend(unscored(session.store))


def _counted(count: int, reason: str) -> str:
    singular = re.sub(r"(row|line|file)s\b", r"\1", reason, count=1)
    return f"{count:,} {singular if count == 1 else reason}"


def plan_import(
    paths: Sequence[Path],
    data_set: Location | None,
    round_trips: int | None,
    out: Location | None,
    keywords: Mapping[str, Any],
) -> Import:
    """Without `data_set`, it is the one among `paths`, or else the Hub's."""
    domain = Parsing.of(keywords).with_plugins().domain
    if round_trips is not None and round_trips < 1:
        raise InputError("The number of round trips should be at least 1.")
    left_out: Counter[str] = Counter()
    found = read_logs(list(dict.fromkeys(_logs_in(paths, left_out))), round_trips, left_out)
    logged = [relay for relay in found if relay.steps]
    source = locate(os.fspath(data_set)) if data_set else next(filter(data_set_files, paths), NAME)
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
    return Import(
        settings=Calling(),
        folder=RUNS / "imported" if out is None else Path(out),
        relays=kept,
        seeds=used,
        left_out=left_out,
        cut_to={relay.key: len(relay.steps) for relay in found if relay.spare},
    )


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
    for seed in planned.seeds.values():
        store_seed(store, seed)
    for system in dict.fromkeys(relay.system for relay in planned.relays):
        store.entries.put("system", system.label, _identity(system))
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
    system = System(relay.system, model, model, Rewrite(), Conditions(bare_text=True))
    inputs = RelayInputs(system, seed, relay.repeat, 0, seed.distractors if logged.system.distractors else {})
    edits = {edit.name: edit for edit in seed.edits}
    document = relays.get_step(store, relay.id, relay.reached).files if relay.reached else seed.files
    for step in logged.steps[relay.reached :]:
        k, row = step.k, step.read()
        edit = edits[logged.steps[k - 1 if k % 2 else k - 2].target]
        place, call = step_place(relay.system, seed.name, relay.repeat, k), _call(row)
        with store.transaction():
            call_id = calls.find_call(store, (*place, 0)) or calls.add_call(store, (*place, 0), call)
        # The logged relay went on after an empty step, so its later replies are read all the same.
        given = document if any(text.strip() for text in document.values()) else seed.files
        edited = await take_step(inputs, k, edit, given, Conversation(session, model, place))
        document, usage = edited.files, (call.input_tokens, call.output_tokens, call.cost)
        with store.transaction():
            made = Step(k, edit.name, edited.outcome, document, [call_id], edited.notes, *usage, edited.surplus)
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
