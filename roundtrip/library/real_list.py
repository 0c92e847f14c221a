"""The list of real documents: where each one is, and under which licence. Each version is a table of its own."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass

from roundtrip.files.downloads import RemoteFile
from roundtrip.files.selection import is_excluded
from roundtrip.library import bundled

LISTS = bundled.SEEDS / "real"
MOST_DISTRACTOR_TOKENS = 10_000


@dataclass(frozen=True)
class RealDocument:
    name: str
    """Of the seed, and of its one file."""
    domain: str
    source: RemoteFile
    lines: int | None
    """If this is only the opening of its source, for comparing sizes, then how many lines it has."""
    tokens: int
    """This is listed so that distractors can be chosen before anything is downloaded."""
    licence: str
    credit: str
    description: str


def versions() -> list[int]:
    return sorted(int(file.stem) for file in LISTS.glob("*.tsv"))


def listed_documents(version: int) -> list[RealDocument]:
    with (LISTS / f"{version}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        RealDocument(
            source=RemoteFile(row["repository"], row["commit"], row["path"], row["sha256"]),
            lines=int(row["lines"]) if row["lines"] else None,
            tokens=int(row["tokens"]),
            **{key: row[key] for key in ("name", "domain", "licence", "credit", "description")},
        )
        for row in rows
    ]


def distractors_of(document: RealDocument, listed: Sequence[RealDocument], only: Sequence[str] = ()) -> list[str]:
    """The other whole documents of its domain, as many as fit. One that `only` leaves out by name is not among them."""
    names, room = [], MOST_DISTRACTOR_TOKENS
    for other in listed:
        is_related = other.domain == document.domain and other.source != document.source and other.lines is None
        if is_related and other.tokens <= room and not is_excluded(only, other.name):
            names.append(other.name)
            room -= other.tokens
    return names
