"""Putting a notebook's cells back together where broken JSON has lost their names and brackets."""

from collections.abc import Iterator, Mapping
from typing import Any

from similarity.domains.trees._tree import UNNAMED

_OF_THE_NOTEBOOK = ("nbformat", "nbformat_minor")


def with_cells_apart(salvaged: Mapping[Any, Any]) -> dict[Any, Any]:
    notebook = dict(salvaged)
    if "cells" not in notebook:
        # The first cell's members then pass for the notebook's, and the later cells have no name.
        later = notebook.pop(UNNAMED, [])
        first, metadata = notebook, notebook.pop(("metadata", 2), None) or notebook.pop("metadata", {})
        notebook = {name: first.pop(name) for name in _OF_THE_NOTEBOOK if name in first}
        notebook |= {"metadata": metadata, "cells": [*filter(None, [first]), *_unnested(later)]}
    if isinstance(notebook["cells"], list):
        notebook["cells"] = [cell for each in notebook["cells"] for cell in _cells_in(each)]
    return notebook


def _cells_in(value: object) -> Iterator[object]:
    """Two cells run together where the brackets between them are lost, which a repeated name shows."""
    if not isinstance(value, Mapping):
        yield value
        return
    cell: dict[Any, Any] = {}
    for place, member in value.items():
        name = place[0] if isinstance(place, tuple) else place
        if name in cell:
            yield _completed(cell)
            cell = {}
        cell[name] = member
    yield _completed(cell)


def _completed(cell: dict[Any, Any]) -> dict[Any, Any]:
    if UNNAMED in cell and "source" not in cell:
        lost = _unnested(cell.pop(UNNAMED))
        cell["source"] = [each for each in lost if isinstance(each, str)]
        cell.setdefault("outputs", [each for each in lost if not isinstance(each, str)])
    cell.setdefault("cell_type", "code" if cell.get("outputs") or "execution_count" in cell else "markdown")
    return cell


def _unnested(values: object) -> list[object]:
    return [item for each in values for item in _unnested(each)] if isinstance(values, list) else [values]
