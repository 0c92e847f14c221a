"""Running prose: cutting it into sentences, and aligning them in order across splits and merges."""

import re
import zlib
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

from similarity.agreement import estimate, grade
from similarity.alignment import align
from similarity.kernel import score_pairs
from similarity.meaning.fields import VALUES
from similarity.records import Prose, Record
from similarity.result import Result
from similarity.sequences import longest_ascending

SENTENCE = "sentence"
PARAGRAPH_BREAK = "paragraph break"

# Unrelated sentences of one language reach about 0.2 by chance.
_LEAST_GRADE_IN_PLACE = 0.3
# Past this, chrF stays under that grade, and one huge sentence would be graded against every other.
_HOPELESS_LENGTH_RATIO = 14
_MOST_JOINED = 4
_LOOK_AHEAD = 3
# chrF finds any two long texts alike, so one without sentence ends (a list, a transcript) is cut all the same.
_MOST_WORDS = 100
_FEWEST_WORDS_IN_A_PIECE = 10

PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_WORD = re.compile(r"\S+")
# It begins with a plain set of characters, for which `re` searches several times faster.
_SENTENCE_END = re.compile(
    r"""[.!?…。！？।؟](?:(?<=[.!?…])(?<![.!?…].)[.!?…]*+["'”’»)\]]*+(?=\s+[^\sa-z])"""
    r"|(?<![.!?…])[。！？।؟]*+[”’」』）]*+)"
)
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\b(?:Mr|Mrs|Ms|Dr|Prof|St|No|Fig|vs|e\.g|i\.e))\Z")


def split_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence of one paragraph, with its offset."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if end.group() == "." and _ABBREVIATION.search(text, max(end.start() - 5, 0), end.start()):
            continue
        yield start, text[start : end.end()]
        start = end.end()
    if text[start:].strip():
        yield start, text[start:]


def _pieces(paragraph: str, exact: re.Pattern[str] | None) -> Iterator[tuple[int, str]]:
    """Sentences, with an endless one cut where its own words say, so that neither wrapping nor an edit moves a cut."""
    for offset, sentence in split_sentences(paragraph):
        if len(sentence) <= 2 * _MOST_WORDS or len(sentence.split()) <= _MOST_WORDS:
            yield offset, sentence
            continue
        words = list(_WORD.finditer(sentence))
        whole = {at for found in exact.finditer(sentence) for at in range(*found.span())} if exact else set()
        ranks = [_rank(word[0], following[0]) for word, following in pairwise(words)]
        reach = _FEWEST_WORDS_IN_A_PIECE
        cuts = [
            words[at].end()
            for at in range(reach, len(ranks) - reach)
            if min(ranks[at - reach : at]) > ranks[at] <= min(ranks[at : at + reach]) and words[at].end() not in whole
        ]
        yield from ((offset + start, sentence[start:end]) for start, end in pairwise([0, *cuts, len(sentence)]))


def _rank(word: str, following: str) -> tuple[bool, int]:
    """How poor a place the gap between two words is for a cut: punctuation comes first, then an arbitrary order."""
    return word[-1] not in ".!?;", zlib.crc32(Prose(f"{word} {following}").encode(errors="replace"))


def sentence_records(
    text: str, first_line: int = 1, exact: re.Pattern[str] | None = None, **context: str
) -> Iterator[Record]:
    """Sentences weighted by their length in characters, and the breaks between paragraphs.

    What `exact` finds in a sentence (figures, citations) and the `context` that governs it (its speaker) become
    exact fields. Under `compare_prose` they cost when they differ, and earn nothing by agreeing.
    """
    line, counted = first_line, 0
    for number, paragraph in enumerate(PARAGRAPH.finditer(text)):
        if number:
            yield Record(PARAGRAPH_BREAK, {}, line=line)
        for offset, sentence in _pieces(paragraph.group(), exact):
            start = paragraph.start() + offset + len(sentence) - len(sentence.lstrip())
            line, counted = line + text.count("\n", counted, start), start
            prose = Prose(sentence)
            fields: dict[str, object] = {"text": prose, **context}
            if exact and (values := tuple(map(re.Match.group, exact.finditer(prose)))):
                fields[VALUES] = values
            yield Record(SENTENCE, fields, weight=len(prose), line=line)


