"""Word, Excel and PowerPoint files, which are zipped packages of XML parts."""

from similarity.domains.office._package import Package

__all__ = ["Package", "readable_lines"]


def readable_lines(data: bytes) -> list[str]:
    """An Office file as plain lines: its paragraphs, cells or slides, with notes and the like marked in brackets.

    A damaged file gives what can still be read. Raises ValueError if that is nothing.
    """
    from similarity.domains.office import docx, pptx, xlsx

    package = Package(data)
    readers = {"workbook": xlsx.read_workbook, "presentation": pptx.read_deck}
    return readers.get(package.main_part()[1].tag, docx.read_document)(package).lines
