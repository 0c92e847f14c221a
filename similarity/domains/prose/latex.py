"""LaTeX documents and their BibTeX databases."""

import re
from collections.abc import Iterable

from similarity import Ignored, Record, domain
from similarity.domains.prose._bibtex import ENTRY_START, bibtex_records
from similarity.domains.prose._tex import tex_records
from similarity.domains.prose._tex_errors import tex_errors
from similarity.sentences import compare_prose
from similarity.spellings import TRAILING_SPACES

_DOCUMENT = re.compile(r"^[ \t]*+\\(?:documentclass|begin|chapter|section)\b", re.MULTILINE)


@domain(
    "latex",
    version="2",
    extensions=[".tex", ".bib"],
    ordered=True,
    compare=compare_prose,
    order="counts in the text, free in a bibliography",
    free=[TRAILING_SPACES],
    ignores=[Ignored("empty comment", r"^[ \t]*(%)[ \t]*$", "TeX skips the line, and it says nothing")],
)
def parse(text: str) -> Iterable[Record]:
    """Sentences with exact citations and mathematics; headings, commands, formulas, table rows; BibTeX entries."""
    entry = ENTRY_START.search(text)
    is_bibliography = entry and not _DOCUMENT.search(text, 0, entry.start())
    return bibtex_records(text) if is_bibliography else [*tex_records(text), *tex_errors(text)]
