"""Scripts: Fountain, `NAME: speech` paragraphs under a cast list, and printed plays with run-in names."""

import re
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains.prose._paragraphs import (
    EXTRA_BLANK_LINES,
    comment,
    heading,
    paragraph,
    paragraphs,
    without_first_break,
)
from similarity.sentences import compare_prose, sentence_records
from similarity.spellings import INDENTATION, TRAILING_SPACES

_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ0-9'’.-]{1,30}+"
_NAME = rf"{_CAPITALS}(?: (?:{_CAPITALS}|#?\d{{1,3}})){{0,4}}"
_EXTENSIONS = r"(?: ?\([^()\n]{1,40}\)){0,3}"
_CUE = re.compile(rf"({_NAME}{_EXTENSIONS}) ?:\s|((?:{_NAME}|@[^\n()]{{1,40}}){_EXTENSIONS}(?: ?\^)?)[ \t]*\n")
_RUN_IN_CUE = re.compile(rf"""({_NAME}) (?=[\["“]|[A-Z][a-z'’ ])""")
_SCENE = re.compile(r"(?i:INT|EXT|EST|INT\.?/EXT|I/E)[. ]|\.\w|(?:ACT|SCENE)\b")
_CAST_HEADING = re.compile(r"[# ]*(?:characters|cast|persons|dramatis personae)[:.]?", re.IGNORECASE)
_CAST_MEMBER = re.compile(rf"(?:[-*+] +)?({_NAME})(?![a-z]):?")
_TITLE_PAGE = re.compile(r"(?:Title|Credit|Authors?|Source|Draft date|Contact):", re.IGNORECASE)
_NOTE = re.compile(r"\[\[([^\[\]]*)\]\]|/\*((?:(?!/\*|\*/).)*)\*/", re.DOTALL)
_DIRECTION = re.compile(r"(\([^()]*\)|\[[^\[\]]*\])")


@domain(
    "screenplay",
    version="2",
    extensions=[".fountain"],
    ordered=True,
    compare=compare_prose,
    free=[INDENTATION, TRAILING_SPACES, EXTRA_BLANK_LINES],
)
def parse(text: str) -> Iterator[Record]:
    """Every sentence of speech with its speaker; directions, action, scene headings, transitions, cast and notes."""
    return without_first_break(_records(text))


def _records(text: str) -> Iterator[Record]:
    in_cast, still_speaking = False, ""
    for line, source in _blocks(text):
        words = Prose(source)
        cue = _CUE.match(source)
        if note := _NOTE.fullmatch(source):
            yield comment(note[1] or note[2] or "", line)
        elif _TITLE_PAGE.match(source):
            yield from (heading(entry, line, "title page") for entry in re.split(r"\n\s*(?=[\w ]{1,20}:)", source))
        elif _CAST_HEADING.fullmatch(words) or source.startswith("#") or _SCENE.match(source):
            in_cast, still_speaking = bool(_CAST_HEADING.fullmatch(words)), ""
            yield heading(source, line, "heading" if in_cast or source.startswith("#") else "scene heading")
        elif in_cast and _CAST_MEMBER.match(source) and not (cue and cue[2]):
            yield from _cast(source, line)
        elif cue:
            in_cast, still_speaking = False, ""
            yield from _speech(cue[1] or cue[2], source[cue.end() :], line)
        elif source.startswith(">") or (words.isupper() and words.endswith("TO:")):
            yield heading(words, line, "transition")
        elif _DIRECTION.fullmatch(source):
            yield from paragraph(source, line, part="direction")
        elif words.isupper() or (not words[0].isalnum() and words[0] not in "\"“'[("):
            still_speaking = ""
            yield from paragraph(source, line)
        elif cue := _RUN_IN_CUE.match(source):
            # In print, a speech runs on past directions until the next name.
            still_speaking = cue[1]
            yield from _speech(cue[1], source[cue.end() :], line)
        else:
            yield from paragraph(source, line, None, **({"speaker": still_speaking} if still_speaking else {}))


def _cast(source: str, line: int) -> Iterator[Record]:
    for entry in re.split(r"\n\s*(?=[-*+] |[A-Z]{2})", source):
        found = _CAST_MEMBER.match(entry)
        name, about = (found[1], Prose(entry[found.end() :])) if found else ("", Prose(entry))
        yield Record("character", {"name": name, "description": about}, name, len(name + about) or 1, line)
        line += entry.count("\n") + 1


def _speech(name: str, text: str, line: int) -> Iterator[Record]:
    speaker = " ".join(name.replace("(", " (").split())
    yield Record("cue", {"speaker": speaker}, weight=len(speaker), line=line)
    for index, part in enumerate(_DIRECTION.split(text)):
        yield from sentence_records(part, line, None, **({"part": "direction"} if index % 2 else {"speaker": speaker}))
        line += part.count("\n")


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Paragraphs, with a heading on the first line parted from what follows it."""
    for line, source in paragraphs(text):
        first, _, rest = source.partition("\n")
        if rest and (first.startswith("#") or _SCENE.match(first) or _CAST_HEADING.fullmatch(first.strip())):
            yield line, first.strip()
            yield line + 1, rest.strip()
        else:
            yield line, source
