"""Stories and novels in plain text."""

import re
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains.prose._paragraphs import (
    EXTRA_BLANK_LINES,
    MARK_WEIGHT,
    heading,
    paragraph,
    paragraphs,
    without_first_break,
)
from similarity.sentences import compare_prose
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_SCENE_BREAK = re.compile(r"[#⁂]|(?:[*#~_•-] ?){3,}")
_HEADING = re.compile(r"#+ .*|(?i:chapter|part|book) [\w-]+(?:[.:].*)?|(?:[IVXLC]+|\d+)\.?")
_LONGEST_HEADING = 80


@domain(
    "fiction",
    version="2",
    ordered=True,
    compare=compare_prose,
    free=[INDENTATION, TRAILING_SPACES, EXTRA_BLANK_LINES, replacing("line wrapping", r"(?<=\S)\n(?=\S)", " ")],
)
def parse(text: str) -> Iterator[Record]:
    """Sentences, weighted by length and graded by chrF; titles, chapter headings, scene and paragraph breaks."""
    return without_first_break(_records(text))


def _records(text: str) -> Iterator[Record]:
    for line, source in paragraphs(text):
        words = Prose(source)
        if _SCENE_BREAK.fullmatch(words):
            yield Record("scene break", {}, weight=MARK_WEIGHT, line=line)
        elif len(words) <= _LONGEST_HEADING and (
            _HEADING.fullmatch(words) or (words.isupper() and words[-1].isalnum())
        ):
            yield heading(words, line)
        else:
            yield from paragraph(source, line)
