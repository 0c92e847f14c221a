"""Any file as text, for whatever cannot take bytes: checks, measures, judges, metrics and reports."""

from functools import lru_cache

from similarity.documents import AnyDocument, Content
from similarity.errors import InputError


def readable_text(content: Content) -> str:
    """A text file as it is, and an Office file as a line for each paragraph, table row or cell.

    - docx: a paragraph on each line, with `#` for each level of a heading and `-` for a list item.
    - xlsx: `# Sheet NAME`; `[list] A1:H17` if row 1 has a header for every column; then `B2: VALUE` or `B2: =FORMULA`.
    - pptx: `# Slide 3: TITLE`, and then its paragraphs, indented by level, with `-` for those of a body placeholder.

    A table is `[table]`, and then a line like `| cell | cell |` for each row. Anything else has its kind in brackets,
    such as `[footnote]` or `[chart]`. A paragraph that only looks as if it had such a marker starts with a backslash.

    A damaged Office file gives what can still be read. Any other binary file gives only its size.
    """
    if isinstance(content, str):
        return content
    text = _office_text(content) if content else ""
    return f"[binary file] {len(content):,} bytes\n" if text is None else text


def readable(document: AnyDocument) -> dict[str, str]:
    return {name: readable_text(content) for name, content in document.items()}


def require_readable(document: AnyDocument, purpose: str) -> None:
    """Refuse a document of which `purpose` (such as "A metric") would see only the size."""
    for name, content in document.items():
        if isinstance(content, bytes) and _office_text(content) is None:
            raise InputError(f"{purpose} needs text or an Office file, and {name} is neither.")


@lru_cache(maxsize=16)  # the checks of one round trip read the same few files many times
def _office_text(data: bytes) -> str | None:
    from similarity.domains.office import docx, pptx, xlsx
    from similarity.domains.office._package import Package

    readers = {"workbook": xlsx.read_workbook, "presentation": pptx.read_deck}
    try:
        package = Package(data)
        lines = readers.get(package.main_part()[1].tag, docx.read_document)(package).lines
    except (ValueError, RecursionError):
        return None
    return "".join(f"{line}\n" for line in lines)
