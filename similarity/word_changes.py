"""Where two texts differ, word by word. It is for showing a change, and plays no part in the score."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from similarity.sequences import common_subsequence

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese have no spaces, so each character counts as a word.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U0001f000-\U0003ffff"
_PUNCTUATION = r"\x00-/:-@\[-^`{-\xbf\u060c\u061b\u061f\u0964\u0965\u2000-\u2bff\ufeff"
# Python's \w would split a word at each vowel sign. The limit keeps a change in a long digest or blob in view.
_WORD = re.compile(rf"[^\s{_PUNCTUATION}{_UNSPACED}]{{1,40}}| +|.", re.DOTALL)


class Piece(NamedTuple):
    """A stretch of both texts. One side is empty where words were only added or removed."""

    old: str
    new: str

    @property
    def changed(self) -> bool:
        return self.old != self.new


def word_changes(old: str, new: str) -> list[Piece]:
    """Unchanged and changed pieces in turn, which join up to the two texts."""
    pieces: list[Piece] = []
    for piece in aligned(_WORD.findall(old), _WORD.findall(new)):
        # A space that two changed words happen to share would cut one change into many.
        if piece.changed and len(pieces) > 1 and not pieces[-1].old.strip(" "):
            space, first = pieces.pop(), pieces.pop()
            piece = Piece(first.old + space.old + piece.old, first.new + space.new + piece.new)
        pieces.append(piece)
    return pieces


def aligned(old: Sequence[str], new: Sequence[str]) -> Iterator[Piece]:
    """Unchanged and changed runs in turn, of any parts of two texts, such as words or lines."""
    numbers: dict[str, int] = {}
    left, right = ([numbers.setdefault(part, len(numbers)) for part in side] for side in (old, new))
    start = i = j = 0
    for next_i, next_j in [*common_subsequence(left, right), (len(old), len(new))]:
        if (next_i, next_j) != (i, j):
            if start < i:
                yield _unchanged(old[start:i])
            yield Piece("".join(old[i:next_i]), "".join(new[j:next_j]))
            start = next_i
        i, j = next_i + 1, next_j + 1
    if start < len(old):
        yield _unchanged(old[start:])


def _unchanged(parts: Sequence[str]) -> Piece:
    return Piece(text := "".join(parts), text)


def around_changes(pieces: Sequence[Piece], context: int, longest_change: int) -> list[Piece]:
    """Keeps `context` characters on each side of every change, and puts an ellipsis for the rest."""
    kept = []
    for at, piece in enumerate(pieces):
        if piece.changed:
            kept.append(Piece(*(clip(side, longest_change) for side in piece)))
            continue
        head, tail = piece.old[:context] * (at > 0), piece.old[-context:] * (at < len(pieces) - 1)
        kept.append(piece if len(piece.old) <= len(head + tail) + 1 else _unchanged([head, "…", tail]))
    return kept


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