def compare_prose(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """The kernel for an ordered domain with `sentence_records`. Other records are aligned as usual."""
    left, right = _Side(original), _Side(candidate)
    links = {left.kept[i]: right.kept[j] for i, j in align(left.content, right.content, True).items()}
    left.linked, right.linked = {i: [i] for i in links}, {j: [j] for j in links.values()}
    _absorb_neighbours(left, right, links)
    weak_links = dict(_pair_in_place(left, right, links))
    _absorb_neighbours(left, right, weak_links)
    links |= weak_links
    links |= _pair_breaks(left, right, links)
    (before, before_index), (after, after_index) = left.joined(), right.joined()
    pairs = {before_index[i]: after_index[j] for i, j in links.items()}
    for i, j in pairs.items():
        if before[i].kind == SENTENCE and not before[i].says_the_same(after[j]):
            agreeing = {name for name, value in before[i].fields.items() if after[j].fields.get(name) == value}
            before[i], after[j] = _without(before[i], agreeing), _without(after[j], agreeing)
    return score_pairs(before, after, pairs, True)


def _without(record: Record, names: Container[str]) -> Record:
    """A sentence less some exact fields, so that sharing a speaker does not make two sentences alike."""
    if record.kind != SENTENCE or len(record.fields) == 1:
        return record
    fields = {name: value for name, value in record.fields.items() if name == "text" or name not in names}
    return record.with_fields(fields)


def _context(record: Record) -> dict[str, object]:
    return {name: value for name, value in record.fields.items() if name not in ("text", VALUES)}


class _Side:
    """One document's records, and the runs of sentences that stand for one sentence of the other."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.kept = [index for index, record in enumerate(records) if record.kind != PARAGRAPH_BREAK]
        self.content = [_without(records[index], records[index].fields) for index in self.kept]
        self.linked: dict[int, list[int]] = {}
        self.absorbed: set[int] = set()

    def is_free_sentence(self, index: int) -> bool:
        return (
            0 <= index < len(self.records)
            and self.records[index].kind == SENTENCE
            and index not in self.linked
            and index not in self.absorbed
        )

    def text(self, run: Sequence[int]) -> str:
        return " ".join(str(self.records[index].fields["text"]) for index in run)

    def longer_runs(self, index: int) -> Iterator[list[int]]:
        run = self.linked[index]
        if len(run) < _MOST_JOINED:
            for other in (run[0] - 1, run[-1] + 1):
                if self.is_free_sentence(other) and _context(self.records[other]) == _context(self.records[index]):
                    yield sorted([*run, other])

    def joined(self) -> tuple[list[Record], dict[int, int] | range]:
        """The records with each run made one, and the new index of each."""
        if not self.absorbed:
            return list(self.records), range(len(self.records))
        records: list[Record] = []
        indices = {}
        for index, record in enumerate(self.records):
            if index in self.absorbed:
                continue
            run = self.linked.get(index, ())
            if len(run) > 1:
                members = [self.records[member] for member in run]
                fields = {"text": Prose(self.text(run)), **_context(record)}
                if values := [v for each in members for v in cast(tuple[str], each.fields.get(VALUES, ()))]:
                    fields[VALUES] = values
                record = replace(members[0], fields=fields, weight=sum(each.weight for each in members))
            indices[index] = len(records)
            records.append(record)
        return records, indices


def _absorb_neighbours(left: _Side, right: _Side, links: dict[int, int]) -> None:
    """Grow each pair by unpaired neighbours for as long as its grade rises: these are splits and merges."""
    for i, j in sorted(links.items()):
        if left.records[i].kind != SENTENCE or left.records[i].says_the_same(right.records[j]):
            continue
        while True:
            now = (left.linked[i], right.linked[j])
            options = [
                now,
                *((run, now[1]) for run in left.longer_runs(i)),
                *((now[0], run) for run in right.longer_runs(j)),
            ]
            best = max(options, key=lambda runs: grade(left.text(runs[0]), right.text(runs[1])))
            if best is now:
                break
            left.linked[i], right.linked[j] = best
            left.absorbed.update(index for index in best[0] if index != i)
            right.absorbed.update(index for index in best[1] if index != j)


def _pair_in_place(left: _Side, right: _Side, links: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Pair heavily reworded sentences that stand between the same neighbours."""
    known = sorted(links.items())
    anchors = [known[index] for index in longest_ascending([j for _, j in known])]
    for (last_i, last_j), (next_i, next_j) in pairwise([(-1, -1), *anchors, (len(left.records), len(right.records))]):
        if next_i == last_i + 1 or next_j == last_j + 1:
            continue
        lefts = [i for i in range(last_i + 1, next_i) if left.is_free_sentence(i)]
        rights = [j for j in range(last_j + 1, next_j) if right.is_free_sentence(j)]
        lost = [i for i in range(last_i + 1, next_i) if left.records[i].kind != PARAGRAPH_BREAK and i not in links]
        least_grade = 0.0 if sum(i not in left.absorbed for i in lost) == 1 else _LEAST_GRADE_IN_PLACE
        first_free = 0
        for rank, i in enumerate(lefts):
            start = max(first_free, rank * len(rights) // len(lefts) - 1)
            window = range(start, min(start + _LOOK_AHEAD, len(rights)))
            if not window:
                break
            likeness = [estimate(left.records[i], right.records[rights[at]]) for at in window]
            best = window[likeness.index(max(likeness))]
            j = rights[best]
            shorter, longer = sorted((left.records[i].weight, right.records[j].weight))
            if least_grade and longer > _HOPELESS_LENGTH_RATIO * shorter:
                continue
            if grade(left.text([i]), right.text([j])) > least_grade:
                left.linked[i], right.linked[j], first_free = [i], [j], best + 1
                yield i, j


def _pair_breaks(left: _Side, right: _Side, links: dict[int, int]) -> dict[int, int]:
    """A paragraph break has no content: it is paired where it follows, or else precedes, paired records."""
    our_breaks, their_breaks = (set(range(len(side.records))).difference(side.kept) for side in (left, right))
    breaks: dict[int, int] = {}
    for edge, step in ((-1, 1), (0, -1)):
        for i, j in sorted(links.items()):
            ours, theirs = left.linked[i][edge] + step, right.linked[j][edge] + step
            if ours in our_breaks and theirs in their_breaks:
                breaks[ours] = theirs
                our_breaks.remove(ours)
                their_breaks.remove(theirs)
    return breaks
