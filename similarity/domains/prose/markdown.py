"""Markdown: CommonMark, with tables, strikethrough, front matter and the common extensions."""

from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains.prose._markdown import LIST_NUMBER, Block, read_markdown
from similarity.domains.prose._paragraphs import without_first_break
from similarity.sentences import compare_prose


@domain(
    "markdown",
    version="2",
    extensions=[".md", ".markdown"],
    ordered=True,
    compare=compare_prose,
    order="counts, except in front matter",
    ignores=[LIST_NUMBER],
)
def parse(text: str) -> Iterator[Record]:
    """Sentences with their list or quotation, links and code spans; headings, table rows, code lines, front matter;
    alerts, admonitions, containers, footnotes, formulas and template tags.
    """
    return without_first_break(
        record for part in read_markdown(text) for record in (part.records() if isinstance(part, Block) else [part])
    )
