"""Plain running prose."""

from collections.abc import Iterator

from similarity import Record, domain
from similarity.sentences import compare_prose, sentence_records
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_WRAPPING = replacing("line wrapping", r"(?<=\S)\n(?=\S)", " ")


@domain(
    "text",
    version="2",
    extensions=[".txt", ".text"],
    ordered=True,
    compare=compare_prose,
    free=[INDENTATION, TRAILING_SPACES, _WRAPPING],
)
def parse(text: str) -> Iterator[Record]:
    """Sentences, weighted by length and graded by chrF; paragraph breaks."""
    return sentence_records(text)
