"""What the Office domains declare to be only spelling. A pattern sees a part's name on a line before its XML."""

import re
from collections.abc import Callable

from similarity import Ignored, Spelling
from similarity.archives import unzip, zipped
from similarity.domains.office._reading import WRITERS_TITLES

_RELATIONSHIP_ID = re.compile(rb'(?<==")rId(?=[0-9]+")')
_RUN = re.compile(
    rb"(<([wa]):r(?: [^>]*)?>(?:<\2:rPr[^>]*/>|<\2:rPr[^>]*(?<!/)>(?:(?!</\2:rPr>).)*</\2:rPr>)?<\2:t(?: [^>]*)?>)"
    rb"([A-Za-z])([A-Za-z][^<]*</\2:t></\2:r>)"
)


def _in_every_part(name: str, rewrite: Callable[[bytes], bytes]) -> Spelling:
    def respell(data: bytes) -> bytes:
        parts = unzip(data).parts.items()
        return zipped({part: rewrite(xml) if part.endswith((".xml", ".rels", ".vml")) else xml for part, xml in parts})

    return Spelling(name, respell)


def in_part(name: str, part: str, reason: str) -> Ignored:
    """All of the parts whose names match."""
    return Ignored(name, rf"\A(?:{part})\n[\s\S]*", reason)


PACKAGE_SPELLINGS = (
    Spelling("zip order and compression", lambda data: zipped(dict(reversed(unzip(data).parts.items())), False)),
    _in_every_part("relationship ids", lambda xml: _RELATIONSHIP_ID.sub(b"link", xml)),
)
RUN_BOUNDARIES = _in_every_part(
    "run boundaries",
    lambda xml: _RUN.sub(rb"\1\3</\2:t></\2:r>\1\4", xml),
)
WRITER_METADATA = (
    in_part("statistics", r"docProps/app\.xml", "the writer works them out again at each save"),
    Ignored(
        "authors and dates of the file",
        r"<\w+:(?:creator|lastModifiedBy|revision|created|modified|lastPrinted|language|version)\b[^>]*>([^<]*)",
        "the writer sets them at each save",
    ),
    Ignored("default title", rf"<dc:title>({'|'.join(WRITERS_TITLES)})<", "a writer gives it to a file that has none"),
    in_part("drawn SmartArt", r".*/diagrams/drawing\d*\.xml", "it is drawn again from its data"),
    Ignored("other branches", r"<mc:Fallback[\s\S]*?</mc:Fallback>", "they repeat the content for older programs"),
)
