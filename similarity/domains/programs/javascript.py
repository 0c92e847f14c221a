"""JavaScript, with JSX."""

from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains.programs._ecmascript import ecmascript
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

JAVASCRIPT = ecmascript("tree_sitter_javascript", "language")


@domain(
    "javascript",
    extensions=[".js", ".mjs", ".cjs", ".jsx"],
    ordered=True,
    free=[OUTER_BLANK_LINES],
    ignores=[COMMENT_FRAME],
)
def parse(text: str) -> Iterator[Record]:
    """Statements, object entries and JSX elements; comments. Quotes, semicolons and needless brackets are free."""
    return read_program(JAVASCRIPT, text)
