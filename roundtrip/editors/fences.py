"""Files as fenced blocks: writing them for a model, and reading them as models really write them."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, islice
from pathlib import PurePosixPath

from roundtrip.library.edits import is_pattern, matches
from similarity import limits
from similarity.documents import Document

_BACKTICKS = re.compile("```+")
_MARK = re.compile(r"(```++|~~~++)([^`\n]*+)(\n|\Z)?")
_BACKTICK_MARK = re.compile(r"(```++)([^`\n]*+)(\n|\Z)?")  # ten times as fast, as it has one way to begin
_NAME_SEPARATORS = re.compile(r"""[\s:="'<>`{}(),]+|\*\*+""")
_FILE_LIKE = re.compile(r"[\w./-]*\w\.[A-Za-z]\w{0,9}")
_FIRST_LINE_LABEL = re.compile(r"(?:#|//|;|--|%|<!--)? *(?:file(?:name)?: *)?(.*?)(?: *-->)?", re.IGNORECASE)
_LONGEST_LABEL = 200
_MOST_HEADING_WORDS = 4
_MOST_MARKS = 20 * limits.MAX_FILES
TEXT_TAG = "text"
"""What stands on the opening line of a plain text's block."""
_SUFFIX_OF_TAG = {
    "markdown": "md",
    "python": "py",
    "text": "txt",
    "plaintext": "txt",
    "yml": "yaml",
    "latex": "tex",
    "webvtt": "vtt",
}


def fenced(files: Document) -> tuple[str, ...]:
    """The parts of a prompt that show these files, each text a part of its own."""
    parts: list[str] = []
    for name, text in files.items():
        longest = max(map(len, _BACKTICKS.findall(text)), default=2) if "`" in text else 2
        fence = "`" * (longest + 1)
        parts += [f"{fence}{name}\n", text, ("" if text.endswith("\n") else "\n") + f"{fence}\n\n"]
    return tuple(parts)


@dataclass(frozen=True)
class _Mark:
    """A fence, with the name that it gives and the line above it."""

    start: int
    end: int
    fence: str
    info: str
    on_own_line: bool
    name: str | None
    heading: str
    indent: str


@dataclass(frozen=True)
class _Block:
    name: str | None
    tag: str
    text: str


def read_files(reply: str, outputs: Sequence[str], shown: Document, ignored: Collection[str] = ()) -> dict[str, str]:
    """The files in a reply, under the expected names wherever the meaning is unambiguous.

    `shown` are the files that the model was given to edit, and `ignored` names those that it may only echo.
    Raises ValueError past the limit on files.
    """
    known = (*outputs, *ignored, *shown)
    nests = any("```" in text for text in shown.values()) or any(name.endswith(".md") for name in outputs)
    blocks = list(islice(_blocks(reply, _marks(reply, known), known, nests, shown), limits.MAX_FILES + 1))
    limits.check_size(len(blocks), 0)
    files: dict[str, str] = {}
    for block in blocks:
        # A later block corrects an earlier one, unless it is a mere excerpt.
        if block.name and block.name not in ignored and 2 * len(block.text) >= len(files.get(block.name, "")):
            files[block.name] = block.text
    unnamed = [block for block in blocks if block.name is None and block.text.strip()]
    missing = [output for output in outputs if not any(matches(name, output) for name in files)]
    if len(outputs) == 1 and not any(block.name for block in blocks):
        is_whole = not unnamed or (nests and 2 * sum(len(block.text) for block in unnamed) < len(reply))
        if is_whole:  # no fence around the file: any that are there belong to it
            text = reply if unnamed else reply.rstrip()
            return {name_for(outputs[0]): text.rstrip("`") if not unnamed and text.endswith("```") else text}
    for output in missing:
        fitting = [block for block in unnamed if _suffix_of(block.tag) == _suffix_of(PurePosixPath(output).suffix)]
        alike = [other for other in missing if PurePosixPath(other).suffix == PurePosixPath(output).suffix]
        if len(missing) == 1 and unnamed:
            files[name_for(output)] = _likeliest(unnamed, output).text
        elif len(fitting) == len(alike) == 1:
            files[name_for(output)] = fitting[0].text
    if len(outputs) == len(files) == 1 and not matches(next(iter(files)), outputs[0]):
        return {name_for(outputs[0]): next(iter(files.values()))}
    return files


def read_text(reply: str, given: str) -> str | None:
    """The plain text in a reply's block, or None if it came bare. Raises ValueError past the limit on fences."""
    before, fence, after = reply.partition("```")
    if "```" not in given and "```" in after and after.startswith(("\n", f"{TEXT_TAG}\n")) and before.strip():
        reply = f"{before}\n{fence}{after}"  # the block may open at the end of a remark
    marks, own = ([mark for mark in _marks(text, ()) if mark.fence[0] == "`"] for text in (reply, given))
    if not marks or _are_its_own(marks, own):
        return None
    blocks = [*_blocks(reply, marks, (), bool(own), {TEXT_TAG: given}, any_tag=True)]
    asked = [block for block in blocks if block.tag.lower() == TEXT_TAG]
    # Under another tag, a small block is an example inside a text that came bare.
    least = min(len(reply), len(given)) / 4
    found = asked or [block for block in blocks if block.text.strip() and len(block.text) >= least]
    if not found and marks[0].start == 0 and len(blocks) == 1 and blocks[0].text.strip() and reply.rstrip()[-1] == "`":
        found = blocks
    changed = [block for block in found if block.text.strip() != given.strip()] or found  # it may repeat its input
    most = max((len(block.text) for block in changed), default=0)
    return next((block.text for block in reversed(changed) if 2 * len(block.text) >= most), None)


