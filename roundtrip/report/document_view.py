"""The seed beside what came back, line by line, with changes marked and unchanged stretches folded."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from rapidfuzz import fuzz, process

from roundtrip.report.differences import marked
from similarity.comparison import under_original_names
from similarity.sequences import longest_ascending
from similarity.word_changes import Piece, aligned
from similarity.wording import counted

_CONTEXT_LINES = 2
_FEWEST_FOLDED = 3
_MOST_CHARACTERS = 300_000
"""Of a file's changes, and of a seed whose folded lines can be opened."""
_ALIKE = 70
_MOST_LINE_PAIRS, _MOST_CHARACTER_PAIRS = 1_000_000, 2_500_000_000

Row = dict[str, Any]
"""Either a `line` of the seed (None for added lines) and its `pieces`, or a `fold` of lines and its `label`."""


def seed_lines(seed: Mapping[str, str]) -> dict[str, list[str]]:
    """What the folds open to, for each file that is small enough."""
    return {name: _lines(text) for name, text in seed.items() if len(text) <= _MOST_CHARACTERS}


def document_view(seed: Mapping[str, str], result: Mapping[str, str]) -> list[dict[str, Any]]:
    result = {name: str(text) for name, text in under_original_names(seed, result).items()}
    return [_file(name, seed.get(name), result.get(name)) for name in dict.fromkeys([*seed, *result])]


def as_data(pieces: Sequence[Piece]) -> list[str | list[str]]:
    """An unchanged piece is its text, and a changed one is the old text and the new."""
    return [list(piece) if piece.changed else piece.old for piece in pieces]


def _file(name: str, old: str | None, new: str | None) -> dict[str, Any]:
    state = "missing" if new is None else "not in the seed" if old is None else ""
    old_lines, new_lines = _lines(old or ""), _lines(new or "")
    rows, room, left_out = [], _MOST_CHARACTERS, ""
    for row in _rows(old_lines, new_lines):
        if room < 0:
            left_out = "The rest of this file is left out, to keep the page small."
            break
        rows.append(row)
        room -= len(str(row))
    return {"name": name, "state": state or "same text" * (old_lines == new_lines), "rows": rows, "left_out": left_out}


def _lines(text: str) -> list[str]:
    """Each ends in a line feed, whatever the file has."""
    return [f"{line}\n" for line in text.replace("\r\n", "\n").removesuffix("\n").split("\n")] if text else []


def _rows(old: Sequence[str], new: Sequence[str]) -> Iterator[Row]:
    blocks, start = list(aligned(old, new)), 0
    for at, block in enumerate(blocks):
        end = start + block.old.count("\n")
        if block.changed:
            yield from _changed_rows(old[start:end], _lines(block.new), start)
        else:
            first, last = start + _CONTEXT_LINES * (at > 0), end - _CONTEXT_LINES * (at < len(blocks) - 1)
            if last - first < _FEWEST_FOLDED:
                first = last = end
            yield from ({"line": line + 1, "pieces": [old[line][:-1]]} for line in range(start, first))
            if first < last:
                yield {"fold": [first, last], "label": counted(last - first, "unchanged line")}
            yield from ({"line": line + 1, "pieces": [old[line][:-1]]} for line in range(last, end))
        start = end


def _changed_rows(old: Sequence[str], new: Sequence[str], start: int) -> Iterator[Row]:
    cuts = [corner for i, j in _alike_lines(old, new) for corner in ((i, j), (i + 1, j + 1))]
    for (i, j), (end_i, end_j) in pairwise([(0, 0), *cuts, (len(old), len(new))]):
        if i < end_i and j < end_j:
            yield from _marked_rows(marked("".join(old[i:end_i])[:-1], "".join(new[j:end_j])[:-1]), start + i + 1)
            continue
        # The line feed stays in an empty line, so that there is something to mark.
        yield from ({"line": start + at + 1, "pieces": [[old[at][:-1] or "\n", ""]]} for at in range(i, end_i))
        yield from ({"line": None, "pieces": [["", line[:-1] or "\n"]]} for line in new[j:end_j])


def _alike_lines(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Lines that are each other's best match, in order. Words alone would drift into a neighbouring line."""
    characters = sum(map(len, old)) * sum(map(len, new))
    if not 1 < len(old) * len(new) <= _MOST_LINE_PAIRS or characters > _MOST_CHARACTER_PAIRS:
        return []
    likeness = process.cdist(old, new, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    best_old = likeness.argmax(axis=0)
    pairs = [(i, int(j)) for i, j in enumerate(likeness.argmax(axis=1)) if likeness[i, j] and best_old[j] == i]
    return [pairs[at] for at in longest_ascending([j for _, j in pairs])]


def _marked_rows(pieces: Sequence[Piece], line: int) -> Iterator[Row]:
    """A row ends wherever both sides end a line."""
    rows: list[list[Piece]] = [[]]
    for piece in pieces:
        first, *others = [piece] if piece.changed else [Piece(text, text) for text in piece.old.split("\n")]
        rows[-1].append(first)
        rows += [[each] for each in others]
    for row in rows:
        yield {"line": line, "pieces": as_data(row)}
        line += 1 + sum(piece.old.count("\n") for piece in row)
