"""DELEGATE-52's environments as it stores them: rows of JSON Lines, or unpacked folders. Nothing is ever unpacked."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, field_validator

from roundtrip.files.rows import Row, read_rows
from roundtrip.files.validation import read_file, validate
from roundtrip.library.edits import leaves_folder
from similarity import InputError, limits
from similarity.documents import normalise

DATA_SET_FILE = "delegate52.jsonl"
DISTRACTOR_FOLDER = "distractor_context"
_SAMPLE_FILE = "sample.json"
_HEAD_BYTES = 65_536

Files = dict[str, str | None]
"""File name to text, or to None for a file that is not text."""


class Prompt(BaseModel):
    target_state: str
    prompt: str = Field(min_length=1)


class State(BaseModel):
    state_id: str
    context: list[str] = []
    solution_folder: str | None = None
    prompts: list[Prompt] = []
    semantic_operations: list[str] = []

    @field_validator("context", mode="before")
    @classmethod
    def listed(cls, context: Any) -> Any:
        return list(context) if isinstance(context, dict) else context or []

    @field_validator("semantic_operations", mode="before")
    @classmethod
    def spelt_as_ours(cls, tags: Any) -> list[str]:
        """Tags only label a breakdown, so one of another shape must not cost the environment."""
        names = (tag for tag in (tags if isinstance(tags, list) else [tags]) if isinstance(tag, str))
        spelt = (" ".join(re.sub(r"[_-]", " ", name).replace("&", " and ").lower().split()) for name in names)
        return list(dict.fromkeys(filter(None, spelt)))

    @property
    def outputs(self) -> tuple[str, ...]:
        """Brackets are a class of characters in its patterns, and literal in ours, where ? covers any class."""
        return tuple(re.sub(r"\[.+?\]", "?", name) if re.search(r"[*?]", name) else name for name in self.context)

    def prompt_to(self, state_id: str) -> str | None:
        return next((each.prompt for each in self.prompts if each.target_state == state_id), None)


class Environment(BaseModel):
    sample_id: str = Field(min_length=1)
    sample_type: str
    sample_name: str | None = None
    start_state: str
    states: list[State]
    files: dict[str, str | None] = {}


@dataclass(frozen=True)
class Entry:
    """An environment that is known by name, and not yet validated."""

    row: Row
    folder: Path | None = None

    @property
    def name(self) -> str:
        return str(self.row.values.get("sample_id") or self.row.place)

    @property
    def domain(self) -> str:
        return str(self.row.values.get("sample_type"))

    def environment(self) -> Environment:
        metadata = self.row.values.get("metadata")
        values = {**(metadata if isinstance(metadata, dict) else {}), **self.row.values}
        environment = validate(Environment, values, self.row.place)
        paths = [environment.sample_id, *environment.files]
        paths += [name for state in environment.states for name in (*state.context, state.solution_folder or "")]
        if outside := next(filter(leaves_folder, paths), None):
            raise InputError(f"{self.row.place}: the path {outside!r} leaves the environment's folder.")
        return environment

    def files_in(self, environment: Environment, folder: str) -> Files:
        """One level deep, in order of name."""
        if self.folder is not None:
            return _files_on_disk(self.folder, folder)
        paths = {PurePosixPath(path): text for path, text in environment.files.items()}
        inside = {path.name: text for path, text in paths.items() if path.parent == PurePosixPath(folder)}
        return {name: _decoded(text) for name, text in sorted(inside.items()) if text is not None}


def _decoded(stored: str) -> str | None:
    if stored.startswith("base64:"):
        try:
            return _as_text(base64.b64decode(stored.removeprefix("base64:").replace("\n", ""), validate=True))
        except ValueError:  # a text that happens to begin with the prefix
            pass
    return normalise(stored)


def _as_text(data: bytes) -> str | None:
    try:
        return normalise(data.decode())
    except UnicodeDecodeError:
        return None


def _files_on_disk(root: Path, folder: str) -> Files:
    # The same files that its exporter skips, so that both forms give the same seed.
    files = [
        file
        for file in sorted((root / folder).glob("*"))
        if file.is_file() and ".pyc" not in file.name and ".bak." not in file.name
    ]
    if outside := next((file for file in files if not file.resolve().is_relative_to(root.resolve())), None):
        raise InputError(f"{outside} is a link that leaves the environment's folder.")
    try:
        limits.check_size(len(files), sum(file.stat().st_size for file in files))
    except ValueError as error:
        raise InputError(f"{root / folder} {error}.") from None
    return {file.name: _as_text(file.read_bytes()) for file in files}


def _has_keys(file: Path, *keys: str) -> bool:
    """Whether a JSON file begins with these keys. Reads no more than its opening."""
    if file.suffix.lower() not in (".jsonl", ".ndjson", ".json") or not file.is_file():
        return False
    with file.open("rb") as stream:
        head = stream.read(_HEAD_BYTES) + stream.readline(limits.MAX_DOCUMENT_SIZE)
    return all(f'"{key}"'.encode() in head for key in keys)


def _holds_environments(file: Path) -> bool:
    return _has_keys(file, "sample_id", "states", "state_id")


def is_log(file: Path) -> bool:
    return _has_keys(file, "sample_id", "rid_chain")


def data_set_files(path: Path) -> list[Path]:
    """The files that describe the environments at `path`, or none if it is something else."""
    for candidate in (path, path / _SAMPLE_FILE, path / DATA_SET_FILE):
        if _holds_environments(candidate):
            return [candidate]
    samples = sorted(path.glob(f"*/{_SAMPLE_FILE}"))
    return samples if any(map(_holds_environments, samples)) else []


def read_entries(files: list[Path]) -> Iterator[Entry]:
    for file in files:
        if file.name != _SAMPLE_FILE:
            yield from map(Entry, read_rows(file))
            continue
        try:
            yield Entry(Row(str(file), TypeAdapter(dict[str, Any]).validate_json(read_file(file))), file.parent)
        except ValidationError as error:
            raise InputError(f"{file}: {error.errors()[0]['msg']}. Mend it, or move its folder away.") from None
