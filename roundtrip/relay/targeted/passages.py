"""The stretches of text that may hold whole records. A parser does not say where a record ends, so these are guesses,
which parsing then confirms or rejects."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Literal

from roundtrip.relay.targeted.source import Source
from similarity.sentences import PARAGRAPH, SENTENCE, split_sentences

Shape = Literal["record", "line", "block", "paragraph", "sentence"]

_CLOSER = re.compile(r"\s*(?:[\])}]|</|end\b)")
_BLANK_LINE = re.compile(r"\n\s*\n")
_ENDS_IN_BLANK_LINE = re.compile(r"(?:\A|\n[^\S\n]*\n)\s*\Z")
_STARTS_WITH_BLANK_LINE = re.compile(r"[^\S\n]*\n[^\S\n]*\n|\s*\Z")
_LOOK_BACK = 200


@dataclass(frozen=True)
class Passage:
    file: str
    start: int
    end: int
    text: str
    shape: Shape


@dataclass(frozen=True)
class Siblings:
    """Two or more passages that follow each other, with the same kind of white space between them."""

    passages: Sequence[Passage]
    are_set_apart: bool
    """Whether a blank line stands between each and the next."""


def siblings_in(source: Source) -> Iterator[Siblings]:
    has_sentences = any(record.kind == SENTENCE for record in source.now.records)
    for file, text in source.now.files.items():
        lines = _Lines(file, text)
        paragraphs = list(lines.paragraphs())
        for passages in (lines.between(source.first_lines[file]), paragraphs, *lines.blocks_by_depth()):
            yield from _runs(text, passages)
        for paragraph in paragraphs if has_sentences else ():
            if len(sentences := list(_sentences(paragraph))) > 1:
                yield Siblings(sentences, are_set_apart=False)


class _Lines:
    def __init__(self, file: str, text: str) -> None:
        self._file, self._text, self._lines = file, text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._filled = [at for at, line in enumerate(self._lines) if line.strip()]

    def _passage(self, first: int, last: int, shape: Shape) -> Passage:
        start, end = self._starts[first], self._starts[last + 1] - 1
        return Passage(self._file, start, end, self._text[start:end], "line" if first == last else shape)

    def _depth(self, at: int) -> int:
        return len(self._lines[at]) - len(self._lines[at].lstrip())

    def between(self, first_lines: Sequence[int]) -> list[Passage]:
        """From each line on which a record starts to the next such line."""
        passages = []
        for first, following in pairwise([*(line - 1 for line in first_lines), len(self._lines)]):
            filled = [at for at in range(first, following) if self._lines[at].strip()]
            # What follows a blank line or is less deep belongs to the next record, or closes an outer one.
            is_whole = all(at == first + n and self._depth(at) >= self._depth(first) for n, at in enumerate(filled))
            if filled and is_whole and not self._heads_more(first, following):
                passages.append(self._passage(filled[0], filled[-1], "record"))
        return passages

    def _heads_more(self, first: int, following: int) -> bool:
        """A reader would take the deeper lines that follow to be part of it."""
        after = next((at for at in range(following, len(self._lines)) if self._lines[at].strip()), first)
        return self._depth(after) > self._depth(first)

    def paragraphs(self) -> Iterator[Passage]:
        for _, numbered in groupby(enumerate(self._filled), lambda pair: pair[1] - pair[0]):
            lines = [at for _, at in numbered]
            if not self._heads_more(lines[0], lines[-1] + 1):
                yield self._passage(lines[0], lines[-1], "paragraph")

    def blocks_by_depth(self) -> list[list[Passage]]:
        """Each line with the deeper lines that follow it, and the bracket or tag that closes them."""
        blocks: dict[int, list[Passage]] = {}
        unclosed: list[int] = []
        previous = 0

        def close(last: int) -> None:
            first = unclosed.pop()
            blocks.setdefault(self._depth(first), []).append(self._passage(first, last, "block"))

        for at in self._filled:
            while unclosed and self._depth(unclosed[-1]) > self._depth(at):
                close(previous)
            is_level = bool(unclosed) and self._depth(unclosed[-1]) == self._depth(at)
            is_closer = is_level and unclosed[-1] != previous and _CLOSER.match(self._lines[at])
            if is_level:
                close(at if is_closer else previous)
            if not is_closer:
                unclosed.append(at)
            previous = at
        while unclosed:
            close(previous)
        return list(blocks.values())


def _sentences(paragraph: Passage) -> Iterator[Passage]:
    for found in PARAGRAPH.finditer(paragraph.text):
        for offset, sentence in split_sentences(found[0]):
            start = paragraph.start + found.start() + offset + len(sentence) - len(sentence.lstrip())
            yield Passage(paragraph.file, start, start + len(sentence.strip()), sentence.strip(), "sentence")


def _runs(text: str, passages: Sequence[Passage]) -> Iterator[Siblings]:
    def stands_alone(passage: Passage) -> bool:
        before = _ENDS_IN_BLANK_LINE.search(text[max(passage.start - _LOOK_BACK, 0) : passage.start])
        return bool(before and _STARTS_WITH_BLANK_LINE.match(text, passage.end))

    def gap(pair: tuple[Passage, Passage]) -> str | None:
        between = text[pair[0].end : pair[1].start]
        if not _BLANK_LINE.fullmatch(between):
            return "line end" if between == "\n" else None
        return "blank line" if all(map(stands_alone, pair)) else None

    for kind, group in groupby(pairwise(passages), gap):
        pairs = list(group)
        if kind:
            yield Siblings([pairs[0][0], *(second for _, second in pairs)], kind == "blank line")
