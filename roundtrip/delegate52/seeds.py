"""DELEGATE-52's environments as seeds."""

import logging
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from roundtrip.delegate52.environments import (
    DATA_SET_FILE,
    DISTRACTOR_FOLDER,
    Entry,
    Environment,
    Files,
    State,
    data_set_files,
    is_log,
    read_entries,
)
from roundtrip.files.commands import flagged, pasteable
from roundtrip.files.hub import fetch_data_set_file
from roundtrip.library.edits import Edit, matches
from roundtrip.library.seeds import Seed, make_seed
from roundtrip.library.settings import SeedSettings
from roundtrip.library.targets import is_selected
from roundtrip.store.database import has_run
from similarity import InputError, ParserError

NAME = "delegate52"
ORIGIN = "DELEGATE-52"
_REPOSITORY = "microsoft/delegate52"

_log = logging.getLogger(__name__)


def read_delegate52(target: str | Path, settings: SeedSettings) -> list[Seed] | None:
    """None if the target is something else. An environment that cannot be used is left out, with a warning."""
    if isinstance(target, Path) and is_log(target):
        raise InputError(f"{target} is a result log of {ORIGIN}. Read it with `{pasteable('import', target)}`.")
    if (entries := find_entries(target)) is None:
        return None
    selected = [entry for entry in entries if is_selected(entry.name, entry.domain, settings)]
    if not selected:
        examples = ", ".join(entry.name for entry in entries[:3])
        raise InputError(f"No environment matches {flagged('--only', *settings.only)}. {target} includes {examples}.")
    unusable: list[str] = []
    seeds = list(islice(_usable(selected, settings.domain, unusable), settings.limit))
    if not seeds:
        raise InputError(f"No environment of {target} can be used. {unusable[0]}")
    for reason in unusable:
        _warn(f"Left out {reason}")
    if unusable:
        _warn(f"{ORIGIN}: {len(seeds)} of {len(seeds) + len(unusable)} environments can be used.")
    return seeds


def find_entries(target: str | Path) -> list[Entry] | None:
    # A run's folder is often named after what was run.
    if str(target) == NAME and (isinstance(target, str) or has_run(target)):
        return list(read_entries([fetch_data_set_file(_REPOSITORY, DATA_SET_FILE)]))
    files = data_set_files(target) if isinstance(target, Path) else []
    return list(read_entries(files)) if files else None


def _usable(entries: list[Entry], domain: str | None, unusable: list[str]) -> Iterator[Seed]:
    for entry in entries:
        try:
            yield seed_of(entry, domain)
        except (InputError, ParserError) as error:
            unusable.append(f"{entry.name}: {error}")


def seed_of(entry: Entry, domain: str | None = None) -> Seed:
    environment = entry.environment()
    states = {state.state_id: state for state in environment.states}
    start = states.get(environment.start_state)
    if start is None:
        raise InputError(f"its start state '{environment.start_state}' is not among its states.")
    edits = tuple(_edits(environment, start, states))
    if not edits:
        raise InputError("it has no edit with a prompt that leads back.")
    outputs = {output for edit in edits for output in edit.outputs}
    folder = start.solution_folder or start.state_id
    found = entry.files_in(environment, folder)
    if not found:
        raise InputError(f"it has no files in {folder}/.")
    document = {name: found[name] for name in _scored_names(found, start, outputs)}
    if binary := [name for name, text in document.items() if text is None]:
        raise InputError(f"{binary[0]} is not UTF-8 text, and only text is scored.")
    # A distractor under an output's name would hide what the model wrote.
    shown = entry.files_in(environment, DISTRACTOR_FOLDER) | found
    shown = {name: text for name, text in shown.items() if name not in document and name not in outputs}
    if binary := [name for name, text in shown.items() if text is None]:
        _warn(f"{entry.name}: not shown to the model, since they are not text: {', '.join(binary)}.")
    seed = make_seed(
        environment.sample_id,
        _texts(document),
        domain or environment.sample_type,
        edits,
        distractors=_texts(shown),
        description=environment.sample_name or "",
        origin=ORIGIN,
    )
    # Its prompts go to the model word for word: a {file} in one is no placeholder of ours.
    worded = (
        edit.model_copy(update={"outputs": edit.outputs or fitted.outputs})
        for edit, fitted in zip(edits, seed.edits, strict=True)
    )
    return seed.model_copy(update={"edits": tuple(worded)})


def _edits(environment: Environment, start: State, states: dict[str, State]) -> Iterator[Edit]:
    for name in dict.fromkeys(prompt.target_state for prompt in start.prompts):
        state, forward = states.get(name), start.prompt_to(name)
        inverse = state.prompt_to(start.state_id) if state and state is not start else None
        if state and forward and inverse and name:
            tags = tuple(state.semantic_operations)
            yield Edit(
                name=name, forward=forward, inverse=inverse, outputs=state.outputs, operations=tags, imported=True
            )
        else:
            _warn(f"{environment.sample_id}: the edit '{name}' is left out, since no prompt leads back from it.")


def _scored_names(found: Files, start: State, outputs: set[str]) -> list[str]:
    """The files that a model is asked to restore. One that no state asks for cannot be held against it."""
    if not start.outputs or not all(any(matches(name, each) for name in found) for each in start.outputs):
        return list(found)  # the context goes by other names, so it does not tell which are meant
    return [name for name in found if name in outputs or any(matches(name, each) for each in start.outputs)]


def _texts(files: Files) -> dict[str, str]:
    return {name: text for name, text in files.items() if text is not None}


def _warn(message: str) -> None:
    _log.warning("%s", "".join(filter(str.isprintable, message)))