def _are_its_own(marks: Sequence[_Mark], own: Sequence[_Mark]) -> bool:
    """Whether a reply has only the fences that the text itself had, and none around it."""
    first = marks[0]
    is_known = any((mark.fence, mark.info) == (first.fence, first.info) for mark in own)
    return is_known and len(marks) <= len(own) and (first.start > 0 or own[0].start == 0)


def _likeliest(blocks: Sequence[_Block], output: str) -> _Block:
    """Beside the file there may be its input, a script or an excerpt: the tag tells, and then the order."""
    suffix = _suffix_of(PurePosixPath(output).suffix)
    most = max((len(block.text) for block in blocks if _suffix_of(block.tag) in (suffix, "", "txt")), default=0)
    whole = [block for block in blocks if _suffix_of(block.tag) == suffix and 2 * len(block.text) >= most]
    return whole[-1] if whole else max(blocks, key=lambda block: len(block.text))


def name_for(output: str) -> str:
    """A name that matches an output, even if that is a pattern."""
    return output.replace("*", "1").replace("?", "1")


def _suffix_of(tag: str) -> str:
    tag = tag.lower().lstrip(".")
    return _SUFFIX_OF_TAG.get(tag, tag)


def _marks(reply: str, known: Sequence[str]) -> list[_Mark]:
    marks: list[_Mark] = []
    for count, found in enumerate((_MARK if "~~~" in reply else _BACKTICK_MARK).finditer(reply)):
        if count > _MOST_MARKS:
            raise ValueError(f"has more than {_MOST_MARKS:,} fences, which is the limit")
        fence, info, ends_line = found[1], found[2].strip(), found[3] is not None
        if not ends_line or len(info) > _LONGEST_LABEL:
            continue
        line_start = reply.rfind("\n", 0, found.start()) + 1
        on_own_line, name = not reply[line_start : found.start()].strip(), _name_in(info, known)
        if on_own_line or (fence[0] == "`" and (not info or name)):
            above = reply[max(line_start - _LONGEST_LABEL, 0) : line_start].rstrip().rpartition("\n")[2]
            heading = "" if "```" in above else above.strip("#*_: .")
            start = line_start if on_own_line else found.start()
            marks.append(
                _Mark(start, found.end(), fence, info, on_own_line, name, heading, reply[start : found.start()])
            )
    return marks


def _name_in(label: str, known: Sequence[str], only_known: bool = False) -> str | None:
    """The file that a label names: `a.csv`, `csv a.csv`, `csv:a.csv`, `title="a.csv"`, `<a.csv>`, `./A.CSV`."""
    words = [word.strip("*") for word in _NAME_SEPARATORS.split(label) if word.strip("*")]
    spaced = [name for name in known if " " in name and _composed(name) in _composed(label)]
    for word in (*spaced, *([label] if len(words) > 1 and not only_known else []), *words):
        for spelling in (word, PurePosixPath(word.replace("\\", "/")).name):
            if name := _known_name(spelling, known, label if word is label else None):
                return name
    return None if only_known else next((PurePosixPath(w).name for w in words if _FILE_LIKE.fullmatch(w)), None)


def _composed(name: str) -> str:
    """A name from macOS may hold its accents as separate characters, which a model writes back composed."""
    return unicodedata.normalize("NFC", name)


def _known_name(word: str, known: Sequence[str], whole_label: str | None = None) -> str | None:
    if word in known:
        return word
    if same := [name for name in known if _composed(name).lower() == _composed(word).lower()]:
        return same[0]
    if word.startswith(("/", ".")) or ".." in word or re.search(r'[:="<>\\]', word):
        return None
    if whole_label and _suffix_of(whole_label.split()[0]) == _suffix_of(PurePosixPath(word).suffix):
        return None  # "csv north.csv" is a tag and a name, while "New York.csv" is a name
    # A language tag must not pass for a name just because a pattern is wide.
    patterns = [name for name in known if is_pattern(name) and ("." in word or name.strip("*?"))]
    return word if any(matches(word, pattern) for pattern in patterns) else None


