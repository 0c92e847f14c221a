"""For a domain that chooses a reader by each file's name, and still scores file by file.

Such a domain passes `together=True` to learn the names, and `compare=by_file(...)`.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from similarity import Difference, Record, Result, compare_records
from similarity.limits import TOO_DEEP
from similarity.records import OPAQUE
from similarity.registry import Comparison
from similarity.result import settle

_EMPTY_FILE = "empty file"


def each_file(files: Mapping[str, str], read: Callable[[str, str], Iterable[Record]]) -> list[Record]:
    """The records of every file. One that cannot be read costs only itself, unless it is the only one."""
    if len(files) == 1:
        return [_of_file(name, record) for name, text in files.items() for record in read(name, text)]
    records, errors = [], []
    for name, text in files.items():
        try:
            found = (list(read(name, text)) if text.strip() else []) or [Record(_EMPTY_FILE, {"name": name})]
        except (ValueError, RecursionError) as error:
            errors.append(f"{name}: {error if isinstance(error, ValueError) else TOO_DEEP}")
            lines = [Record.opaque(line, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
            found = [Record(OPAQUE, {"error": errors[-1]}), *lines]
        records += [_of_file(name, record) for record in found]
    if errors and len(errors) == len(files):
        raise ValueError("; ".join(errors))
    return records


def by_file(*, ordered: bool) -> Comparison:
    """The kernel, applied to each file apart, so that a record in the wrong file earns nothing."""

    def compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
        files: dict[str | None, tuple[list[Record], list[Record]]] = defaultdict(lambda: ([], []))
        for side, records in enumerate((original, candidate)):
            for record in records:
                files[record.file][side].append(record)
        differences: list[Difference] = []
        weights, errors = [], []
        for name, (before, after) in files.items():
            if before and after and not _holds_nothing(before[0]) and _holds_nothing(after[0]):
                errors += [str(after[0].fields["error"])] if after[0].kind == OPAQUE else []
                after = []
            result = compare_records(before, after, ordered=ordered)
            weights.append(result.weight or 0.0)
            differences += [replace(each, loss=each.loss * weights[-1], file=name) for each in result.differences]
        return settle(differences, math.fsum(weights), "; ".join(errors) or None)

    return compare


def _of_file(name: str, record: Record) -> Record:
    record.file = name
    return record


def _holds_nothing(first: Record) -> bool:
    return first.kind == _EMPTY_FILE or (first.kind == OPAQUE and "error" in first.fields)
