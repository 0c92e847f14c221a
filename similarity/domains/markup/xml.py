"""Any XML document."""

import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache

from similarity import Prose, Record, domain
from similarity.domains.markup._broken_xml import recover_xml
from similarity.domains.markup._gaps import compare_with_gaps, gap_records
from similarity.domains.markup._reader import SPACE, Element
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import collapsed, weight_of

_IDENTIFIERS = ("id", "xml:id", "name", "key")
_IDENTIFYING_CHILD = re.compile(r"(?i:id|name|key|.+[_-]id)|.*[a-z]I[dD]")
_LEAST_WORDS_IN_PROSE = 6
_SIGN_OF_CODE = re.compile(r"[{}<>=$|\\_*]|\w\(|\s--?\w")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}+[,.;:!?]?(?!\S)")


@domain(
    "xml",
    extensions=[".xml"],
    version="2",
    compare=compare_with_gaps,
    order="counts among elements",
    free=XML_FREE,
    ignores=XML_IGNORES,
)
def parse(text: str) -> Iterator[Record]:
    """Elements: place in the tree, attributes and text; comments, processing instructions and the doctype."""
    root, asides = yield from recover_xml(text)
    yield from _records(root, "", "", keeps_space=False)
    yield from asides


def _records(element: Element, path: str, owner: str, keeps_space: bool) -> Iterator[Record]:
    keeps_space = element.attributes.get("xml:space", "preserve" if keeps_space else "") == "preserve"
    # With no schema nothing is known to be a number: version 1.10 is not version 1.1.
    fields: dict[str, object] = {f"@{name}": value for name, value in element.attributes.items()}
    if text := "◊".join(element.texts) if keeps_space else _text(element.text):
        fields["text"] = text
    weight = weight_of(fields.values())
    # Naming the owner makes a value that changes owners altered, and not merely moved.
    fields["in"] = (path or "(top)") + (f" of {owner}" if owner and not element.children else "")
    identifier = _identifier(element)
    yield Record(f"<{element.name}>", fields, identifier or None, weight, element.line, sequence="elements")
    if not element.children:
        return
    if not keeps_space:
        yield from gap_records(element)
    inner_path = f"{path.rstrip('/')}/{element.name}" if path else "/"
    for child in element.children:
        yield from _records(child, inner_path, identifier if path else "", keeps_space)


def _identifier(element: Element) -> str:
    """From an attribute, or else from children such as <name> and <artifactId>."""
    for name in _IDENTIFIERS:
        if name in element.attributes:
            return element.attributes[name]
    if not element.children:
        return ""
    named = {child.name: child.text for child in element.children if _is_identifying(child.name)}
    # Cut short, since every child repeats it.
    return " ".join(word for name in sorted(named) for word in named[name].split())[:200]


@lru_cache(maxsize=1024)
def _is_identifying(name: str) -> bool:
    return _IDENTIFYING_CHILD.fullmatch(name) is not None


def _text(text: str) -> str:
    """Sentences are prose. Anything else may be code or data, so only its common indentation is free."""
    words = len(text.split())
    if (
        words >= _LEAST_WORDS_IN_PROSE
        and len(_WORD.findall(text)) >= max(_LEAST_WORDS_IN_PROSE, 0.6 * words)
        and not _SIGN_OF_CODE.search(text)
    ):
        return Prose(text)
    if "◊" in text:
        return collapsed(text)
    if "\n" not in text:
        return text.strip(SPACE)
    return "\n".join(line.rstrip(SPACE) for line in textwrap.dedent(text).split("\n")).strip(SPACE)
