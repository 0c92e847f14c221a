"""TypeScript, with JSX."""

from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains.programs._ecmascript import ecmascript
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

TYPESCRIPT = ecmascript("tree_sitter_typescript", "language_typescript")
# It needs a grammar of its own, since <T>x is a cast in one and a tag in the other.
TSX = ecmascript("tree_sitter_typescript", "language_tsx")


@domain(
    "typescript",
    extensions=[".ts", ".mts", ".cts", ".tsx"],
    ordered=True,
    named=True,
    free=[OUTER_BLANK_LINES],
    ignores=[COMMENT_FRAME],
)
def parse(text: str, name: str) -> Iterator[Record]:
    """As for JavaScript, and the members of types, interfaces and enums."""
    return read_program(TSX if name.lower().endswith(".tsx") else TYPESCRIPT, text)