def _blocks(
    reply: str, marks: list[_Mark], known: Sequence[str], nests: bool, shown: Document, any_tag: bool = False
) -> Iterator[_Block]:
    index, suffixes = 0, {"", *(_suffix_of(PurePosixPath(each).suffix) for each in known)}
    longest_closers = _longest_closers(marks)
    own_lines = cache(lambda: _fenced_lines(shown))
    while index < len(marks):
        opener = marks[index]
        if not opener.on_own_line and not opener.name:
            index += 1
            continue
        name = opener.name or _name_above(opener, known)
        # A block tagged with another language is an example inside the file, and holds no fences itself.
        may_be_file = any_tag or name is not None or _suffix_of(opener.info) in suffixes
        if opener.fence.startswith("````") and longest_closers[index] < len(opener.fence):
            end, index = _end_by_shorter_fence(reply, marks, index, known, own_lines())
        else:
            end, index = _end_of_block(marks, index, known, nests and may_be_file)
        text = _unindented(reply[opener.end : end], opener.indent)
        first_line, _, rest = text.partition("\n")
        if opener.name is None and len(first_line) < _LONGEST_LABEL:
            label = _FIRST_LINE_LABEL.fullmatch(first_line.strip())
            inside = _known_name(label[1], known) if label and " " not in label[1] else None
            if inside:
                # A bare name is only a label. In a comment, it may also be the file's own first line.
                name, text = inside, rest if label and label[1] == first_line.strip() else text
        yield _Block(name, opener.info, text)


def _name_above(opener: _Mark, known: Sequence[str]) -> str | None:
    """The line above may mention other files too, so a name that the tag fits comes first."""
    tag = _suffix_of(opener.info)
    fitting = [name for name in known if tag and _suffix_of(PurePosixPath(name).suffix) == tag]
    if name := _name_in(opener.heading, fitting, only_known=True):
        return name
    is_sentence = len(opener.heading.split()) > _MOST_HEADING_WORDS
    return None if fitting and is_sentence and tag != "txt" else _name_in(opener.heading, known, only_known=True)


def _unindented(text: str, indent: str) -> str:
    """A block in a list item is indented whole, with its fences."""
    lines = text.split("\n") if indent else []
    if lines and all(line.startswith(indent) or not line.strip() for line in lines):
        return "\n".join(line.removeprefix(indent) for line in lines)
    return text


def _end_of_block(marks: list[_Mark], opened: int, known: Sequence[str], nests: bool) -> tuple[int | None, int]:
    """Where the block's text ends (None: at the end of the reply), and the index of the next mark to read."""
    opener, depth = marks[opened], 0

    def counts(mark: _Mark) -> bool:
        return mark.fence[0] == opener.fence[0] and len(mark.fence) >= len(opener.fence)

    for index in range(opened + 1, len(marks)):
        mark = marks[index]
        if not counts(mark):
            continue
        if mark.name and any(matches(mark.name, each) for each in known):  # the next file: a fence was left out
            closer = marks[index - 1]
            return (closer if index - 1 > opened and not closer.info else mark).start, index
        if mark.info:
            depth += mark.on_own_line
        elif depth:
            depth -= 1
        elif nests and len(opener.fence) == 3 and _opens_inner_block(mark, marks[index + 1 : index + 3], known):
            depth += mark.on_own_line
        else:
            return mark.start, index + 1
    return None, len(marks)


def _fenced_lines(files: Document) -> set[str]:
    """The lines inside the files' own blocks."""
    inside = "\n".join(part for text in files.values() for part in text.split("```")[1::2])
    return {line.strip() for line in inside.split("\n")} - {""}


def _longest_closers(marks: list[_Mark]) -> list[int]:
    """For each mark, the length of the longest bare fence of backticks after it."""
    lengths = (0 if mark.info else mark.fence.count("`") for mark in reversed(marks))
    return [*accumulate(lengths, max, initial=0)][-2::-1]


def _end_by_shorter_fence(
    reply: str, marks: list[_Mark], opened: int, known: Sequence[str], own_lines: Collection[str]
) -> tuple[int | None, int]:
    """Models often close a long fence with three backticks. The file's own fences pair up, and that one is left."""
    inner = None
    for index in range(opened + 1, len(marks) + 1):
        mark = marks[index] if index < len(marks) else None
        if mark and (mark.fence[0] != "`" or not mark.on_own_line):
            continue
        if inner is not None and not marks[inner].info and (mark is None or mark.info):
            after = reply[marks[inner].end : marks[inner].end + _LONGEST_LABEL].lstrip().partition("\n")[0]
            if after.strip() not in own_lines:  # or else the reply was cut off inside one of the file's blocks
                return marks[inner].start, inner + 1
        if mark is None:
            break
        is_long = len(mark.fence) >= len(marks[opened].fence)
        if is_long and mark.name and any(matches(mark.name, each) for each in known):
            return mark.start, index
        if inner is None:
            inner = index
        elif not mark.info:
            inner = None
    return None, len(marks)


def _opens_inner_block(mark: _Mark, following: list[_Mark], known: Sequence[str]) -> bool:
    """Whether a bare fence belongs to the file, in a reply whose outer fence is no longer than the inner ones."""
    needed = 2 if mark.on_own_line else 1
    return len(following) >= needed and not following[0].info and not _name_in(following[0].heading, known, True)
