"""Jupyter notebooks, in format 4. Every weight is in characters."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from json import JSONDecodeError
from typing import Any

from similarity import Ignored, Record, domain
from similarity.domains.prose import markdown
from similarity.domains.trees._broken_notebook import with_cells_apart
from similarity.domains.trees._tree import tree_records
from similarity.domains.trees.json import load_json, recover_json
from similarity.limits import check_depth
from similarity.records import ErrorRecord
from similarity.sentences import compare_prose
from similarity.spellings import BLANK_LINES, INDENTATION

# What running or viewing a notebook changes.
_STATE = ("id", "execution_count", "collapsed", "scrolled", "execution", "ExecuteTime", "outputs_hidden")
_VALUE_WEIGHT = 10
# A long log or a picture must not outweigh the code that made it.
_HEAVIEST_OUTPUT = 400
_PICTURE_WEIGHT = 200
_WORD = re.compile(r"\w+")
_ENCODED = re.compile(r"image/(?!svg)|audio/|video/|application/pdf")

_IGNORES = [
    Ignored(
        "ids, counts and view state",
        rf'"(?:{"|".join(_STATE)}|nbformat_minor)": *(?:\{{[^{{}}]*\}}|"[^"]*"|\w+),?',
        "running or saving a notebook changes them",
    ),
    Ignored("empty member", r'"[^"]+": *(?:\{\}|\[\]),?', "it says no more than a missing one"),
    Ignored("blank line in Markdown", r'^ *" *(?:\\n)?",?$', "not every one separates blocks"),
    Ignored("list number", r'^ *"[ >]*(\d+)[.)] ', "only a list's first number is shown; the rest are counted"),
]


@domain(
    "notebook",
    extensions=[".ipynb"],
    ordered=True,
    compare=compare_prose,
    order="counts, except in metadata",
    free=[INDENTATION, BLANK_LINES],
    ignores=_IGNORES,
)
def parse(text: str) -> Iterator[Record]:
    """Cells: Markdown as in that domain, code by line, outputs by type, attachments and tags; the metadata."""
    try:
        notebook = load_json(text)
    except JSONDecodeError:
        salvaged = yield from recover_json(text)
        notebook = with_cells_apart(salvaged if isinstance(salvaged, Mapping) else {"cells": salvaged})
    if not isinstance(notebook, Mapping):
        raise ValueError("a notebook is a JSON object with a list of cells")
    rest = {name: value for name, value in notebook.items() if name != "nbformat_minor"}
    if isinstance(rest.get("cells"), list):
        for number, cell in enumerate(rest.pop("cells"), 1):
            yield from _placed(_cell(cell), f"cell {number}")
    else:
        yield Record.error("it has no list of cells, as format 4 does", fatal=True)
    yield from _placed(_values(rest, "notebook"), None)


def _placed(records: Iterable[Record], place: str | None) -> Iterator[Record]:
    """A line is counted within its cell, so it goes into the place."""
    for record in records:
        if place:
            record.place = f"{place}, line {record.line}" if record.line else place
        record.line = None
        yield record


def _cell(cell: object) -> Iterator[Record]:
    if not isinstance(cell, Mapping):
        yield from _values(cell, "cell")
        return
    rest = _without_state(cell)
    kind, source = rest.pop("cell_type", None), _joined(rest.get("source"))
    if kind is None or source is None:
        yield Record.error("a cell lacks its type or its source")
    yield Record("cell", {"type": str(kind)}, weight=_VALUE_WEIGHT)
    if source is not None:
        del rest["source"]
        if kind == "markdown":  # a mistake in the Markdown does not break the notebook
            yield from (each for each in markdown.parse(source) if not isinstance(each, ErrorRecord))
        else:
            yield from _lines("code", source)
    if isinstance(rest.get("outputs"), list):
        for output in _merged_streams(rest.pop("outputs")):
            records = list(_output(output))
            scale = min(_HEAVIEST_OUTPUT / (sum(each.weight for each in records) or 1), 1)
            yield from _scaled(records, scale)
    if isinstance(rest.get("attachments"), Mapping):
        for name, bundle in sorted(rest.pop("attachments").items(), key=str):
            yield from _bundle(bundle, f"attachment {name}")
    if isinstance(metadata := rest.get("metadata"), dict) and isinstance(metadata.get("tags"), list):
        for tag in sorted(map(str, metadata.pop("tags"))):
            yield Record("tag", {"name": tag}, weight=_VALUE_WEIGHT + len(tag))
    yield from _values(rest, "cell")


def _without_state(cell: Mapping[Any, Any]) -> dict[Any, Any]:
    rest = {name: value for name, value in cell.items() if name not in _STATE}
    for name in ("metadata", "jupyter"):
        if isinstance(rest.get(name), Mapping):
            rest[name] = _without_state(rest[name])
    return rest


def _joined(value: object) -> str | None:
    """A list is joined with nothing, as Jupyter joins it, so a lost line end shows."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return "".join(value)
    return value if isinstance(value, str) else None


