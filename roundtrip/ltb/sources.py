"""Finding a data set: a file, a run folder, the bundled items, or a name on the Hugging Face Hub."""

import os
from dataclasses import dataclass
from pathlib import Path

from roundtrip.files.hub import fetch_data_set_file
from roundtrip.files.validation import Location
from roundtrip.library import bundled
from roundtrip.ltb.formats import read_data_set
from roundtrip.ltb.items import EVAL, DataSet
from roundtrip.ltb.results import load_run
from roundtrip.store.database import DATABASE, has_run
from similarity import InputError
from similarity.errors import suggestion

BUNDLED = "ltb"


@dataclass(frozen=True)
class _HubFile:
    repository: str
    file: str
    revision: str | None = None
    tag: str | None = None


_RELEASE = ("zouhar/last-translation-benchmark", "data/v1.json", "a483825ddbe2d7756f5bdfb1e4f611bee9026c4c")
_LTB_AI = "OLAResearchX/LTB-AI"
_HUB = {
    _RELEASE[0]: _HubFile(*_RELEASE),
    "LTBv1": _HubFile(*_RELEASE),
    EVAL: _HubFile(*_RELEASE, tag=EVAL),
    _LTB_AI: _HubFile(_LTB_AI, "ltb_all_models.jsonl"),
    f"{_LTB_AI}/ltb_all_models.jsonl": _HubFile(_LTB_AI, "ltb_all_models.jsonl"),
    f"{_LTB_AI}/ltb_validation.jsonl": _HubFile(_LTB_AI, "ltb_validation.jsonl"),
}
_BY_FOLDED_NAME = {name.casefold(): file for name, file in _HUB.items()}


def is_hub_name(name: str) -> bool:
    return name.casefold() in _BY_FOLDED_NAME


def find_run(source: Location) -> Path | None:
    path = Path(source).expanduser()
    folder = path.parent if path.name == DATABASE else path
    return folder if has_run(folder) else None


def load(source: Location) -> DataSet:
    name, path = os.fspath(source), Path(source).expanduser()
    if folder := find_run(source):
        return load_run(folder)
    if path.is_file():
        return read_data_set(path)
    if name == BUNDLED:
        return read_data_set(bundled.RELAYS / "ltb-items.jsonl")
    if hub := _BY_FOLDED_NAME.get(name.casefold()):
        return read_data_set(fetch_data_set_file(hub.repository, hub.file, hub.revision)).narrowed(tag=hub.tag)
    if path.is_dir():
        raise InputError(f"{name} is a folder, and not a run. Name the file of items in it.")
    hint = suggestion(name, _BY_FOLDED_NAME) or f" The names are {BUNDLED}, LTBv1, {EVAL} and {_LTB_AI}."
    raise InputError(f"{name}: no such file, run or data set.{hint}")
