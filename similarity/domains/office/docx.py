"""Word documents."""

from similarity import Ignored, Record, domain
from similarity.domains.office import EXTENSIONS
from similarity.domains.office._free import PACKAGE_SPELLINGS, RUN_BOUNDARIES, WRITER_METADATA
from similarity.domains.office._package import Package
from similarity.domains.office._reading import Reading, records_of
from similarity.domains.office._word_stories import Story, WordFile
from similarity.domains.office._xml import children
from similarity.sentences import compare_prose

_REFRESHED_RESULTS = Ignored(
    "page numbers and dates in fields",
    r"\b(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|DATE|TIME|PRINTDATE|SAVEDATE)\b[^<>]*(?:</w:instrText)?>.*?<w:t\b[^>]*>([^<]*)",
    "Word works them out again",
)


@domain(
    "docx",
    extensions=EXTENSIONS["docx"],
    binary=True,
    ordered=True,
    compare=compare_prose,
    free=[*PACKAGE_SPELLINGS, RUN_BOUNDARIES],
    ignores=[*WRITER_METADATA, _REFRESHED_RESULTS],
)
def parse(data: bytes) -> list[Record]:
    """Sentences, headings and their formatting; tables, notes, comments, tracked changes, links, fields, pictures."""
    return records_of(read_document, data)


def read_document(package: Package) -> Reading:
    reading = Reading(package, "document")
    body = Story(WordFile(reading), reading.main, "before the first heading")
    for element in reading.root:
        if element.tag == "body":
            body.read(element)
        else:
            reading.opaque(element, reading.main, "the document")
    for tag in ("docPr", "bookmarkStart"):
        reading.duplicate_ids(reading.root, tag, "the document")
    part, settings = reading.open_related(reading.main, "settings")
    for setting in sorted(children(settings), key=lambda each: each.tag):
        reading.opaque(setting, part, "the settings", key=setting.tag)
    reading.finish()
    return reading