def _lines(kind: str, text: str) -> Iterator[Record]:
    for number, line in enumerate(text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else (), 1):
        # Known by its first word, so that a changed line is altered, and not deleted and invented.
        first_word = _WORD.search(line)
        yield Record(kind, {"text": line}, first_word and first_word[0], len(line.strip()) or 1, number)


def _merged_streams(outputs: list[Any]) -> Iterator[Any]:
    """Where a stream is cut into outputs depends only on timing."""

    def stream(output: Any) -> object:
        is_stream = isinstance(output, Mapping) and output.keys() == {"output_type", "name", "text"}
        return (output["output_type"], output["name"]) if is_stream and _joined(output["text"]) is not None else None

    for name, run in groupby(outputs, stream):
        if name is None:
            yield from run
        else:
            parts = list(run)
            yield {**parts[0], "text": "".join(_joined(each["text"]) or "" for each in parts)}


def _output(output: object) -> Iterator[Record]:
    if not isinstance(output, Mapping):
        yield from _values(output, "output")
        return
    rest = _without_state(output)
    fields = {name: str(rest.pop(name)) for name in ("output_type", "name", "ename", "evalue") if name in rest}
    yield Record("output", fields, weight=_VALUE_WEIGHT * len(fields) or 1)
    if (text := _joined(rest.get("text"))) is not None:
        del rest["text"]
        yield from _lines("output line", text)
    if "data" in rest:
        yield from _bundle(rest.pop("data"), "output")
    yield from _values(rest, "output")


def _bundle(bundle: object, owner: str) -> Iterator[Record]:
    if not isinstance(bundle, Mapping):
        yield from _values(bundle, owner)
        return
    for media_type, value in sorted(bundle.items(), key=lambda item: str(item[0])):
        kind, text = f"{owner} ({media_type})", _joined(value)
        if text is None or str(media_type).endswith("json"):
            yield from _values({media_type: value}, owner)
        elif _ENCODED.match(str(media_type)):
            digest = hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:16]
            yield Record(kind, {"digest": digest}, kind, _PICTURE_WEIGHT)
        else:
            yield from _lines(kind, text or "\n")


def _values(value: object, path: str) -> Iterator[Record]:
    if (kept := _sorted(value, 0)) != {}:
        yield from _scaled(tree_records(kept, path), _VALUE_WEIGHT)


def _scaled(records: Iterable[Record], factor: float) -> Iterator[Record]:
    for record in records:
        record.weight *= factor
        record.line = None
        yield record


def _sorted(value: object, depth: int) -> object:
    """Members in order of name, so that their order is free. Empty ones are left out."""
    check_depth(depth)
    if not isinstance(value, Mapping):
        return value
    members = ((name, _sorted(value[name], depth + 1)) for name in sorted(value, key=str))
    return {name: member for name, member in members if member not in ({}, [])}
