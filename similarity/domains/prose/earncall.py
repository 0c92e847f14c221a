"""Transcripts of earnings calls: a `Speaker Name: text` paragraph a turn."""

import re
from collections.abc import Iterator

from similarity import Prose, Record, domain
from similarity.domains.prose._paragraphs import (
    EXTRA_BLANK_LINES,
    heading,
    paragraph,
    paragraphs,
    without_first_break,
)
from similarity.sentences import compare_prose
from similarity.spellings import INDENTATION, TRAILING_SPACES

_WORD = r"[^\W\d_a-z][\w.'’&-]{0,30}+"
_NAME = rf"{_WORD}(?: +(?:{_WORD}|van|von|der|de|da|bin|al)){{0,5}}"
_ROLE = r"(?: ?\([^()\n]{1,80}\)|(?:,| --?| [–—]) [A-Z][^:\n.?!]{1,80})?"
_SPEAKER = re.compile(rf"({_NAME}{_ROLE}) ?:(?!\S)")
# Without a blank line before it, only a full name after a finished sentence opens a turn.
_NEXT_TURN = re.compile(rf"(?<=[.?!\]])[ \t]*+\n[ \t]*+(?=(?:Operator|{_WORD} {_NAME}){_ROLE}:\s)")
_NOT_SPEAKERS = frozenset({"Date", "Time", "Company", "Ticker", "Participants", "Note", "Source"})
_FIGURE = re.compile(
    r"(?=[-−+($€£¥UEGJC\d])"  # it changes no match, but rules out most places at once
    r"(?:(?<![\w%])[-−+(])?(?:[$€£¥]|\b(?:USD|EUR|GBP|JPY|CHF) ?)?\d+(?:[.,]\d+)*"
    r"(?: ?(?:%|(?:percent|basis points|bps|cents|thousand|[mb]illion|trillion|[kKMBx]|bn)\b))?"
)


@domain(
    "earncall", version="2", ordered=True, compare=compare_prose, free=[INDENTATION, TRAILING_SPACES, EXTRA_BLANK_LINES]
)
def parse(text: str) -> Iterator[Record]:
    """Sentences with their speaker and exact figures, those before the first speaker included."""
    return without_first_break(_records(text))


def _records(text: str) -> Iterator[Record]:
    context: dict[str, str] = {}
    for line, block in paragraphs(text):
        for turn in _NEXT_TURN.split(block):
            found = _SPEAKER.match(turn)
            if found and found[1] not in _NOT_SPEAKERS:
                context = {"speaker": " ".join(found[1].split())}
                yield Record("turn", context, weight=len(context["speaker"]), line=line)
                yield from without_first_break(paragraph(turn[found.end() :], line, _FIGURE, **context))
            elif turn.startswith("#") or (turn.isupper() and Prose(turn)[-1].isalpha()):
                yield heading(turn, line)
            else:
                yield from paragraph(turn, line, _FIGURE, **context)
            line += turn.count("\n") + 1
