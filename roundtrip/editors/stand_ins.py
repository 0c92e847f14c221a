"""What a model may send in place of a file, and that must not become the document: a patch, or mere words."""

import re
from pathlib import PurePosixPath

from roundtrip.editors.base import TextTask
from similarity.documents import Document

_BLOCK_MARKER = re.compile(
    r"^ *+(?:(?P<certain><{3,}+ *+SEARCH\b|>{3,}+ *+REPLACE\b|\*\*\* Begin Patch)"
    r"|(?P<opening>[=+-]{3,}+ *+SEARCH[ =+-]*+$|SEARCH:? *+$|<{3,}+ *+ORIGINAL\b)"
    r"|(?P<closing>[=+-]{3,}+ *+REPLACE[ =+-]*+$|REPLACE:? *+$|>{3,}+ *+UPDATED\b))",
    re.MULTILINE,
)
_MARKER_IN_ANY_CASE = re.compile(_BLOCK_MARKER.pattern, re.MULTILINE | re.IGNORECASE)
_DIFF = re.compile(r"\A\s*+(?:diff --git |--- [^\n]++\n\+\+\+ |@@ -\d)")
_DIFF_SUFFIXES = (".diff", ".patch")

_PROSE_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".rst", ".adoc", ".org", ".tex", ".fountain")
_SENTENCE = re.compile(r"[¿¡]?[^\W\d_][^\t{}<>=|;]*[.?!:。？！：؟][*_]*")
_QUESTION = re.compile(r"[?？؟](?:\s|\Z)")
_FEWEST_WORDS = 3
_LONGEST_TALK = 1500
_SAMPLE = 20_000
# How many times shorter than the document a question, or other words, must be where the file may itself be prose.
_SHORTER_QUESTION, _SHORTER_STATEMENT = 4, 10


def has_block_markers(text: str, task: TextTask) -> bool:
    """Whether it has the marker lines of a search-and-replace block, in any dialect, that the document has not."""
    if not any(word in text for word in ("SEARCH", "REPLACE", "UPDATED", "Begin Patch")):  # which is far quicker
        return False
    own = {marker[0].upper() for each in _texts(task) for marker in _MARKER_IN_ANY_CASE.finditer(each)}
    new = {marker.lastgroup for marker in _BLOCK_MARKER.finditer(text) if marker[0].upper() not in own}
    # An edit could make a heading of one such word.
    return "certain" in new or len(new) > 1


def is_patch(name: str, text: str, task: TextTask) -> bool:
    # An edit may ask for a diff, but then as a file of its own.
    is_source = (name in task.files or name in task.seed) and not name.endswith(_DIFF_SUFFIXES)
    is_diff = is_source and _DIFF.match(text) and not any(map(_DIFF.match, _texts(task)))
    return bool(is_diff) or has_block_markers(text, task)


def is_talk(reply: str, task: TextTask) -> bool:
    """Whether a reply without a fence speaks to the user, and holds neither the document nor its seed in any form."""
    reply = reply.strip()
    if len(reply) > _LONGEST_TALK or not _begins_with_sentence(reply):
        return False
    documents = [document for document in (task.files, task.seed) if document]
    if any(_holds_half_of(reply, document) for document in documents):
        return False
    is_prose = any(PurePosixPath(name).suffix.lower() in _PROSE_SUFFIXES for name in task.outputs)
    if not is_prose and not any(_begins_with_sentence(text) for text in _texts(task)):
        return all(_SENTENCE.fullmatch(line.strip()) or line[0] in "-*•123456789" for line in _lines(reply))
    # A translation or a retelling shares no words with its source, so only its size can tell.
    asks = _QUESTION.search(reply) is not None
    if task.languages and not asks:
        return False
    smallest = min(sum(_size(text) for text in document.values()) for document in documents)
    return _size(reply) * (_SHORTER_QUESTION if asks else _SHORTER_STATEMENT) < smallest


def _texts(task: TextTask) -> list[str]:
    return [*task.files.values(), *task.seed.values()]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _begins_with_sentence(text: str) -> bool:
    line = text.lstrip()[:_LONGEST_TALK].partition("\n")[0].strip()
    return _SENTENCE.fullmatch(line) is not None and (len(line.split()) >= _FEWEST_WORDS or line[-1] in "。？！")


def _holds_half_of(reply: str, document: Document) -> bool:
    words = set(re.findall(r"\w+", "\n".join(document.values())[:_SAMPLE].casefold()))
    return 2 * len(words & set(re.findall(r"\w+", reply.casefold()))) >= len(words)


def _size(text: str) -> int:
    """In bytes, which differ less between scripts than characters do."""
    return len(text.encode(errors="replace"))
