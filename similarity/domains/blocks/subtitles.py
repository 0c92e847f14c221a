"""SubRip (SRT) subtitles."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from similarity import Ignored, Prose, Record, domain
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_TIME = r"(\d{1,4}):(\d\d):(\d\d)[,.](\d{1,3})"
_TIMING = re.compile(rf"{_TIME} *--> *{_TIME}(?!\d)(.*)", re.ASCII)
_USUAL_TIMING = re.compile(r"\d\d:\d\d:\d\d,\d{3} --> \d\d:\d\d:\d\d,\d{3}", re.ASCII)
_TEXT_AFTER_TIMING = re.compile(r"^(?=.*-->).*\n[^\S\n]*\S", re.MULTILINE)
# Prose would make a line break free, but it decides how a cue looks on screen.
_LINE_BREAK = " ↵ "


@domain(
    "subtitles",
    version="2",
    extensions=[".srt"],
    order="free: the times give it",
    free=[
        INDENTATION,
        TRAILING_SPACES,
        replacing("a point before the milliseconds", r"(?<=\d\d:\d\d),(?=\d{3}( -->|$))", "."),
        replacing("extra blank lines", r"\n\n", "\n\n\n"),
    ],
    ignores=[Ignored("cue number", r"^ *(\d+) *\n.*-->", "players go by the times, and editors renumber")],
)
def parse(text: str) -> Iterator[Record]:
    """Cues: start, end, text with its tags and line breaks, and position."""
    for line, timing, lines in _blocks(text):
        if timing is None:
            yield Record.opaque("\n".join(lines), line)
            yield Record.error("expected a cue with its times", line)
            continue
        words = Prose(_LINE_BREAK.join(lines))
        # One field, so that the times do not outweigh the words.
        fields = {"time": _times(timing), "text": words}
        if position := timing[9]:
            fields["position"] = " ".join(position.split())
        # Known by its text, so that a cue at the wrong time is altered, not deleted and invented.
        yield Record("cue" if words else "empty cue", fields, words, line=line)


def _blocks(text: str) -> Iterator[tuple[int, re.Match[str] | None, list[str]]]:
    """Each block's line, timing and text. A timing starts a cue even if the blank line before it is missing."""
    start, timing = 0, None
    lines: list[str] = []
    numbered: Iterable[tuple[int, str]] = enumerate(map(str.strip, text.split("\n")), 1)
    if not _TEXT_AFTER_TIMING.search(text):  # double-spaced throughout
        numbered = [(number, line) for number, line in numbered if line]
    for number, line in chain(numbered, [(0, "")]):
        next_timing = _TIMING.fullmatch(line) if "-->" in line else None
        if line and not next_timing:
            start = start or number
            lines.append(line)
            continue
        if next_timing and lines and lines[-1].isdigit():
            lines.pop()
        if timing or lines:
            yield start, timing, lines
        start, timing, lines = number if next_timing else 0, next_timing, []


def _times(timing: re.Match[str]) -> str:
    if _USUAL_TIMING.fullmatch(timing[0]):
        return timing[0]
    parts = timing.groups()
    return f"{_time(*parts[:4])} --> {_time(*parts[4:8])}"


def _time(hours: str, minutes: str, seconds: str, milliseconds: str) -> str:
    return f"{int(hours):02}:{minutes}:{seconds},{milliseconds:0<3}"
