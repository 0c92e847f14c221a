"""A table of true and false claims, gathered by the passage that they are about."""

from dataclasses import dataclass
from pathlib import Path

from roundtrip.files.rows import Row, find_column, read_rows, require_column
from roundtrip.literary.files import category, cell, digest, filled_cell, plain_index
from roundtrip.literary.units import folded
from similarity import InputError

# Excel writes a truth value in the language of its user.
_TRUE = "true t yes y 1 waar wahr vrai verdadero verdadeiro vero"
_FALSE = "false f no n 0 onwaar falsch faux falso"
_TRUTHS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)


@dataclass(frozen=True)
class Claim:
    idx: str
    text: str
    truth: bool
    difficulty: str
    aspect: str


@dataclass(frozen=True)
class Passage:
    book: str
    context: str
    quote: str
    claims: tuple[Claim, ...]

    @property
    def id(self) -> str:
        """All that a model is asked, and nothing else: a label can be corrected without asking again."""
        return digest(self.book, self.context, self.quote, sorted((claim.idx, claim.text) for claim in self.claims))


def read_passages(path: Path) -> list[Passage]:
    rows = read_rows(path, "Claim")
    book = require_column(path, rows, "book")
    idx = require_column(path, rows, "idx_claim", "idx")
    quote = require_column(path, rows, "quote", "passage")
    text = require_column(path, rows, "Claim")
    truth = require_column(path, rows, "agreed_labels", "label")
    context, aspect = find_column(rows, "context"), find_column(rows, "Aspect")
    difficulty = find_column(rows, "difficulty_level", "difficulty")

    passages: dict[tuple[str, ...], tuple[tuple[str, str, str], dict[str, Claim]]] = {}
    for row in rows:
        claim = Claim(
            plain_index(filled_cell(row, idx)),
            filled_cell(row, text),
            _truth(row, truth),
            category(row, difficulty),
            category(row, aspect),
        )
        about = filled_cell(row, book), cell(row, context), filled_cell(row, quote)
        claims = passages.setdefault(tuple(map(folded, about)), (about, {}))[1]
        if claim.idx in claims:
            raise InputError(f"{row.place}: this passage already has a claim with {idx} {claim.idx}. Renumber one.")
        claims[claim.idx] = claim
    return [Passage(*about, tuple(claims.values())) for about, claims in passages.values()]


def _truth(row: Row, column: str) -> bool:
    written = filled_cell(row, column)
    if (truth := _TRUTHS.get(plain_index(written))) is None:
        raise InputError(f"{row.place}: '{column}' is '{written[:40]}'. Write True or False.")
    return truth
